"""Runs rulebooks as games. This module exports the public API.

    game = load("my-game.rules").start(players=2, seed=7)
    while game.result is None:
        game.choose(0)

Each name is imported when first used, so that checking a rulebook does not load the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dsl.languages import speaking
    from interpreter.api.bundled_rulebooks import bundled
    from interpreter.api.decisions import Choice, Decision, Refusal, RefusedChoice
    from interpreter.api.game import Game
    from interpreter.api.results import Move, Result, SheetLine
    from interpreter.api.rulebook import Rulebook, load
    from interpreter.bots import Bots, Budget, Suggestion, UnknownBot, suggest
    from interpreter.engine.measures import Measured
    from interpreter.learning import environment
    from interpreter.records.explanations import Explanation, Step
    from interpreter.records.faults import PlayFault

__all__ = [
    "Bots",
    "Budget",
    "Choice",
    "Decision",
    "Explanation",
    "Game",
    "Measured",
    "Move",
    "PlayFault",
    "Refusal",
    "RefusedChoice",
    "Result",
    "Rulebook",
    "SheetLine",
    "Step",
    "Suggestion",
    "UnknownBot",
    "bundled",
    "environment",
    "load",
    "speaking",
    "suggest",
]

_HOMES = {
    "api.decisions": ("Choice", "Decision", "Refusal", "RefusedChoice"),
    "api.game": ("Game", "speaking"),
    "api.rulebook": ("Rulebook", "load"),
    "api.results": ("Move", "Result", "SheetLine"),
    "api.bundled_rulebooks": ("bundled",),
    "bots": ("Bots", "Budget", "Suggestion", "UnknownBot", "suggest"),
    "engine.measures": ("Measured",),
    "learning": ("environment",),
    "records.explanations": ("Explanation", "Step"),
    "records.faults": ("PlayFault",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
