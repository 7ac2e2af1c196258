"""Turns the points of a sweep into findings: plain sentences on what moved and what broke."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from dsl.text.joining import joined
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import Figure, error_of
from interpreter.lab.metrics.paired_statistics import RISK
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.metrics.significance import any_rise, detectable_shift, is_above
from interpreter.lab.playtest.report import Finding, Tone
from interpreter.lab.sweep.movement import lines_along, measured, moving_parameters, trend
from interpreter.lab.sweep.parameters import PLAYERS, Parameter
from interpreter.lab.sweep.results import Point
from interpreter.lab.sweep.wording import amount, some_points
from interpreter.records.faults import PlayFault


def findings(
    parameters: Sequence[Parameter],
    points: Sequence[Point],
    metrics: Sequence[Metric],
    moved: Sequence[Metric],
    interrupted_of: int | None,
) -> tuple[Finding, ...]:
    """A sweep's findings. `interrupted_of` is the number of points asked for, if cut short."""
    found = []
    if interrupted_of is not None:
        done = sum(not point.interrupted for point in points)
        text = words.INTERRUPTED.format(done=done, asked=interrupted_of)
        for point in points[done:]:
            text += " " + words.CUT_SHORT.format(point=point.label, games=point.games)
        found.append(Finding("interrupted", Tone.UNSURE, text))
    found += problem_findings(points)
    played = [point for point in points if point.measurements and not point.interrupted]
    idle = [parameter for at, parameter in enumerate(parameters) if _is_idle(at, played)]
    found += (
        Finding("same", Tone.NOTE, words.SAME.format(parameter=parameter.name))
        for parameter in idle
    )
    if len(played) > 1 and len(idle) < len(parameters):
        found += _figures(parameters, played, distinct_metrics(metrics, played), moved)
    counts = sorted({point.players for point in played if point.players})
    if len(counts) > 1 and all(parameter.name != PLAYERS for parameter in parameters):
        text = words.PLAYERS_DIFFER.format(counts=joined(list(map(str, counts)), "or"))
        found.append(Finding("players", Tone.NOTE, text))
    return tuple(found)


def distinct_metrics(metrics: Sequence[Metric], points: Sequence[Point]) -> list[Metric]:
    """The metrics that repeat no other.

    The second of two sides is left out, and so is a seat that always begins.
    """
    seats = [each for each in metrics if each.kind is registry.SEAT]

    def is_the_first_player(metric: Metric) -> bool:
        pairs = [
            (p.measurements.get(metric.name), p.measurements.get(registry.FIRST_PLAYER.name))
            for p in points
        ]
        return all(own and first and own.figure == first.figure for own, first in pairs if own)

    repeats = [each for each in seats if is_the_first_player(each)]
    if len(seats) == 2:
        repeats = seats if repeats else seats[1:]
    return [each for each in metrics if each not in repeats]


def problem_findings(points: Sequence[Point]) -> Iterator[Finding]:
    """Findings on points that the rules refuse, on faults, and on games that did not end."""
    refused, faulty = defaultdict[str, list[Point]](list), defaultdict[object, list[Point]](list)
    counts, faults = Counter[object](), dict[object, PlayFault | None]()
    for point in points:
        if point.refusal is not None:
            refused[point.refusal].append(point)
        for stop in point.stops:
            place: object = stop.fault and (stop.fault.code, stop.fault.diagnostic.span)
            faults.setdefault(place, stop.fault)
            faulty[place].append(point)
            counts[place] += stop.count
    for place, fault in faults.items():
        said = {"points": some_points(faulty[place]), "count": counts[place]}
        if fault is None:
            yield Finding("stopped", Tone.PROBLEM, words.STOPPED.format(**said))
        else:
            cause = fault.diagnostic
            why = words.AT_LINE.format(message=cause.message, file=cause.file, line=cause.span.line)
            yield Finding("faults", Tone.PROBLEM, words.FAULTS.format(fault=why, **said))
    for reason, some in refused.items():
        text = words.REFUSED.format(points=some_points(some), reason=reason)
        yield Finding("refused", Tone.NOTE, text)


def _is_idle(parameter: int, points: Sequence[Point]) -> bool:
    """Whether all the points that differ only in this parameter came out exactly alike."""
    pairs = [(line[0], other) for line in lines_along(parameter, points) for other in line[1:]]
    return bool(pairs) and all(one.measurements == other.measurements for one, other in pairs)


def _figures(
    parameters: Sequence[Parameter],
    points: Sequence[Point],
    metrics: Sequence[Metric],
    moved: Sequence[Metric],
) -> Iterator[Finding]:
    for card in dict.fromkeys(parameter.card for parameter in parameters if parameter.card):
        if not any(measured(points, each) for each in metrics if each.name == card):
            yield Finding(card, Tone.UNSURE, words.CARD_UNMEASURED.format(card=card))
    steady = []
    for metric in metrics:
        if metric.kind is registry.UNFINISHED or not (found := measured(points, metric)):
            continue
        if metric.kind is registry.CARD:
            yield _card(parameters, metric, found, metric in moved)
        elif metric in moved:
            text = " ".join([_trend_sentence(parameters, metric, found), *_fairness(metric, found)])
            yield Finding(metric.name, Tone.NOTE, text)
        elif unfair := _always_unfair(metric, found):
            yield unfair
        elif len(found) > 1:
            steady.append(metric)
    if steady:
        yield _steady(steady, points)


