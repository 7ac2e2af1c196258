"""Prepares a simple statement that acts on several things, such as `players.life -= 3`."""

from typing import Any

from attrs import evolve

from dsl import typed
from dsl.typed import NUMBER, Op, Over
from interpreter.compiler.facts import is_op
from interpreter.compiler.unit import Unit

_OPERAND = {typed.ChangeTrack: "value", typed.Give: "trait", typed.Create: "faces"}
_FIXED = (typed.Constant, typed.Read, typed.MakeText, typed.MakeTrait)


def read_first(loop: typed.ForEach, unit: Unit) -> typed.Block:
    """The statement, rewritten to work out every operand before it makes its first change.

    Each holder still gets a value of its own, so `players.die = random(1 to 6)` rolls for each.
    """
    loops = [loop]
    while isinstance(change := loops[-1].body[0], typed.ForEach):
        loops.append(change)
    if (field := _OPERAND.get(type(change))) is None:
        return (loop,)
    operand: typed.Expression = getattr(change, field)
    if all(isinstance(node, _FIXED) or is_op(node, Op.NEGATE) for node in typed.walk(operand)):
        return (loop,)

    every, sort = operand, typed.list_of(operand.type)
    for each in reversed(loops):
        over = Over.EACH if every is operand else Over.JOINED
        every = typed.Query(
            over, each.items, each.item, every, type=sort, id=operand.id, span=operand.span
        )
    values, done = unit.new_local(sort), unit.new_local(NUMBER)

    def let(local: typed.Local, value: typed.Expression) -> typed.Let:
        return typed.Let(local, value, id=loop.id, span=loop.span)

    def read(local: typed.Local) -> typed.Read:
        return typed.Read(local, type=local.type, id=loop.id, span=loop.span)

    def number(value: int) -> typed.Constant:
        return typed.Constant(value, type=NUMBER, id=loop.id, span=loop.span)

    def apply(op: Op, type: typed.Type, *operands: typed.Expression) -> typed.Operation:
        return typed.Operation(op, operands, type=type, id=loop.id, span=loop.span)

    own: dict[str, Any] = {field: apply(Op.ITEM, operand.type, read(values), read(done))}
    body: typed.Block = (
        let(done, apply(Op.ADD, NUMBER, read(done), number(1))),
        evolve(change, **own),
    )
    for each in reversed(loops):
        body = (evolve(each, body=body),)
    return let(values, every), let(done, number(0)), *body
