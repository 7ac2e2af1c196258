"""Suggests a move: the picks that the `search` bot would make in a seat. Nothing is played."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from interpreter.api.decisions import Choice, Decision
from interpreter.api.game import Game
from interpreter.bots import SEARCH, suggest
from interpreter.records.faults import PlayFault

DEFAULT_BOT = SEARCH
"""The bot that takes every seat for which no player is named."""


class SuggestedPick(NamedTuple):
    """One pick of a suggestion. A choice in several steps has one for each step."""

    key: str
    label: str
    card: str | None
    zone: str | None
    wins: int | None
    """In how many of ten trial games it won, if the trials were played to the end."""


def decision_of(game: Game, seat: int) -> Decision | None:
    return next((each for each in game.decisions if each.player == seat), None)


def step_after(game: Game, choice: Choice) -> tuple[Game, Decision] | None:
    """The next step of the same choice, in a copy. The seat could see it by picking and undoing."""
    trial = game.clone()
    try:
        trial.choose(choice)
    except PlayFault:
        return None
    following = decision_of(trial, choice.decision.player)
    return (trial, following) if following is not None and following.can_undo else None


def suggest_picks(game: Game, seat: int) -> tuple[SuggestedPick, ...]:
    """Suggests picks up to the end of the seat's open choice. Raises PlayFault.

    It reads samples alone, by a seed of its own, so it depends only on what the seat knows.
    """
    decision, picks = decision_of(game, seat), []
    step = None if decision is None else (game, decision)
    while step is not None:
        game, decision = step
        best = suggest(decision, partial(game.sample, seat))[0]
        choice, wins = best.choice, None if best.wins is None else round(10 * best.wins)
        picks.append(SuggestedPick(choice.key, choice.label, choice.card, choice.zone, wins))
        step = step_after(game, choice)
    return tuple(picks)


def relabelled(game: Game, seat: int, picks: Sequence[SuggestedPick]) -> list[SuggestedPick]:
    """The picks of a suggestion for the seat's open choice, in the current language."""
    decision, worded = decision_of(game, seat), []
    step = None if decision is None else (game, decision)
    for pick in picks:
        assert step is not None
        choice = step[1].find(pick.key)
        worded.append(pick._replace(label=choice.label))
        step = step_after(step[0], choice) if pick is not picks[-1] else None
    return worded
