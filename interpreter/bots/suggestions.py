"""Ranks a person's choices with `search`, and gives each a plain estimate."""

from attrs import frozen

from interpreter.api.decisions import Choice, Decision
from interpreter.bots.bot import Sampler
from interpreter.bots.budgets import Budget
from interpreter.bots.search import Race, Runner
from interpreter.bots.thinking import Problem
from interpreter.catalogue import bots as words

SUGGESTION_BUDGET = Budget(400)
MIN_ENDINGS, MIN_ENDED = 10, 0.9
"""A chance to win is given only from so many playouts, if such a share of them reached the end."""


@frozen
class Suggestion:
    """`wins` is the share of the choice's playouts that the seat won, if they saw the game out.

    `lead` is the mean change in the seat's lead, in points of the `hint` or else of the scoring.
    """

    choice: Choice
    estimate: str
    wins: float | None = None
    lead: float = 0.0


def suggest(
    decision: Decision, sample: Sampler, seed: int = 0, budget: Budget = SUGGESTION_BUDGET
) -> tuple[Suggestion, ...]:
    """Every choice, best first. It draws on `seed` alone, so it changes no game and no bot.

    Raises PlayFault if the rules cannot be played on from any sample.
    """
    choices = decision.choices
    if len(choices) == 1:
        return (Suggestion(choices[0], words.ONLY_CHOICE),)
    race = Race(Problem(decision, sample, seed), budget)
    runners = race.run()
    return tuple(_suggestion(race, runners[0], each, choices[each.index]) for each in runners)


def _suggestion(race: Race, best: Runner, runner: Runner, choice: Choice) -> Suggestion:
    endings = runner.endings
    if not endings:
        return Suggestion(choice, words.UNTRIED)
    behind, error = race.gap(best, runner)
    verdict = words.BEST if runner is best else words.WORSE if behind > error else words.CLOSE
    lead = sum(ending.gain for ending in endings) / len(endings)
    ended = [ending.won for ending in endings if ending.won is not None]
    if len(ended) < max(MIN_ENDINGS, MIN_ENDED * len(endings)):
        return Suggestion(choice, verdict, None, lead)
    wins = sum(ended) / len(ended)
    return Suggestion(
        choice, words.WINS.format(verdict=verdict, times=round(10 * wins)), wins, lead
    )
