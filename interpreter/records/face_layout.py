"""Says what stands where on a card. The table and the printer both draw this one description.

A place that a `look` line fills holds only what the line says. A column that no line names goes to
its usual place, which its heading and its cells decide, unless a line has filled that place.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, NamedTuple, TypeAlias

from dsl import typed
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.printable import printable
from dsl.text.spelling import letters, titled
from dsl.typed import PLACES, Aspect, Sort

Json: TypeAlias = dict[str, Any]

INKS = ("#a3283a", "#1f5fa8", "#2b7040", "#7440a0", "#a85412", "#11707a", "#a02c78", "#5c6218")
PLAIN_INK = "#23262e"
MAX_INDEX_LENGTH = 3
"""A longer corner is not that of a playing card."""
MAX_FIGURE_LENGTH = 4
"""A column of such short cells, most with a digit, is a stat: "1d6", or an X among numbers."""
MAX_TYPE_LENGTH = 30
"""A column with a longer cell is rules text."""

_COST = re.compile("cost|cout")
_TEXT = re.compile(
    "(rules?_|card_)?texte?|rules?|regles?|effects?|effets?|abilit(y|ies)|capacites?"
)
_FLAVOUR = re.compile("flavou?r(_text)?|lore|quote|citation|(texte_d')?ambiance")
_SENTENCE_END = tuple(".!?。！？؟।")
# Han characters have different shapes and rules for breaking lines in each of these languages.
_SCRIPTS = {"ja": "[\u3041-\u30ff]", "ko": "[\uac00-\ud7a3]", "zh": "[\u4e00-\u9fff]"}
_EAST_ASIAN = re.compile("|".join(_SCRIPTS.values()))


class Applied(NamedTuple):
    """The `look` line that stands for one aspect of a card, and its value."""

    line: typed.Look
    value: Any


class _Shown(NamedTuple):
    """A column of a card, or with no name a text that a `look` line works out."""

    name: str
    text: str
    value: Any = None
    change: str | None = None


def shown_columns(program: typed.Program, table: int) -> list[int]:
    """The columns that a view lists: all but the name and the traits."""
    columns = ((number, program.columns[number]) for number in program.tables[table].columns)
    return [
        number
        for number, column in columns
        if column.name != "name" and (column.type.item or column.type).sort is not Sort.TRAIT
    ]


def copy_of_face(face: Json) -> Json:
    """Several times as fast as `deepcopy`, since a view needs one for every card."""
    copy = face.copy()
    for key in ("cost", "stats", "text"):
        copy[key] = [each.copy() for each in face[key]] if face[key] else []
    copy["type"], copy["flavour"] = face["type"][:], face["flavour"][:]
    return copy


class FaceLayout:
    """Lays out a rulebook's cards. A translation changes their words, never where those stand."""

    def __init__(self, program: typed.Program, translation: Translation = UNTRANSLATED) -> None:
        self._program = program
        self._translation = translation
        self.labels = [dict(column.labels) for column in program.columns]
        self._usual: dict[int, dict[int, Aspect | None]] = {}
        self._has_rules: dict[int, bool] = {}
        self._told: dict[tuple[int, frozenset[int]], set[int]] = {}
        self._reads = {look.id: _columns_read(look) for look in program.looks}

    @cached_property
    def language(self) -> str | None:
        """The East Asian language of the rulebook's words, if they have one."""
        pieces = (piece for text in self._program.texts for piece in text.pieces)
        words = "".join((*pieces, *(face.name for face in self._program.faces)))
        return next((key for key, script in _SCRIPTS.items() if re.search(script, words)), None)

    def usual_places(self, table: int) -> dict[int, Aspect | None]:
        """Each column that a view lists, in order. A count of copies has no place."""
        if table not in self._usual:
            numbers = shown_columns(self._program, table)
            self._usual[table] = {number: self._usual_place(table, number) for number in numbers}
        return self._usual[table]

    def has_pictures(self) -> bool:
        tables = (number for number, table in enumerate(self._program.tables) if table.of_cards)
        usual = (place for table in tables for place in self.usual_places(table).values())
        return Aspect.PICTURE in (*usual, *(look.aspect for look in self._program.looks))

    def picture(self, face: int, columns: Sequence[Json]) -> str | None:
        """The picture of a card for which no `look` names one."""
        places = self.usual_places(self._program.faces[face].table).values()
        found = (x["value"] for x, at in zip(columns, places, strict=True) if at is Aspect.PICTURE)
        return next(filter(None, found), None)

    def describe(
        self,
        face: int,
        columns: Sequence[Json],
        traits: Sequence[Json],
        looks: Mapping[Aspect, Applied],
    ) -> Json:
        """The `face` of a card in a view, from the view's own columns and printed traits."""
        table = self._program.faces[face].table
        usual = self.usual_places(table)
        cells = {n: self._shown(face, n, entry) for n, entry in zip(usual, columns, strict=True)}
        stated = {place: looks[place] for place in PLACES if place in looks}
        corner = looks[Aspect.CORNER].value if Aspect.CORNER in looks else ""

        used = {n for each in stated.values() for n in self._reads[each.line.id]}
        used |= self._in_corner(table, cells, looks.get(Aspect.CORNER))
        drawn = [looks[each].value for each in _DRAWN if each in looks]
        used |= {n for n, at in usual.items() if at is Aspect.TYPE and cells[n].value in drawn}
        left = {n: at for n, at in usual.items() if n not in used and at not in stated}
        is_playing = 0 < len(corner) <= MAX_INDEX_LENGTH and self._is_plain(table, left, stated)

        contents = {place: list(_filled(each, cells)) for place, each in stated.items()}
        named = {n for each in stated.values() for n in each.line.columns}
        for number, place in usual.items():
            if is_playing and place is Aspect.COST:
                place = Aspect.STATS
            is_in_name = (
                is_playing and place is Aspect.TYPE and self._program.tables[table].generated
            )
            if place and number in left and not is_in_name:
                contents.setdefault(place, []).append(self._with_heading(number, cells[number]))
            elif cells[number].change and number not in named:  # What play changes always shows.
                contents.setdefault(Aspect.STATS, []).append(cells[number])

        cost, stats, kinds, texts, flavour = (
            [each for each in contents.get(place, ()) if each.text] for place in PLACES
        )
        is_headed = Aspect.TEXT not in stated and sum(at is Aspect.TEXT for at in left.values()) > 1
        original = kinds  # A card's colour goes by its kind as the rulebook writes it.
        if self._translation is not UNTRANSLATED:
            original = [n._replace(text=n.value) if isinstance(n.value, str) else n for n in kinds]
        described = {
            "layout": "playing" if is_playing else "written",
            "colour": _colour(looks, original),
            "cost": [each._asdict() for each in cost],
            "stats": [each._asdict() for each in stats],
            "type": [_as_kind(each) for each in kinds],
            "text": [{"name": each["name"], "text": each["description"]} for each in traits]
            + [{"name": _heading(each) if is_headed else "", "text": each.text} for each in texts],
            "flavour": [each.text for each in flavour],
        }
        words = self.language and self._program.faces[face].name + str(described)
        return described | {"language": self.language if _EAST_ASIAN.search(words or "") else None}

    def _shown(self, face: int, number: int, entry: Json) -> _Shown:
        translation, value, printed = self._translation, entry["value"], entry["printed"]
        name = translation.name(entry["name"], "column")
        if value is None or value is False or value == []:
            return _Shown(name, "", value)
        if value != printed:
            is_number = type(value) is int and type(printed) is int
            change = ("up" if value > printed else "down") if is_number else None
            return _Shown(name, entry["text"], value, change)
        label = self.labels[number].get(face)
        text = entry["text"]
        if label is not None:
            text = "\n".join(map(printable, translation.plain(label).split("\n")))
        if isinstance(value, list) and all(type(item) in (int, str) for item in value):
            text = ", ".join(translation.name(str(item)) for item in value)
        return _Shown(name, text, value)

    def _with_heading(self, number: int, cell: _Shown) -> _Shown:
        """Where no line has placed it, the name of another card needs its heading: "likes Bean"."""
        type = self._program.columns[number].type
        if cell.text and typed.FACE in (type, type.item):
            return cell._replace(text=f"{cell.name} {cell.text}")
        return cell

    def _usual_place(self, table: int, number: int) -> Aspect | None:
        program, column = self._program, self._program.columns[number]
        heading = letters(column.name)
        if heading == "copies":
            return None
        if column.type == typed.NUMBER:
            return Aspect.COST if _COST.fullmatch(heading) else Aspect.STATS
        if column.type != typed.TEXT:
            return Aspect.TYPE
        values: Iterator[Any] = (column.cells[face] for face in program.tables[table].faces)
        texts = list(filter(None, ("".join(program.texts[x[0]].pieces) for x in values if x)))
        if texts and all(text.lower().endswith(PICTURE_ENDINGS) for text in texts):
            return Aspect.PICTURE
        if _FLAVOUR.fullmatch(heading):
            return Aspect.FLAVOUR
        if _COST.fullmatch(heading):
            return Aspect.COST
        figures = sum(any(map(str.isdigit, text)) for text in texts)
        if 2 * figures > len(texts) and max(map(len, texts)) <= MAX_FIGURE_LENGTH:
            return Aspect.STATS
        is_prose = any(len(x) > MAX_TYPE_LENGTH or x.endswith(_SENTENCE_END) for x in texts)
        has_breaks = any("\n" in label for _, label in column.labels)
        is_text = is_prose or has_breaks or (texts and _TEXT.fullmatch(heading))
        return Aspect.TEXT if is_text else Aspect.TYPE

    def _in_corner(self, table: int, cells: dict[int, _Shown], corner: Applied | None) -> set[int]:
        """The columns that would only repeat the corner.

        In a generated table, those are also the numbers that follow from what the corner reads.
        """
        if corner is None:
            return set()
        read = self._reads[corner.line.id]
        told = {n for n in read if n in cells and cells[n].text == corner.value}
        if not self._program.tables[table].generated:
            return told
        if (table, read) not in self._told:
            numbers = (n for n, at in self.usual_places(table).items() if at is Aspect.STATS)
            self._told[table, read] = {n for n in numbers if self._follows(table, n, read)}
        return told | self._told[table, read]

    def _follows(self, table: int, number: int, keys: frozenset[int]) -> bool:
        """Whether cards that are alike in the columns `keys` are always alike in this one."""
        columns, faces = self._program.columns, self._program.tables[table].faces
        pairs = {
            (tuple(columns[n].cells[x] for n in keys), columns[number].cells[x]) for x in faces
        }
        return len(pairs) == len(dict(pairs))

    def _is_plain(
        self, table: int, left: dict[int, Aspect | None], stated: dict[Aspect, Applied]
    ) -> bool:
        """Whether no card of the table has rules to read, or more than one number to show."""
        program = self._program
        if table not in self._has_rules:
            borne: Iterator[Any] = (
                x for n in program.tables[table].faces for x in program.faces[n].traits
            )
            traits = (program.traits[each[0]] for each in borne)
            self._has_rules[table] = any(x.description or not x.of_card for x in traits)
        places = [*left.values(), *(at for at, each in stated.items() for _ in each.line.columns)]
        has_words = Aspect.TEXT in places or Aspect.FLAVOUR in places or Aspect.COST in stated
        numbers = places.count(Aspect.STATS) + places.count(Aspect.COST)
        return numbers < 2 and not (has_words or self._has_rules[table])


