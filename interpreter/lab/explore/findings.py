"""A game that went wrong in, its save and its example out; and such a save, played again."""

from collections.abc import Sequence

from attrs import evolve, frozen

from dsl import Diagnostic, Settings
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import RANDOM
from interpreter.catalogue import exploring as words
from interpreter.engine.session import Session
from interpreter.lab.examples.positions import Origin, locate
from interpreter.lab.examples.writing import example_text
from interpreter.lab.explore.walks import ENDLESS_GAME, Trouble, Walk
from interpreter.lab.matches import MAX_DECISIONS
from interpreter.lab.replay import replay, saved_game, saved_origin
from interpreter.model.faults import Fault
from interpreter.model.state import PLAYER
from interpreter.records.citations import as_written
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SavedMove, SaveError


@frozen
class Finding:
    """`shown` is the diagnostic with its lines. `saved` and `example` both lead to the fault."""

    diagnostic: Diagnostic
    shown: str
    settings: Settings
    saved: SavedGame
    example: str


def write_up(rulebook: Rulebook, settings: Settings, walk: Walk) -> Finding:
    assert walk.trouble is not None
    trouble, origin = walk.trouble, Origin(rulebook, settings, walk.seed)
    if trouble.invariant is not None:  # Its reason is a text, which only a traced walk reads.
        traced = Walk(rulebook.document, walk.machine, walk.seed, traced=True)
        again = traced.begin().follow(walk.answers).trouble
        trouble = again if again and again.identity == trouble.identity else trouble
    diagnostic = trouble.diagnostic
    saved = evolve(_saved(origin, walk), finding=diagnostic.code)
    name = words.FOUND_NAME.format(code=diagnostic.code, line=diagnostic.span.line)
    example = example_text(origin, saved.moves, name, _claims(origin, walk, trouble), walk.machine)
    return Finding(diagnostic, trouble.shown, settings, saved, example)


def replay_finding(saved: SavedGame) -> tuple[Game, SavedMove | None, str]:
    """The game as far as it goes, any last move that it could not make, and the fault as shown.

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
    walk.reads_screens = False
    walk.begin()
    for move in saved.moves:
        try:
            walk.follow([locate(walk.machine, walk.state, move)[1] or 0] if walk.is_open else [])
        except RefusedChoice as refusal:
            raise SaveError(str(refusal), move.line) from None
    if walk.is_open:
        walk.reads_screens = True
        walk.inspect()
    if walk.is_open and saved.finding == ENDLESS_GAME:
        walk.give_up(MAX_DECISIONS)
    return game, last, words.FAULT_IS_GONE if walk.trouble is None else walk.trouble.shown


def _saved(origin: Origin, walk: Walk) -> SavedGame:
    seats = [RANDOM] * origin.settings.players
    try:
        session = Session.start(walk.machine, origin.seed)
    except Fault:
        return saved_origin(origin, seats)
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


def _claims(origin: Origin, walk: Walk, trouble: Trouble) -> Sequence[str]:
    """A rule's fault fails the example by itself. Any other needs a step that brings it out."""
    if trouble.invariant is not None:
        condition = walk.machine.program.invariants[trouble.invariant].condition
        return [f"expect {as_written(origin.rulebook.document, condition.span)}"]
    if trouble.diagnostic.code == ENDLESS_GAME:
        return ["play on"]
    if trouble.in_text and walk.state.result is None:
        return [f"p{walk.question[PLAYER] + 1} is asked"]
    return []
