"""An aim as a designer types it in; how near a point comes to it out."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, product

from attrs import evolve, frozen

from dsl import RulebookError, SettingsError, typed
from dsl.text.source import clean
from interpreter.catalogue import sweeps as words
from interpreter.catalogue.figures import OF_SEAT
from interpreter.catalogue.playtests import SEAT, TEAM
from interpreter.lab.sweep.experiment import Experiment, gauge
from interpreter.lab.sweep.parameters import BadRequest, plain
from interpreter.lab.sweep.results import Gauge, Point, Reading, Subject
from interpreter.lab.sweep.wording import hint
from interpreter.lab.tuning.results import Check, Verdict

RATE_TOLERANCE = 0.03
MEAN_TOLERANCE, MIN_MEAN_TOLERANCE = 0.05, 0.05
"""A mean may be a twentieth off its target, and near 0, by that much itself."""

_INSIDE = 0.1
"""What the worst place within an aim costs, where missing it by its tolerance costs 1."""
_MAX_MIXES_READ = 20

_AMOUNT = r"[-+]?(?:[0-9]{1,12}(?:[.,][0-9]{1,2}|\.[0-9]{1,9})?|\.[0-9]{1,9}) ?%?"
_AIM = re.compile(r"(.*?)\s*(<=|>=|≤|≥|<|>|==?)\s*([^<>=]*)")
_AROUND = re.compile(rf"(even|{_AMOUNT})(?: ?(?:\+-|\+/-|±) ?({_AMOUNT}))?")
_BETWEEN = re.compile(rf"({_AMOUNT}) ?(?:\.\.\.?|…|to|-|–) ?({_AMOUNT})")
_EVEN = Subject.FIRST_PLAYER, Subject.SEAT, Subject.CARD


@frozen
class Aim:
    """Its bounds count from the fair value if it `is_even`. With `every`, it is an aim for each
    reading of the gauge's subject and name: every seat, or a measure of every player."""

    gauge: Gauge
    every: bool = False
    least: float | None = None
    most: float | None = None
    is_even: bool = False

    def __str__(self) -> str:
        least, most = (self._worded(bound or 0) for bound in (self.least, self.most))
        if self.is_even:
            number = f"{100 * (self.most or 0):g}"
            tolerance = (words.POINT if number == "1" else words.POINTS).format(number=number)
            return words.AIM_EVEN.format(gauge=self.gauge.label, tolerance=tolerance)
        wording = words.AIM_UNDER if self.least is None else words.AIM_BETWEEN
        wording = words.AIM_OVER if self.most is None else wording
        return wording.format(gauge=self.gauge.label, least=least, most=most)

    def check(self, point: Point) -> tuple[Check, float | None]:
        """The check of its worst reading, and the loss of them all."""
        judged = [self._judged(reading) for reading in self._readings(point)]
        if not judged:
            return Check(str(self), None, None, None, Verdict.MISSED), None
        worst, _ = max(judged, key=lambda each: (list(Verdict).index(each[0].verdict), each[1]))
        return worst, sum(loss for _, loss in judged) / len(judged)

    def _worded(self, bound: float) -> str:
        if self.gauge.subject is Subject.CARD:
            return words.POINTS.format(number=f"{100 * bound:+zg}")
        return f"{100 * bound:zg}%" if self.gauge.is_rate else f"{bound:z,g}"

    def _readings(self, point: Point) -> Iterator[Reading]:
        start = OF_SEAT.format(name=self.gauge.label, number="")
        for reading in point.readings.values():
            own = reading.gauge
            # Where nobody ever wins, no seat is favoured, but that is nobody's aim.
            if own.subject is not self.gauge.subject or (
                self.is_even and own.subject is not Subject.CARD and not reading.fair
            ):
                continue
            if own.name == self.gauge.name or (
                self.every and (own.subject is Subject.SEAT or own.label.startswith(start))
            ):
                yield reading

    def _judged(self, reading: Reading) -> tuple[Check, float]:
        base, figure = (reading.fair or 0) if self.is_even else 0, reading.figure
        least, most = (None if bound is None else base + bound for bound in (self.least, self.most))

        def nearest(value: float) -> float:
            return min(max(value, _or(least, -math.inf)), _or(most, math.inf))

        def beyond(value: float) -> float:
            return abs(value - nearest(value))

        miss = beyond(figure.value)
        verdict = Verdict.PROBABLY_MISSED if miss else Verdict.PROBABLY_MET
        overhang = miss
        if figure.low is not None and figure.high is not None:
            overhang = max(beyond(figure.low), beyond(figure.high))
            if not overhang:
                verdict = Verdict.MET
            elif figure.excludes(nearest(figure.value)):
                verdict = Verdict.MISSED
        if least is None or most is None:
            scale, off = tolerance_of(self.gauge, _or(least, most or 0)), overhang
        else:
            scale = (most - least) / 2 or tolerance_of(self.gauge, most)
            off = abs(figure.value - (least + most) / 2)
        loss = miss / scale + _INSIDE * min(1, off / scale)
        return Check(str(self), reading, least, most, verdict), loss


def _or(bound: float | None, otherwise: float) -> float:
    return otherwise if bound is None else bound


