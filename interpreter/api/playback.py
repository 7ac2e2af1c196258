"""Keeps each reader's view, and the steps of the latest move that they can watch."""

from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

from attrs import Factory, define

from dsl.languages import current_language
from interpreter.api.game import Game, Reader
from interpreter.engine.snapshots import Snapshot, snapshots
from interpreter.engine.tracing.sight import trace_of
from interpreter.records.playback import (
    Ends,
    Step,
    hold_round,
    hold_showdown,
    shared_phases,
    steps_of,
)
from interpreter.records.views import Json, shared_view

CHOICES_IN_A_ROUND = 3
"""A phase in which a seat chose less often is something like a trick, and does not stay."""
MAX_ROUND_DEPTH = 2
"""A round is run by `play`, or by a phase that `play` runs."""

_Audience: TypeAlias = tuple[Reader, str]
"""A reader and their language."""


@define(eq=False)
class _PlayedMove:
    before: Game
    after: Game
    views_before: dict[_Audience, Json]
    views_after: dict[_Audience, Json]
    rounds: list[tuple[int, Counter[int]]]
    """Each phase of the table that ended and began again: its depth, and each seat's choices."""
    snapshots: list[Snapshot] | None
    watched: dict[_Audience, tuple[Json, list[Step]]] = Factory(dict)


def snapshots_of(before: Game, after: Game) -> list[Snapshot]:
    """Of the one move between them. Taken before `after` is read, they cost no second play."""
    earlier = before._session
    return snapshots(earlier.machine, earlier.traced(), after._session.moment)


class Playback:
    """Follows one game. Nothing is worked out until a reader asks.

    `finish` is applied once to each view or table that is built here. It may replace a
    zone's list of cards, but change no card.
    """

    def __init__(self, finish: Callable[[Json], Json] = lambda table: table) -> None:
        self._finish = finish
        self._latest: dict[Reader, _PlayedMove] = {}
        self._views: dict[_Audience, Json] = {}
        self._choices: list[Counter[int]] = []
        """For each running phase, how many choices each seat has completed in it."""

    def add(
        self, before: Game, after: Game, seat: int, taken: list[Snapshot] | None = None
    ) -> None:
        """Notes the seat's move, with any snapshots `taken`. Nobody may play on from `before`."""
        earlier, later = before._session.traced(), after._session.traced()
        old, new = trace_of(earlier).phases.since(), trace_of(later).phases.since()
        self._choices += [Counter() for _ in old[len(self._choices) :]]
        views_before = self._views
        if any(each.player == seat and each.can_undo for each in after.decisions):
            # A half-made choice changes nothing but the clock, and how shown cards are listed.
            has_ticked = (earlier.clock, earlier.timed) != (later.clock, later.timed)
            if has_ticked or trace_of(later).knowledge.showings:
                self._views = {}
            return
        self._views = {}
        for choices in self._choices:
            choices[seat] += 1
        kept = shared_phases(earlier, later)
        rounds = [
            (depth, self._choices[depth])
            for depth in range(kept, min(len(old), len(new), MAX_ROUND_DEPTH + 1))
            if old[depth] == new[depth] and old[depth][1] is None
        ]
        del self._choices[kept:]
        if lines := trace_of(later).log.since(trace_of(earlier).log.length):
            move = _PlayedMove(before, after.clone(), views_before, self._views, rounds, taken)
            self._latest["all"] = move
            for bit, reader in enumerate((*range(after.settings.players), None)):
                if any(line.audience >> bit & 1 for line in lines):
                    self._latest[reader] = move

    def forget(self) -> None:
        """Drops the moves so far, whose words or outcome no longer hold."""
        self._latest, self._views = {}, {}

    def view(self, game: Game, reader: Reader) -> Json:
        """The reader's view, not to be changed. It is kept until the table changes."""
        key = reader, current_language().code
        if key not in self._views:
            self._views[key] = self._view(game, reader)
        return self._views[key]

    def latest(self, game: Game, reader: Reader) -> tuple[Json, list[Step]] | None:
        """The reader's view before the latest move of which they read a line, and its steps."""
        move, key = self._latest.get(reader), (reader, current_language().code)
        if move is None or key in move.watched:
            return None if move is None else move.watched[key]
        for then, views in ((move.before, move.views_before), (move.after, move.views_after)):
            if key not in views:
                views[key] = self._view(then, reader)
        before, after = move.before._session, move.after._session
        first, last = move.views_before[key], move.views_after[key]
        ends = Ends(first, last, before.traced(), after.traced())
        if move.snapshots is None:
            move.snapshots = snapshots_of(move.before, move.after)
        reader_log = game._reader_log(reader)
        steps = steps_of(before.machine, move.snapshots, reader_log, ends, self._finish)
        if not hold_showdown(steps, last):
            for depth, choices in move.rounds:
                made = choices[reader] if isinstance(reader, int) else 0
                if made >= CHOICES_IN_A_ROUND:
                    hold_round(steps, depth)
                    break
        move.watched[key] = first, steps
        return first, steps

    def _view(self, game: Game, reader: Reader) -> Json:
        session = game._session
        built = shared_view(session.machine, session.traced(), game._reader_log(reader))
        return self._finish({"reader": reader, **built})
