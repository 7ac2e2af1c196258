"""For a sample: another answer to a question, and a value for a private track with no record."""

from collections.abc import Sequence
from typing import Any

from dsl import typed
from dsl.typed import Sort
from interpreter.engine.learnt import Learnt
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.places import place_of
from interpreter.engine.tracing.secrets import Secret, Step
from interpreter.kernel.chance import Draw
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.picking import ITEM, Cursor, Option
from interpreter.kernel.plans import Form
from interpreter.kernel.state import OPTIONS, PATH, Ask, State, Values

MAX_ANSWERS = 10
"""A random pick may rule out a later one that the seat knows. Then the answer starts again."""


def guess(
    layout: Layout,
    state: State,
    places: Sequence[int],
    track: typed.Track,
    true: Any,
    randrange: Draw,
) -> Any:
    """Any value of the track's sort, and for a list, of any length.

    Such a track was set in the open, so play may rely on its having a value or an item, if it has.
    """
    domain = _domain(layout, state, places, track)
    if not domain:
        return track.start
    if track.type.sort is not Sort.LIST:
        index = randrange(len(domain) + (true is None))
        return domain[index] if index < len(domain) else None
    chosen = {randrange(len(domain))} if true else set()
    while randrange(4):
        chosen.add(randrange(len(domain)))
    return tuple(domain[index] for index in sorted(chosen))


def _domain(
    layout: Layout, state: State, places: Sequence[int], track: typed.Track
) -> Sequence[Any]:
    program, type = layout.program, track.type.item or track.type
    match type.sort:
        case Sort.NUMBER if track.range is not None:
            return range(track.range[0], track.range[1] + 1)
        case Sort.TRUTH:
            return False, True
        case Sort.PLAYER:
            return state.alive
        case Sort.TEAM:
            return range(program.teams)
        case Sort.CARD:
            return places
        case Sort.ZONE:
            return range(len(layout.kinds))
        case Sort.FACE if type.of is not None:
            return program.tables[type.of].faces
        case Sort.FACE:
            return sorted(set(state.face))
    return ()


def guess_answer(
    machine: Machine, learnt: Learnt, step: Step, state: State, captured: Values, randrange: Draw
) -> Values:
    """An answer at random to the step's question in `state`, with the picks that the seat knows."""
    number, (true_form, _), *_, alike = step.action
    runtime, site = machine.traced.runtime, machine.compiled.tables.sites[number]
    if site.options is None:
        first = runtime.picker.first_steps(state, number, captured)
    else:
        first = tuple((0, ITEM, item) for item in runtime.formulas[site.options](state, captured))
    first = tuple(option for option in first if option[0] in (alike or [true_form]))
    for _ in range(MAX_ANSWERS):
        ask: Ask | None = (number, captured[0], first, (), captured)
        while ask is not None:
            options = list(ask[OPTIONS])
            if not alike:
                cursor = ask[PATH][-1] if ask[PATH] else Cursor(true_form)
                options = _likely(options, site.forms[true_form], cursor, learnt, step)
            if not options:
                break
            ask, answer = runtime.picker.advance(state, ask, options[randrange(len(options))])
            if ask is None:
                return answer
    raise Fault(Cause.NO_MOVE, (captured[0],))


def _likely(
    options: list[Option], form: Form, cursor: Cursor, learnt: Learnt, step: Step
) -> list[Option]:
    """The next steps of an answer that fit what the seat saw of the true one."""
    _, (_, values), readers, is_unseen, _ = step.action
    place, items = len(cursor.values), [option for option in options if option[1] == ITEM]
    if not items:
        return options
    pick, others = form.picks[place], [option for option in options if option[1] != ITEM]
    true = (values[place],) if pick.node.least is None else values[place]
    is_complete = len(cursor.items) >= len(true)
    if learnt.knows(Secret(None, step, place, readers[place])):
        return others if is_complete else [option for option in items if option[2] in true]
    if not (is_unseen or pick.node.secret):  # Everyone saw how many cards were picked.
        items, others = ([], others) if is_complete else (items, [])
    if pick.item_type.sort is Sort.CARD and None not in (option[2] for option in items):
        # A card that has since been taken away was not the one that still waits to be.
        assert step.before is not None
        now, then = learnt.state, step.before.place
        if all(card is None or now.place[card] == then[card] for card in true):
            items = [each for each in items if now.place[each[2]] == then[each[2]]] or items
        items.sort(key=lambda option: place_of(now, option[2]))
    return items + others
