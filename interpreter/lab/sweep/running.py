"""Runs a sweep: every combination of the parameters' values, on the same seeds."""

from itertools import product

from attrs import evolve

from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.estimates import MIN_GAMES, PARTS
from interpreter.lab.sweep.experiment import Experiment, metrics_of
from interpreter.lab.sweep.findings import findings, moved
from interpreter.lab.sweep.parameters import BadRequest, count_combinations
from interpreter.lab.sweep.results import Point, Sweep, SweptMetric
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

USUAL_VALUES = 13
"""The most values of a range that is given no step."""
MAX_POINTS = 500


def sweep(
    experiment: Experiment,
    games: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = no_progress,
) -> Sweep:
    """Plays `games` at each point, or what the usual work allows, and finds which metrics moved.

    After a KeyboardInterrupt, it has the games so far. Raises BadRequest or WorkersError.
    """
    parameters, points, interrupted = experiment.parameters, list[Point](), False
    asked = count_combinations(parameters)
    if asked > MAX_POINTS:
        raise BadRequest(words.MANY_POINTS.format(points=asked, most=MAX_POINTS))
    games = games or experiment.plan(asked)
    cards = [parameter.card for parameter in parameters if parameter.card]

    def reach(done: float) -> None:
        progress((len(points) + done) / asked)

    try:
        for values in product(*(parameter.values for parameter in parameters)):
            point = experiment.play(values, games, seed, workers, reach, cards, PARTS)
            if point.games >= MIN_GAMES or not point.interrupted:
                points.append(point)
            if point.interrupted:
                raise KeyboardInterrupt
    except KeyboardInterrupt:
        interrupted = True
    metrics = metrics_of(points)
    moving = moved(parameters, [point for point in points if not point.interrupted], metrics)
    result = Sweep(
        title=experiment.rulebook.outline.title,
        label=experiment.translation.plain(experiment.rulebook.outline.title),
        parameters=parameters,
        seed=seed,
        games=games,
        seats=experiment.seats,
        setup=experiment.setup,
        points=tuple(points),
        figures=tuple(SweptMetric(each, each in moving) for each in metrics),
        findings=(),
        interrupted=interrupted,
    )
    return evolve(result, findings=findings(result))
