"""Lists what a game is played with, as it is set up: its cards, its other tables and its traits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from dsl import syntax
from dsl.describing import Describer
from dsl.text.span import BUNDLED
from interpreter.catalogue import game_page as words
from interpreter.catalogue.formats import from_to
from interpreter.publish.card_lists import computed_grid
from interpreter.publish.text.passages import Passage, shown_title, tabled

Declarations = Iterable[syntax.Declaration]

MIN_RUN = 3
"""So many numbers in a row are written as a range."""


def card_passages(
    game: Describer, declarations: Declarations, printed: Mapping[int, int] | None = None
) -> Iterator[Passage]:
    """Lists the cards that the game creates, or else those `printed`: the copies of each face."""
    for table, faces in _tables(game, declarations, of_cards=True):
        headings, *rows = _grid(game, table)
        if printed is None:
            counts = [game.program.faces[x].copies * (x in game.faces) for x in faces]
        else:
            counts = [printed.get(face, 0) for face in faces]
        titles = _titles(game, headings)
        if max(counts, default=0) > 1:
            titles.append(words.COPIES)
            rows = [[*row, str(count)] for row, count in zip(rows, counts, strict=True)]
        rows = [row for row, count in zip(rows, counts, strict=True) if count]
        axes = [axis.name.text for axis in table.product.axes] if table.product else []
        if printed is None and len(axes) == 2 and max(counts, default=0) == 1:
            titles, rows = _titles(game, axes), _by_first_axis(rows, *map(headings.index, axes))
        if rows:
            yield tabled(
                shown_title(game, table.name, "table"), game.description(table), titles, rows
            )


def deck_passages(game: Describer) -> Iterator[Passage]:
    """Lists the rulebook's own decks, each with its cards and their counts."""
    decks, faces = game.program.decks, game.program.faces
    if decks is not None and decks.lists:
        rows = []
        for name, cards in zip(decks.names, decks.lists, strict=True):
            counts = Counter(cards).items()
            lines = (f"{n} {game.words.name(faces[face].name, 'card')}" for face, n in counts)
            rows.append((game.words.name(name, "deck"), ", ".join(lines)))
        yield tabled(words.DECKS, "", words.DECK_HEADINGS, rows)


def kind_passages(game: Describer, declarations: Declarations) -> Iterator[Passage]:
    """Lists the tables that are not cards. Those of a bundled part, such as suits, are known."""
    for table, faces in _tables(game, declarations, of_cards=False):
        if faces and not table.span.file.startswith(f"{BUNDLED}/parts/"):
            headings, *rows = _grid(game, table)
            title = shown_title(game, table.name, "table")
            yield tabled(title, game.description(table), _titles(game, headings), rows)


def trait_passages(
    game: Describer, declarations: Declarations, untitled: str = ""
) -> Iterator[Passage]:
    """Lists the traits under the first declared category of each, and then all the others."""
    traits = [each for each in declarations if isinstance(each, syntax.Trait)]
    traits = [each for each in traits if each.description or not each.card]
    categories = {each.name: each for each in game.in_force if isinstance(each, syntax.Category)}
    rows: dict[syntax.Name | None, list[tuple[str, ...]]] = {x: [] for x in (*categories, None)}
    for trait in traits:
        home = next((name for name in trait.categories if name in categories), None)
        shown = game.words.name
        parameters = ", ".join(shown(each.name.shown, "parameter") for each in trait.parameters)
        name = shown(trait.shown, "card" if trait.card else "trait")
        name = f"{name}({parameters})" if parameters else name
        others = ", ".join(shown(x.shown, "category") for x in trait.categories if x != home)
        rows[home].append((name, others, game.description(trait)))
    for home, listed in rows.items():
        if listed and home:
            about = game.description(categories[home])
            title = words.CATEGORY.format(name=shown_title(game, home, "category"))
            yield tabled(title, about, words.ALSO, listed)
        elif listed:
            title = words.OTHER_TRAITS if len(listed) < sum(map(len, rows.values())) else untitled
            yield tabled(title, "", words.TRAIT_HEADINGS, listed)


def _titles(game: Describer, headings: Iterable[str]) -> list[str]:
    return [
        words.NAME if each == "name" else shown_title(game, each, "column") for each in headings
    ]


def _tables(
    game: Describer, declarations: Declarations, of_cards: bool
) -> Iterator[tuple[syntax.Table, Sequence[int]]]:
    for table in declarations:
        if isinstance(table, syntax.Table) and table.of_cards == of_cards:
            made = (each for each in game.program.tables if each.name == table.name.shown)
            yield from ((table, each.faces) for each in made if table in game.in_force)


def _by_first_axis(rows: Iterable[Sequence[str]], first: int, second: int) -> list[list[str]]:
    """Shortens a table of every suit and rank to one row a suit."""
    grouped: dict[str, list[str]] = {}
    for row in rows:
        grouped.setdefault(row[first], []).append(row[second])
    return [[name, ", ".join(_with_ranges(cells))] for name, cells in grouped.items()]


def _with_ranges(cells: Sequence[str]) -> Iterator[str]:
    def offset(item: tuple[int, str]) -> int | None:
        return int(item[1]) - item[0] if item[1].isdecimal() and len(item[1]) < 10 else None

    for start, items in groupby(enumerate(cells), offset):
        run = [cell for _, cell in items]
        yield from run if start is None or len(run) < MIN_RUN else [from_to(run[0], run[-1])]


def _grid(game: Describer, table: syntax.Table) -> list[list[str]]:
    """A translation has no words for the colours that cards are drawn in, so it leaves them out."""
    grid = computed_grid(game.program, table, game.words)
    if not game.words:
        return grid
    looks = (x for x in syntax.walk_rules(game.in_force) if isinstance(x, syntax.Look))
    drawn = (look.value for look in looks if look.aspect.text in ("colour", "color"))
    read = (x.name if isinstance(x, syntax.Member) else x for x in drawn)
    names = {x.text for x in read if isinstance(x, syntax.Name)}
    kept = [at for at, heading in enumerate(grid[0]) if at == 0 or heading not in names]
    return [[row[at] for at in kept] for row in grid]
