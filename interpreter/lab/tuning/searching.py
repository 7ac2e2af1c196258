"""Chooses which combinations of values to try: first with Optuna, then by hill climbing.

One is tried at a time, so the search depends on its seed alone, and never on the workers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from dsl.settings.values import Answer
from interpreter.lab.sweep.parameters import Parameter, count_combinations

Combination = tuple[Answer, ...]
Attempt = Callable[[Combination], float | None]
"""Gives the loss of a combination, or None if it cannot be played."""
_Places = tuple[int, ...]
"""For each parameter, the index of a value."""

CLIMBING_PART = 1 / 3
"""The share of the trials for hill climbing. Optuna finds the right region, but is slow in it."""


def search(parameters: Sequence[Parameter], attempt: Attempt, trials: int, seed: int) -> None:
    """Tries `trials` different combinations, or all if there are no more, which needs no Optuna."""
    if count_combinations(parameters) <= trials:
        for combination in product(*(parameter.values for parameter in parameters)):
            attempt(combination)
        return
    tried = _Tried(parameters, attempt)
    _explore(tried, trials - int(trials * CLIMBING_PART), seed)
    while len(tried.losses) < trials:  # Hill climbing.
        tried.loss(_next_to_try(tried))


class _Tried:
    """The loss of each combination tried so far."""

    def __init__(self, parameters: Sequence[Parameter], attempt: Attempt) -> None:
        self.parameters = parameters
        self.losses: dict[_Places, float] = {}
        self._attempt = attempt

    def loss(self, places: _Places) -> float:
        if places not in self.losses:
            chosen = zip(self.parameters, places, strict=True)
            loss = self._attempt(tuple(parameter.values[at] for parameter, at in chosen))
            self.losses[places] = math.inf if loss is None else loss
        return self.losses[places]

    def untried_beside(self, places: _Places, halving: bool = False) -> Iterator[_Places]:
        """The untried neighbours of a combination, which differ from it in one parameter.

        They are one step away or, with `halving`, halfway to the next value tried.
        """
        found = []
        for n, (parameter, at) in enumerate(zip(self.parameters, places, strict=True)):
            size = len(parameter.values)
            others: Sequence[int] = range(size)
            if parameter.is_numeric and halving:
                rest, reach = places[:n] + places[n + 1 :], size // 4 + 2
                line = [p[n] for p in self.losses if p[:n] + p[n + 1 :] == rest]
                below = max((each for each in line if each < at), default=max(-1, at - reach))
                above = min((each for each in line if each > at), default=min(size, at + reach))
                others = (below + at + 1) // 2, (at + above) // 2
            elif parameter.is_numeric:
                others = [each for each in (at - 1, at + 1) if 0 <= each < size]
            found += [(abs(each - at), (*places[:n], each, *places[n + 1 :])) for each in others]
        widest_first = sorted(found, key=lambda each: -each[0])
        return (each for _, each in widest_first if each not in self.losses)


def _explore(tried: _Tried, trials: int, seed: int) -> None:
    """Searches with Optuna's tree-structured Parzen estimator, starting at the present values."""
    import optuna
    from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

    space: dict[str, BaseDistribution] = {
        parameter.name: IntDistribution(0, len(parameter.values) - 1)
        if parameter.is_numeric
        else CategoricalDistribution(range(len(parameter.values)))
        for parameter in tried.parameters
    }
    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        random_trials = max(2, min(10, trials // 2))
        sampler = optuna.samplers.TPESampler(seed=seed % 2**32, n_startup_trials=random_trials)
        study = optuna.create_study(sampler=sampler)
        study.enqueue_trial(
            {k.name: k.values.index(k.present) for k in tried.parameters if k.present in k.values}
        )
        while len(tried.losses) < trials:
            trial = study.ask(space)
            places = tuple(trial.params[name] for name in space)
            if places in tried.losses:  # It tends to ask again for what it likes.
                study.enqueue_trial(dict(zip(space, _next_to_try(tried), strict=True)))
            study.tell(trial, tried.loss(places))
    finally:
        optuna.logging.set_verbosity(verbosity)


def _next_to_try(tried: _Tried) -> _Places:
    """An untried neighbour of the best combination that has one."""
    ways = product(sorted(tried.losses, key=tried.losses.__getitem__), (True, False))
    return next(each for places, halving in ways for each in tried.untried_beside(places, halving))
