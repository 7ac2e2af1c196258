"""Puts together the phrases that go into messages, in the current language."""

from collections.abc import Mapping, Sequence

from dsl.diagnostics.catalogue import nouns, wording
from dsl.typed import Holder, Sort, Type


def in_quotes(text: str) -> str:
    return wording.QUOTED.format(text=text)


def held(noun: str, holder: Holder) -> str:
    """Describes a zone or track by its holder: "a zone of each player"."""
    return nouns.HELD.format(noun=nouns.NOUNS[noun], holder=nouns.HOLDERS[holder.value])


def a_row_of(table: str) -> str:
    """A "u" counts as a consonant, as it mostly sounds as in "unit"."""
    return nouns.A_ROW["vowel" if table[0].lower() in "aeioéè" else "consonant"].format(table=table)


def described(type_: Type, tables: Sequence[str], rankings: Sequence[str]) -> str:
    """Describes a type: "a list of cards". `tables` and `rankings` are the rulebook's names."""

    def noun(type_: Type, forms: Mapping[str, str]) -> str:
        if type_.item is not None:
            if type_.item.sort is Sort.NOTHING:
                return forms["empty"]
            return forms["list"].format(of=noun(type_.item, nouns.SEVERAL))
        if type_.sort is Sort.HAND and type_.of is not None:
            return forms["hand"].format(of=rankings[type_.of])
        if type_.of is not None:
            return forms["row"].format(of=tables[type_.of])
        return forms[type_.sort.value]

    return noun(type_, nouns.ONE)
