"""What a rulebook says of itself before any type is checked, and the settings that it accepts."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from attrs import evolve, field, frozen

from dsl import syntax
from dsl.diagnostics.catalogue import reading as reading_words
from dsl.diagnostics.faults import SourceFault
from dsl.settings.decks import GivenDeck, decks_in_force, seated_decks
from dsl.settings.expressions import NotASetting, fill, holds
from dsl.settings.questions import Question, as_name
from dsl.settings.values import Answer, Settings, SettingsError
from dsl.text.span import NOWHERE, Span
from dsl.text.spelling import closest

TableRefusal = Callable[[Settings], SourceFault | None]
"""Gives the refusal of some settings, if any, by a `require` that reads tables or values."""

Translate = Callable[[Sequence[str], Sequence[str]], str]
"""Words a text for its reader, from its pieces and the values between them."""


class Refusal(SourceFault):
    """A `require` refuses some settings, with a reason that holds these `values`."""

    def __init__(self, require: syntax.Require, values: Sequence[str]) -> None:
        span = require.span
        self.pieces, self.values = require.reason.pieces if require.reason else [""], values
        reason = "".join(map(str.__add__, self.pieces, [*values, ""]))
        key = "refused-settings" if require.reason else "refused-settings.no-reason"
        super().__init__(key, span, reason=reason, line=span.line)
        self.args = require, values  # For pickling.


@frozen
class PresetOutline:
    name: str
    description: str
    players: int | None
    options: Mapping[str, Answer] = field(hash=False)
    line: int


@frozen
class ExampleOutline:
    """An example and its `with` line. `variants` are those that it stands in, outermost first."""

    name: str
    line: int
    players: int | None
    preset: str | None
    options: Mapping[str, object] = field(hash=False)
    seed: int | None
    refused_because: str | None
    node: syntax.Example = field(eq=False, repr=False)
    variants: tuple[syntax.Variant, ...] = field(eq=False, repr=False)


@frozen
class Outline:
    """A rulebook's title, players, presets, examples and `questions` (options and rulings)."""

    title: str
    description: str
    least_players: int
    most_players: int
    questions: tuple[Question, ...]
    presets: tuple[PresetOutline, ...]
    examples: tuple[ExampleOutline, ...]
    declarations: tuple[syntax.Declaration, ...] = field(eq=False, repr=False)
    broken_examples: tuple[ExampleOutline, ...] = ()
    """Those left out of `examples`, since a line cannot be read or the settings do not start."""
    table_refusal: TableRefusal | None = field(default=None, eq=False, repr=False)
    """None where each `require` reads only settings."""
    translate: Translate | None = field(default=None, eq=False, repr=False)

    @property
    def options(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if not question.is_ruling)

    @property
    def rulings(self) -> tuple[Question, ...]:
        """The rulings that are still open."""
        return tuple(each for each in self.questions if each.is_ruling and not each.is_decided)

    @property
    def decided(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if question.is_decided)

    @property
    def all_examples(self) -> tuple[ExampleOutline, ...]:
        """The sound examples, and then the broken ones."""
        return self.examples + self.broken_examples

    @cached_property
    def _questions_by_name(self) -> dict[str, Question]:
        return {question.name: question for question in self.questions}

    @cached_property
    def _may_refuse(self) -> list[syntax.Declaration]:
        sorts = syntax.Variant, syntax.Require
        return [each for each in self.declarations if isinstance(each, sorts)]

    def question(self, name: str, span: Span = NOWHERE) -> Question:
        """The option or ruling of that name. Raises SettingsError if there is none."""
        by_name = self._questions_by_name
        return by_name[_known(name, by_name, "unknown-setting", span)]

    def preset(self, name: str, span: Span = NOWHERE) -> PresetOutline:
        """The preset of that name. Raises SettingsError if there is none."""
        by_name = {preset.name: preset for preset in self.presets}
        return by_name[_known(name, by_name, "unknown-preset", span)]

    def accept_players(self, players: object, span: Span = NOWHERE) -> int:
        """The number of `players`. Raises SettingsError if the game is not for that many."""
        least, most = self.least_players, self.most_players
        for count in range(least, most + 1):
            if str(players) == str(count):
                return count
        allowed = (
            least
            if least == most
            else reading_words.PHRASES["range"].format(least=least, most=most)
        )
        raise SettingsError(
            SourceFault("bad-setting.players", span, allowed=allowed, value=str(players))
        )

    def settle(
        self,
        players: int | None = None,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        decks: Sequence[GivenDeck] = (),
    ) -> Settings:
        """Builds settings from the defaults, the preset, then `options` (values or as typed).

        With no number of players, it is that of several `decks`, or the preset's, or else the least
        that no rule refuses.
        Raises SettingsError if no game starts with these settings.
        """
        try:
            return self._settle(players, preset, options, decks)
        except SettingsError as error:
            fault = error.fault
            if not (isinstance(fault, Refusal) and self.translate):
                raise
            details = fault.details | {"reason": self.translate(fault.pieces, fault.values)}
            raise SettingsError(SourceFault(fault.key, fault.span, **details)) from None

    def _settle(
        self,
        players: int | None,
        preset: str | None,
        options: Mapping[str, object] | None,
        decks: Sequence[GivenDeck] = (),
    ) -> Settings:
        chosen = None if preset is None else self.preset(preset)
        values = dict(chosen.options) if chosen else {}
        if not isinstance(options, Mapping | None):
            raise SettingsError(SourceFault("bad-setting.options", NOWHERE, value=repr(options)))
        for name, given in (options or {}).items():
            question = self.question(name)
            values[question.name] = question.accept(given)
        if players is None and len(decks) > 1:
            players = min(max(len(decks), self.least_players), self.most_players)
        if players is None and chosen is not None:
            players = chosen.players
        counts: Iterable[int] = range(self.least_players, self.most_players + 1)
        if players is not None:
            counts = [self.accept_players(players)]

        refusals = []
        for count in counts:
            settings = self.assume(count, values, chosen.name if chosen else None)
            refusal = next(_refusals(self._may_refuse, settings), None)
            if refusal is None and self.table_refusal:
                refusal = self.table_refusal(settings)
            if refusal is None:
                return self.with_decks(settings, decks) if decks else settings
            refusals.append(refusal)
        # The rule that refuses the most counts is the one that is not just about the count.
        spans = [refusal.span for refusal in refusals]
        raise SettingsError(min(refusals, key=lambda refusal: -spans.count(refusal.span)))

    def with_decks(self, settings: Settings, decks: Sequence[GivenDeck]) -> Settings:
        """The settings with a deck for each seat, or one for all. Raises SettingsError."""
        return evolve(settings, decks=seated_decks(self.declarations, settings, decks))

    def deck_names(self, settings: Settings) -> tuple[str, ...] | None:
        """Those of the rulebook's own decks. None if players bring no decks."""
        node = decks_in_force(self.declarations, settings)
        return None if node is None else tuple(deck.name for deck in node.lists)

    def settle_example(self, example: ExampleOutline) -> Settings:
        """A refusal is not translated, since an example quotes the original."""
        return self._settle(example.players, example.preset, example.options)

    def assume(
        self, players: int, values: Mapping[str, Answer], preset: str | None = None
    ) -> Settings:
        """Builds settings from the defaults, then `values`, even if a rule refuses them."""
        settled = tuple((each.name, values.get(each.name, each.default)) for each in self.questions)
        words = {
            each.name: tuple(map(str, each.answers))
            for each in self.questions
            if isinstance(each.default, str)
        }
        return Settings(players, preset, settled, words)


