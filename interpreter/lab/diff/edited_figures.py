"""The figures of what was edited: the use and the effect of a card or a trait, and lines run."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from dsl import syntax
from dsl.imports.translations import UNTRANSLATED
from dsl.settings.questions import as_name
from interpreter.catalogue import metrics as words
from interpreter.kernel.counting.subjects import Kind, Subjects
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.firing import CountedLine
from interpreter.lab.diff.matching import DeclaredItem, Matching
from interpreter.lab.matches import Match
from interpreter.lab.metrics.estimates import NO_EFFECT, PARTS, SMALL_RATE, Figure, error_of, share
from interpreter.lab.metrics.paired_statistics import (
    Interval,
    MetricShift,
    interval_by_parts,
    verdict_of,
)
from interpreter.lab.metrics.significance import unpaired_interval
from interpreter.lab.playtest.game_details import GameDetails
from interpreter.lab.playtest.report import Basis, Usage
from interpreter.lab.series import PlayedGames

MAX_BANNED = 3

_KINDS = {"card": Kind.CARD, "trait": Kind.TRAIT}


class EditedPiece(NamedTuple):
    """A card or a trait, by its keyword and its name in each version that has it."""

    sort: str
    old: str | None
    new: str | None

    @property
    def name(self) -> str:
        return self.new or self.old or ""


def edited_pieces(matching: Matching, changes: Sequence[Change]) -> list[EditedPiece]:
    sorts = {"cell": "card", "card": "card", "trait": "trait"}
    edited = {(sorts.get(n.sort), n.name) for n in changes if n.edits and n.kind != "moved"}
    pieces = []
    for old, new in matching.pairs:
        if (item := new or old) and (item.sort, item.name) in edited:
            was, now = (_subject(each) if each else ("", None) for each in (old, new))
            pieces.append(EditedPiece(now[0] or was[0], was[1], now[1]))
    return list(dict.fromkeys(pieces))


def banned_cards(pieces: Sequence[EditedPiece]) -> tuple[str, ...]:
    """The cards that are also tried by a ban, by both their names. Many would cost too much."""
    cards = [each for each in pieces if each.sort == "card"]
    names = (name for each in cards for name in (each.old, each.new) if name)
    return tuple(dict.fromkeys(names)) if len(cards) <= MAX_BANNED else ()


def _subject(item: DeclaredItem) -> tuple[str, str]:
    """The keyword and the name. A card's own rules are a trait, but count as the card."""
    if isinstance(item.node, syntax.Trait):
        return "card" if item.node.card else "trait", item.node.shown
    return item.sort, item.name


class EditedFigures:
    """Running totals of the pieces in both `matches`. The `lines` are counted by measures."""

    def __init__(
        self,
        matches: Sequence[Match] = (),
        pieces: Sequence[EditedPiece] = (),
        lines: Sequence[CountedLine] = (),
    ) -> None:
        self._pieces, self.watches = pieces, bool(pieces)
        self.tried = () if any(each.cut for each in matches) else banned_cards(pieces)
        self._translation = matches[-1].rulebook.document.translation if matches else UNTRANSLATED
        self.lines = {line.name: line for line in lines}
        self.usage_figures = 2 * len(pieces)
        self._details = [
            GameDetails(Subjects(n.machine.program, n.machine.compiled.tables), n.sides, PARTS)
            for n in (matches if pieces else ())
        ]

    def add(self, *versions: PlayedGames) -> None:
        for details, games in zip(self._details, versions, strict=False):
            if games.counts is not None:
                details.add(games.counts)

    def usage_shifts(self, risk: float) -> Iterator[MetricShift]:
        """Each piece's effect on winning, and the share of games that use it."""
        if not (games := min((each.games for each in self._details), default=0)):
            return
        before, after = (each.usages() for each in self._details)
        for piece in self._pieces:
            kind = _KINDS[piece.sort]
            old, new = _named(before[kind], piece.old), _named(after[kind], piece.new)
            shown = self._translation.name(piece.name, piece.sort)
            yield evolve(_effect_shift(piece, shown, old, new, games, risk), subject=shown)
            was, now = (each.used if each else share(0, games) for each in (old, new))
            names = f"used.{piece.name}", words.USED.format(name=shown)
            yield _shift(*names, was, now, unpaired_interval(was, now, True, risk), games, piece)


def _named(usages: Sequence[Usage], name: str | None) -> Usage | None:
    return next((each for each in usages if name and as_name(each.name) == as_name(name)), None)


def _effect_shift(
    piece: EditedPiece, shown: str, old: Usage | None, new: Usage | None, games: int, risk: float
) -> MetricShift:
    """Compares the effects by the fair trial that shows most. All such trials share the risk."""
    names = f"{piece.sort}.{piece.name}", words.CARD.format(name=shown)
    usages = [each for each in (old, new) if each]
    bases = [n for n in Basis if n is not Basis.USE and all(n in each.effects for each in usages)]
    found = []
    for basis in bases if usages else ():
        # A version that lacks the card, or never brings it into a game, has no effect of it.
        was, now = (each.effects[basis] if each else NO_EFFECT for each in (old, new))
        before, after = (each.parts[basis] if each else (0.0,) * PARTS for each in (old, new))
        shifts = [b - a for a, b in zip(before, after, strict=True)]
        interval = interval_by_parts(was, now, shifts, risk / len(bases))
        shift = evolve(_shift(*names, was, now, interval, games, piece), basis=basis)
        sizes = (abs(n.value) / (error_of(n) or 1) for n in (was, now) if interval)
        found.append(((shift.significant, shift.least_effect, max(sizes, default=-1)), shift))
    if not found:
        return _shift(*names, NO_EFFECT, NO_EFFECT, None, 0, piece)
    return max(found, key=lambda each: each[0])[1]


def _shift(
    name: str,
    label: str,
    old: Figure,
    new: Figure,
    interval: Interval | None,
    games: int,
    piece: EditedPiece,
) -> MetricShift:
    verdict = verdict_of(interval, SMALL_RATE)
    significant = verdict.direction != 0
    least = min(map(abs, interval)) if interval and significant else 0.0
    figures = old.value, new.value, interval, significant, verdict, games
    return MetricShift(name, label, True, *figures, piece.name, least)
