"""Translates the names and texts that the checker makes up, which a program holds in English."""

from collections.abc import Callable
from functools import cache

from dsl import typed
from dsl.checker.statements.lasting import effect_name
from dsl.diagnostics.catalogue import arranging
from dsl.languages import ENGLISH, speaking
from interpreter.records.grammar import is_english


def made_trait_name(program: typed.Program, name: str, shown: Callable[..., str]) -> str | None:
    """The name of a trait that stands for a lasting change. `shown` translates a name."""
    if is_english():
        return None
    effect = next((each.effect for each in program.traits if each.name == name), None)
    if effect is None:
        return None
    names = (shown(each, "column", "value", "trait", "category") for each in effect.names)
    giver = effect.giver and shown(effect.giver, "trait", "card")
    return effect_name(typed.Effect(effect.kind, tuple(names), giver))


def made_pieces(pieces: tuple[str, ...]) -> tuple[str, ...]:
    """The pieces of a text, reworded if it is the one that announces the sides."""
    if pieces[0] not in _english_sides():
        return pieces
    reworded = dict(zip(_english_sides(), _sides(), strict=True))
    return tuple(reworded.get(piece, piece) for piece in pieces)


def _sides() -> tuple[str, ...]:
    return arranging.SIDES, arranging.AGAINST, arranging.NO_SIDES


@cache
def _english_sides() -> tuple[str, ...]:
    with speaking(ENGLISH.code):
        return _sides()
