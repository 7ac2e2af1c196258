"""The points of a sweep in; what they show, in plain sentences, out."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from dsl.text.joining import joined
from interpreter.catalogue import sweeps as words
from interpreter.lab.metrics.estimates import error_of
from interpreter.lab.metrics.paired_statistics import RISK
from interpreter.lab.playtest.report import Figure, Finding, Tone
from interpreter.lab.sweep.parameters import PLAYERS, Parameter
from interpreter.lab.sweep.results import Gauge, Point, Subject
from interpreter.lab.sweep.significance import is_above, lines_along, measured, movers, trend
from interpreter.lab.sweep.wording import amount, some_points
from interpreter.records.faults import PlayFault

_SURELY_SEEN = 4
"""In standard errors of a difference: about what the tests find 4 times in 5."""


def findings(
    knobs: Sequence[Parameter],
    points: Sequence[Point],
    gauges: Sequence[Gauge],
    moved: Sequence[Gauge],
    interrupted_of: int | None,
) -> tuple[Finding, ...]:
    """`interrupted_of` is how many points were asked for, if the sweep stopped short."""
    found = []
    if interrupted_of is not None:
        done = sum(not point.interrupted for point in points)
        text = words.INTERRUPTED.format(done=done, asked=interrupted_of)
        for point in points[done:]:
            text += " " + words.CUT_SHORT.format(point=point.label, games=point.games)
        found.append(Finding("interrupted", Tone.UNSURE, text))
    found += troubles(points)
    played = [point for point in points if point.readings and not point.interrupted]
    idle = [knob for at, knob in enumerate(knobs) if _is_idle(at, played)]
    found += (Finding("same", Tone.NOTE, words.SAME.format(knob=knob.name)) for knob in idle)
    if len(played) > 1 and len(idle) < len(knobs):
        found += _figures(knobs, played, telling(gauges, played), moved)
    counts = sorted({point.players for point in played if point.players})
    if len(counts) > 1 and all(knob.name != PLAYERS for knob in knobs):
        text = words.PLAYERS_DIFFER.format(counts=joined(list(map(str, counts)), "or"))
        found.append(Finding("players", Tone.NOTE, text))
    return tuple(found)


def telling(gauges: Sequence[Gauge], points: Sequence[Point]) -> list[Gauge]:
    """Without those that repeat another: the second of two sides, and a seat that always begins."""
    seats = [each for each in gauges if each.subject is Subject.SEAT]

    def is_the_first_player(gauge: Gauge) -> bool:
        pairs = [(p.readings.get(gauge.name), p.readings.get(Subject.FIRST_PLAYER)) for p in points]
        return all(own and first and own.figure == first.figure for own, first in pairs if own)

    repeats = [each for each in seats if is_the_first_player(each)]
    if len(seats) == 2:
        repeats = seats if repeats else seats[1:]
    return [each for each in gauges if each not in repeats]


def troubles(points: Sequence[Point]) -> Iterator[Finding]:
    """Points that the rules refuse, faults, and games that did not end."""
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


def _is_idle(knob: int, points: Sequence[Point]) -> bool:
    """Whether all the points that differ only in this knob came out exactly alike."""
    pairs = [(line[0], other) for line in lines_along(knob, points) for other in line[1:]]
    return bool(pairs) and all(one.readings == other.readings for one, other in pairs)


def _figures(
    knobs: Sequence[Parameter],
    points: Sequence[Point],
    gauges: Sequence[Gauge],
    moved: Sequence[Gauge],
) -> Iterator[Finding]:
    for card in dict.fromkeys(knob.card for knob in knobs if knob.card):
        if not any(measured(points, each) for each in gauges if each.name == card):
            yield Finding(card, Tone.UNSURE, words.CARD_UNMEASURED.format(card=card))
    steady = []
    for gauge in gauges:
        if gauge.subject is Subject.UNFINISHED or not (found := measured(points, gauge)):
            continue
        if gauge.subject is Subject.CARD:
            yield _card(knobs, gauge, found, gauge in moved)
        elif gauge in moved:
            text = " ".join([_course(knobs, gauge, found), *_fairness(gauge, found)])
            yield Finding(gauge.name, Tone.NOTE, text)
        elif unfair := _always_unfair(gauge, found):
            yield unfair
        elif len(found) > 1:
            steady.append(gauge)
    if steady:
        yield _steady(steady, points)


def _course(knobs: Sequence[Parameter], gauge: Gauge, found: Sequence[tuple[Point, Figure]]) -> str:
    """It rises if it slopes up, ends higher than it began, and nowhere clearly falls."""
    (start, first), (end, last) = found[0], found[-1]
    if len(knobs) == 1 and knobs[0].is_numeric:
        pairs = list(combinations((figure for _, figure in found), 2))
        rises = any(is_above(later, earlier, RISK / len(pairs)) for earlier, later in pairs)
        falls = any(is_above(earlier, later, RISK / len(pairs)) for earlier, later in pairs)
        slope = trend([point for point, _ in found], gauge, 0, knobs[0])
        up = (is_above(last, first) or (slope > 0 and last.value > first.value)) and not falls
        down = (is_above(first, last) or (slope < 0 and last.value < first.value)) and not rises
        if up or down:
            return (words.RISES if up else words.FALLS).format(
                gauge=gauge.label,
                first=amount(gauge, first.value),
                last=amount(gauge, last.value),
                knob=knobs[0].name,
                least=start.values[0],
                most=end.values[0],
            )
    (lowest, low), (highest, high) = (f(found, key=lambda each: each[1].value) for f in (min, max))
    text = words.DIFFERS.format(
        gauge=gauge.label,
        low=amount(gauge, low.value),
        lowest=lowest.label,
        high=amount(gauge, high.value),
        highest=highest.label,
    )
    if len(knobs) > 1 and (some := movers(knobs, [point for point, _ in found], gauge)):
        wording = words.MOVED_BY if len(some) == len(knobs) else words.MOVED_ONLY_BY
        text += " " + wording.format(knobs=joined([knob.name for knob in some]))
    return text


def _with_fair(
    gauge: Gauge, found: Sequence[tuple[Point, Figure]]
) -> list[tuple[Point, Figure, float]]:
    """A point at which nobody ever wins is not called even."""
    fairs = ((point, figure, point.readings[gauge.name].fair) for point, figure in found)
    return [(point, figure, fair) for point, figure, fair in fairs if fair]


def _fairness(gauge: Gauge, found: Sequence[tuple[Point, Figure]]) -> Iterator[str]:
    if fairs := _with_fair(gauge, found):
        point, figure, fair = min(fairs, key=lambda each: abs(each[1].value / each[2] - 1))
        is_never = all(figure.excludes(fair) for _, figure, fair in fairs)
        yield (words.NEVER_FAIR if is_never else words.FAIREST).format(
            point=point.label, value=amount(gauge, figure.value), fair=amount(gauge, fair)
        )


def _always_unfair(gauge: Gauge, found: Sequence[tuple[Point, Figure]]) -> Finding | None:
    fairs = _with_fair(gauge, found)
    if not fairs or not all(figure.excludes(fair) for _, figure, fair in fairs):
        return None
    value = amount(gauge, fmean(figure.value for _, figure, _ in fairs))
    fair = amount(gauge, fmean(fair for *_, fair in fairs))
    text = words.ALWAYS_UNFAIR.format(gauge=gauge.label, value=value, fair=fair)
    return Finding(gauge.name, Tone.PROBLEM, text)


def _card(
    knobs: Sequence[Parameter], gauge: Gauge, found: Sequence[tuple[Point, Figure]], has_moved: bool
) -> Finding:
    low, high = (amount(gauge, f(figure.value for _, figure in found)) for f in (min, max))
    steady = words.CARD_STEADY.format(gauge=gauge.label, low=low, high=high)
    unseen = _could_miss([figure for _, figure in found])
    said = [_course(knobs, gauge, found)] if has_moved else [steady, unseen]
    nothing = Figure(0, 0, 0, 0)
    helps = [point for point, figure in found if is_above(figure, nothing, RISK / len(found))]
    hurts = [point for point, figure in found if is_above(nothing, figure, RISK / len(found))]
    for wording, some in ((words.CARD_HURTS, hurts), (words.CARD_HELPS, helps)):
        said += [wording.format(points=some_points(some))] if some else []
    if not all(point.readings[gauge.name].is_fair_trial for point, _ in found):
        said.append(words.CARD_BY_USE)
    return Finding(gauge.name, Tone.NOTE if has_moved else Tone.UNSURE, " ".join(said))


def _steady(gauges: Sequence[Gauge], points: Sequence[Point]) -> Finding:
    text = words.STEADY.format(gauges="; ".join(gauge.label for gauge in gauges))
    rates = [figure for each in gauges if each.is_rate for _, figure in measured(points, each)]
    return Finding("steady", Tone.FINE, f"{text} {_could_miss(rates)}" if rates else text)


def _could_miss(rates: Sequence[Figure]) -> str:
    widest = max(rates, key=error_of)
    shift = min(100, math.ceil(100 * _SURELY_SEEN * math.sqrt(2) * error_of(widest)))
    return words.COULD_MISS.format(games=widest.games, shift=words.POINTS.format(number=shift))
