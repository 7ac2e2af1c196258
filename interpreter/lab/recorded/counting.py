"""Has the kernel count a recorded game, as it counts those that bots play."""

from typing import NamedTuple

from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.api.replay import replay_moves
from interpreter.engine.backends import Backend
from interpreter.engine.measures import measured
from interpreter.kernel.batches import Recording, Request
from interpreter.kernel.bots.thinking import Method, Strategy
from interpreter.kernel.entries import Entries
from interpreter.lab.matches import Match
from interpreter.lab.series import MeasureColumn, PlayedGames
from interpreter.records.saves import SavedGame


class Answer(NamedTuple):
    seat: int
    branch: int
    option: int
    clock: int


def replayed_answers(saved: SavedGame, game: Game) -> list[Answer]:
    """Plays a newly started game, and gives its answers less those undone. Raises SaveError."""
    keys = (move.key for move in saved.moves if move.key is not None)
    found: list[tuple[int, int]] = []

    def note(decision: Decision) -> None:
        found.append((decision._branch, decision.find(next(keys)).index))

    replay_moves(saved, game, note)
    answers: list[Answer] = []
    choices = iter(found)
    for move in saved.moves:
        if move.key is not None:
            clock = -1 if move.clock is None else move.clock
            answers.append(Answer(move.seat, *next(choices), clock))
        else:
            del answers[
                next(n for n in reversed(range(len(answers))) if answers[n].seat == move.seat)
            ]
    return answers


def counted_game(match: Match, number: int, seed: int, answers: list[Answer]) -> PlayedGames:
    """A finished game as the one of that number in a series, watched closely."""
    request = Request(
        seed=0,
        start=number,
        stop=number + 1,
        max_decisions=len(answers),
        watched=number + 1,
        keeps_holdings=True,
        most_winners=match.most_winners,
        # What people pick is no fair trial, as a random player's pick is.
        strategies=(Strategy(Method.SEARCH),) * len(match.seats),
        moves=[[each.option for each in answers]],
        recording=Recording(seed, [n.branch for n in answers], [n.clock for n in answers]),
    )
    batch = match.machine.kernel.call(Backend.PYTHON, Entries.play_batch, request)
    names = measured(match.machine.program)
    return PlayedGames(
        seed=0,
        numbers=range(number, number + 1),
        sides=match.sides,
        decisions=batch.decisions,
        verdicts=batch.verdicts,
        winners=list(batch.winners),
        firsts=batch.firsts,
        scores=batch.scores,
        measures=[MeasureColumn(*n, v) for n, v in zip(names, batch.measures, strict=True)],
        faults={},
        counts=batch.counts,
        shares_wins=match.shares_wins,
    )