def tolerance_of(gauge: Gauge, target: float) -> float:
    if gauge.is_rate:
        return RATE_TOLERANCE
    return max(MEAN_TOLERANCE * abs(target), MIN_MEAN_TOLERANCE)


def read_aims(typed_aims: Sequence[str], bench: Experiment) -> tuple[Aim, ...]:
    """Raises BadRequest."""
    if not typed_aims:
        raise BadRequest(words.NO_AIM)
    known = _possible_aims(bench)
    return tuple(_read(" ".join(clean(each).split()), known) for each in typed_aims)


def _possible_aims(bench: Experiment) -> dict[str, Aim]:
    """By name, with no bounds yet."""
    usual = Subject.FIRST_PLAYER, Subject.DRAWS, Subject.NO_WINNER, Subject.WINS
    aims = [Aim(gauge(subject)) for subject in usual]
    aims.append(Aim(gauge(Subject.LENGTH, is_rate=False)))
    aims.append(Aim(Gauge(Subject.SEAT, "seats", words.EVERY_SEAT, True), every=True))
    aims += (Aim(gauge(Subject.BOT, bot)) for bot in bench.seats if len(set(bench.seats)) > 1)
    if (program := _first_program(bench)) is not None:
        side, count = (TEAM, program.teams) if program.teams else (SEAT, program.players)
        aims += (Aim(gauge(Subject.SEAT, side.format(number=n + 1))) for n in range(count))
        for measure in program.measures:
            is_rate = measure.value.type == typed.TRUTH
            aims.append(Aim(gauge(Subject.MEASURE, measure.name, is_rate), every=True))
            for seat in range(program.players) if measure.me else ():
                name = OF_SEAT.format(name=measure.name, number=seat + 1)
                aims.append(Aim(gauge(Subject.MEASURE, name, is_rate)))
        cards = (face for face in program.faces if program.tables[face.table].of_cards)
        aims += (Aim(gauge(Subject.CARD, face.name)) for face in cards)
    return {aim.gauge.name: aim for aim in reversed(aims)}


def _first_program(bench: Experiment) -> typed.Program | None:
    mixes = islice(product(*(knob.values for knob in bench.knobs)), _MAX_MIXES_READ)
    for values in chain([bench.present], mixes):
        with suppress(SettingsError, RulebookError):
            rules, settings = bench.rules_at(values)
            return rules.machine(settings).program
    return None


def _read(typed_aim: str, known: dict[str, Aim]) -> Aim:
    found = _AIM.fullmatch(typed_aim)
    name, sign, target = found.groups() if found else (typed_aim, "=", "")
    aim = _named(name, known)
    name, target = aim.gauge.name, target.lower()
    can_be_even = aim.gauge.subject in _EVEN
    if not (target or (can_be_even and sign == "=")):
        example = "5%" if aim.gauge.is_rate else "40"
        raise BadRequest(words.NEEDS_TARGET.format(name=name, example=example))
    if sign[0] != "=":
        if re.fullmatch(_AMOUNT, target):
            bound = _amount(target, aim.gauge)
            return evolve(aim, most=bound) if sign[0] in "<≤" else evolve(aim, least=bound)
    elif around := _AROUND.fullmatch(target or "even"):
        is_even = around[1] == "even"
        if can_be_even or not is_even:
            middle = 0 if is_even else _amount(around[1], aim.gauge)
            reach = tolerance_of(aim.gauge, middle)
            if around[2]:
                reach = abs(_amount(around[2], aim.gauge, "%" in around[1]))
            return evolve(aim, least=middle - reach, most=middle + reach, is_even=is_even)
    elif between := _BETWEEN.fullmatch(target):
        least, most = sorted(_amount(each, aim.gauge, "%" in target) for each in between.groups())
        return evolve(aim, least=least, most=most)
    raise BadRequest(words.BAD_TARGET.format(typed=typed_aim, name=name))


def _named(name: str, known: dict[str, Aim]) -> Aim:
    """A person may well write `even first player`, `first-player` or `p1`."""
    by_letters = {plain(key.replace("-", " ")): aim for key, aim in known.items()}
    spelt = plain(name.replace("-", " "))
    for each in (spelt, re.sub(r"^(even|fair)_", "", spelt), re.sub(r"^p(?=\d)", "player_", spelt)):
        if aim := known.get(name) or by_letters.get(each):
            return aim
    listed = [key for key, aim in reversed(known.items()) if aim.gauge.subject is not Subject.CARD]
    advice = hint(name, known, words.KNOWN_AIMS.format(names=", ".join(listed)))
    raise BadRequest(f"{words.UNKNOWN_AIM.format(name=name)} {advice}")


def _amount(typed_amount: str, gauge: Gauge, in_percent: bool = False) -> float:
    """A share is written `5%` or `0.05`. From 1 up it can only mean a percentage."""
    number = float(typed_amount.rstrip(" %").replace(",", "."))
    in_percent = in_percent or "%" in typed_amount
    if not gauge.is_rate:
        if in_percent:
            raise BadRequest(words.NOT_A_RATE.format(name=gauge.name))
        return number
    share = number / 100 if in_percent or abs(number) >= 1 else number
    if not (-1 if gauge.subject is Subject.CARD else 0) <= share <= 1:
        raise BadRequest(words.NOT_A_SHARE.format(name=gauge.name))
    return share
