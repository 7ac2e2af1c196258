"""Plays one game between random bots as a batch does."""

from typing import NamedTuple

from interpreter.engine.backends import Backend
from interpreter.kernel.batches import FAULTED, Request
from interpreter.kernel.chance import SERIES, derive
from interpreter.kernel.entries import Entries


class WholeMatch(NamedTuple):
    """`result` has the winners and the scores, if the game ended."""

    decisions: int
    result: tuple | None
    has_fault: bool = False


def first_seed(series):
    """The seed of the game that `whole_match` plays."""
    return derive(series, SERIES, 0)


def whole_match(machine, series, most_decisions):
    request = Request(series, 0, 1, most_decisions)
    batch = machine.kernel.call(Backend.PYTHON, Entries.play_batch, request)
    (verdict,), scores = batch.verdicts, tuple(score for (score,) in batch.scores)
    result = ([*batch.winners][verdict], scores) if verdict >= 0 else None
    return WholeMatch(batch.decisions[0], result, verdict == FAULTED)
