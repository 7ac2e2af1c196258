"""Puts the effects of two playtests on the same basis, so that they can be compared."""

from collections.abc import Sequence

from attrs import evolve

from interpreter.lab.playtest.report import PlaytestReport, Usage


def on_one_basis(old: PlaytestReport, new: PlaytestReport) -> tuple[PlaytestReport, PlaytestReport]:
    """Each report picks the basis that best tells its cards apart, and the two may differ.

    Both then take the basis of the report in which more cards stand out.
    """
    standing_out = [sum(card.stands_out for card in each.cards) for each in (old, new)]
    if standing_out[0] > standing_out[1]:
        return old, _following(new, old)
    return _following(old, new), new


def _following(report: PlaytestReport, other: PlaytestReport) -> PlaytestReport:
    def rebased(own: Sequence[Usage], theirs: Sequence[Usage]) -> tuple[Usage, ...]:
        bases = {(each.name, each.group): each.basis for each in theirs}
        return tuple(
            evolve(each, basis=basis, effect=each.effects[basis])
            if (basis := bases.get((each.name, each.group))) and basis in each.effects
            else each
            for each in own
        )

    cards, traits = rebased(report.cards, other.cards), rebased(report.traits, other.traits)
    return evolve(
        report, cards=cards, traits=traits, actions=rebased(report.actions, other.actions)
    )
