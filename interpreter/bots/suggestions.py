"""Ranks a person's choices with `search`, and gives each a plain estimate."""

from attrs import frozen

from interpreter.api.decisions import Choice, Decision
from interpreter.bots.bot import Sampler
from interpreter.bots.budgets import Budget
from interpreter.bots.thinking import rate
from interpreter.catalogue import bots as words
from interpreter.kernel.bots.search import Rating
from interpreter.kernel.chance import MASK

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
    ratings = rate(decision, sample, seed & MASK, budget, None)
    return tuple(_suggestion(each, each is ratings[0], choices[each.index]) for each in ratings)


def _suggestion(rating: Rating, is_best: bool, choice: Choice) -> Suggestion:
    if not rating.playouts:
        return Suggestion(choice, words.UNTRIED)
    is_worse = 0 <= rating.error < rating.behind
    verdict = words.BEST if is_best else words.WORSE if is_worse else words.CLOSE
    if rating.ended < max(MIN_ENDINGS, MIN_ENDED * rating.playouts):
        return Suggestion(choice, verdict, None, rating.lead)
    wins = rating.won / rating.ended
    estimate = words.WINS.format(verdict=verdict, times=round(10 * wins))
    return Suggestion(choice, estimate, wins, rating.lead)
