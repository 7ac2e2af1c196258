"""Turns a game that met a fault into a save and an example, and replays such a save."""

from collections.abc import Sequence

from attrs import evolve, frozen

from dsl import Diagnostic, Settings
from interpreter.api.autosave import empty_save, saved_game
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import RANDOM
from interpreter.catalogue import exploring as words
from interpreter.engine.session import Session
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import PLAYER
from interpreter.lab.examples.positions import Origin, find_move
from interpreter.lab.examples.writing import example_text
from interpreter.lab.explore.walks import ENDLESS_GAME, Walk, WalkFault
from interpreter.lab.matches import MAX_DECISIONS
from interpreter.lab.replay import replay
from interpreter.records.citations import as_written
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SavedMove, SaveError


@frozen
class FaultFinding:
    """A fault found in play. `saved` and `example` lead to it, and `shown` is its full text."""

    diagnostic: Diagnostic
    shown: str
    settings: Settings
    saved: SavedGame
    example: str


def make_finding(rulebook: Rulebook, settings: Settings, walk: Walk) -> FaultFinding:
    assert walk.fault is not None
    fault, origin = walk.fault, Origin(rulebook, settings, walk.seed)
    if fault.invariant is not None:  # Its reason is a text, which only a traced walk reads.
        traced = Walk(rulebook.document, walk.machine, walk.seed, traced=True)
        again = traced.begin().follow(walk.answers).fault
        fault = again if again and again.identity == fault.identity else fault
    diagnostic = fault.diagnostic
    saved = evolve(_saved(origin, walk), finding=diagnostic.code)
    name = words.FOUND_NAME.format(code=diagnostic.code, line=diagnostic.span.line)
    example = example_text(origin, saved.moves, name, _claims(origin, walk, fault), walk.machine)
    return FaultFinding(diagnostic, fault.shown, settings, saved, example)


def replay_finding(saved: SavedGame) -> tuple[Game, SavedMove | None, str]:
    """Replays a finding's save. Returns the game, any last move that failed, and the fault's text.

    Raises SaveError, also for a fault in the opening, which leaves no game to show.
    """
    last = None
    try:
        game, _ = replay(saved)
    except SaveError:
        game, _ = replay(evolve(saved, moves=saved.moves[:-1]))
        last = saved.moves[-1]
    origin = Origin.of(game)
    walk = Walk(game.rulebook.document, origin.machine(), origin.seed, traced=True)
    walk.checks_texts = False
    walk.begin()
    for move in saved.moves:
        try:
            walk.follow([find_move(walk.machine, walk.state, move)[1] or 0] if walk.is_open else [])
        except RefusedChoice as refusal:
            raise SaveError(str(refusal), move.line) from None
    if walk.is_open:
        walk.checks_texts = True
        walk.inspect()
    if walk.is_open and saved.finding == ENDLESS_GAME:
        walk.give_up(MAX_DECISIONS)
    return game, last, words.FAULT_IS_GONE if walk.fault is None else walk.fault.shown


def _saved(origin: Origin, walk: Walk) -> SavedGame:
    seats = [RANDOM] * origin.settings.players
    try:
        session = Session.start(walk.machine, origin.seed)
    except Fault:
        return empty_save(origin.rulebook, origin.settings, origin.seed, seats)
    game, unmade = Game(origin.rulebook, origin.settings, origin.seed, session), []
    for index in walk.answers:
        assert game.decision is not None
        choice = game.decision.choices[index]
        try:
            game.choose(choice)
        except PlayFault:
            unmade.append(SavedMove(choice.decision.player, choice.key, choice.label))
    saved = saved_game(game, seats)
    return evolve(saved, moves=(*saved.moves, *unmade))


def _claims(origin: Origin, walk: Walk, fault: WalkFault) -> Sequence[str]:
    """The example's last steps, which bring the fault out. A rule's own fault needs none."""
    if fault.invariant is not None:
        condition = walk.machine.program.invariants[fault.invariant].condition
        return [f"expect {as_written(origin.rulebook.document, condition.span)}"]
    if fault.diagnostic.code == ENDLESS_GAME:
        return ["play on"]
    if fault.in_text and walk.state.result is None:
        return [f"p{walk.question[PLAYER] + 1} is asked"]
    return []
