"""Adds up the watched games into figures on leads, choices, endings and the use of cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dsl import Document, Span, typed
from interpreter.catalogue import playtests as words
from interpreter.lab.metrics.effects import EffectParts, effect
from interpreter.lab.metrics.estimates import RISK, Figure, Sums, error_of, share, within
from interpreter.lab.playtest.leads import HINT, SCORING, Leads
from interpreter.lab.playtest.report import Basis, ChoiceFigures, EndingShare, Lead, Usage
from interpreter.lab.playtest.subjects import Kind, Subject, Subjects
from interpreter.lab.playtest.watching import WatchedFacts

MIN_DECISIONS_FOR_LEAD = 8
"""Games of fewer decisions, on average, are too short to have a leader."""

_HOLE = re.compile(r"\{[^{}]*\}")


class GameDetails:
    """Running totals of what happened inside the watched games."""

    def __init__(self, subjects: Subjects, sides: Sequence[int], parts: int) -> None:
        self.games = self.max_choices = 0
        self._subjects, self._sides = subjects, sides
        self._wins = self._wins_squared = 0.0
        self._choices = Sums()
        self._leads = defaultdict[str, Leads](Leads)
        self._endings = Counter[Span | None]()
        self._met: set[Subject] = set()
        self._uses = defaultdict[Subject, Sums](Sums)
        self._trials = defaultdict[tuple[Basis, Subject], Sums](Sums)
        self._parts = defaultdict[tuple[Basis, Subject], EffectParts](lambda: EffectParts(parts))
        self._has_parts = parts > 0

    def add(self, seen: WatchedFacts, number: int) -> None:
        """Adds a watched game. `number` counts all the games, watched or not."""
        self.games += 1
        self._wins += sum(seen.wins)
        self._wins_squared += sum(won * won for won in seen.wins)
        offered = sum(choices * count for choices, count in seen.choices.items())
        self._choices.add((seen.choices.total(), offered, seen.choices[1]))
        self.max_choices = max(self.max_choices, *seen.choices, 0)
        winners = {side for side, won in zip(self._sides, seen.wins, strict=True) if won}
        for by, leaders in seen.leaders.items():
            self._leads[by].add(leaders, winners)
        self._endings[seen.ending] += 1
        self._met |= seen.met
        for subject, count in seen.uses.items():
            self._uses[subject].add((count,))
        for basis, trials in seen.trials.items():
            for subject, trial in trials.items():
                self._trials[basis, subject].add(trial)
                if self._has_parts:
                    self._parts[basis, subject].add(number, trial)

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
        scoring, hint = (self._leads.get(by, Leads()).told for by in (SCORING, HINT))
        by = HINT if scoring < 0.5 and hint > scoring else SCORING
        return self._leads[by].lead(by) if scoring or hint else None

    def endings(self, document: Document) -> tuple[EndingShare, ...]:
        """Every ending, from the commonest down to those that ended no game."""
        if not self.games:
            return ()
        counts = dict.fromkeys(sorted(self._subjects.endings), 0) | self._endings
        ranked = sorted(counts.items(), key=lambda pair: -pair[1])
        return tuple(self._ending(document, span, count) for span, count in ranked)

    def absent_cards(self) -> tuple[str, ...]:
        cards = (each for each in self._subjects.all() if each.kind is Kind.CARD and self.games)
        return tuple(self._subjects.name(card) for card in cards if card not in self._met)

    def usages(self) -> dict[Kind, tuple[Usage, ...]]:
        subjects = [
            subject
            for subject in self._subjects.all()
            if self.games and (subject in self._met or subject.kind is not Kind.CARD)
        ]
        effects = {subject: dict(self._effects(subject, RISK)) for subject in subjects}
        trials = [
            (subject, basis, figure)
            for subject in subjects
            for basis, figure in effects[subject].items()
            if basis is not Basis.USE and figure.low is not None
        ]
        # Bonferroni, over every trial and not only those shown: in 19 reports of 20, luck alone
        # makes nothing stand out.
        risk = RISK / max(1, len(trials))
        order = _most_informative((n, found) for each, n, found in trials if each.kind is Kind.CARD)
        usages: dict[Kind, list[Usage]] = {kind: [] for kind in Kind}
        for subject, figures in effects.items():
            tried = [basis for basis in order if basis in figures]
            enough = [basis for basis in tried if figures[basis].low is not None]
            shown = next(iter(enough or tried), None)
            usages[subject.kind].append(self._usage(subject, figures, shown, risk))
        return {kind: tuple(sorted(own, key=_rank)) for kind, own in usages.items()}

    @property
    def _usual(self) -> float:
        """A seat's mean share of the win."""
        return self._wins / (self.games * len(self._sides))

    def _effects(self, subject: Subject, risk: float) -> Iterator[tuple[Basis, Figure]]:
        """A subject's effect on each basis. There is none if every player always fared alike."""
        scatter = self._wins_squared / (self.games * len(self._sides)) - self._usual**2
        has_rivals = len(set(self._sides)) > 1
        for basis in Basis if scatter > 1e-9 else ():
            sums = self._trials.get((basis, subject))
            if sums and (has_rivals or basis is not Basis.USE):
                yield basis, effect(sums, self._usual, scatter, risk)

    def _usage(
        self, subject: Subject, effects: dict[Basis, Figure], basis: Basis | None, risk: float
    ) -> Usage:
        uses = self._uses.get(subject, Sums())
        strict = dict(self._effects(subject, risk))
        parts = {each: self._parts[each, subject] for each in effects if self._has_parts}
        return Usage(
            name=self._subjects.name(subject),
            group=self._subjects.group(subject),
            available=subject in self._met,
            used=share(uses.games, self.games),
            uses=within(uses.mean(1, games=self.games), 0),
            effect=effects[basis] if basis else None,
            basis=basis,
            stands_out=basis is not None and basis is not Basis.USE and strict[basis].excludes(0),
            effects=effects,
            parts={each: own.effects(self._usual) for each, own in parts.items()},
        )

    def _ending(self, document: Document, span: Span | None, count: int) -> EndingShare:
        if span is None:
            return EndingShare(words.PLAYED_OUT, None, None, count, share(count, self.games))
        if isinstance(reason := self._subjects.endings[span].reason, typed.MakeText):
            text = _in_general(self._subjects.program.texts[reason.text])
        else:
            text = _HOLE.sub(words.SOMETHING, document.text_of(span).split("\n")[span.line - 1])
        file = document.file_of(span) if span.file else None
        return EndingShare(text.strip(), file, span.line, count, share(count, self.games))


