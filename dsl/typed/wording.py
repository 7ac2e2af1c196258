"""Compares texts by their wording, so that two which read alike are equal however they were made.

The wording is that of a reader who sees every card, with the players' default names, and with no
list cut short. So it is the same for every seat, at every table, in every language.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from attrs import field, frozen

from dsl.languages import ENGLISH, speaking
from dsl.text.joining import joined
from dsl.typed.base import NOTHING, Sort, Type
from dsl.typed.components import Text
from dsl.typed.expressions import Op
from dsl.typed.operations import VALUES, without

COMPARING = frozenset({Op.EQUAL, Op.NOT_EQUAL, Op.CONTAINS, Op.WITHOUT, Op.DISTINCT, Op.POSITION})

LETTERS_IN_A_STEP = 100


def may_hold_text(type: Type) -> bool:
    return may_hold_text(type.item) if type.item else type.sort in (Sort.TEXT, Sort.TRAIT)


@frozen
class Wording:
    """Words values to compare them. `name` words what has a name; `spend` counts the steps."""

    texts: Sequence[Text]
    parameters: Callable[[int], Sequence[Type]]
    """Of a trait, by its number."""
    name: Callable[[int, Type], str]
    spend: Callable[[int], None]

    def compare(self, op: Op, type: Type, operands: Sequence[Any]) -> Any:
        """The result of one of COMPARING, whose first operand has that type."""
        item = type.item or NOTHING
        types = (type, item if op in (Op.CONTAINS, Op.POSITION) else type)
        keys: list[Any] = [*map(self.key, operands, types)]
        if op not in (Op.WITHOUT, Op.DISTINCT):
            return VALUES[op](*keys)
        items = [*map(_Keyed, keys[0], operands[0])]
        if op is Op.DISTINCT:
            return tuple(each.value for each in dict.fromkeys(items))
        dropped = [*map(_Keyed, keys[1], operands[1])]
        return tuple(each.value for each in without(items, dropped))

    def key(self, value: Any, type: Type) -> Hashable:
        """The value, with the wording of each text in place of that text."""
        self.spend(1)
        if value is None:
            return None
        if type.item is not None:
            return tuple(self.key(item, type.item) for item in value)
        if type.sort is Sort.TRAIT:
            return value[0], *map(self.key, value[1:], self.parameters(value[0]))
        return self.words(value, type) if type.sort is Sort.TEXT else value

    def words(self, value: Any, type: Type) -> str:
        words = self._words(value, type)
        self.spend(1 + len(words) // LETTERS_IN_A_STEP)
        return words

    def _words(self, value: Any, type: Type) -> str:
        if value is None:
            return "none"
        match type.sort:
            case Sort.TEXT:
                text: Text = self.texts[value[0]]
                parts = zip(map(self.words, value[1:], text.types), text.pieces[1:], strict=True)
                return text.pieces[0] + "".join(part + piece for part, piece in parts)
            case Sort.LIST:
                with speaking(ENGLISH.code):
                    return joined([self.words(item, type.item or NOTHING) for item in value])
            case Sort.TRAIT:
                details = ", ".join(map(self.words, value[1:], self.parameters(value[0])))
                return self.name(value[0], type) + (f" ({details})" if value[1:] else "")
            case Sort.NUMBER:
                return str(value)
            case Sort.TRUTH:
                return "yes" if value else "no"
            case Sort.PLAYER:
                return f"Player {value + 1}"
            case Sort.TEAM:
                return f"Team {value + 1}"
        return self.name(value, type)


@frozen
class _Keyed:
    key: Hashable
    value: Any = field(eq=False)
