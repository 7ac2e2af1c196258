"""Plays a rulebook with one value for each parameter, and measures every metric there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle, islice

from attrs import evolve

from dsl import Deck, Outline, RulebookError, Settings, SettingsError
from dsl.imports.translations import Translation
from dsl.settings.values import Answer
from interpreter.api.rulebook import Rulebook
from interpreter.bots import SKILLED
from interpreter.catalogue import sweeps as words
from interpreter.engine.backends import Backend
from interpreter.lab.joint_plans import joint_plan
from interpreter.lab.matches import Match
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.headline import HeadlineFigures
from interpreter.lab.metrics.registry import Measurement, Metric
from interpreter.lab.playtest import playtest
from interpreter.lab.playtest.report import Basis, Usage
from interpreter.lab.setups import Cut, Setup, cut_of, described
from interpreter.lab.shared_modules import shared
from interpreter.lab.sweep.numbers import as_options, changed
from interpreter.lab.sweep.parameters import PLAYERS, BadRequest, ParameterParser
from interpreter.lab.sweep.results import Point
from interpreter.support.progress import Progress
from interpreter.support.workers import Workers

MAX_DECISIONS = 20_000
"""Lower than a playtest's, since the end of a range often gives games that never end."""
UNPLANNED_GAMES = 100


