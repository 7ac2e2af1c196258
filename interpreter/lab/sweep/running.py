"""A bench in; every mix of its knobs' values played on the same seeds, and what moved, out."""

from itertools import product
from math import prod

from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.paired_statistics import MIN_GAMES, PARTS
from interpreter.lab.sweep.experiment import Experiment, gauges_of
from interpreter.lab.sweep.findings import findings
from interpreter.lab.sweep.parameters import BadRequest
from interpreter.lab.sweep.results import Point, Sweep
from interpreter.lab.sweep.significance import moved
from interpreter.support.progress import Progress, unwatched
from interpreter.support.workers import Workers

USUAL_VALUES = 13
"""The most values of a range that is given no step."""
MAX_POINTS = 500


def sweep(
    bench: Experiment,
    games: int = 1000,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = unwatched,
) -> Sweep:
    """After a KeyboardInterrupt, it has the games so far. Raises BadRequest or WorkersError."""
    knobs, points, interrupted = bench.knobs, list[Point](), False
    asked = prod(len(knob.values) for knob in knobs)
    if asked > MAX_POINTS:
        raise BadRequest(words.MANY_POINTS.format(points=asked, most=MAX_POINTS))
    cards = [knob.card for knob in knobs if knob.card]

    def reach(done: float) -> None:
        progress((len(points) + done) / asked)

    try:
        for values in product(*(knob.values for knob in knobs)):
            point = bench.play(values, games, seed, workers, reach, cards, PARTS)
            if point.games >= MIN_GAMES or not point.interrupted:
                points.append(point)
            if point.interrupted:
                raise KeyboardInterrupt
    except KeyboardInterrupt:
        interrupted = True
    gauges = gauges_of(points)
    moving = moved(knobs, [point for point in points if not point.interrupted], gauges)
    return Sweep(
        title=bench.rulebook.outline.title,
        knobs=knobs,
        seed=seed,
        games=games,
        seats=bench.seats,
        points=tuple(points),
        gauges=gauges,
        moved=tuple(each.name for each in moving),
        findings=findings(knobs, points, gauges, moving, asked if interrupted else None),
        interrupted=interrupted,
    )
