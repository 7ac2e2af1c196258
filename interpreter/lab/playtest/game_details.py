"""Adds up the watched games into figures on leads, choices, endings and the use of cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count
from operator import add

from dsl import Document, Span, typed
from dsl.imports.translations import Translation
from dsl.text.spelling import titled
from interpreter.catalogue import playtests as words
from interpreter.kernel.counting.counts import (
    BANNED,
    BASES,
    CUT_SHORT,
    DEALT,
    PICKED,
    PLAYED,
    PLAYED_OUT,
    USED,
    Counts,
)
from interpreter.kernel.counting.leads import BY_HINT, BY_SCORING, HALFWAY, STAGES, LeadCounts
from interpreter.kernel.counting.subjects import Kind, Subjects
from interpreter.lab.metrics.effects import MIN_GOT, effect, effects_by_part
from interpreter.lab.metrics.estimates import (
    NO_EFFECT,
    RISK,
    SMALL_RATE,
    Figure,
    Sums,
    difference,
    error_of,
    share,
    within,
)
from interpreter.lab.metrics.headline import side_name
from interpreter.lab.playtest.combinations import Holdings
from interpreter.lab.playtest.report import (
    CLAIM,
    Basis,
    ChoiceFigures,
    Combination,
    EndingShare,
    Lead,
    Places,
    Usage,
)

MIN_DECISIONS_FOR_LEAD = 8
"""Games of fewer decisions, on average, are too short to have a leader."""

_HOLE = re.compile(r"(?<!\{)\{([^{}]*)\}")
_BASES = {
    DEALT: Basis.DEAL,
    PICKED: Basis.PICK,
    PLAYED: Basis.PLAY,
    BANNED: Basis.BAN,
    USED: Basis.USE,
}


class _Leads:
    """Running totals of the leaders of many games, `by` one way of telling who is ahead."""

    def __init__(self, by: str) -> None:
        self._by, self._changes, self._overtaken = by, Sums(), 0
        self._led, self._won = [0] * (STAGES - 1), [0] * (STAGES - 1)

    def add(self, counts: LeadCounts) -> None:
        self._changes.merge(counts.changes)
        self._led = list(map(add, self._led, counts.led))
        self._won = list(map(add, self._won, counts.won))
        self._overtaken += counts.overtaken

    @property
    def told(self) -> float:
        """The share of moments at which somebody was ahead."""
        return sum(self._led) / len(self._led) / (self._changes.games or 1)

    def lead(self) -> Lead:
        led, moments = self._led[HALFWAY], enumerate(zip(self._won, self._led, strict=True), 1)
        return Lead(
            self._by,
            within(self._changes.mean(1), 0),
            share(self._overtaken, led) if led else None,
            tuple((part / STAGES, share(won, games)) for part, (won, games) in moments if games),
        )


class GameDetails:
    """Running totals of what happened inside the watched games."""

    def __init__(self, subjects: Subjects, sides: Sequence[int], parts: int) -> None:
        self.max_choices = 0
        self._subjects, self._sides = subjects, sides
        self._wins, self._choices = Sums(), Sums()
        self._scoring, self._hint = _Leads("scoring"), _Leads("hint")
        self._endings = Counter[Span | int]()
        self._met: set[int] = set()
        self._uses = defaultdict[int, Sums](Sums)
        self._trials = defaultdict[tuple[Basis, int], Sums](Sums)
        self._has_parts = parts > 0
        self._places = defaultdict[int, Sums](Sums)
        self._holdings = Holdings()

    @property
    def games(self) -> int:
        return self._choices.games

    def add(self, counts: Counts) -> None:
        self._wins.merge(counts.wins)
        self._choices.merge(counts.choices)
        self.max_choices = max(self.max_choices, counts.max_choices)
        self._scoring.add(counts.leads[BY_SCORING])
        self._hint.add(counts.leads[BY_HINT])
        spans = self._subjects.ending_spans
        for ending, games in counts.endings.items():
            self._endings[ending if ending < 0 else spans[ending]] += games
        self._met.update(compress(count(), counts.met))
        for subject, sums in counts.uses.items():
            self._uses[subject].merge(sums)
        for key, sums in counts.trials.items():
            self._trials[_BASES[key % BASES], key // BASES].merge(sums)
        for seat, sums in enumerate(counts.places):
            self._places[seat].merge(sums)
        self._holdings.add(counts.holdings, counts.rows)

    def places(self) -> tuple[Places, ...]:
        """There are none unless some game had one player alone in last place."""
        if not any(sums.total(1) for sums in self._places.values()):
            return ()
        return tuple(
            Places(
                side_name(seat),
                within(sums.mean(1), 1, len(self._places)),
                share(sums.total(1), sums.games),
                seat,
            )
            for seat, sums in self._places.items()
        )

    def combinations(self, risk: float = RISK) -> tuple[Combination, ...]:
        name = self._subjects.name
        return tuple(
            Combination((name(n // BASES), name(m // BASES)), _BASES[n % BASES], *figures)
            for n, m, figures in self._holdings.combinations(risk * CLAIM)
        )

    def choices(self) -> ChoiceFigures | None:
        if not self._choices.total(0):
            return None
        mean, forced = self._choices.ratio(1, 0), self._choices.ratio(2, 0)
        return ChoiceFigures(within(mean, 1), within(forced, 0, 1), self.max_choices)

    def lead(self) -> Lead | None:
        """The lead by the scoring, unless that is mostly level and the hint tells more."""
        is_too_short = self._choices.total(0) < MIN_DECISIONS_FOR_LEAD * self.games
        if is_too_short or len(set(self._sides)) == 1:
            return None
        scoring, hint = self._scoring.told, self._hint.told
        leads = self._hint if scoring < 0.5 and hint > scoring else self._scoring
        return leads.lead() if scoring or hint else None

    def endings(self, document: Document) -> tuple[EndingShare, ...]:
        """Every ending, from the commonest down to those that ended no game."""
        if not self.games:
            return ()
        counts = dict.fromkeys(sorted(self._subjects.endings), 0) | self._endings
        ranked = sorted(counts.items(), key=lambda pair: -pair[1])
        return tuple(self._ending(document, span, games) for span, games in ranked)

    def absent_cards(self) -> tuple[str, ...]:
        cards = (each for each in self._subjects.all() if self._is_card(each) and self.games)
        return tuple(self._subjects.name(card) for card in cards if card not in self._met)

    def usages(self, risk: float = RISK) -> dict[Kind, tuple[Usage, ...]]:
        """`risk` is that of the whole report."""
        subjects = [
            subject
            for subject in self._subjects.all()
            if self.games and (subject in self._met or not self._is_card(subject))
        ]
        effects = {subject: dict(self._effects(subject, RISK)) for subject in subjects}
        trials = [
            (subject, basis, figure)
            for subject in subjects
            for basis, figure in effects[subject].items()
            if basis is not Basis.USE and figure.low is not None
        ]
        # Bonferroni, over every trial and not only those shown.
        risk *= CLAIM / max(1, len(trials))
        order = _most_informative((n, found) for each, n, found in trials if self._is_card(each))
        stricts = {subject: dict(self._effects(subject, risk)) for subject in subjects}
        banned = {each: stricts[each][basis] for each, basis, _ in trials if basis is Basis.BAN}
        # To ban a card that nobody wants would cost nothing.
        unwanted = [
            n for n in subjects if self._is_card(n) and self._uses.get(n, Sums()).games < MIN_GOT
        ]
        usages: dict[Kind, list[Usage]] = {kind: [] for kind in Kind}
        for subject, figures in effects.items():
            strict = stricts[subject]
            tried = [basis for basis in order if basis in figures]
            enough = [basis for basis in tried if figures[basis].low is not None]
            shown = next(iter(enough or tried), None)
            stands_out = shown not in (None, Basis.BAN, Basis.USE) and strict[shown].excludes(0)
            if subject in banned and not stands_out:
                others = [figure for each, figure in banned.items() if each != subject]
                group = self._subjects.group
                others += [NO_EFFECT for each in unwanted if group(each) == group(subject)]
                stands_out = _is_worth_more(banned[subject], others)
                shown = Basis.BAN if stands_out else shown
            usage = self._usage(subject, figures, shown, stands_out)
            usages[self._subjects.kind(subject)].append(usage)
        return {kind: tuple(sorted(own, key=_rank)) for kind, own in usages.items()}

    def _is_card(self, subject: int) -> bool:
        return self._subjects.kind(subject) is Kind.CARD

    @property
    def _usual(self) -> float:
        """A seat's mean share of the win."""
        return self._wins.total(0) / self._wins.games

    def _effects(self, subject: int, risk: float) -> Iterator[tuple[Basis, Figure]]:
        """Its effect on each basis. If all players always fared alike, only a ban has one."""
        scatter = self._wins.squares((1,)) / self._wins.games - self._usual**2
        has_rivals = len(set(self._sides)) > 1
        for basis in Basis if scatter > 1e-9 else (Basis.BAN,):
            sums = self._trials.get((basis, subject))
            if sums and (has_rivals or basis is not Basis.USE):
                yield basis, effect(sums, self._usual, scatter, risk)

    def _usage(
        self, subject: int, effects: dict[Basis, Figure], basis: Basis | None, stands_out: bool
    ) -> Usage:
        uses = self._uses.get(subject, Sums())
        parts = {each: self._trials[each, subject] for each in effects if self._has_parts}
        return Usage(
            name=self._subjects.name(subject),
            group=self._subjects.group(subject),
            available=subject in self._met,
            used=share(uses.games, self.games),
            uses=within(uses.mean(1, games=self.games), 0),
            effect=effects[basis] if basis else None,
            basis=basis,
            stands_out=stands_out,
            effects=effects,
            parts={each: effects_by_part(own, self._usual) for each, own in parts.items()},
        )

    def _ending(self, document: Document, span: Span | int, games: int) -> EndingShare:
        if isinstance(span, int):
            text = {PLAYED_OUT: words.PLAYED_OUT, CUT_SHORT: words.WAS_CUT_SHORT}[span]
            return EndingShare(text, None, None, games, share(games, self.games), key=span)
        if isinstance(reason := self._subjects.endings[span].reason, typed.MakeText):
            written = _HOLE.findall(document.line_at(reason.span))
            template = self._subjects.program.texts[reason.text]
            text, key = _in_general(template, written, document.translation), str(template.pieces)
        else:
            text = key = document.line_at(span).replace("{", "[").replace("}", "]").strip()
        file = document.file_of(span) if span.file else None
        return EndingShare(text.strip(), file, span.line, games, share(games, self.games), key=key)


