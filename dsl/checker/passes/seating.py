"""Gives the direction and the sides, as two more operands, to all that goes round the table.

They are tracks, so whatever follows what an expression reads then knows that it depends on them.
"""

from attrs import evolve

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.scope import CheckScope
from dsl.checker.statements.seating import is_counterclockwise
from dsl.checker.types import NUMBERS
from dsl.syntax.walking import with_each
from dsl.typed import Op
from dsl.typed.operations import OPERATIONS

_READ_SIDES = (Op.RIVAL, Op.RIVALS, Op.SIDE)


def with_seating(program: typed.Program, context: CheckContext) -> typed.Program:
    scope = CheckScope(context)

    def seated(held: typed.Node) -> typed.Node:
        node = with_each(held, typed.Node, seated)
        if not (isinstance(node, typed.Operation) and OPERATIONS[node.op].is_seated):
            return node
        backwards, sides = scope.empty(node, typed.TRUTH), scope.empty(node, NUMBERS)
        if program.direction is not None and node.op is not Op.SIDE:
            backwards = is_counterclockwise(program.direction, node, scope)
        if program.sides is not None and node.op in _READ_SIDES:
            sides = typed.ReadTrack(program.sides, None, type=NUMBERS, **scope.at(node))
        return evolve(node, operands=(*node.operands, backwards, sides))

    return with_each(program, typed.Node, seated)
