"""Finds what moved and what broke between the points of a sweep, and says so in sentences.

The tests of one sweep are exact and hold all at once (Bonferroni), so a fair game whose parameters
change nothing gets a finding in at most 1 sweep of 20.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from dsl.text.joining import joined
from interpreter.catalogue import sweeps as words
from interpreter.catalogue.formats import listed
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.estimates import RISK, Figure, error_of
from interpreter.lab.metrics.exact_tests import binomial_chance, paired_direction
from interpreter.lab.metrics.headline import Stop
from interpreter.lab.metrics.paired_statistics import MIN_STEADY_GAMES
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.metrics.significance import (
    MAIN_RISK,
    SIDE_RISK,
    detectable_shift,
    shift_direction,
    trend_direction,
)
from interpreter.lab.playtest.report import Finding, Tone
from interpreter.lab.sweep.parameters import PLAYERS, Parameter, count_combinations
from interpreter.lab.sweep.results import Point, Sweep
from interpreter.lab.sweep.wording import amount

MAX_NAMED = 4

Measured = Sequence[tuple[Point, Figure]]


def measured(points: Sequence[Point], metric: Metric) -> list[tuple[Point, Figure]]:
    """The points that have an interval for the metric, each with its figure."""
    pairs = ((point, point.measurements.get(metric.name)) for point in points)
    return [(point, each.figure) for point, each in pairs if each and each.figure.low is not None]


def moved(
    parameters: Sequence[Parameter], points: Sequence[Point], metrics: Sequence[Metric]
) -> list[Metric]:
    """The metrics that differ significantly between the points."""
    risk = MAIN_RISK / max(1, len(metrics))
    return [each for each in metrics if _differ(points, each, dict(enumerate(parameters)), risk)]


def moving_parameters(
    parameters: Sequence[Parameter], points: Sequence[Point], metric: Metric
) -> list[Parameter]:
    """The parameters that move the metric while the others stay as they are."""

    def moves(at: int, parameter: Parameter) -> bool:
        lines = lines_along(at, points)
        risk = RISK / len(parameters) / len(lines)
        return any(_differ(line, metric, {at: parameter}, risk) for line in lines)

    return [parameter for at, parameter in enumerate(parameters) if moves(at, parameter)]


def trend(
    points: Sequence[Point], metric: Metric, at: int, parameter: Parameter, risk: float = RISK
) -> int:
    """1 if the metric slopes significantly up along parameter number `at`, -1 if down, else 0."""
    found = [point for point, _ in measured(points, metric)]
    values = (point.values[at] for point in found)
    places = [
        int(value) if parameter.is_numeric else parameter.values.index(value) for value in values
    ]
    return trend_direction(places, [point.measurements[metric.name].parts for point in found], risk)


def _rises(metric: Metric, start: Point, end: Point, risk: float) -> bool:
    old, new = (point.measurements[metric.name].parts for point in (start, end))
    return shift_direction(old, new, risk) > 0


def _any_rise(metric: Metric, found: Measured, risk: float = RISK) -> bool:
    """Whether some point is clearly above the lowest before it. All pairs share the risk."""
    lowest = found[0]
    for each in found[1:]:
        if _rises(metric, lowest[0], each[0], risk / math.comb(len(found), 2)):
            return True
        lowest = min(lowest, each, key=lambda pair: pair[1].value)
    return False


def lines_along(parameter: int, points: Iterable[Point]) -> list[list[Point]]:
    """The groups of points that differ only in this parameter."""
    lines: dict[object, list[Point]] = {}
    for point in points:
        others = point.values[:parameter] + point.values[parameter + 1 :]
        lines.setdefault(others, []).append(point)
    return list(lines.values())


def _differ(
    points: Sequence[Point], metric: Metric, parameters: Mapping[int, Parameter], risk: float
) -> bool:
    """Whether the metric varies. The risk is shared by the pairs of points and each trend."""
    found = sorted(measured(points, metric), key=lambda each: each[1].value)
    if len(found) < 2:
        return False
    ordered = [
        (at, parameter)
        for at, parameter in parameters.items()
        if len(found) > 2 and (parameter.is_numeric or len(parameter.values) == 2)
    ]
    risk /= 1 + len(ordered)
    return any(trend(points, metric, *each, risk) for each in ordered) or _any_rise(
        metric, found, risk
    )


def findings(sweep: Sweep) -> tuple[Finding, ...]:
    parameters, points, found = sweep.parameters, sweep.points, []
    if sweep.interrupted:
        done = sum(not point.interrupted for point in points)
        text = words.INTERRUPTED.format(done=done, asked=count_combinations(parameters))
        for point in points[done:]:
            text += " " + words.CUT_SHORT.format(point=point.label, games=point.games)
        found.append(Finding("interrupted", Tone.UNSURE, text))
    found += problem_findings(points)
    played = [point for point in points if point.measurements and not point.interrupted]
    idle = [parameter for at, parameter in enumerate(parameters) if _is_idle(at, played)]
    can_tell = sweep.games >= MIN_STEADY_GAMES
    tone, same = (Tone.NOTE, words.SAME) if can_tell else (Tone.UNSURE, words.SAME_SO_FAR)
    found += (Finding("same", tone, same.format(parameter=each.name)) for each in idle)
    if len(played) > 1 and len(idle) < len(parameters):
        found += _figures(sweep, played)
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
        found = (point.measurements for point in points)
        pairs = [(each.get(metric.name), each.get(registry.FIRST_PLAYER.name)) for each in found]
        return all(own and first and own.figure == first.figure for own, first in pairs if own)

    repeats = [each for each in seats if is_the_first_player(each)]
    if len(seats) == 2:
        repeats = seats if repeats else seats[1:]
    return [each for each in metrics if each not in repeats]


def problem_findings(points: Sequence[Point]) -> Iterator[Finding]:
    """Findings on points that the rules refuse, on faults, and on games that did not end."""
    refused = defaultdict[str, list[Point]](list)
    stopped = defaultdict[object, list[tuple[Point, Stop]]](list)
    for point in points:
        if point.refusal is not None:
            refused[point.refusal].append(point)
        for stop in point.stops:
            stopped[stop.place].append((point, stop))
    for alike in stopped.values():
        where, stops = zip(*alike, strict=True)
        said = {"points": _some_points(where), "count": sum(n.count for n in stops)}
        if (fault := stops[0].fault) is None:
            yield Finding("stopped", Tone.PROBLEM, words.STOPPED.format(**said))
        else:
            cause = fault.diagnostic
            why = words.AT_LINE.format(message=cause.message, file=cause.file, line=cause.span.line)
            yield Finding("faults", Tone.PROBLEM, words.FAULTS.format(fault=why, **said))
    for reason, some in refused.items():
        text = words.REFUSED.format(points=_some_points(some), reason=reason)
        yield Finding("refused", Tone.NOTE, text)


def _is_idle(parameter: int, points: Sequence[Point]) -> bool:
    """Whether all the points that differ only in this parameter came out exactly alike."""
    pairs = [(line[0], other) for line in lines_along(parameter, points) for other in line[1:]]
    return bool(pairs) and all(one.measurements == other.measurements for one, other in pairs)


def _figures(sweep: Sweep, points: Sequence[Point]) -> Iterator[Finding]:
    parameters, metrics = sweep.parameters, distinct_metrics(sweep.metrics, points)
    moving = [each.metric for each in sweep.figures if each.moved]
    for card in dict.fromkeys(parameter.card for parameter in parameters if parameter.card):
        if not any(measured(points, each) for each in metrics if each.name == card):
            yield Finding(card, Tone.UNSURE, words.CARD_UNMEASURED.format(card=card))
    steady, side_risk = [], SIDE_RISK / max(1, sum(each.kind.can_be_even for each in metrics))
    for metric in metrics:
        if metric.kind is registry.UNFINISHED or not (found := measured(points, metric)):
            continue
        # A point at which nobody ever wins has no fair value.
        fairs = [(p, own, fair) for p, own in found if (fair := p.measurements[metric.name].fair)]
        is_never_fair = all(
            binomial_chance(round(own.value * own.games), own.games, fair) <= side_risk
            for _, own, fair in fairs
        )
        if metric.kind is registry.CARD:
            yield _card(parameters, metric, found, metric in moving, side_risk)
        elif metric in moving:
            text = _trend_sentence(parameters, metric, found)
            if fairs:
                point, figure, fair = min(fairs, key=lambda each: abs(each[1].value / each[2] - 1))
                text += " " + (words.NEVER_FAIR if is_never_fair else words.FAIREST).format(
                    point=point.label, value=amount(metric, figure.value), fair=amount(metric, fair)
                )
            yield Finding(metric.name, Tone.NOTE, text)
        elif fairs and is_never_fair:
            value = amount(metric, fmean(figure.value for _, figure, _ in fairs))
            even = amount(metric, fmean(fair for *_, fair in fairs))
            text = words.ALWAYS_UNFAIR.format(metric=metric.label, value=value, fair=even)
            yield Finding(metric.name, Tone.PROBLEM, text)
        elif len(found) > 1:
            steady.append(metric)
    if steady:
        text = words.STEADY.format(metrics=words.SEMICOLON.join(metric.label for metric in steady))
        rates = [own for each in steady if each.is_rate for _, own in measured(points, each)]
        tone = Tone.FINE if sweep.games >= MIN_STEADY_GAMES else Tone.UNSURE
        yield Finding("steady", tone, f"{text} {_could_miss(rates)}" if rates else text)


def _trend_sentence(parameters: Sequence[Parameter], metric: Metric, found: Measured) -> str:
    """Describes how a metric moves.

    It rises if it slopes up, ends higher than it began, and nowhere clearly falls.
    """
    points = [point for point, _ in found]
    (start, first), (end, last) = found[0], found[-1]
    if len(parameters) == 1 and parameters[0].is_numeric:
        rises, falls = _any_rise(metric, found), _any_rise(metric, found[::-1])
        slope = trend(points, metric, 0, parameters[0])
        up = last.value > first.value and (slope > 0 or _rises(metric, start, end, RISK))
        down = last.value < first.value and (slope < 0 or _rises(metric, end, start, RISK))
        if (up and not falls) or (down and not rises):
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
    if len(parameters) > 1 and (some := moving_parameters(parameters, points, metric)):
        wording = words.MOVED_BY if len(some) == len(parameters) else words.MOVED_ONLY_BY
        text += " " + wording.format(parameters=joined([parameter.name for parameter in some]))
    return text


def _card(
    parameters: Sequence[Parameter], metric: Metric, found: Measured, has_moved: bool, risk: float
) -> Finding:
    low, high = (amount(metric, f(figure.value for _, figure in found)) for f in (min, max))
    steady = words.CARD_STEADY.format(metric=metric.label, low=low, high=high)
    unseen = _could_miss([figure for _, figure in found])
    said = [_trend_sentence(parameters, metric, found)] if has_moved else [steady, unseen]
    effects = ([*point.measurements[metric.name].parts.values()] for point, _ in found)
    directions = [paired_direction(each, risk / len(found)) for each in effects]
    for wording, wanted in ((words.CARD_HURTS, -1), (words.CARD_HELPS, 1)):
        some = [point for (point, _), own in zip(found, directions, strict=True) if own == wanted]
        said += [wording.format(points=_some_points(some))] if some else []
    if not all(point.measurements[metric.name].is_fair_trial for point, _ in found):
        said.append(words.CARD_BY_USE)
    return Finding(metric.name, Tone.NOTE if has_moved else Tone.UNSURE, " ".join(said))


def _could_miss(rates: Sequence[Figure]) -> str:
    widest = max(rates, key=error_of)
    shift = min(100, math.ceil(100 * detectable_shift(widest)))
    return words.COULD_MISS.format(games=widest.games, shift=words.IN_100.format(number=shift))


def _some_points(points: Sequence[Point]) -> str:
    """Lists points briefly, as in `damage=4, 5 and 6`."""
    labels = [point.label for point in points]
    if len(points[0].values) == 1:
        labels[1:] = [label.rpartition("=")[2] for label in labels[1:]]
    most = MAX_NAMED * (3 if len(points[0].values) == 1 else 1)
    return listed(labels, most)
