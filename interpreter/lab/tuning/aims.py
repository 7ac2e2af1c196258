"""Parses `--aim`, and scores how near a point comes to an aim."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from attrs import evolve, frozen

from dsl import RulebookError, SettingsError, typed
from dsl.diagnostics.catalogue import wording as shared_words
from dsl.languages import formatted
from dsl.text.source import clean
from dsl.text.spelling import closest
from interpreter.catalogue import sweeps as words
from interpreter.catalogue.formats import plain_percent
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.sweep.experiment import Experiment
from interpreter.lab.sweep.parameters import BadRequest, plain
from interpreter.lab.sweep.results import Point
from interpreter.lab.tuning.results import AimCheck, AimVerdict

RATE_TOLERANCE = 0.03
MEAN_TOLERANCE, MIN_MEAN_TOLERANCE = 0.05, 0.05
"""A mean may be a twentieth off its target, and near 0, by that much itself."""

_INSIDE = 0.1
"""What the worst place within an aim costs, where missing it by its tolerance costs 1."""
_MAX_COMBINATIONS_READ = 20

_AMOUNT = r"[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{1,2}|\.[0-9]{1,9})?|\.[0-9]{1,9}) ?%?"
_AIM = re.compile(r"(.*?)\s*(<=|>=|≤|≥|<|>|==?)\s*([^<>=]*)")
_AROUND = re.compile(rf"(even|{_AMOUNT})(?: ?(?:\+-|\+/-|±) ?({_AMOUNT}))?")
_BETWEEN = re.compile(rf"({_AMOUNT}) ?(?:\.\.\.?|…|to|-|–) ?({_AMOUNT})")


@frozen
class Aim:
    """A range in which a metric should lie. If it `is_even`, the bounds count from the fair value.

    With `every`, it applies to each seat's wins, or to a measure of each player.
    """

    metric: Metric
    every: bool = False
    least: float | None = None
    most: float | None = None
    is_even: bool = False

    def __str__(self) -> str:
        least, most = (self._worded(bound or 0) for bound in (self.least, self.most))
        if self.is_even:
            number = formatted(100 * (self.most or 0), "g")
            tolerance = (words.POINT if number == "1" else words.POINTS).format(number=number)
            return words.AIM_EVEN.format(metric=self.metric.label, tolerance=tolerance)
        wording = words.AIM_UNDER if self.least is None else words.AIM_BETWEEN
        wording = words.AIM_OVER if self.most is None else wording
        return wording.format(metric=self.metric.label, least=least, most=most)

    def check(self, point: Point) -> tuple[AimCheck, float | None]:
        """Returns the check of the point's worst measurement, and the mean loss of them all."""
        judged = [self._judged(measurement) for measurement in self._measurements(point)]
        if not judged:
            return AimCheck(str(self), AimVerdict.MISSED), None
        worst, _ = max(judged, key=lambda each: (list(AimVerdict).index(each[0].verdict), each[1]))
        return worst, sum(loss for _, loss in judged) / len(judged)

    def _worded(self, bound: float) -> str:
        if self.metric.kind is registry.CARD:
            return words.IN_100.format(number=formatted(100 * bound, "+zg"))
        return plain_percent(bound) if self.metric.is_rate else formatted(bound, "z,g")

    def _measurements(self, point: Point) -> Iterator[Measurement]:
        of_a_seat = re.compile(rf"{re.escape(self.metric.id)}\.p\d+")
        for measurement in point.measurements.values():
            own = measurement.metric
            # Where nobody ever wins, no seat is favoured, but that is nobody's aim.
            if own.kind is not self.metric.kind or (
                self.is_even and own.kind is not registry.CARD and not measurement.fair
            ):
                continue
            if own.name == self.metric.name or (
                self.every and (own.kind is registry.SEAT or of_a_seat.fullmatch(own.id))
            ):
                yield measurement

    def _judged(self, measurement: Measurement) -> tuple[AimCheck, float]:
        base, figure = (measurement.fair or 0) if self.is_even else 0, measurement.figure
        least, most = (None if bound is None else base + bound for bound in (self.least, self.most))
        floor, ceiling = -math.inf if least is None else least, math.inf if most is None else most

        def nearest(value: float) -> float:
            return min(max(value, floor), ceiling)

        def beyond(value: float) -> float:
            return abs(value - nearest(value))

        miss = beyond(figure.value)
        verdict = AimVerdict.PROBABLY_MISSED if miss else AimVerdict.PROBABLY_MET
        overhang = miss
        if figure.low is not None and figure.high is not None:
            overhang = max(beyond(figure.low), beyond(figure.high))
            if not overhang:
                verdict = AimVerdict.MET
            elif figure.excludes(nearest(figure.value)):
                verdict = AimVerdict.MISSED
        if least is None or most is None:
            scale, off = tolerance_of(self.metric, least or most or 0), overhang
        else:
            scale = (most - least) / 2 or tolerance_of(self.metric, most)
            off = abs(figure.value - (least + most) / 2)
        loss = miss / scale + _INSIDE * min(1, off / scale)
        return AimCheck(str(self), verdict, least, most, measurement), loss


def tolerance_of(metric: Metric, target: float) -> float:
    if metric.is_rate:
        return RATE_TOLERANCE
    return max(MEAN_TOLERANCE * abs(target), MIN_MEAN_TOLERANCE)