def _in_general(text: typed.Text) -> str:
    """A text with general words in its holes: `"{rival} is out."` gives `A player is out.`"""
    holes = [words.SOME.get(type.sort.value, words.SOMETHING) for type in text.types]
    told = "".join(piece + hole for piece, hole in zip(text.pieces, [*holes, ""], strict=True))
    return told if text.pieces[0] else told[:1].upper() + told[1:]


def _most_informative(effects: Iterable[tuple[Basis, Figure]]) -> list[Basis]:
    """The bases, ordered by how well they tell the cards apart, so that one ranks all cards.

    Where everyone draws their whole deck and plays little of it, the deal shows next to nothing.
    """
    signal = dict.fromkeys((Basis.DEAL, Basis.PICK, Basis.PLAY), 0.0)
    for basis, figure in effects:
        error = error_of(figure)
        signal[basis] += (figure.value / error) ** 2 - 1 if error else 0  # Luck alone averages 0.
    return [*sorted(signal, key=lambda basis: -signal[basis]), Basis.USE]


def _rank(usage: Usage) -> tuple[int, float, float]:
    """The sort key of a usage: fair trials first, by the least effect that the interval allows."""
    figure = usage.effect
    if figure is None or figure.low is None or figure.high is None:
        return 2, 0, -usage.used.value
    return usage.basis is Basis.USE, -max(figure.low, min(figure.high, 0)), -figure.value
