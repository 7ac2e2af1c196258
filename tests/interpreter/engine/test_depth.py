"""The depth of calls is counted alike in every build, optimised or not."""

import pytest

import dsl
from dsl.limits import DEEPEST_CALLS
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session, empty_table
from interpreter.model.faults import Cause, Fault
from tests.interpreter.engine.games import rulebook

ASK = "as p1: choose number from 1 to 2"


def chain(n):
    links = "".join(f"phase f{i}: f{i + 1}\n" for i in range(1, n))
    return f"play: f1\n{links}phase f{n}: {ASK}"


# Each gives a rulebook whose calls go exactly n deep.
SHAPES = {
    "a phase": lambda n: f"play: dive({n})\nphase dive(k: number)\n  if k > 1: dive(k - 1)",
    "a phase that asks": lambda n: (
        f"play: dive({n})\nphase dive(k: number)\n  {ASK}\n  if k > 1: dive(k - 1)"
    ),
    "a long chain": chain,
    "a hooked event, twice": lambda n: (
        f"track seen = 0\nplay\n  dive({n})\n  dive({n})\nevent dive(k: number)\n"
        "  if k > 1: dive(k - 1)\nbefore dive: seen += 1\nafter dive: seen += 1"
    ),
    "each branch of a together": lambda n: (
        f"play\n  together for each player: dive({n})\nphase dive(k: number)\n"
        "  if k > 1: dive(k - 1)\n  otherwise\n    choose number from 1 to 2"
    ),
    "a value inside queries": lambda n: (
        f"track seen = 0\nplay: seen = down({n})\nvalue down(k: number)\n  0 if k == 1\n"
        "  first(best([k] by sum([it] by count([it] where down(it - 1) > 0))))"
    ),
    "a value that could be written in place": lambda n: (
        f"track seen = 0\nplay: seen = count([{n}] where down(it))\n"
        "value down(k: number)\n  yes if k == 1\n  down(k - 1)"
    ),
}


def fast(machine):
    session = Session.start(machine, 1)
    while asks := session.asks():
        machine.fast.answer(session.state, asks[0][0], 0)
    return session.state.result


def traced(machine):
    state = empty_table(machine, 1)
    machine.traced.launch(state, "game")
    while asks := Session(machine, state, None).asks():
        machine.traced.answer(state, asks[0][0], 0)
    return state.result


def autoplay(machine):
    return machine.autoplayer.play(1, 1000).outcome


def machine_of(text, optimise):
    document = rulebook(text).document
    return Machine(dsl.checker.build(document, document.outline.settle()), optimise)


@pytest.mark.parametrize("optimise", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_limit_is_reached_and_never_passed(shape, optimise):
    within, past = (machine_of(SHAPES[shape](DEEPEST_CALLS + n), optimise) for n in (0, 1))
    for play in fast, traced, autoplay:
        assert play(within) is not None
        with pytest.raises(Fault) as raised:
            play(past)
        assert raised.value.cause is (Cause.CIRCULAR if "value" in shape else Cause.ENDLESS)


def test_a_deep_text_that_fails_leaves_the_count_as_it_was():
    text = SHAPES["a phase"](DEEPEST_CALLS).replace("play:", 'play\n  say "{down(999)}"\n ')
    assert traced(machine_of(f"{text}\nvalue down(k: number)\n  0 if k == 1\n  down(k - 1)", True))
