"""Finds the plain numbers written in a rulebook, and makes copies with some of them changed.

The change is made in the syntax tree. So it is the same for a table, a spreadsheet or a base game,
it touches no file, and it spares the other cards that share a YAML anchor.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from dsl import Document, RulebookError, Settings, Span, syntax
from dsl.checker import build
from dsl.diagnostics.faults import FaultReport
from dsl.document import outlined
from dsl.settings.questions import as_name, literal
from dsl.settings.variants import active_declarations, nested_declarations
from interpreter.api.rulebook import MAX_RECEIVED, Rulebook


class Address(NamedTuple):
    """Where a number is: a `value`, a row's cell, or one argument of a `trait` in that cell."""

    name: str
    row: str = ""
    column: str = ""
    trait: str = ""
    argument: int = 0


class WrittenNumber(NamedTuple):
    """A number in the rulebook. `spellings` are the ways to name it, the plainest first."""

    address: Address
    spellings: tuple[str, ...]
    number: int
    span: Span
    card: str | None = None


def written_numbers(document: Document, settings: Settings) -> list[WrittenNumber]:
    """Every plain number. Where variants give it several values, the one under `settings`."""
    everything = [each for each, _ in nested_declarations(document.tree.declarations)]
    traits = {each.name.text: each for each in everything if isinstance(each, syntax.Trait)}
    found: dict[Address, WrittenNumber] = {}
    for each in (*active_declarations(document.tree, settings), *everything):
        for number in _numbers_of(each, traits):
            found.setdefault(number.address, number)
    return list(found.values())


class EditedRulebook(Rulebook):
    """A rulebook with other numbers. Faults still quote the designer's own text."""

    def __init__(self, base: Rulebook, changes: tuple[tuple[Address, int], ...]) -> None:
        self._base, self._changes = base, changes
        tree = base.document.tree
        declarations = _changed(tree.declarations, dict(changes))
        self._adopt(evolve(base.document, tree=evolve(tree, declarations=declarations)))

    def __reduce__(self) -> tuple[Callable[..., Rulebook], Any]:
        return changed, (self._base, self._changes)


@lru_cache(MAX_RECEIVED)
def changed(base: Rulebook, changes: tuple[tuple[Address, int], ...]) -> Rulebook:
    return EditedRulebook(base, changes) if changes else base


class _WithOptions(Rulebook):
    """A rulebook in which some values are options, so that their numbers can share one module."""

    def __init__(self, base: Rulebook, names: tuple[str, ...], settings: Settings) -> None:
        self._given = base, names, settings

        def option(node: syntax.Declaration) -> syntax.Declaration:
            if isinstance(node, syntax.Value) and node.name.text in names:
                answer = _sole_answer(node)
                assert answer is not None
                return syntax.Option(False, node.name, (answer.value,), None, span=node.span)
            return node

        tree = base.document.tree
        tree = evolve(tree, declarations=tuple(map(option, tree.declarations)))
        self._adopt(outlined(evolve(base.document, tree=tree), FaultReport(base.source.name)))

    def __reduce__(self) -> tuple[Callable[..., Rulebook], Any]:
        return as_options, self._given


@lru_cache(MAX_RECEIVED)
def as_options(base: Rulebook, names: tuple[str, ...], settings: Settings) -> Rulebook:
    """Makes options of those values, but for any that a variant restates or a rule alters."""
    tree = base.document.tree
    declared = Counter(
        node.name.text
        for node in syntax.walk(tree)
        if isinstance(node, syntax.Value | syntax.Modifier | syntax.Alter)
    )
    outermost = (each.name.text for each in tree.declarations if isinstance(each, syntax.Value))
    if not (names := tuple(each for each in outermost if each in names and declared[each] == 1)):
        return base
    rules = _WithOptions(base, names, settings)
    try:
        build(rules.document, rules.outline.assume(settings.players, settings.options))
    except RulebookError:
        return base
    return rules