class Experiment:
    """A rulebook, the settings that stay fixed, the parameters and the bots.

    Raises SettingsError or BadRequest for a mistake in any of them.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        vary: Sequence[str],
        max_values: int,
        players: int | None = None,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        seats: Sequence[str] = (),
        max_decisions: int = MAX_DECISIONS,
        backend: Backend | None = None,
        decks: Sequence[Deck | None] = (),
    ) -> None:
        self.rulebook, self.seats = rulebook, tuple(seats or [SKILLED])
        self._chooses_bot, self._cut = not seats, 0
        self._cut_named: Cut | None = None
        self._bases: dict[str, Basis] = {}
        self._players, self._preset, self._options = players, preset, dict(options or {})
        self._max_decisions, self._backend = max_decisions, backend
        self._decks = decks
        players = self._players = players or (len(decks) if len(decks) > 1 else None)
        self.settings = _present(rulebook.outline, players, preset, self._options)
        self._with_decks = rulebook.outline.with_decks(self.settings, decks)
        self.parameters = ParameterParser(rulebook.document, self.settings, max_values).parse(vary)
        self.present = tuple(parameter.present for parameter in self.parameters)
        if len(self.seats) > 1 and any(parameter.name == PLAYERS for parameter in self.parameters):
            raise BadRequest(words.SEATS_AND_PLAYERS)
        values = (each.written.address for each in self.parameters if each.written)
        self._rules = as_options(
            rulebook, tuple(n.name for n in values if not n.row), self.settings
        )
        self._usual = _present(self._rules.outline, players, preset, self._options)

    @property
    def setup(self) -> Setup:
        seats = tuple(islice(cycle(self.seats), self.settings.players))
        return described(self.rulebook.outline, self._with_decks, seats, self._cut_named)

    def plan(self, points: float) -> int:
        """Chooses the bots and the cut for so many points, and gives the games of each."""
        ends = (tuple(each.values[end] for each in self.parameters) for end in (0, -1))
        matches = []
        for values in dict.fromkeys(ends):
            with suppress(SettingsError, RulebookError):
                matches.append(self._match(values))
        if not matches:  # The rules refuse both ends, so the games between them are a guess.
            return UNPLANNED_GAMES
        has_cards = any(each.card for each in self.parameters)  # Their bans replay some games.
        planned = joint_plan(matches, self._chooses_bot, 1 / points / (1.5 if has_cards else 1))
        self.seats = planned.match.seats[:1] if self._chooses_bot else self.seats
        self._cut, self._cut_named = planned.match.cut, cut_of(planned.match)
        return planned.games

    def _match(self, values: Sequence[Answer]) -> Match:
        return Match(*self.rules_at(values), self.seats, self._max_decisions, self._backend)

    def rules_at(self, values: Sequence[Answer]) -> tuple[Rulebook, Settings]:
        """The rulebook and the settings that these values give. Raises SettingsError."""
        numbers, options = [], dict[str, Answer]()
        for parameter, value in zip(self.parameters, values, strict=True):
            address = parameter.written and parameter.written.address
            if address is None or (not address.row and address.name in self._usual.options):
                options[address.name if address else parameter.name] = value
            elif tuple(values) != self.present:
                numbers.append((address, int(value)))
        players = int(options.pop(PLAYERS)) if PLAYERS in options else self._players
        settings = self._rules.outline.settle(
            players, self._preset, self._options | options, self._decks
        )
        rules = changed(self._rules, tuple(numbers))
        return shared(rules, frozenset(options), self._usual), settings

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
        """Plays one point. The effect of each of `cards` is measured too, which takes longer."""
        names = (parameter.name for parameter in self.parameters)
        point = Point(dict(zip(names, values, strict=True)), values == self.present)
        try:
            rules, settings = self.rules_at(values)
            rules.machine(settings)
        except SettingsError as error:
            return evolve(point, refusal=str(error))
        except RulebookError as error:
            first = next(each for each in error.diagnostics if each.severity == "error")
            place = {"file": first.file, "line": first.span.line}
            return evolve(point, refusal=words.AT_LINE.format(message=first.message, **place))
        report = playtest(
            *(rules, settings, self.seats, games, seed, workers, progress),
            max_decisions=self._max_decisions,
            parts=parts,
            watch=games if cards else 0,
            skill_games=0,
            backend=self._backend,
            cut=self._cut,
            tried=() if self._cut else cards,
        )
        figures = report.headline
        measurements = (
            *self._effects(n for n in report.cards if n.name in cards),
            *_with_parts(figures),
        )
        return evolve(
            point,
            players=settings.players,
            games=figures.games,
            measurements={measurement.metric.name: measurement for measurement in measurements},
            stops=figures.stops,
            interrupted=report.interrupted,
        )

    @property
    def translation(self) -> Translation:
        return self.rulebook.document.translation

    def _effects(self, usages: Iterable[Usage]) -> Iterator[Measurement]:
        """A card keeps the first trial that measured it, so that its points can be compared."""
        for usage in usages:
            if usage.basis and usage.effect and usage.effect.bounds:
                self._bases.setdefault(usage.name, usage.basis)
            basis = self._bases.get(usage.name, usage.basis)
            if basis is not None and basis in usage.effects:
                metric = registry.CARD.metric(usage.name, shown=usage.label)
                parts = usage.parts.get(basis, ())
                is_trial = basis is not Basis.USE
                yield Measurement(
                    metric, usage.effects[basis], 0.0, is_trial, dict(enumerate(parts))
                )


def metrics_of(points: Iterable[Point]) -> tuple[Metric, ...]:
    """The metrics that any of the points has, without the rare endings that never happened."""
    found = {
        each.metric: None
        for point in points
        for each in point.measurements.values()
        if each.figure.value or not each.metric.kind.hidden_if_zero
    }
    return tuple(sorted(found, key=lambda each: each.kind.position))


def _present(
    outline: Outline, players: int | None, preset: str | None, options: Mapping[str, object]
) -> Settings:
    """The present settings, even if a rule refuses them: the cause may be what is varied."""
    try:
        return outline.settle(players, preset, options)
    except SettingsError as error:
        if not error.fault.key.startswith("refused-settings"):
            raise
    values = dict(outline.preset(preset).options) if preset else {}
    for name, given in options.items():
        values[outline.question(name).name] = outline.question(name).accept(given)
    return outline.assume(players or outline.least_players, values, preset)


def _with_parts(figures: HeadlineFigures) -> Iterator[Measurement]:
    parts = [{n.metric: n.figure.value for n in _measurements(part)} for part in figures.parts]
    for each in _measurements(figures):
        own = {n: part[each.metric] for n, part in enumerate(parts) if each.metric in part}
        yield evolve(each, parts=own)


def _measurements(figures: HeadlineFigures) -> Iterator[Measurement]:
    for kind in registry.METRIC_KINDS.values():
        yield from kind.measurements(figures)