def _trend_sentence(
    parameters: Sequence[Parameter], metric: Metric, found: Sequence[tuple[Point, Figure]]
) -> str:
    """Describes how a metric moves.

    It rises if it slopes up, ends higher than it began, and nowhere clearly falls.
    """
    (start, first), (end, last) = found[0], found[-1]
    if len(parameters) == 1 and parameters[0].is_numeric:
        figures = [figure for _, figure in found]
        rises, falls = any_rise(figures), any_rise(figures[::-1])
        slope = trend([point for point, _ in found], metric, 0, parameters[0])
        up = (is_above(last, first) or (slope > 0 and last.value > first.value)) and not falls
        down = (is_above(first, last) or (slope < 0 and last.value < first.value)) and not rises
        if up or down:
            return (words.RISES if up else words.FALLS).format(
                metric=metric.label,
                first=amount(metric, first.value),
                last=amount(metric, last.value),
                parameter=parameters[0].name,
                least=start.values[0],
                most=end.values[0],
            )
    (lowest, low), (highest, high) = (f(found, key=lambda each: each[1].value) for f in (min, max))
    text = words.DIFFERS.format(
        metric=metric.label,
        low=amount(metric, low.value),
        lowest=lowest.label,
        high=amount(metric, high.value),
        highest=highest.label,
    )
    if len(parameters) > 1 and (
        some := moving_parameters(parameters, [point for point, _ in found], metric)
    ):
        wording = words.MOVED_BY if len(some) == len(parameters) else words.MOVED_ONLY_BY
        text += " " + wording.format(parameters=joined([parameter.name for parameter in some]))
    return text


def _with_fair(
    metric: Metric, found: Sequence[tuple[Point, Figure]]
) -> list[tuple[Point, Figure, float]]:
    """The points that have a fair value. One at which nobody ever wins has none."""
    fairs = ((point, figure, point.measurements[metric.name].fair) for point, figure in found)
    return [(point, figure, fair) for point, figure, fair in fairs if fair]


def _fairness(metric: Metric, found: Sequence[tuple[Point, Figure]]) -> Iterator[str]:
    if fairs := _with_fair(metric, found):
        point, figure, fair = min(fairs, key=lambda each: abs(each[1].value / each[2] - 1))
        is_never = all(figure.excludes(fair) for _, figure, fair in fairs)
        yield (words.NEVER_FAIR if is_never else words.FAIREST).format(
            point=point.label, value=amount(metric, figure.value), fair=amount(metric, fair)
        )


def _always_unfair(metric: Metric, found: Sequence[tuple[Point, Figure]]) -> Finding | None:
    fairs = _with_fair(metric, found)
    if not fairs or not all(figure.excludes(fair) for _, figure, fair in fairs):
        return None
    value = amount(metric, fmean(figure.value for _, figure, _ in fairs))
    fair = amount(metric, fmean(fair for *_, fair in fairs))
    text = words.ALWAYS_UNFAIR.format(metric=metric.label, value=value, fair=fair)
    return Finding(metric.name, Tone.PROBLEM, text)


def _card(
    parameters: Sequence[Parameter],
    metric: Metric,
    found: Sequence[tuple[Point, Figure]],
    has_moved: bool,
) -> Finding:
    low, high = (amount(metric, f(figure.value for _, figure in found)) for f in (min, max))
    steady = words.CARD_STEADY.format(metric=metric.label, low=low, high=high)
    unseen = _could_miss([figure for _, figure in found])
    said = [_trend_sentence(parameters, metric, found)] if has_moved else [steady, unseen]
    nothing = Figure(0, 0, 0, 0)
    helps = [point for point, figure in found if is_above(figure, nothing, RISK / len(found))]
    hurts = [point for point, figure in found if is_above(nothing, figure, RISK / len(found))]
    for wording, some in ((words.CARD_HURTS, hurts), (words.CARD_HELPS, helps)):
        said += [wording.format(points=some_points(some))] if some else []
    if not all(point.measurements[metric.name].is_fair_trial for point, _ in found):
        said.append(words.CARD_BY_USE)
    return Finding(metric.name, Tone.NOTE if has_moved else Tone.UNSURE, " ".join(said))


def _steady(metrics: Sequence[Metric], points: Sequence[Point]) -> Finding:
    text = words.STEADY.format(metrics="; ".join(metric.label for metric in metrics))
    rates = [figure for each in metrics if each.is_rate for _, figure in measured(points, each)]
    return Finding("steady", Tone.FINE, f"{text} {_could_miss(rates)}" if rates else text)


def _could_miss(rates: Sequence[Figure]) -> str:
    widest = max(rates, key=error_of)
    shift = min(100, math.ceil(100 * detectable_shift(widest)))
    return words.COULD_MISS.format(games=widest.games, shift=words.POINTS.format(number=shift))
