"""Plays a game again under a ban where the kernel cannot, since its bots must guess at secrets."""

from collections.abc import Sequence
from functools import partial

from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.bots import Bots
from interpreter.bots.seating import strategy_of
from interpreter.bots.thinking import ranked
from interpreter.kernel.bots.thinking import Method
from interpreter.kernel.chance import SAMPLE, Stream, derive
from interpreter.kernel.counting.bans import Ban, Bans
from interpreter.kernel.counting.subjects import Subjects
from interpreter.kernel.driver import ask_of, first_open, seen_from
from interpreter.lab.matches import Match
from interpreter.records.faults import PlayFault


def banned_moves(match: Match, seed: int, moves: Sequence[int], ban: Ban, most: int) -> list[int]:
    """The answers of the game of those `moves`, once it has that ban. A fault ends them."""
    machine, settings = match.machine, match.settings
    bans = Bans(Subjects(machine.program, machine.compiled.tables).plan, machine.kernel.picker)
    bots, made = Bots(match.seats, seed, match.backend), list[int]()
    setup = settings.players, settings.preset, settings.options
    game = match.rulebook.start(*setup, seed, decks=settings.decks)
    try:
        while (decision := game.decision) and len(made) < most:
            if len(made) < ban.decision:
                bots.recall(decision)
                index = moves[len(made)]
            elif match.is_cut(game, len(made)):
                break
            else:
                index = bots.choose(game, decision)
                allowed = _allowed(bans, game, ban.face) if decision.player == ban.seat else []
                if allowed and index not in allowed:
                    rng = Stream(derive(seed, SAMPLE, len(made)))
                    index = _next_best(match, game, decision, allowed, rng)
            made.append(index)
            game.choose(index)
    except PlayFault:
        pass
    return made


def _allowed(bans: Bans, game: Game, face: int) -> list[int]:
    state = game._session.state
    branch = first_open(state)
    return bans.allowed(seen_from(state, branch), ask_of(state, branch), face)


def _next_best(
    match: Match, game: Game, decision: Decision, allowed: Sequence[int], rng: Stream
) -> int:
    strategy = strategy_of(match.seats[decision.player])
    if strategy is None or strategy.method is Method.RANDOM:
        return allowed[rng.randrange(len(allowed))]
    order = ranked(decision, partial(game.sample, decision.player), rng, strategy, match.backend)
    return next((index for index in order if index in allowed), allowed[0])
