"""One value for each knob in; the figures of many games at those values out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import evolve

from dsl import Outline, RulebookError, Settings, SettingsError
from dsl.settings.values import Answer, written
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import sweeps as words
from interpreter.catalogue.figures import OF_SEAT
from interpreter.lab.metrics.estimates import share
from interpreter.lab.playtest import headline, playtest
from interpreter.lab.playtest.report import Basis, Figure, Headline, Usage
from interpreter.lab.sweep.numbers import changed
from interpreter.lab.sweep.parameters import PLAYERS, BadRequest, Parameter, read_knobs
from interpreter.lab.sweep.results import Gauge, Point, Reading, Subject
from interpreter.support.progress import Progress
from interpreter.support.workers import Workers

MAX_DECISIONS = 20_000
"""Lower than a playtest's, since the end of a range often gives games that never end."""


class Experiment:
    """A rulebook, the settings that stay fixed, the knobs and the bots.

    Raises SettingsError or BadRequest for a slip in any of them.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        vary: Sequence[str],
        most_values: int,
        players: int | None = None,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        seats: Sequence[str] = (),
        most_decisions: int = MAX_DECISIONS,
    ) -> None:
        self.rulebook, self.seats = rulebook, tuple(seats)
        self._players, self._preset, self._options = players, preset, dict(options or {})
        self._most_decisions = most_decisions
        self.settings = _present(rulebook.outline, players, preset, self._options)
        self.knobs = read_knobs(vary, rulebook.document, self.settings, most_values)
        self.present = tuple(knob.present for knob in self.knobs)
        if len(self.seats) > 1 and any(knob.name == PLAYERS for knob in self.knobs):
            raise BadRequest(words.SEATS_AND_PLAYERS)

    def rules_at(self, values: Sequence[Answer]) -> tuple[Rulebook, Settings]:
        """Raises SettingsError."""
        pairs = list(zip(self.knobs, values, strict=True))
        numbers = tuple(
            (knob.written.address, int(value))
            for knob, value in pairs
            if knob.written and tuple(values) != self.present
        )
        options = {knob.name: value for knob, value in pairs if not knob.written}
        players = int(options.pop(PLAYERS)) if PLAYERS in options else self._players
        settings = self.rulebook.outline.settle(players, self._preset, self._options | options)
        return changed(self.rulebook, numbers), settings

    def play(
        self,
        values: tuple[Answer, ...],
        games: int,
        seed: int,
        workers: Workers | None,
        progress: Progress,
        cards: Sequence[str] = (),
        parts: int = 0,
    ) -> Point:
        """The effect of each of `cards` is measured too, which takes longer."""
        point = Point(values, label_of(self.knobs, values), values == self.present)
        try:
            rules, settings = self.rules_at(values)
            rules.machine(settings)
        except SettingsError as error:
            return evolve(point, refusal=str(error))
        except RulebookError as error:
            first = next(each for each in error.diagnostics if each.severity == "error")
            place = {"file": first.file, "line": first.span.line}
            return evolve(point, refusal=words.AT_LINE.format(message=first.message, **place))
        given = rules, settings, self.seats, games, seed, workers, progress
        readings: list[Reading] = []
        if cards:
            report = playtest(
                *given, most_decisions=self._most_decisions, parts=parts, watch=games, skill_games=0
            )
            figures = report.headline
            readings += _effects(usage for usage in report.cards if usage.name in cards)
        else:
            figures = headline(*given, most_decisions=self._most_decisions, parts=parts)
        readings += _with_parts(figures)
        return evolve(
            point,
            players=settings.players,
            games=figures.games,
            readings={reading.gauge.name: reading for reading in readings},
            stops=figures.stops,
            interrupted=figures.interrupted,
        )


def label_of(knobs: Sequence[Parameter], values: Sequence[Answer]) -> str:
    pairs = zip(knobs, values, strict=True)
    return " ".join(words.SETTING.format(name=k.name, value=written(v)) for k, v in pairs)


def gauge(subject: Subject, name: str = "", is_rate: bool = True) -> Gauge:
    """A measure that is called like a figure of every game goes by `measure:NAME`."""
    label = words.GAUGES[subject].format(name=name)
    if name in set(Subject):
        name = f"{subject}:{name}"
    return Gauge(subject, name or subject.value, label, is_rate)


def gauges_of(points: Iterable[Point]) -> tuple[Gauge, ...]:
    """Those of any of the points, but for the sorts of ending that never happened."""
    rare = Subject.NO_WINNER, Subject.UNFINISHED
    readings = (reading for point in points for reading in point.readings.values())
    found = {
        each.gauge: None for each in readings if each.gauge.subject not in rare or each.figure.value
    }
    return tuple(sorted(found, key=lambda each: list(Subject).index(each.subject)))


def _present(
    outline: Outline, players: int | None, preset: str | None, options: Mapping[str, object]
) -> Settings:
    """Even if a rule refuses them: what is varied may be just what it refuses."""
    try:
        return outline.settle(players, preset, options)
    except SettingsError as error:
        if not error.fault.key.startswith("refused-settings"):
            raise
    values = dict(outline.preset(preset).options) if preset else {}
    for name, given in options.items():
        values[outline.question(name).name] = outline.question(name).accept(given)
    return outline.assume(players or outline.least_players, values, preset)


def _effects(usages: Iterable[Usage]) -> Iterator[Reading]:
    for usage in usages:
        if usage.effect is not None and usage.basis is not None:
            is_trial = usage.basis is not Basis.USE
            parts = dict(enumerate(usage.parts.get(usage.basis, ())))
            yield Reading(gauge(Subject.CARD, usage.name), usage.effect, 0.0, is_trial, parts)


def _with_parts(figures: Headline) -> Iterator[Reading]:
    parts = defaultdict[Gauge, dict[int, float]](dict)
    for number, part in enumerate(figures.parts):
        for reading in _readings(part):
            parts[reading.gauge][number] = reading.figure.value
    return (evolve(reading, parts=parts[reading.gauge]) for reading in _readings(figures))


def _readings(figures: Headline) -> Iterator[Reading]:
    if figures.finished:
        yield from _shared(figures) if figures.sides == 1 else _opposed(figures)
    if figures.length:
        yield Reading(gauge(Subject.LENGTH, is_rate=False), figures.length.mean)
    for each in figures.measures:
        name = each.name
        if each.seat is not None:
            name = OF_SEAT.format(name=name, number=each.seat + 1)
        yield Reading(gauge(Subject.MEASURE, name, each.is_rate), each.figure)
    if figures.stopped_share:
        yield Reading(gauge(Subject.UNFINISHED), figures.stopped_share)


def _shared(figures: Headline) -> Iterator[Reading]:
    won = share(figures.finished - figures.no_winner, figures.finished)
    yield Reading(gauge(Subject.WINS), won)


def _opposed(figures: Headline) -> Iterator[Reading]:
    if first := figures.first_player:
        yield Reading(gauge(Subject.FIRST_PLAYER), first.share, first.fair)
    sides = figures.teams or figures.seats
    decided = 1 - (figures.draws + figures.no_winner) / figures.finished
    for side in sides:
        yield Reading(gauge(Subject.SEAT, side.name), side.share, decided / len(sides))
    for bot in figures.bots if len(figures.bots) > 1 else ():
        yield Reading(gauge(Subject.BOT, bot.name), bot.share)
    endings: dict[Subject, Figure | None] = {
        Subject.DRAWS: figures.draw_share,
        Subject.NO_WINNER: figures.no_winner_share,
    }
    yield from (Reading(gauge(subject), each) for subject, each in endings.items() if each)
