"""The compiler handles every node and operation of the typed form."""

import pytest

from dsl import typed
from dsl.text.span import NOWHERE
from interpreter.compiler import expressions, flow, statements
from interpreter.compiler.unit import Scope, Unit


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
    count = 2 if op in (typed.Op.EQUAL, typed.Op.NOT_EQUAL) else 3
    node = typed.Operation(op, (operand,) * count, type=typed.NUMBER, id=2, span=NOWHERE)
    assert compile(expressions.code(node, scope), "<op>", "eval").co_names
