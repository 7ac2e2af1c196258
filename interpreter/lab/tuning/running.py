"""A bench and some aims in; the best values that a search finds, confirmed on fresh seeds, out."""

from collections.abc import Sequence
from contextlib import suppress

from interpreter.lab.sweep.experiment import Experiment, gauges_of
from interpreter.lab.sweep.results import Point, Subject
from interpreter.lab.tuning.aims import Aim
from interpreter.lab.tuning.findings import edits_for, findings, flags_for, is_no_better, verdict_of
from interpreter.lab.tuning.results import Trial, Tuning
from interpreter.lab.tuning.searching import Mix, mixes_of, search
from interpreter.support.progress import Progress, unwatched
from interpreter.support.workers import Workers

CONFIRMING_TIMES = 4
MAX_UNFINISHED = 0.05
"""With more, the figures would be those of the games that happen to be short."""
_CHANGE = 0.001
"""What moving a knob across its range costs. Of two equal mixes, the smaller change wins."""


def tune(
    bench: Experiment,
    aims: Sequence[Aim],
    games: int = 1000,
    trials: int = 30,
    confirming_games: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = unwatched,
) -> Tuning:
    """After a KeyboardInterrupt, it has the best so far, unconfirmed. Raises WorkersError."""
    confirming_games = confirming_games or CONFIRMING_TIMES * games
    confirming_seed, mixes = (seed + 1) % 2**64, mixes_of(bench.knobs)
    cards = [aim.gauge.name for aim in aims if aim.gauge.subject is Subject.CARD]
    tried: list[Trial] = []
    played, planned = 0, min(trials, mixes) * games + 2 * confirming_games

    def trial_of(mix: Mix, count: int, own_seed: int) -> Trial:
        nonlocal played

        def reach(done: float) -> None:
            progress((played + done * count) / planned)

        point = bench.play(mix, count, own_seed, workers, reach, cards)
        if point.interrupted:
            raise KeyboardInterrupt
        played += count
        return _judged(point, aims, bench)

    def attempt(mix: Mix) -> float | None:
        tried.append(trial_of(mix, games, seed))
        return tried[-1].loss

    best, present, is_done = None, None, False
    with suppress(KeyboardInterrupt):
        search(bench.knobs, attempt, trials, seed)
        if (found := _best(tried)) is not None:
            again = trial_of(found.point.values, confirming_games, confirming_seed)
            present = again
            if not again.point.is_present:
                present = trial_of(bench.present, confirming_games, confirming_seed)
            best = again
        is_done = True
    if not is_done:
        best, present = _best(tried), next((t for t in tried if t.point.is_present), None)
    confirmed = is_done and best is not None
    advised = best.point if best and not is_no_better(best, present) else None
    return Tuning(
        title=bench.rulebook.outline.title,
        knobs=bench.knobs,
        seed=seed,
        confirming_seed=confirming_seed,
        seats=bench.seats,
        mixes=mixes,
        trials=tuple(tried),
        best=best,
        present=present,
        confirmed=confirmed,
        verdict=verdict_of(best) if best and confirmed else None,
        gauges=gauges_of(each.point for each in (best, present) if each),
        flags=flags_for(bench.knobs, advised) if advised else (),
        edits=edits_for(bench, advised) if advised else (),
        findings=findings(bench, tried, best, present, is_done),
        interrupted=not is_done,
    )


def _best(trials: Sequence[Trial]) -> Trial | None:
    playable = [trial for trial in trials if trial.loss is not None]
    return min(playable, key=lambda trial: trial.loss or 0, default=None)


def _judged(point: Point, aims: Sequence[Aim], bench: Experiment) -> Trial:
    checks, losses = zip(*(aim.check(point) for aim in aims), strict=True)
    unfinished = sum(stop.count for stop in point.stops)
    is_faulty = any(stop.fault for stop in point.stops)
    if None in losses or is_faulty or unfinished > MAX_UNFINISHED * point.games:
        return Trial(point, checks, None)
    change = 0.0
    for knob, value in zip(bench.knobs, point.values, strict=True):
        if knob.is_numeric:
            ends = [int(each) for each in (knob.values[0], knob.values[-1], knob.present)]
            change += abs(int(value) - int(knob.present)) / (max(ends) - min(ends) or 1)
        else:
            change += value != knob.present
    return Trial(point, checks, sum(losses) + _CHANGE * change)
