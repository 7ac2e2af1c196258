"""The state of one check of a rulebook under one set of settings: symbols and diagnostics."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from attrs import Factory, define, evolve, frozen

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.additions import Additions
from dsl.checker.features import Features
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.diagnostics.examples import of_example
from dsl.diagnostics.phrases import described, in_quotes
from dsl.document import Document
from dsl.limits import MAX_FAULTS, Limit
from dsl.settings.values import Settings
from dsl.text.span import Span, is_on_lines_of
from dsl.text.spelling import spelling

_MAX_QUOTE_LENGTH = 40
_MAX_EXAMPLE_FAULTS = 20 * MAX_FAULTS
"""A new card list can break every example, and each missing card is still to be counted."""
_TAKE_PARAMETERS = ("phase", "event", "action", "value", "trait")

D = TypeVar("D", bound=syntax.Declaration)


class HasSpan(Protocol):
    """A node of either tree."""

    @property
    def span(self) -> Span: ...


Binding: TypeAlias = typed.Local | Callable[[HasSpan], typed.Expression]
"""A local, or an expression that is built afresh wherever its name is read."""


class ExpressionInfo(NamedTuple):
    """What the checker found out about one expression, kept for editors."""

    node: syntax.Expression
    result: typed.Expression
    hint: typed.Type | None
    context: "CheckContext"
    names: Mapping[str, Binding]
    seats: int | None
    infer_here: Callable[[syntax.Expression], typed.Expression]
    """Types another expression in the same place, and reports nothing."""


class TooLargeError(Exception):
    """Ends a check that has outgrown its limits."""

    def __init__(self, span: Span, limit: Limit) -> None:
        self.span = span
        self.limit = limit


@frozen
class MeArgument:
    """A call, which passes the `me` of its caller (None if nobody acts) to that of its callee."""

    caller: typed.Local | None
    callee: typed.Local
    name: str
    span: Span


@frozen
class OpenSettings:
    """Settings that the rules are to read from tracks, so that examples can share one Program.

    The Program is of no use if the check finds that one of them is `read_before_play`.
    """

    names: frozenset[str] = frozenset()
    of_examples: Mapping[int, Settings] = Factory(dict)
    """By the line of each example."""
    read_before_play: set[str] = Factory(set)


@define(eq=False)
class CheckContext:
    """The symbol tables and diagnostics of one check. Each table is in the order of its indexes."""

    document: Document
    settings: Settings
    declarations: tuple[syntax.Declaration, ...]
    open_settings: OpenSettings = Factory(OpenSettings)
    diagnostics: set[Diagnostic] = Factory(set)
    example_faults: dict[int, set[Diagnostic]] = Factory(dict)
    """For each example that is checked, by its line, the faults that break it and nothing else."""
    step: syntax.Step | None = None
    """The step of an example that is being checked, which is to blame for whatever is reported."""
    truth_columns: frozenset[str] = frozenset()
    """The columns whose `oui` and `non`, or `true` and `false`, are read as `yes` and `no`."""

    meanings: dict[str, list[symbols.Meaning]] = Factory(dict)
    """All that each bare name may stand for, by its `spelling`."""
    words: dict[str, symbols.Word] = Factory(dict)
    tables: dict[str, symbols.Table] = Factory(dict)
    faces: list[symbols.Face] = Factory(list)
    columns: dict[tuple[int | None, str], symbols.Column] = Factory(dict)
    """By the family of their tables, and their name."""
    copies: symbols.Column | None = None
    held: dict[tuple[typed.Holder, str], symbols.Zone | symbols.Track] = Factory(dict)
    zones: list[symbols.Zone] = Factory(list)
    tracks: list[symbols.Track] = Factory(list)
    decklist: int | None = None
    """The track that holds each player's deck list, in a rulebook with `decks`."""
    decks: typed.Decks | None = None
    setting_tracks: dict[int, symbols.Setting] = Factory(dict)
    """Each open setting, by the index of its track."""
    displays: list[tuple[syntax.Display, typed.Holder]] = Factory(list)
    looks: list[tuple[syntax.Look, symbols.Table | None]] = Factory(list)
    values: dict[str, symbols.Value] = Factory(dict)
    comparisons: dict[str, symbols.Comparison] = Factory(dict)
    patterns: dict[str, symbols.Pattern] = Factory(dict)
    formings: dict[typed.Local, tuple[int, ...]] = Factory(dict)
    """The patterns after the `forming` of each pick."""
    rankings: dict[str, symbols.Ranking] = Factory(dict)
    traits: dict[str, symbols.Trait] = Factory(dict)
    categories: dict[str, list[int]] = Factory(dict)
    routines: list[symbols.Routine] = Factory(list)
    routines_by_name: dict[str, symbols.Routine] = Factory(dict)

    features: Features = Factory(Features)
    names_empty_seats: bool = False
    direction: int | None = None
    """The track that holds the direction of play, in a game that has one."""
    sides: int | None = None
    """The track that holds each seat's side, in a game that has sides."""
    spares: int | None = None
    """The zone, which no view lists, for the faces that `turn … into` takes away."""

    additions: Additions = Factory(Additions)
    texts: list[typed.Text] = Factory(list)
    text_indexes: dict[typed.Text, int] = Factory(dict)
    node_ids: Iterator[int] = Factory(count)
    local_numbers: Iterator[int] = Factory(count)
    once_numbers: Iterator[int] = Factory(count)
    steps: int = 0
    """Spent on folding."""

    read_players: set[typed.Local] = Factory(set)
    """Each `me` that some rule reads."""
    me_arguments: list[MeArgument] = Factory(list)
    mentions: set[tuple[Span, Span]] = Factory(set)
    """Each place that names a value, a trait or an inlined `let`, with the declaration's span."""
    shadowed: list[tuple[typed.Local, syntax.Name]] = Factory(list)
    """Each bare name that could have been read of that `it`, but means something else there."""
    implied: set[typed.Local] = Factory(set)
    """Each `it` of which a bare name is read."""
    dotted: set[tuple[typed.Local, str]] = Factory(set)
    """Each local, with each name that follows it and a dot."""
    texts_as_numbers: set[Span] = Factory(set)
    """Each place that is at fault for having a text where a number goes, or the reverse."""
    togethers: list[typed.Together] = Factory(list)
    untyped_names: list[tuple[syntax.Name, str]] = Factory(list)
    """Names whose type stayed unknown, each with the fault to report if no other is to blame."""
    let_types: dict[Span, typed.Type] = Factory(dict)
    """For each `let` whose type was found by reading ahead."""
    undecided: list[symbols.Memo[typed.Type]] | None = None
    """While a result is being inferred: those that came out unknown, and deserve another try."""
    infos: list[ExpressionInfo] | None = None
    """Given a list, the check adds what it makes of each expression."""

    def each(self, sort: type[D]) -> Iterator[D]:
        """The declarations of one sort that are in force."""
        return (node for node in self.declarations if isinstance(node, sort))

    def draft(self) -> "CheckContext":
        """A fresh context for the same rulebook and settings, for a trial check."""
        return CheckContext(self.document, self.settings, self.declarations, self.open_settings)

    def work(self) -> int:
        """What the check has cost so far, in nodes. Ten folding steps count as one node."""
        return next(self.node_ids) + self.steps // 10

    def local(self, name: str, type_: typed.Type) -> typed.Local:
        return typed.Local(next(self.local_numbers), name, type_)

    def text(self, pieces: Iterable[str], types: Iterable[typed.Type] = ()) -> int:
        text = typed.Text(tuple(pieces), tuple(types))
        if text not in self.text_indexes:
            self.text_indexes[text] = len(self.texts)
            self.texts.append(text)
        return self.text_indexes[text]

    def add_meaning(self, name: str, meaning: symbols.Meaning) -> None:
        self.meanings.setdefault(spelling(name), []).append(meaning)

    def answer(self, value: bool | int | str) -> typed.Value:
        """The value of a setting, as the rules read it."""
        return self.words[value].index if isinstance(value, str) else value

    @property
    def trait_names(self) -> list[str]:
        """Those that a rule can say, which leaves out the `card` blocks."""
        return [name for name, trait in self.traits.items() if trait.node.card is None]

    def faces_named(self, name: str) -> list[symbols.Face]:
        meanings = self.meanings.get(spelling(name), ())
        return [meaning for meaning in meanings if isinstance(meaning, symbols.Face)]

    def face(self, name: str, family: int | None) -> symbols.Face | None:
        return next((face for face in self.faces_named(name) if face.table.family == family), None)

    @property
    def is_full(self) -> bool:
        if self.step is not None:
            return sum(map(len, self.example_faults.values())) >= _MAX_EXAMPLE_FAULTS
        return len(self.diagnostics) >= MAX_FAULTS

    def report(self, place: HasSpan, key: str, /, **details: object) -> None:
        example = self._example_holding((self.step or place).span)
        faults = self.diagnostics if example is None else self.example_faults[example.span.line]
        if self.is_full:
            key, details = "too-many-faults", {}
            if len(faults) > (0 if example else MAX_FAULTS):
                return
        suggestion = details.pop("suggestion", None)
        close = None if suggestion is None else str(suggestion)
        if example and self.step and not is_on_lines_of(place.span, example.span):
            place = self.step
        fault = diagnose(self.document.source.name, place.span, key, suggestion=close, **details)
        faults.add(fault if example is None else of_example(fault, example.span.line))

    def _example_holding(self, span: Span) -> syntax.Example | None:
        checked = (x for x in self.each(syntax.Example) if x.span.line in self.example_faults)
        return next((example for example in checked if is_on_lines_of(span, example.span)), None)

    def is_on_broken_line(self, name: str) -> bool:
        """Whether a broken line, whose fault is already reported, may have declared `name`."""
        spellings = {name}, set(re.findall(r"\w+", name)), set(name.split("_"))
        return any(
            any(words <= line.words for words in spellings)
            # With its "(" left out, the name runs into the first parameter.
            or (line.keyword in _TAKE_PARAMETERS and any(x.startswith(name) for x in line.words))
            for line in self.document.tree.broken
        )

    def has_broken(self, *keywords: str) -> bool:
        """Whether some broken line starts with one of `keywords`."""
        return any(line.keyword in keywords for line in self.document.tree.broken)

    def lacks_rows(self) -> bool:
        """Whether a fault, already reported, has kept a table or some of its rows out."""
        whole = all(table.complete for table in self.tables.values())
        return not whole or self.has_broken("cards", "kind")

    def is_broken(self, place: HasSpan) -> bool:
        return any(is_on_lines_of(line.span, place.span) for line in self.document.tree.broken)

    def warning(self, span: Span, key: str, /, **details: Any) -> Diagnostic:
        return diagnose(self.document.source.name, span, key, **details)

    def first_line(self, span: Span) -> Span:
        """The part of `span` on its first line: the heading of a block."""
        return evolve(
            span, end_line=span.line, end_column=len(self.document.line_at(span).rstrip()) + 1
        )

    def quote(self, place: HasSpan) -> str:
        """The rulebook's own words at `place`, in quotes, for a message."""
        words = self.document.written(place.span).strip()
        if len(words) > _MAX_QUOTE_LENGTH or place.span.end_line != place.span.line:
            words = words[:_MAX_QUOTE_LENGTH].rstrip() + "…"
        return words if re.fullmatch(r'["“«][^"“«]*["”»]', words) else in_quotes(words)

    def describe(self, type_: typed.Type) -> str:
        """A type in a designer's words: "a list of cards"."""
        return described(type_, list(self.tables), list(self.rankings))