def _in_general(text: typed.Text, written: Sequence[str], translation: Translation) -> str:
    """A text with general words in its holes: `"{rival} is out."` gives `A player is out.`

    A hole that has no such word keeps what was `written` in it, in brackets.
    """
    if len(written) != len(text.types):
        written = [words.SOMETHING] * len(text.types)
    pairs = zip(text.types, written, strict=True)
    holes = [words.SOME.get(type.sort.value, f"[{own}]") for type, own in pairs]
    told = translation.text(text.pieces, holes)
    return titled(told) if told.startswith(tuple(holes)) else told


def _most_informative(effects: Iterable[tuple[Basis, Figure]]) -> list[Basis]:
    """The bases, ordered by how well they tell the cards apart, so that one ranks all cards.

    Where everyone draws their whole deck and plays little of it, the deal shows next to nothing.
    """
    signal = dict.fromkeys((Basis.DEAL, Basis.PICK, Basis.PLAY), 0.0)
    for basis, figure in effects:
        if basis in signal and (error := error_of(figure)):
            signal[basis] += (figure.value / error) ** 2 - 1  # Luck alone averages 0.
    return [*sorted(signal, key=lambda basis: -signal[basis]), Basis.BAN, Basis.USE]


def _is_worth_more(banned: Figure, others: Sequence[Figure]) -> bool:
    """Any ban may hurt, so a card stands out only if its own hurts more than the median one's."""
    ranked = sorted(others, key=lambda figure: figure.value)
    usual = ranked[(len(ranked) - 1) // 2] if ranked else NO_EFFECT
    gaps = (difference(banned, each) for each in (usual, NO_EFFECT))
    return all(gap.excludes(0) and gap.value >= SMALL_RATE for gap in gaps)


def _rank(usage: Usage) -> tuple[int, float, float]:
    """The sort key of a usage: fair trials first, by the least effect that the interval allows."""
    figure = usage.effect
    if figure is None or figure.low is None or figure.high is None:
        return 2, 0, -usage.used.value
    return usage.basis is Basis.USE, -max(figure.low, min(figure.high, 0)), -figure.value
