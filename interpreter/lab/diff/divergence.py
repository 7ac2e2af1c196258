"""Searches for the shortest game in which two versions differ."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from interpreter.lab.budget import WorkBudget
from interpreter.lab.diff.lockstep import Chooser, Divergence, Lockstep, following
from interpreter.model.chance import BOT, Stream, derive
from interpreter.support.progress import Progress, no_progress

MAX_MISSES = 300
"""Once a game is found, the search ends after this many more that are no shorter."""


def shorter_divergences(
    lockstep: Lockstep,
    games: Iterable[tuple[int, Sequence[int]]],
    to_find: WorkBudget,
    to_shorten: Callable[[], WorkBudget],
    progress: Progress = no_progress,
) -> Iterator[Divergence]:
    """Yields ever shorter divergences, playing each of `games` only as far as the best so far.

    A game is a seed and the indexes of its first choices, and goes on at random. `to_shorten` gives
    what is allowed from the first find on. Both count games and decisions alike.
    """
    best, misses, budget = None, 0, to_find
    for seed, moves in games:
        if not budget.spend() or (best and (not best.keys or misses == MAX_MISSES)):
            break
        chooser = _limited(_playing(seed, moves), budget, len(best.keys) - 1 if best else None)
        if found := lockstep.play(seed, chooser):
            yield found
            budget = budget if best else to_shorten()
            best, misses = shrunk(lockstep, found, budget), 0
            yield best
        elif best:
            misses += 1
        progress(budget.used)


def shrunk(lockstep: Lockstep, found: Divergence, budget: WorkBudget) -> Divergence:
    """Shrinks a divergence by leaving out runs of moves, as long as the games still differ."""
    size = len(found.keys) // 2
    tries = MAX_MISSES // 4  # A long game is often beaten sooner by another seed.
    while size:
        start = 0
        while start + size <= len(found.keys) and tries and budget.spend():
            tries -= 1
            keys = found.keys[:start] + found.keys[start + size :]
            if shorter := lockstep.play(found.seed, _limited(following(keys), budget, None)):
                found = shorter
            else:
                start += size
        size //= 2
    return found


def _playing(seed: int, moves: Sequence[int]) -> Chooser:
    """Plays `moves`, and then draws as the `random` bots do, so that their games recur here."""
    streams: dict[int, Stream] = {}
    waiting = iter(moves)

    def choose(seat: int, keys: Sequence[str]) -> str:
        if (index := next(waiting, None)) is not None:
            return keys[index]
        stream = streams.setdefault(seat, Stream(derive(seed, BOT, seat)))
        return keys[stream.below(len(keys))]

    return choose


def _limited(choose: Chooser, budget: WorkBudget, most: int | None) -> Chooser:
    made = count()

    def limited(seat: int, keys: Sequence[str]) -> str | None:
        return choose(seat, keys) if next(made) != most and budget.spend() else None

    return limited