_DRAWN = (Aspect.COLOUR, Aspect.CORNER, Aspect.EMOJI, Aspect.PICTURE)


def _columns_read(look: typed.Look) -> frozenset[int]:
    """For a place, those that it shows: `"{kind.motto}"` does not show the kind."""
    reads = [node for node in typed.walk(look.value) if isinstance(node, typed.ReadColumn)]
    if look.aspect in PLACES:
        reads = [read for read in reads if not any(other.subject is read for other in reads)]
    own = (read.column for read in reads if typed.is_column_of(read, look.card))
    return frozenset(number for number in (*look.columns, *own) if number is not None)


def _filled(place: Applied, cells: dict[int, _Shown]) -> Iterator[_Shown]:
    """What a line puts in its place. A column that this card's table lacks is passed over."""
    texts = iter(place.value)
    for number in place.line.columns:
        if number is None:
            yield _Shown("", next(texts) or "")
        elif number in cells:
            yield cells[number]


def _as_kind(shown: _Shown) -> str:
    """A switch goes by its heading. So does a cell such as "10-12", which says nothing alone."""
    if shown.value is True:
        return shown.name
    is_figure = any(map(str.isdigit, shown.text)) and not any(map(str.isalpha, shown.text))
    return f"{shown.name} {shown.text}".strip() if is_figure else shown.text


def _heading(shown: _Shown) -> str:
    return "" if _TEXT.fullmatch(letters(shown.name)) else titled(shown.name)


def _colour(looks: Mapping[Aspect, Applied], kinds: Sequence[_Shown]) -> str:
    """The rulebook's colour. With no looks that tell cards apart, those of one sort share one."""
    if Aspect.COLOUR in looks and re.fullmatch(r"#?\w+", looks[Aspect.COLOUR].value, re.ASCII):
        return str(looks[Aspect.COLOUR].value)
    if not kinds or Aspect.CORNER in looks or Aspect.EMOJI in looks:
        return PLAIN_INK
    mixed = reduce(lambda total, letter: (total * 31 + ord(letter)) % 65521, _as_kind(kinds[0]), 0)
    return INKS[mixed % len(INKS)]
