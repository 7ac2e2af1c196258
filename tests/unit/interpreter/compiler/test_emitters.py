"""The compiler handles every node and operation of the typed form."""

import ast
from contextlib import suppress

import pytest

from dsl import typed
from dsl.text.span import NOWHERE
from interpreter.compiler import flow
from interpreter.compiler.lowering import expressions, statements
from interpreter.compiler.lowering.unit import Scope, Unit
from interpreter.compiler.trees import TreeMaker


def kinds_of(base):
    return {
        kind for kind in vars(typed).values() if isinstance(kind, type) and base in kind.__bases__
    }


def test_every_statement_has_an_emitter():
    assert kinds_of(typed.Statement) == set(statements.emit.registry) - {object}


def test_every_expression_has_an_emitter():
    assert kinds_of(typed.Expression) <= set(expressions.unmarked.registry)


@pytest.mark.parametrize("op", typed.Op)
def test_every_operation_becomes_a_python_expression(op):
    program = typed.Program("Empty", 2, 0, None, *[()] * 18, None, ())
    scope = Scope(Unit(program, True, False, False), flow.Function("f", (), NOWHERE))
    operand = typed.Read(typed.Local(1, "x", typed.NUMBER), type=typed.NUMBER, id=1, span=NOWHERE)
    names = set()
    for count in range(4):
        node = typed.Operation(op, (operand,) * count, type=typed.NUMBER, id=2, span=NOWHERE)
        with suppress(IndexError, TypeError, ValueError):  # It takes another number of operands.
            tree = TreeMaker(traced=False).tree(expressions.code(node, scope))
            names.update(compile(ast.Expression(tree), "<op>", "eval").co_names)
    assert names
