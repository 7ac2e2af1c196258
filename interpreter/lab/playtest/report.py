"""The results of a playtest. Seats count from 0, and shares go from 0 to 1.

Every interval is a 95% one whose unit is the game, and every figure says how many games it rests
on. A game that was stopped, by a fault or by the cap on decisions, is in no figure but its own.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from attrs import evolve, field, frozen

from dsl.imports.translations import Translation
from interpreter.catalogue import playtests as words
from interpreter.engine.backends import Backend
from interpreter.lab.labels import label_of
from interpreter.lab.metrics.estimates import RISK, Figure
from interpreter.lab.metrics.headline import HeadlineFigures, Stop
from interpreter.lab.setups import Setup
from interpreter.support.json_output import NOT_IN_JSON

OPENING_FINDINGS = 6
CLAIM = 1 / 8
"""The part of a report's risk that each kind of claim takes: on the first player, on the seats, on
last places, on cards, on combinations, on skill, and the two on random play."""
USAGE_SECTIONS = ("cards", "traits", "actions")


@frozen
class Lead:
    """Who was ahead at evenly spaced moments of each game, `by` "scoring" or "hint".

    `comebacks` is the share of games that the sole leader at half time went on to lose.
    `leader_wins` has, for each part of the game gone by, how often the leader then won.
    """

    by: str
    changes: Figure
    comebacks: Figure | None
    leader_wins: tuple[tuple[float, Figure], ...]


@frozen
class ChoiceFigures:
    """The number of choices in a decision. `forced` is the share of decisions with only one."""

    mean: Figure
    forced: Figure
    most: int


@frozen
class EndingShare:
    """How often one rule ended the game.

    `line` is None where `play` ran to its end. `file` is None for the rulebook's own file.
    """

    text: str
    file: str | None
    line: int | None
    count: int
    share: Figure
    key: object = label_of("text")
    """Stands for its text, in every language."""

    @property
    def place(self) -> str:
        if self.line is None:
            return ""
        return f"{self.file}:{self.line}" if self.file else words.LINE.format(line=self.line)


class Basis(StrEnum):
    """What an effect compares. All are fair trials but the last."""

    DEAL = "deal"
    """Being dealt it, against being dealt another card of the same shuffled pile."""
    PICK = "pick"
    """A random player's picking it, against picking something else that was on offer."""
    PLAY = "play"
    """A random player's putting it into play, against another card that they could have put."""
    BAN = "ban"
    """The games in which a player used it, against the same games with that use forbidden."""
    USE = "use"
    """Players who used it more, against the others of that game. Winning may be the cause."""


@frozen
class Usage:
    """The use and the effect of a card, a trait or an action. `group` is a card's table.

    `used` is the share of games in which it was used, and `uses` how often in a game. `effect` is
    the change in a player's chance of winning. It `stands_out` if it comes from a fair trial, and
    is more than luck would give to any of the report's cards, traits and actions.
    """

    name: str
    group: str
    available: bool
    """False for a trait that never came into play, or an action that was never on offer."""
    used: Figure
    uses: Figure
    effect: Figure | None
    basis: Basis | None
    stands_out: bool
    effects: Mapping[Basis, Figure] = field(factory=dict, hash=False, metadata=NOT_IN_JSON)
    """The effect on every basis, so that two reports can be compared on the same one."""
    parts: Mapping[Basis, tuple[float, ...]] = field(factory=dict, hash=False, metadata=NOT_IN_JSON)
    """If asked for: each of those effects, as each part of the games tells it."""
    label: str = label_of("name")
    group_label: str = label_of("group")


@frozen
class Combination:
    """Two cards that win far more together than apart.

    The figures are the wins of a player whom chance gave `both`, each one `alone`, or `neither`.
    """

    names: tuple[str, str]
    basis: Basis
    both: Figure
    alone: tuple[Figure, Figure]
    neither: Figure
    labels: tuple[str, str] = label_of("names")


@frozen
class Places:
    """A seat's `mean` place from 1, and how often it is `last` alone."""

    name: str
    mean: Figure
    last: Figure
    seat: int = field(default=0, metadata=NOT_IN_JSON)

    @property
    def label(self) -> str:
        return words.SEAT.format(number=self.seat + 1)


@frozen
class WholeGames:
    """The few games that were played on to their ends, where the others were cut short.

    `decisions` is their median length. If that is not `known`, most were stopped at so many.
    """

    games: int
    decisions: int
    known: bool
    at_random: int | None
    """The median length of a random game, if most ended."""


class SkillVerdict(StrEnum):
    MATTERS = "matters"
    IN_SCORE = "in-score"
    """The bot scores better, though its wins do not yet show it."""
    LITTLE = "little"
    """This bot gains at most a few points."""
    WORSE = "worse"
    NO_CHOICES = "no-choices"
    """No decision had a second choice."""
    TOO_FEW = "too-few"