def read_aims(typed_aims: Sequence[str], experiment: Experiment) -> tuple[Aim, ...]:
    """Parses each `--aim`. Raises BadRequest."""
    if not typed_aims:
        raise BadRequest(words.NO_AIM)
    known = _possible_aims(experiment)
    return tuple(_read(" ".join(clean(each).split()), known) for each in typed_aims)


def _possible_aims(experiment: Experiment) -> dict[str, Aim]:
    """The aims that this game allows, by name, with no bounds yet."""
    usual = [registry.FIRST_PLAYER, registry.DRAWS, registry.NO_WINNER, registry.WINS]
    generic = [kind for kind in registry.METRIC_KINDS.values() if kind.from_headline is None]
    aims = [Aim(kind.metric()) for kind in (*usual, registry.LENGTH)]
    aims += (Aim(kind.metric(), every=True) for kind in generic)
    aims.append(Aim(Metric(registry.SEAT, "seats", words.EVERY_SEAT, True), every=True))
    if len(set(experiment.seats)) > 1:
        aims += (Aim(registry.BOT.metric(bot)) for bot in experiment.seats)
    if (program := _first_program(experiment)) is not None:
        sides = range(program.teams or program.players)
        aims += (Aim(registry.side_metric(n, n if program.teams else None)) for n in sides)
        for kind, seat in product(generic, range(program.players)):
            aims += [Aim(kind.metric(seat=seat))] if kind.of_seat else []
        for measure in program.measures:
            is_rate = measure.value.type == typed.TRUTH
            shown = experiment.translation.plain(measure.name)
            aims.append(
                Aim(registry.MEASURE.metric(measure.name, None, is_rate, shown), every=True)
            )
            for seat in range(program.players) if measure.me else ():
                aims.append(Aim(registry.MEASURE.metric(measure.name, seat, is_rate, shown)))
        cards = (face for face in program.faces if program.tables[face.table].of_cards)
        for card in cards:
            shown = experiment.translation.name(card.name, "card")
            aims.append(Aim(registry.CARD.metric(card.name, shown=shown)))
    return {aim.metric.name: aim for aim in reversed(aims)}


def _first_program(experiment: Experiment) -> typed.Program | None:
    combinations = product(*(parameter.values for parameter in experiment.parameters))
    for values in (experiment.present, *islice(combinations, _MAX_COMBINATIONS_READ)):
        with suppress(SettingsError, RulebookError):
            rules, settings = experiment.rules_at(values)
            return rules.machine(settings).program
    return None


def _read(typed_aim: str, known: dict[str, Aim]) -> Aim:
    found = _AIM.fullmatch(typed_aim)
    name, sign, target = found.groups() if found else (typed_aim, "=", "")
    aim = _named(name, known)
    name, target = aim.metric.name, target.lower()
    can_be_even = aim.metric.kind.can_be_even
    if not (target or (can_be_even and sign == "=")):
        example = "5%" if aim.metric.is_rate else "40"
        raise BadRequest(words.NEEDS_TARGET.format(name=name, example=example))
    if sign[0] != "=":
        if re.fullmatch(_AMOUNT, target):
            bound = _amount(target, aim.metric)
            return evolve(aim, most=bound) if sign[0] in "<≤" else evolve(aim, least=bound)
    elif around := _AROUND.fullmatch(target or "even"):
        is_even = around[1] == "even"
        if can_be_even or not is_even:
            middle = 0 if is_even else _amount(around[1], aim.metric)
            reach = tolerance_of(aim.metric, middle)
            if around[2]:
                reach = abs(_amount(around[2], aim.metric, "%" in around[1]))
            return evolve(aim, least=middle - reach, most=middle + reach, is_even=is_even)
    elif between := _BETWEEN.fullmatch(target):
        least, most = sorted(_amount(each, aim.metric, "%" in target) for each in between.groups())
        return evolve(aim, least=least, most=most)
    raise BadRequest(words.BAD_TARGET.format(typed=typed_aim, name=name))


def _named(name: str, known: dict[str, Aim]) -> Aim:
    """Finds an aim by its name. It also accepts `even first player`, `p1` or `wins.p1`."""
    by_letters = {plain(aim.metric.id): aim for aim in known.values()}
    by_letters |= {plain(key.replace("-", " ")): aim for key, aim in known.items()}
    spelt = plain(name.replace("-", " "))
    for each in (spelt, re.sub(r"^(even|fair)_", "", spelt), re.sub(r"^p(?=\d)", "player_", spelt)):
        if aim := known.get(name) or by_letters.get(each):
            return aim
    listed = [key for key, aim in reversed(known.items()) if aim.metric.kind is not registry.CARD]
    advice = words.KNOWN_AIMS.format(names=", ".join(listed))
    if meant := closest(name, known):
        advice = shared_words.DID_YOU_MEAN.format(name=meant)
    raise BadRequest(f"{words.UNKNOWN_AIM.format(name=name)} {advice}")


def _amount(typed_amount: str, metric: Metric, in_percent: bool = False) -> float:
    """Parses a target. A share is written `5%` or `0.05`, and from 1 up it is a percentage."""
    number = float(typed_amount.rstrip(" %").replace(",", "."))
    in_percent = in_percent or "%" in typed_amount
    if not metric.is_rate:
        if in_percent:
            raise BadRequest(words.NOT_A_RATE.format(name=metric.name))
        return number
    share = number / 100 if in_percent or abs(number) >= 1 else number
    if not (-1 if metric.kind is registry.CARD else 0) <= share <= 1:
        raise BadRequest(words.NOT_A_SHARE.format(name=metric.name))
    return share
