"""Plays random games of a rulebook in every build, and compares them.

Any difference between the builds fails an assertion, and any Python error goes on up.
"""

import json
from contextlib import suppress
from typing import NamedTuple

import dsl
import dsl.checker
from dsl.diagnostics.diagnostic import has_errors
from interpreter import Game, PlayFault, Rulebook
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session, empty_table, play_traced
from interpreter.kernel.chance import BOT, Stream, derive
from interpreter.kernel.faults import Cause, Fault
from tests.support.deductions import broken_limits
from tests.support.whole_matches import first_seed, whole_match

MAX_DECISIONS = 40
GAMES = 4
FAULT = "fault"


class Trial(NamedTuple):
    """`decisions` and `faulted` have an item for each game. With `errors`, none was played."""

    errors: list
    decisions: tuple = ()
    faulted: tuple = ()


class OverBudget(Exception):
    """Optimised code takes fewer steps, so the builds may run out of them at different places."""


def position(state):
    """All that the rules can read, and the open questions."""
    asks = [state.ask, *(branch.ask for branch in state.branches)]
    return table(state) | {"asks": [ask and ask[1:3] for ask in asks]}


def table(state):
    names = "zones face acts owner patterns tracks marks alive clock spent seed drawn result"
    grants = [(*grant[:4], *grant.term[:2]) for grant in state.grants]
    twin = state.clone()
    return {name: getattr(twin, name) for name in names.split()} | {"grants": grants}


def outcome_of(play, *arguments):
    """What `play` gives, or FAULT. Of two faults in one filter, either may be met first."""
    try:
        return play(*arguments)
    except Fault as fault:
        if fault.cause in (Cause.ENDLESS, Cause.LARGE_CHOICE):
            raise OverBudget from fault
        return FAULT


def play_fast(machine, seed):
    """The moves that `random` bots make, and the position before each and after the last."""
    dice = [Stream(derive(seed, BOT, seat)) for seat in machine.layout.seats]
    session = outcome_of(Session.start, machine, seed)
    if session is FAULT:
        return [], [FAULT]
    moves, positions = [], [position(session.state)]
    while session.asks() and len(moves) < MAX_DECISIONS:
        branch, (_, seat, options, *_) = session.asks()[0]
        moves.append((branch, dice[seat].randrange(len(options)), None))
        if outcome_of(session.answer, *moves[-1]) is FAULT:
            return moves, [*positions, FAULT]
        positions.append(position(session.state))
    return moves, positions


def traced_positions(machine, seed, moves):
    state = empty_table(machine, seed)
    if outcome_of(machine.traced.launch, state, "game") is FAULT:
        return [FAULT]
    positions = [position(state)]
    for move in moves:
        if outcome_of(play_traced, machine, state, move) is FAULT:
            return [*positions, FAULT]
        positions.append(position(state))
        assert not broken_limits(state.knowledge.limits, state.face), "an untrue deduction"
    return positions


def assert_alike(positions, others, build):
    for step, (one, other) in enumerate(zip(positions, others, strict=False)):
        if FAULT in (one, other):
            assert one == other, f"{build}: only one faults, at move {step}"
        else:
            differences = {key: (one[key], other[key]) for key in one if one[key] != other[key]}
            assert not differences, f"{build}: at move {step}, {differences}"
    assert len(positions) == len(others), f"{build}: plays for longer or shorter"


def assert_matches_alike(machine, series, moves, last):
    played = whole_match(machine, series, len(moves))
    assert played.has_fault is (last is FAULT), "a whole match: only one faults"
    if last is not FAULT:
        assert played[:2] == (len(moves), last["result"] and last["result"][:2])


def read_everything(game, moves):
    """As the front ends and bots do, half way through the game."""
    for _, index, _ in moves[: len(moves) // 2]:
        game.choose(index)
    for reader in (0, None, "all"):
        json.dumps(game.view(reader))
    for decision in game.decisions:
        labels = [choice.label for choice in decision.choices]
        assert decision.prompt and len(set(labels)) == len(labels)
        assert all(refusal.reason for refusal in decision.refusals)
        with suppress(PlayFault):
            game.sample(decision.player, 1).choose(0)


def compare_builds(rulebook, settings, machines, series):
    (optimised, plain), seed = machines, first_seed(series)
    moves, positions = play_fast(plain, seed)
    assert_alike(positions, play_fast(optimised, seed)[1], "optimised")
    for machine in machines:
        assert_alike(positions, traced_positions(machine, seed, moves), "traced")
        assert_matches_alike(machine, series, moves, positions[-1])
    if positions[0] is not FAULT:
        read_everything(Game(rulebook, settings, seed, Session.start(optimised, seed)), moves)
    return len(moves), positions[-1] is FAULT


def trial(text, players):
    source = dsl.Source("random.rules", text)
    diagnostics = dsl.check(dsl.parse(source))
    if has_errors(diagnostics):
        return Trial([each for each in diagnostics if has_errors([each])])
    rulebook = Rulebook(source)
    settings = rulebook.outline.settle(4 if players == 3 and "teams 2" in text else players)
    program = dsl.checker.build(rulebook.document, settings)
    machines, games = (Machine(program), Machine(program, optimise=False)), []
    for seed in range(GAMES):
        with suppress(OverBudget):
            games.append(compare_builds(rulebook, settings, machines, seed))
    return Trial([], *zip(*games, strict=True))
