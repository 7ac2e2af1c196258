"""The depth of calls is counted alike in every build, optimised or not."""

import pytest

import dsl
from dsl.limits import MAX_CALL_DEPTH
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session, empty_table
from interpreter.kernel.faults import Cause, Fault
from tests.support.engine_games import rulebook
from tests.support.whole_matches import whole_match

ASK = "as p1: choose number from 1 to 2"


def chain(n):
    links = "".join(f"phase f{i}: f{i + 1}\n" for i in range(1, n))
    return f"play: f1\n{links}phase f{n}: {ASK}"


def ladder(n, rules):
    """Cards numbered from 1, of which play reads the nth."""
    return (
        f"cards Rung: every step from 1 to {n}\n  column height = 0\ntrack seen = 0\n{rules}\n"
        f"play: seen = last(every Rung).height"
    )


BELOW = "first(every Rung where it.step == card.step - 1)"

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
    "a value and its change": lambda n: (
        f"track seen = 0\nplay: seen = down({n})\nvalue down(k: number) = 1\n"
        "change down by down(k - 1) if k > 1"
    ),
    "a column's value and its set": lambda n: ladder(
        n, f"set height to {BELOW}.height + 1 if card.step > 1"
    ),
    "a column's value, changed inside a query": lambda n: ladder(
        n, f"change height by count([{BELOW}] where it.height >= 0) if card.step > 1"
    ),
    "the value of a can": lambda n: (
        f"play\n  if can dive({n}): nothing\nevent dive(k: number): nothing\n"
        'forbid dive if k > 1 and not can dive(k - 1) "Too deep."'
    ),
    "the values of a comparison": lambda n: (
        f"cards Rung: every step from 1 to {n}\ntrack seen = 0\ncomparison taller of Rung\n"
        "  higher count(best(below(it.step) by taller))\n"
        "value below(k: number) = every Rung where it.step == k - 1\n"
        "play: seen = count(best([last(every Rung)] by taller))"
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


def machine_of(text, optimise):
    document = rulebook(text).document
    return Machine(dsl.checker.build(document, document.outline.settle()), optimise)


@pytest.mark.parametrize("optimise", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_limit_is_reached_and_never_passed(shape, optimise):
    within, past = (machine_of(SHAPES[shape](MAX_CALL_DEPTH + n), optimise) for n in (0, 1))
    assert whole_match(within, 1, 1000).result and whole_match(past, 1, 1000).has_fault
    for play in fast, traced:
        assert play(within) is not None
        with pytest.raises(Fault) as raised:
            play(past)
        assert raised.value.cause is (Cause.CIRCULAR if "value" in shape else Cause.ENDLESS)


def test_a_deep_text_that_fails_leaves_the_count_as_it_was():
    text = SHAPES["a phase"](MAX_CALL_DEPTH).replace("play:", 'play\n  say "{down(999)}"\n ')
    assert traced(machine_of(f"{text}\nvalue down(k: number)\n  0 if k == 1\n  down(k - 1)", True))
