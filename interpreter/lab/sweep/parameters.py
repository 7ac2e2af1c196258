"""Parses `--vary NAME=VALUES` into the parameters to vary and their values."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

from attrs import evolve, field, frozen

from dsl import Document, Question, Settings, SettingsError, syntax
from dsl.diagnostics.catalogue import wording as shared_words
from dsl.limits import MAX_NUMBER, MAX_RANGE_LENGTH
from dsl.settings.questions import as_name
from dsl.settings.values import Answer
from dsl.settings.variants import nested_declarations
from dsl.text.source import clean
from dsl.text.spelling import closest, letters
from interpreter.catalogue import sweeps as words
from interpreter.lab.sweep.numbers import WrittenNumber, written_numbers
from interpreter.support.json_output import NOT_IN_JSON

PLAYERS = "players"
MAX_LISTED = 12

_NUMBER = r"[-+]?[0-9]{1,18}"
_RANGE = re.compile(
    rf"(?:from )?({_NUMBER}) ?(?:\.\.\.?|…|to|-|–|:) ?({_NUMBER})(?: ?(?::|by|step) ?({_NUMBER}))?"
)
_BETWEEN_VALUES = re.compile(r"[,;]| or ")


class BadRequest(ValueError):
    """A parameter or an aim that cannot be understood. `str()` says why, and what would do."""


@frozen
class Parameter:
    """An option, a ruling, `players`, or else a number that is `written` in the rulebook."""

    name: str
    present: Answer
    values: tuple[Answer, ...]
    written: WrittenNumber | None = field(default=None, metadata=NOT_IN_JSON)

    @property
    def is_numeric(self) -> bool:
        return type(self.present) is int

    @property
    def card(self) -> str | None:
        return self.written.card if self.written else None


def count_combinations(parameters: Sequence[Parameter]) -> int:
    return math.prod(len(parameter.values) for parameter in parameters)


def plain(name: str) -> str:
    """A name without what people type in different ways: capitals, accents, quotes and spaces."""
    return ".".join(letters(as_name(part.strip(' "“”«»'))) for part in clean(name).split("."))


class ParameterParser:
    """A range with no step takes the smallest round step that gives at most `max_values`."""

    def __init__(self, document: Document, settings: Settings, max_values: int) -> None:
        self._outline, self._settings = document.outline, settings
        self._max_values = max_values
        self._numbers = written_numbers(document, settings)
        declared = (each for each, _ in nested_declarations(document.tree.declarations))
        self._values_named = {plain(n.name.text) for n in declared if isinstance(n, syntax.Value)}
        self._named: dict[str, list[Question | WrittenNumber | None]] = {PLAYERS: [None]}
        for question in self._outline.questions:
            self._named[question.name] = [question]
        for number in self._numbers:
            for spelling in number.spellings:
                self._named.setdefault(spelling, []).append(number)

    def parse(self, typed: Sequence[str]) -> tuple[Parameter, ...]:
        """Parses each `--vary`. Raises BadRequest."""
        if not typed:
            raise BadRequest(f"{words.NOTHING_TO_VARY} {self._known()}")
        parameters = tuple(map(self._parameter, typed))
        for at, parameter in enumerate(parameters):
            if any(parameter.name == earlier.name for earlier in parameters[:at]):
                raise BadRequest(words.VARIED_TWICE.format(name=parameter.name))
        return parameters

    def _parameter(self, typed: str) -> Parameter:
        name, equals, listed = (part.strip() for part in clean(typed).rpartition("="))
        if not equals:
            name, listed = listed, ""
        elif not listed:
            raise BadRequest(words.NO_VALUES.format(name=name))
        thing = self._find(name)
        if thing is None:
            whole = self._outline.least_players, self._outline.most_players
            parameter = Parameter(PLAYERS, self._settings.players, self._spread(*whole))
        elif isinstance(thing, Question):
            present = self._settings[thing.name]
            parameter = Parameter(thing.name, present, self._answers(thing, present))
        else:
            unique = (each for each in thing.spellings if len(self._named[each]) == 1)
            name = next(unique, thing.spellings[0])
            parameter = Parameter(name, thing.number, self._around(thing.number), thing)
        if not listed:
            return parameter
        pieces = filter(None, map(str.strip, _BETWEEN_VALUES.split(listed.strip("[](){}"))))
        values = [value for piece in pieces for value in self._values(parameter, piece)]
        if not values:
            raise BadRequest(words.NO_VALUES.format(name=name))
        ordered = sorted(values, key=int) if parameter.is_numeric else values
        return evolve(parameter, values=tuple(dict.fromkeys(ordered)))

    def _known(self) -> str:
        outline, values = self._outline, [n for n in self._numbers if not n.address.row]
        names = [PLAYERS] if outline.least_players < outline.most_players else []
        names += [each.name for each in outline.questions]
        names += [each.spellings[0] for each in values]
        cards_first = sorted(self._numbers, key=lambda each: each.card is None)
        cells = [each.spellings[0] for each in cards_first if each.address.row]
        said = [words.CAN_VARY.format(names=_listed(names))] if names else []
        said += [words.CAN_VARY_CELLS.format(example=cell) for cell in cells[:1]]
        return " ".join(said) or words.CANNOT_VARY

    def _find(self, name: str) -> Question | WrittenNumber | None:
        wanted = plain(name)
        alike = [name] if name in self._named else [n for n in self._named if plain(n) == wanted]
        found = list(dict.fromkeys(each for spelling in alike for each in self._named[spelling]))
        if len(found) == 1:
            return found[0]
        if found:
            names = [n.spellings[-1] if isinstance(n, WrittenNumber) else name for n in found]
            raise BadRequest(words.SEVERAL_PARAMETERS.format(name=name, names=_listed(names)))
        if wanted in self._values_named:
            raise BadRequest(words.WORKED_OUT.format(name=name))
        raise BadRequest(f"{words.UNKNOWN_PARAMETER.format(name=name)} {self._hint(name)}")

    def _hint(self, name: str) -> str:
        """Advice on an unknown name. If the card exists, it lists the card's numbers."""
        rows = plain(name), plain(name).rpartition(".")[0]
        own = [
            n.spellings[0] for n in self._numbers if n.address.row and plain(n.address.row) in rows
        ]
        if own:
            endings = {each.rpartition(".")[2]: each for each in own}
            if meant := closest(name.rpartition(".")[2], endings):
                return shared_words.DID_YOU_MEAN.format(name=endings[meant])
            return words.NUMBERS_OF_CARD.format(names=_listed(own))
        if meant := closest(name, self._named):
            return shared_words.DID_YOU_MEAN.format(name=meant)
        return f"{words.ONLY_WRITTEN} {self._known()}" if "." in name else self._known()

    def _answers(self, question: Question, present: Answer) -> tuple[Answer, ...]:
        if question.range is not None:
            return self._spread(*question.range)
        if type(present) is not int:
            return question.answers
        if question.is_ruling or question.alternatives:
            return tuple(sorted(question.answers, key=int))
        return self._around(present)

    def _around(self, number: int) -> tuple[int, ...]:
        """The values for a number with no stated range: half of it each way, and at least 3."""
        reach = max(3, abs(number) // 2)
        least = number - reach if number < 0 else max(0, number - reach)
        most = min(number + reach, MAX_NUMBER)
        return tuple(sorted({number, *self._spread(max(least, -MAX_NUMBER), most)}))

    def _spread(self, least: int, most: int) -> tuple[int, ...]:
        """Both ends of a range, and the round numbers between them."""
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if (most - least) / step <= self._max_values - 1)
        return tuple(sorted({least, *range(least + -least % step, most, step), most}))

    def _values(self, parameter: Parameter, piece: str) -> Iterator[Answer]:
        if not parameter.is_numeric:
            question = self._outline.question(parameter.name)
            alike = [each for each in question.answers if plain(str(each)) == plain(piece)]
            try:
                yield question.accept(alike[0] if len(alike) == 1 else piece)
            except SettingsError as error:
                raise BadRequest(str(error)) from None
            return
        piece = " ".join(piece.lower().split())
        found = _RANGE.fullmatch(piece)
        if not (found or all(re.fullmatch(_NUMBER, each) for each in piece.split())):
            raise BadRequest(words.NOT_NUMBERS.format(name=parameter.name, typed=piece))
        numbers = [int(each) for each in (found.groups() if found else piece.split()) if each]
        if max(map(abs, numbers)) > MAX_NUMBER:
            raise BadRequest(words.TOO_LARGE.format(typed=piece, most=MAX_NUMBER))
        yield from self._range(piece, *numbers) if found else numbers

    def _range(self, typed: str, first: int, last: int, step: int | None = None) -> Sequence[int]:
        if step is None:
            return self._spread(min(first, last), max(first, last))
        if step == 0:
            raise BadRequest(words.NO_STEP.format(typed=typed))
        way = 1 if first <= last else -1
        values = range(first, last + way, abs(step) * way)
        if len(values) > MAX_RANGE_LENGTH:
            raise BadRequest(words.LONG_RANGE.format(typed=typed, most=MAX_RANGE_LENGTH))
        return values


def _listed(names: Sequence[str]) -> str:
    return ", ".join([*names[:MAX_LISTED], *["…"][: len(names) > MAX_LISTED]])
