"""For the leak lint: what has been shown and what is hidden at one point of the rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dsl.checker.lint.taints import Seats, SecretTaint, Taints, are_same, differ, secrets
from dsl.text.span import Span

Held: TypeAlias = frozenset[tuple[int, Seats]]
"""Places, each with its holder."""


class Leak(NamedTuple):
    span: Span
    wording: str
    secret: SecretTaint


class FaceDown(NamedTuple):
    """Face-down cards in the public zone `place` of `holder`, which `knower` has seen.

    With no `knower`, it is whoever holds the zone.
    """

    place: int
    holder: Seats
    knower: Seats | None


class LeakState(NamedTuple):
    shown: Held = frozenset()
    maybe_shown: Held = frozenset()
    """Shown in some branches only. A later `if` may be testing for those."""
    shown_but: Held = frozenset()
    """Shown, but for this holder's."""
    partly_shown: frozenset[int] = frozenset()
    """The zones of which the cards at some position were shown, such as the top one."""
    shown_locals: frozenset[int] = frozenset()
    peeked_places: frozenset[int] = frozenset()
    peeked_locals: frozenset[int] = frozenset()
    """Shown to somebody where they lie, so they may decide what is offered."""
    face_down: frozenset[FaceDown] = frozenset()
    mixed: frozenset[int] = frozenset()
    """The public zones that hold face-up cards."""
    top_up: frozenset[int] = frozenset()
    """The public zones whose top card is face up."""
    put: frozenset[tuple[int, int]] = frozenset()
    """Each local whose secret was put in a place, with that place."""
    stored: frozenset[tuple[int, SecretTaint]] = frozenset()
    """The secrets in tracks that are not private, by the index of the track."""
    unanswered: frozenset[SecretTaint] = frozenset()
    """Secret answers since which no other player has chosen anything."""
    pending: frozenset[Leak] = frozenset()
    """Harmless if their cards are played face up before another player chooses."""
    carried: frozenset[Leak] = frozenset()
    """Tracks of cards out of sight, which show if the card is laid face down."""

    def shows(self, secret: SecretTaint) -> bool:
        place, holder = secret.place, secret.holder
        return (
            secret.local in self.shown_locals
            or any(place == at and not differ(holder, whose) for at, whose in self.shown)
            or any(place == at and differ(holder, whose) for at, whose in self.shown_but)
            or any(
                place == at and whose and not (are_same(holder, whose) or differ(holder, whose))
                for at, whose in self.maybe_shown
            )
        )

    def less_shown(self, taints: Taints) -> Taints:
        """Drops the taints of what has been shown, even if its zone has since been refilled."""
        return taints.difference(
            x for x in secrets(taints) if (x.is_fact or x.local is not None) and self.shows(x)
        )

    def showing(self, places: Held, locals_: Iterable[int | None]) -> LeakState:
        numbers = {place for place, _ in places}
        there = {local for local, place in self.put if place in numbers}
        shown_locals = self.shown_locals.union(there, (x for x in locals_ if x is not None))
        after = self._replace(shown=self.shown | places, shown_locals=shown_locals)
        return after._replace(stored=frozenset(x for x in self.stored if not after.shows(x[1])))

    def hiding(self, place: int, holder: Seats) -> LeakState:
        """The state after something unseen has come into a place."""

        def others(held: Held) -> Held:
            return frozenset(x for x in held if x[0] != place or differ(x[1], holder))

        but = {x for x in self.shown_but if x[0] != place or are_same(x[1], holder)}
        if holder and (place, frozenset()) in self.shown:
            but.add((place, holder))
        return self._replace(
            shown=others(self.shown),
            shown_but=frozenset(but),
            maybe_shown=others(self.maybe_shown),
            partly_shown=self.partly_shown - {place},
        )

    def renaming(self, local: int) -> LeakState:
        """The state after `local` has been given a new value."""
        return self._replace(
            shown_locals=self.shown_locals - {local},
            peeked_locals=self.peeked_locals - {local},
            put=frozenset(x for x in self.put if x[0] != local),
            carried=frozenset(x for x in self.carried if x.secret.local != local),
        )

    def assuming_shown(self) -> LeakState:
        """The state in which what some branch has shown counts as shown."""
        return self._replace(shown=self.shown | self.maybe_shown, maybe_shown=frozenset())

    def leaving(self, me: int) -> LeakState:
        """The state after the block in which the local `me` stood for a player."""

        def other_seats(holder: Seats) -> Seats:
            return frozenset(seat for seat in holder if seat.me != me)

        def without_me(secret: SecretTaint) -> SecretTaint:
            return secret._replace(holder=other_seats(secret.holder))

        return self._replace(
            shown=frozenset((at, other_seats(whose)) for at, whose in self.assuming_shown().shown),
            maybe_shown=frozenset(),
            shown_but=frozenset(
                (at, other_seats(whose)) for at, whose in self.shown_but if other_seats(whose)
            ),
            face_down=frozenset(
                FaceDown(x.place, other_seats(x.holder), x.knower and other_seats(x.knower))
                for x in self.face_down
            ),
            stored=frozenset((track, without_me(secret)) for track, secret in self.stored),
            unanswered=frozenset(map(without_me, self.unanswered)),
            pending=frozenset(x._replace(secret=without_me(x.secret)) for x in self.pending),
        )


def merged_state(branches: Sequence[LeakState]) -> LeakState:
    """Merges the states of several branches where they meet again."""
    if len(branches) == 1:
        return branches[0]
    every = LeakState(*(frozenset().union(*parts) for parts in zip(*branches, strict=True)))
    shown = every.shown.intersection(*(branch.shown for branch in branches))
    return every._replace(shown=shown, maybe_shown=(every.shown | every.maybe_shown) - shown)
