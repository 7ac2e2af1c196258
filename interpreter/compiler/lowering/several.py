"""Prepares a simple statement that acts on several things, such as `players.life -= 3`."""

from typing import Any

from attrs import evolve

from dsl import typed
from dsl.typed import NUMBER, Op, Over
from interpreter.compiler.lowering.unit import Unit
from interpreter.compiler.passes.facts import is_op
from interpreter.compiler.passes.rewriting import operation, place_like, read_of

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
        every = typed.Query(over, each.items, each.item, every, type=sort, **place_like(operand))
    values, done = unit.new_local(sort), unit.new_local(NUMBER)
    place, count = place_like(loop), read_of(done, loop)
    zero, one = (typed.Constant(number, type=NUMBER, **place) for number in (0, 1))
    item = typed.Operation(Op.ITEM, (read_of(values, loop), count), type=operand.type, **place)
    own: dict[str, Any] = {field: item}
    counting = typed.Let(done, operation(Op.ADD, count, one, like=count), **place)
    body: typed.Block = counting, evolve(change, **own)
    for each in reversed(loops):
        body = (evolve(each, body=body),)
    return typed.Let(values, every, **place), typed.Let(done, zero, **place), *body
