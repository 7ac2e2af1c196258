"""Knobs, and a way to try a mix of their values, in; the mixes that are worth trying, tried.

One mix is tried at a time, so the search depends on its seed alone, and never on the workers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from dsl.settings.values import Answer
from interpreter.lab.sweep.parameters import Parameter

Mix = tuple[Answer, ...]
Attempt = Callable[[Mix], float | None]
"""Gives the loss of a mix, or None if it cannot be played."""
_Places = tuple[int, ...]
"""For each knob, the index of a value."""

CLIMBING_PART = 1 / 3
"""Of the trials. Optuna finds the right region, but is slow to find the best value in it."""


def mixes_of(knobs: Sequence[Parameter]) -> int:
    return math.prod(len(knob.values) for knob in knobs)


def search(knobs: Sequence[Parameter], attempt: Attempt, trials: int, seed: int) -> None:
    """Tries `trials` different mixes, or all if there are no more, which needs no Optuna."""
    if mixes_of(knobs) <= trials:
        for mix in product(*(knob.values for knob in knobs)):
            attempt(mix)
        return
    tried = _Tried(knobs, attempt)
    _explore(tried, trials - int(trials * CLIMBING_PART), seed)
    _climb(tried, trials)


class _Tried:
    def __init__(self, knobs: Sequence[Parameter], attempt: Attempt) -> None:
        self.knobs = knobs
        self.losses: dict[_Places, float] = {}
        self._attempt = attempt

    def loss(self, places: _Places) -> float:
        if places not in self.losses:
            mix = tuple(knob.values[at] for knob, at in zip(self.knobs, places, strict=True))
            loss = self._attempt(mix)
            self.losses[places] = math.inf if loss is None else loss
        return self.losses[places]

    def ranked(self) -> list[_Places]:
        return sorted(self.losses, key=self.losses.__getitem__)

    def untried_beside(self, places: _Places, halving: bool = False) -> Iterator[_Places]:
        """The mixes that differ in one knob: by one step, or else halfway to the next one tried."""
        found = []
        for n, (knob, at) in enumerate(zip(self.knobs, places, strict=True)):
            size = len(knob.values)
            others: Sequence[int] = range(size)
            if knob.is_numeric and halving:
                line = [
                    p[n] for p in self.losses if p[:n] + p[n + 1 :] == places[:n] + places[n + 1 :]
                ]
                below = max(
                    (each for each in line if each < at), default=max(-1, at - size // 4 - 2)
                )
                above = min(
                    (each for each in line if each > at), default=min(size, at + size // 4 + 2)
                )
                others = (below + at + 1) // 2, (at + above) // 2
            elif knob.is_numeric:
                others = [each for each in (at - 1, at + 1) if 0 <= each < size]
            found += [(abs(each - at), (*places[:n], each, *places[n + 1 :])) for each in others]
        widest_first = sorted(found, key=lambda each: -each[0])
        return (each for _, each in widest_first if each not in self.losses)


def _explore(tried: _Tried, trials: int, seed: int) -> None:
    """Optuna's tree-structured Parzen estimator, from the present values on."""
    import optuna
    from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

    space: dict[str, BaseDistribution] = {
        knob.name: IntDistribution(0, len(knob.values) - 1)
        if knob.is_numeric
        else CategoricalDistribution(range(len(knob.values)))
        for knob in tried.knobs
    }
    with _quiet():
        random_trials = max(2, min(10, trials // 2))
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=random_trials)
        study = optuna.create_study(sampler=sampler)
        study.enqueue_trial(
            {k.name: k.values.index(k.present) for k in tried.knobs if k.present in k.values}
        )
        while len(tried.losses) < trials:
            trial = study.ask(space)
            places = tuple(trial.params[name] for name in space)
            if places in tried.losses:  # It tends to ask again for what it likes.
                study.enqueue_trial(dict(zip(space, _next_to_try(tried), strict=True)))
            study.tell(trial, tried.loss(places))


def _climb(tried: _Tried, trials: int) -> None:
    while len(tried.losses) < trials:
        tried.loss(_next_to_try(tried))


def _next_to_try(tried: _Tried) -> _Places:
    """Beside the best mix that has anything untried beside it."""
    ways = product(tried.ranked(), (True, False))
    return next(each for places, halving in ways for each in tried.untried_beside(places, halving))


@contextmanager
def _quiet() -> Iterator[None]:
    from optuna import logging

    before = logging.get_verbosity()
    logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        logging.set_verbosity(before)
