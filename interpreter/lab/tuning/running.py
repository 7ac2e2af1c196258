"""Runs `tune`: searches for the best values, and confirms them on fresh seeds."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from interpreter.lab.metrics import registry
from interpreter.lab.sweep.experiment import Experiment, metrics_of
from interpreter.lab.sweep.parameters import count_combinations
from interpreter.lab.sweep.results import Point
from interpreter.lab.tuning.aims import Aim
from interpreter.lab.tuning.findings import edits_for, findings, flags_for, is_no_better
from interpreter.lab.tuning.results import Tuning, TuningTrial
from interpreter.lab.tuning.searching import Combination, search
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

CONFIRMING_TIMES = 4
MAX_UNFINISHED = 0.05
"""With more, the figures would be those of the games that happen to be short."""
_CHANGE = 0.001
"""The loss for moving a parameter across its range, so that the smaller change wins a tie."""


def tune(
    experiment: Experiment,
    aims: Sequence[Aim],
    games: int | None = None,
    trials: int = 30,
    confirming_games: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = no_progress,
) -> Tuning:
    """Searches the parameters' values for those that best meet the aims.

    After a KeyboardInterrupt, it has the best so far, unconfirmed. Raises WorkersError.
    """
    confirming_seed, combinations = (seed + 1) % 2**64, count_combinations(experiment.parameters)
    games = games or experiment.plan(min(trials, combinations) + 2 * CONFIRMING_TIMES)
    confirming_games = confirming_games or CONFIRMING_TIMES * games
    cards = [aim.metric.name for aim in aims if aim.metric.kind is registry.CARD]
    tried: list[TuningTrial] = []
    played, planned = 0, min(trials, combinations) * games + 2 * confirming_games

    def trial_of(combination: Combination, count: int, own_seed: int) -> TuningTrial:
        nonlocal played

        def reach(done: float) -> None:
            progress((played + done * count) / planned)

        point = experiment.play(combination, count, own_seed, workers, reach, cards)
        if point.interrupted:
            raise KeyboardInterrupt
        played += count
        return _judged(point, aims, experiment)

    def attempt(combination: Combination) -> float | None:
        tried.append(trial_of(combination, games, seed))
        return tried[-1].loss

    best, present, is_done = None, None, False
    with suppress(KeyboardInterrupt):
        search(experiment.parameters, attempt, trials, seed)
        if (found := _best(tried)) is not None:
            again = trial_of(found.point.values, confirming_games, confirming_seed)
            present = again
            if not again.point.is_present:
                present = trial_of(experiment.present, confirming_games, confirming_seed)
            best = again
        is_done = True
    if not is_done:
        best, present = _best(tried), next((t for t in tried if t.point.is_present), None)
    confirmed = is_done and best is not None
    advised = best.point if best and not is_no_better(best, present) else None
    result = Tuning(
        title=experiment.rulebook.outline.title,
        label=experiment.translation.plain(experiment.rulebook.outline.title),
        parameters=experiment.parameters,
        seed=seed,
        confirming_seed=confirming_seed,
        seats=experiment.seats,
        setup=experiment.setup,
        mixes=combinations,
        trials=tuple(tried),
        best=best,
        present=present,
        confirmed=confirmed,
        verdict=best.verdict if best and confirmed else None,
        metrics=metrics_of(each.point for each in (best, present) if each),
        flags=flags_for(experiment.parameters, advised) if advised else (),
        edits=edits_for(experiment, advised) if advised else (),
        findings=(),
        interrupted=not is_done,
    )
    return evolve(result, findings=findings(result))


def _best(trials: Sequence[TuningTrial]) -> TuningTrial | None:
    playable = [trial for trial in trials if trial.loss is not None]
    return min(playable, key=lambda trial: trial.loss or 0, default=None)


def _judged(point: Point, aims: Sequence[Aim], experiment: Experiment) -> TuningTrial:
    checks, losses = zip(*(aim.check(point) for aim in aims), strict=True)
    unfinished = sum(stop.count for stop in point.stops)
    is_faulty = any(stop.fault for stop in point.stops)
    if None in losses or is_faulty or unfinished > MAX_UNFINISHED * point.games:
        return TuningTrial(point, checks, None)
    change = 0.0
    for parameter, value in zip(experiment.parameters, point.values, strict=True):
        if parameter.is_numeric:
            ends = [int(n) for n in (parameter.values[0], parameter.values[-1], parameter.present)]
            change += abs(int(value) - int(parameter.present)) / (max(ends) - min(ends) or 1)
        else:
            change += value != parameter.present
    return TuningTrial(point, checks, sum(losses) + _CHANGE * change)
