"""Shrinks a game that met a fault to a shorter game with the same fault.

Effort is counted in decisions and not in seconds, so the same game always shrinks alike.
"""

from bisect import bisect_left
from collections.abc import Sequence

from dsl import Document
from dsl.limits import MAX_NUMBER
from interpreter.kernel.chance import Stream
from interpreter.lab.explore.walks import Walk, at_random

MAX_EFFORT = 30_000
"""For each of the two ways to shrink."""

TRACED_COST = 15
OPENING_COST = 20
"""What a traced decision, and an opening, count for."""

ESCAPES_TRIED = 5
MIN_ESCAPE_DECISIONS = 1000


def shrink(document: Document, found: Walk, stream: Stream) -> Walk:
    shrinker = _Shrinker(document, found)
    shrinker.try_other_deals(stream)
    shrinker.drop_answers()
    return shrinker.best


class _Shrinker:
    def __init__(self, document: Document, found: Walk) -> None:
        assert found.fault is not None
        self.best = found
        self._document = document
        self._wanted = found.fault
        self._spent = 0

    def try_other_deals(self, stream: Stream) -> None:
        """Plays new seeds at random, giving each up once it is as long as the best."""
        while self.best.answers and self._spent < MAX_EFFORT:
            walk = self._begin(stream.randrange(MAX_NUMBER))
            self._judge(walk.play(at_random(stream.randrange), len(self.best.answers) - 1))

    def drop_answers(self) -> None:
        """Leaves out stretches of answers, from half of the game down to single ones."""
        self._spent, size = 0, len(self.best.answers) // 2
        while size and self._spent < MAX_EFFORT:
            start = 0
            while start < len(self.best.answers) and self._spent < MAX_EFFORT:
                answers = self.best.answers
                if not self._keeps([*answers[:start], *answers[start + size :]]):
                    start += size
            size //= 2

    def _keeps(self, answers: Sequence[int]) -> bool:
        return self._judge(self._begin(self.best.seed).follow(answers))

    def _begin(self, seed: int) -> Walk:
        return Walk(self._document, self.best.machine, seed, traced=self._wanted.in_text).begin()

    def _judge(self, walk: Walk) -> bool:
        cost = TRACED_COST if self._wanted.in_text else 1
        self._spent += cost * (OPENING_COST + len(walk.answers))
        is_same = walk.fault is not None and walk.fault.identity == self._wanted.identity
        if is_same:
            self.best = walk
        return is_same


def shrink_endless(document: Document, endless: Walk, longest: int, stream: Stream) -> Walk:
    """The game as far as the first decision from which random play no longer finds an end.

    `longest` is the length of the longest game that did end, under the same settings.
    """
    max_decisions = max(MIN_ESCAPE_DECISIONS, 3 * longest)

    def up_to(length: int) -> Walk:
        return (
            Walk(document, endless.machine, endless.seed).begin().follow(endless.answers[:length])
        )

    def can_end(length: int) -> bool:
        start, policy = up_to(length), at_random(stream.randrange)
        tries = (start.fork(traced=False) for _ in range(ESCAPES_TRIED))
        return any(not walk.play(policy, length + max_decisions).is_open for walk in tries)

    # A game that is trapped is nearly always trapped early, so the search starts from the front.
    lengths = range(len(endless.answers))
    trapped = next((n for n in _doubling(len(lengths)) if not can_end(n)), len(lengths))
    first = bisect_left(lengths, True, trapped // 2, trapped, key=lambda n: not can_end(n))
    walk = up_to(first)
    walk.give_up(len(endless.answers))
    return walk


def _doubling(limit: int) -> list[int]:
    return [0, *(1 << power for power in range(limit.bit_length() - 1))]