def default_settings(outline: Outline) -> Settings:
    """The defaults, even if a rule refuses them."""
    try:
        return outline.settle()
    except SettingsError:
        return outline.assume(outline.least_players, {})


def _known(name: str, names: Mapping[str, object], key: str, span: Span) -> str:
    spelt = as_name(str(name))
    if spelt in names:
        return spelt
    suggestion = closest(spelt, names)
    listed = (
        reading_words.PHRASES["known"].format(names=", ".join(names))
        if names
        else reading_words.PHRASES["none-known"]
    )
    known = "" if suggestion else listed
    raise SettingsError(SourceFault(key, span, name=spelt, known=known, suggestion=suggestion))


def _refusals(
    declarations: Iterable[syntax.Declaration], settings: Settings
) -> Iterator[SourceFault]:
    """The `require` lines that refuse `settings`. One with an error of its own is skipped."""
    for declaration in declarations:
        with contextlib.suppress(NotASetting):
            match declaration:
                case syntax.Variant(_, condition, inner) if holds(condition, settings):
                    yield from _refusals(inner, settings)
                case syntax.Require(condition, reason) if not holds(condition, settings):
                    holes = reason.holes if reason else ()
                    yield Refusal(declaration, [fill(syntax.Text((x,)), settings) for x in holes])