@frozen
class Skill:
    """How much skill matters: what `bot` wins, what `against` would, and the `gain` between.

    Between rivals the `baseline` is an even share, which is exact. In a solo or co-operative game
    it is measured. `scores` has the mean score of `bot`, and then that of `against`. `extra` says
    that games were played for this alone, and are in no other figure.
    """

    bot: str
    against: str
    extra: bool
    share: Figure
    baseline: Figure
    gain: Figure
    verdict: SkillVerdict
    scores: tuple[Figure, Figure] | None = None
    horizon: int | None = None
    """If the games were cut short: their mean decisions. The side ahead then counted as winning."""


class Tone(StrEnum):
    PROBLEM = "problem"
    NOTE = "note"
    FINE = "fine"
    UNSURE = "unsure"


@frozen
class Finding:
    """A sentence that interprets a figure. `topic` names its section, such as `first_player`."""

    topic: str
    tone: Tone
    text: str


@frozen
class PlaytestReport:
    """A whole playtest.

    `findings` go from the most important, and `cards`, `traits` and `actions` from the most surely
    helpful to the most surely harmful: fair trials, then the others, then the unmeasured.
    `absent_cards` are in a table, but no rule made them. `skill` is None if it was not measured.

    `random_play` is the same playtest between random bots, where the bots were not named.
    `risk` is the chance of a false finding that the whole report may take.

    `lead`, `places`, `choices`, `endings` and the usages rest on the `watched` games that
    finished.
    """

    title: str
    seed: int
    seats: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    games_asked: int
    max_decisions: int
    interrupted: bool
    headline: HeadlineFigures
    watched: int = 0
    lead: Lead | None = None
    choices: ChoiceFigures | None = None
    endings: tuple[EndingShare, ...] = ()
    cards: tuple[Usage, ...] = ()
    traits: tuple[Usage, ...] = ()
    actions: tuple[Usage, ...] = ()
    absent_cards: tuple[str, ...] = ()
    skill: Skill | None = None
    skill_unfinished: int = 0
    """Extra games that a fault or the bound on work stopped."""
    combinations: tuple[Combination, ...] = ()
    places: tuple[Places, ...] = ()
    setup: Setup | None = None
    whole_games: WholeGames | None = None
    random_play: "PlaytestReport | None" = None
    risk: float = RISK
    findings: tuple[Finding, ...] = ()
    backend: Backend | None = None
    """The one that played the games. It is None if Ctrl-C came first."""
    seconds: float = 0.0
    label: str = label_of("title")
    absent_labels: tuple[str, ...] = label_of("absent_cards")

    @property
    def is_cut(self) -> bool:
        return self.setup is not None and self.setup.cut is not None

    @property
    def stops(self) -> tuple[Stop, ...]:
        """Its own, and then the faults that only random play met."""
        own = self.headline.stops
        others = self.random_play.headline.stops if self.random_play else ()
        return *own, *(n for n in others if n.fault and n.place not in [m.place for m in own])

    @property
    def opening(self) -> tuple[Finding, ...]:
        """The few findings that a report begins with. No problem is left out."""
        problems = sum(finding.tone is Tone.PROBLEM for finding in self.findings)
        return self.findings[: max(OPENING_FINDINGS, problems + self.interrupted)]


def labelled(report: PlaytestReport, translation: Translation) -> PlaytestReport:
    """The report, with the rulebook's names translated in its labels."""

    def card(name: str) -> str:
        return translation.name(name, "card")

    def usages(own: tuple[Usage, ...], sort: str) -> tuple[Usage, ...]:
        return tuple(
            evolve(
                each,
                label=translation.name(each.name, sort),
                group_label=translation.name(each.group, "table"),
            )
            for each in own
        )

    pairs = (evolve(n, labels=(card(n.names[0]), card(n.names[1]))) for n in report.combinations)
    measures = (evolve(n, label=translation.plain(n.name)) for n in report.headline.measures)
    return evolve(
        report,
        label=translation.plain(report.title),
        headline=evolve(report.headline, measures=tuple(measures)),
        cards=usages(report.cards, "card"),
        traits=usages(report.traits, "trait"),
        actions=usages(report.actions, "action"),
        absent_labels=tuple(map(card, report.absent_cards)),
        combinations=tuple(pairs),
    )


def on_one_basis(old: PlaytestReport, new: PlaytestReport) -> tuple[PlaytestReport, PlaytestReport]:
    """Puts the effects of two playtests on the basis of the one in which more cards stand out.

    Each report picks the basis that best tells its cards apart, and the two may differ.
    """
    standing_out = [sum(card.stands_out for card in each.cards) for each in (old, new)]
    if standing_out[0] > standing_out[1]:
        return old, _following(new, old)
    return _following(old, new), new


def _following(report: PlaytestReport, other: PlaytestReport) -> PlaytestReport:
    rebased: dict[str, Any] = {}
    for section in USAGE_SECTIONS:
        bases = {(each.name, each.group): each.basis for each in getattr(other, section)}
        rebased[section] = tuple(
            evolve(each, basis=basis, effect=each.effects[basis])
            if (basis := bases.get((each.name, each.group))) in each.effects
            else each
            for each in getattr(report, section)
        )
    return evolve(report, **rebased)
