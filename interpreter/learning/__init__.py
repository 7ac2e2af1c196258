"""A rulebook as a PettingZoo environment. No other part imports NumPy or PettingZoo."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from dsl.settings.decks import GivenDeck
from interpreter.api.rulebook import Rulebook, load, read_decks
from interpreter.catalogue import learning as words
from interpreter.support.shell import install_line

if TYPE_CHECKING:
    from interpreter.learning.aec_env import Environment


def environment(
    rulebook: Rulebook | str | os.PathLike[str],
    players: int | None = None,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    *,
    decks: Sequence[GivenDeck | os.PathLike[str]] = (),
    reward: Literal["win", "score"] = "win",
    max_decisions: int = 10_000,
    numbers: range = range(101),
    spare_actions: int = 32,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Environment:
    """An AEC environment of a rulebook, which may be given by its path or bundled name.

    A game is truncated after `max_decisions`. Each of `numbers` has an action of its own, if the
    rules ever ask for a number. Raises ImportError without the extra `rl`.
    """
    if not all(map(find_spec, ("gymnasium", "numpy", "pettingzoo"))):
        raise ImportError(words.NEEDS_EXTRA.format(command=install_line("rl")))
    from interpreter.learning.aec_env import Environment

    loaded = rulebook if isinstance(rulebook, Rulebook) else load(rulebook)
    settings = loaded.outline.settle(players, preset, options, read_decks(decks))
    return Environment(loaded, settings, reward, max_decisions, numbers, spare_actions, render_mode)