def _numbers_of(
    node: syntax.Declaration, traits: Mapping[str, syntax.Trait]
) -> Iterator[WrittenNumber]:
    if isinstance(node, syntax.Value) and (answer := _sole_answer(node)) is not None:
        if isinstance(number := literal(answer.value), int):
            name = node.name.text
            yield WrittenNumber(Address(name), (name,), number, answer.value.span)
    elif isinstance(node, syntax.Table):
        for at, heading in list(enumerate(node.headings))[1:]:
            cells = [row.cells[at] for row in node.rows]
            numbers, is_copies = list(map(_number_in, cells)), heading.text == "copies"
            is_numeric = is_copies or any(number is not None for number in numbers)
            for row, cell, number in zip(node.rows, cells, numbers, strict=True):
                address = Address(node.name.text, row.cells[0].text, heading.text)
                card = address.row if node.of_cards else None
                if is_numeric and not cell.items:
                    number = int(is_copies)
                if number is not None:
                    spellings = _spelt(address, heading.text)
                    yield WrittenNumber(address, spellings, number, cell.span, card)
                yield from _arguments(address, cell, traits, card)


def _arguments(
    cell_address: Address, cell: syntax.Cell, traits: Mapping[str, syntax.Trait], card: str | None
) -> Iterator[WrittenNumber]:
    for call in cell.items:
        if not isinstance(call, syntax.Call) or call.name.text not in traits:
            continue
        trait = call.name.text
        numbers = [literal(argument) for argument in call.arguments]
        alone = [trait] if sum(isinstance(number, int) for number in numbers) == 1 else []
        for at, parameter in enumerate(traits[trait].parameters[: len(numbers)]):
            if isinstance(number := numbers[at], int):
                address = cell_address._replace(trait=trait, argument=at)
                names = (*alone, f"{trait}.{parameter.name.text}", f"{trait}.{at + 1}")
                yield WrittenNumber(address, _spelt(address, *names), number, cell.span, card)


def _spelt(address: Address, *endings: str) -> tuple[str, ...]:
    starts = address.row, f"{address.name}.{address.row}"
    return tuple(f"{start}.{ending}" for start in starts for ending in endings)


def _number_in(cell: syntax.Cell) -> int | None:
    only = cell.items[0] if len(cell.items) == 1 else None
    return only.value if isinstance(only, syntax.Number) else None


def _sole_answer(value: syntax.Value) -> syntax.Answer | None:
    match value.body:
        case (syntax.Answer(condition=None) as answer,) if not value.parameters:
            return answer
    return None


def _changed(
    declarations: Sequence[syntax.Declaration], numbers: Mapping[Address, int]
) -> tuple[syntax.Declaration, ...]:
    def one(node: syntax.Declaration) -> syntax.Declaration:
        match node:
            case syntax.Variant():
                return evolve(node, declarations=_changed(node.declarations, numbers))
            case syntax.Table():
                return evolve(node, rows=tuple(_row(node, row, numbers) for row in node.rows))
            case syntax.Value() if Address(node.name.text) in numbers:
                if (answer := _sole_answer(node)) and isinstance(literal(answer.value), int):
                    number = syntax.Number(numbers[Address(node.name.text)], span=answer.span)
                    return evolve(node, body=(evolve(answer, value=number),))
        return node

    return tuple(map(one, declarations))


def _row(table: syntax.Table, row: syntax.Row, numbers: Mapping[Address, int]) -> syntax.Row:
    cells, headings = list(row.cells), [heading.text for heading in table.headings]
    for address, value in numbers.items():
        if address[:2] == (table.name.text, cells[0].text) and address.column in headings:
            at = headings.index(address.column)
            cells[at] = _cell(cells[at], address, syntax.Number(value, span=cells[at].span))
    return evolve(row, cells=tuple(cells))


def _cell(cell: syntax.Cell, address: Address, number: syntax.Number) -> syntax.Cell:
    if not address.trait:
        return evolve(cell, text=str(number.value), items=(number,))
    items = list(cell.items)
    for at, call in enumerate(items):
        if isinstance(call, syntax.Call) and as_name(call.name.text) == address.trait:
            arguments = (
                number if n == address.argument else a for n, a in enumerate(call.arguments)
            )
            items[at] = evolve(call, arguments=tuple(arguments))
            break
    return evolve(cell, items=tuple(items))
