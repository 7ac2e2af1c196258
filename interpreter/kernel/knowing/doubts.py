"""Tells whether a seat knows every value of a game, so that a sample need only deal the cards.

The traced build records how each secret value came about, and can draw it afresh. A module cannot.
So a game between bots notes only that a value *may* be secret, and is handed over to the traced
build when a seat has to decide without it. Every rule here errs towards handing over.
"""

from collections.abc import Sequence
from typing import Any

from dsl.typed import holds_cards
from interpreter.kernel.driver import own_state
from interpreter.kernel.knowing.holders import (
    GIVEN,
    LANDING,
    LASTING,
    REGION,
    TRACK,
    DoubtingVisibility,
    after_sightings,
)
from interpreter.kernel.knowing.knowledge import Doubt, Knowledge, NamedCard
from interpreter.kernel.knowing.witness import cards_in
from interpreter.kernel.plans import Tables
from interpreter.kernel.state import Frame, State, Values

# What a step gives its holders: anything, one value, or the value of the first that it reads.
ANYTHING, A_VALUE, COPY = range(3)


class Doubts:
    """`live` has, for each run of the generated code, the variables that its frame keeps."""

    def __init__(
        self,
        visibility: DoubtingVisibility,
        tables: Tables,
        live: Sequence[Sequence[int]],
    ) -> None:
        program = visibility.program
        self._visibility, self._live = visibility, live
        self._are_secret = [
            [site.secret or any(pick.node.secret for pick in form.picks) for form in site.forms]
            for site in tables.sites
        ]
        self._card_picks = [
            [
                [n for n, pick in enumerate(form.picks) if holds_cards(pick.node.local.type)]
                for form in site.forms
            ]
            for site in tables.sites
        ]
        active = tuple(kind for kind, zone in enumerate(program.zones) if zone.active)
        # No face has the trait of a lasting change, so no deal can hide a new bearer of it.
        self._works_in = [
            (trait.zones or active) if trait.span.is_written else () for trait in program.traits
        ]
        self._traits = [
            tuple({trait for _, _, trait in rules if trait is not None})
            for rules in tables.rule_lists
        ]
        self._forbids = [tables.forbids.get(n) for n in range(len(program.routines))]

    def begin_doubt(self, state: State) -> None:
        """A step begins, which may work out a secret."""
        known: Knowledge = state.knowledge
        if not known.step_depth:
            known.looks, known.drawn = (), state.drawn
        known.step_depth += 1

    def end_doubt(
        self,
        state: State,
        reads: Sequence[int],
        holders: Sequence[int],
        inherits: bool,
        gives: int,
        only_matches: bool,
    ) -> None:
        """The step has read the holders of `reads`, and has set `holders`.

        If it `inherits`, it may have read any secret that a variable holds. If it `only_matches`,
        all that it does with cards is to test whether two that it names are one.
        """
        known: Knowledge = state.knowledge
        known.step_depth -= 1
        if known.step_depth:
            return
        made = self._made(state, reads, only_matches)
        if not (made or known.doubts):
            return
        known.origins += 1
        is_value = gives != ANYTHING
        found = [n._replace(origin=known.origins * is_value, is_origin=is_value) for n in made]
        for each in known.doubts:
            is_read = each.holder in reads and each.region < 0
            if is_read or (inherits and each.holder != LASTING and each.holder > TRACK):
                is_copy = gives == COPY and each.holder == reads[0]
                found.append(each._replace(is_origin=each.is_origin and is_copy))
        # A variable may also be that of another run of its phase, but a track has been replaced.
        older = [
            each._replace(is_origin=False) if each.holder in holders else each
            for each in known.doubts
            if not (is_value and each.holder in holders and _is_of_track(each))
        ]
        held = [each._replace(holder=holder) for holder in holders for each in found]
        known.doubts = tuple(dict.fromkeys([*older, *held]))

    def _made(self, state: State, reads: Sequence[int], only_matches: bool) -> list[Doubt]:
        """The doubts that begin with the step that has just run."""
        known: Knowledge = state.knowledge
        found = [Doubt(LASTING, ~known.seen[card], card) for card in known.looks if card >= 0]
        blind = -1 if state.drawn != known.drawn else 0
        for card in known.looks:
            if card < 0:
                blind |= ~self._visibility.followers(state, ~card)
        if not only_matches or self._unseen_among(state, reads) > 1:
            for name in known.names:
                if name.holder in reads:
                    blind |= name.lost
        return [*found, Doubt(LASTING, blind)] if blind & known.everyone else found

    def _unseen_among(self, state: State, holders: Sequence[int]) -> int:
        """How many of the cards that these name are not in everyone's sight."""
        known: Knowledge = state.knowledge
        named = [(name.holder, name.card) for name in known.names if name.holder > TRACK]
        return sum(
            [
                int(holder in holders and known.seen[card] != known.everyone)
                for holder, card in [*named, *self._visibility.in_tracks(state)]
            ]
        )

    def begin_region_doubts(
        self, state: State, key: int, is_telling: bool, tracks: Sequence[int]
    ) -> None:
        """The holders of `tracks` will be as secret as the test that `REGION` has."""
        known: Knowledge = state.knowledge
        later = [
            Doubt(track, each.blind, each.card, 0, False, key, is_telling)
            for each in known.doubts
            if each.holder == REGION
            for track in tracks
        ]
        self.drop_doubts(state, REGION)
        known.doubts = tuple(dict.fromkeys([*known.doubts, *later]))

    def end_region_doubts(self, state: State, key: int) -> None:
        """Each track that the region may have set has a new value, as far as secrets go."""
        known: Knowledge = state.knowledge
        tracks = list(dict.fromkeys([each.holder for each in known.doubts if each.region == key]))
        doubts = list(known.doubts)
        for index, each in enumerate(doubts):
            if each.region == key:
                origin = known.origins + 1 + tracks.index(each.holder)
                doubts[index] = Doubt(each.holder, each.blind, each.card, origin, True)
            elif each.holder in tracks:
                doubts[index] = each._replace(is_origin=False)
        known.doubts, known.origins = tuple(doubts), known.origins + len(tracks)

    def show_value(self, state: State, holder: int) -> None:
        """Everyone sees what this holder has."""
        known: Knowledge = state.knowledge
        shown = [each.origin for each in known.doubts if each.holder == holder and each.is_origin]
        known.doubts = tuple([each for each in known.doubts if each.origin not in shown])
        if holder >= 0:  # The variable is known, whatever it was worked out from.
            self.drop_doubts(state, holder)

    def drop_doubts(self, state: State, holder: int) -> None:
        known: Knowledge = state.knowledge
        known.doubts = tuple([n for n in known.doubts if n.holder != holder or n.region >= 0])

    def doubt_for_good(self, state: State) -> None:
        """Something may be secret from everyone for the rest of the game."""
        known: Knowledge = state.knowledge
        known.doubts = (*known.doubts, Doubt(LASTING, -1))

    def look_at(self, state: State, cards: Any) -> Any:
        """Generated code is about to read the face of this card, or of these."""
        known: Knowledge | None = state.knowledge
        if known is not None and known.step_depth:
            _note_looks(known, cards_in(cards))
        return cards

    def look_at_mark(self, state: State, index: int) -> int:
        known: Knowledge | None = state.knowledge
        if known is not None and known.step_depth:
            card = index // self._visibility.layout.stride
            if ~card not in known.looks:
                known.looks = (*known.looks, ~card)
        return index

    def look_at_forbidders(self, state: State, routine: int) -> int:
        rules = self._forbids[routine]
        if rules is not None:
            self.look_at_bearers(state, rules)
        return routine

    def look_at_bearers(self, state: State, rules: int) -> int:
        """Who bears the traits of some rules depends on every card that lies where they work."""
        if state.knowledge is not None:
            self._look_at_bearers(state, self._traits[rules])
        return rules

    def look_at_any_bearers(self, state: State, value: Any) -> Any:
        if state.knowledge is not None:
            self._look_at_bearers(state, list(range(len(self._works_in))))
        return value

    def _look_at_bearers(self, state: State, traits: Sequence[int]) -> None:
        known: Knowledge = state.knowledge
        for trait in traits if known.step_depth else ():
            _note_looks(known, [n.card for n in state.bearers[trait] if n.card is not None])
            for zone, kind in enumerate(state.kinds):
                if kind in self._works_in[trait]:
                    _note_looks(known, state.zones[zone])

    def look_at_all(self, state: State, value: Any) -> Any:
        known: Knowledge | None = state.knowledge
        if known is not None and known.step_depth:
            _note_looks(known, list(range(len(state.face))))
        return value

    def doubt_answer(
        self, state: State, site: int, captured: Values, answer: Values, holder: int, unseen: bool
    ) -> None:
        """An open pick can tell a reader something only if they see a part of its zone."""
        known: Knowledge = state.knowledge
        blind, player = -1 if unseen or self._are_secret[site][answer[0]] else 0, captured[0]
        for index in self._card_picks[site][answer[0]]:
            for card in cards_in(answer[1][index]):
                some, every = 0, known.everyone
                for other in state.zones[state.place[card]]:
                    some, every = some | known.seen[other], every & known.seen[other]
                if known.seen[card] >> player & 1 and not self._is_public(state, card):
                    blind |= some & ~every
        if (blind & known.everyone & ~(1 << player)) or known.doubts:
            known.origins += 1
            older = [n._replace(is_origin=False) if n.holder == holder else n for n in known.doubts]
            made = Doubt(holder, blind & ~(1 << player), None, known.origins, True)
            known.doubts = (*older, made)

    def _is_public(self, state: State, card: int) -> bool:
        return self._visibility.zone_readers(state, state.place[card]) == self._visibility.everyone

    def name_cards(self, state: State, holder: int, cards: Any) -> None:
        """A variable has been given this card, or these, perhaps from another that had lost it."""
        known: Knowledge = state.knowledge
        names = [NamedCard(holder, card, _lost(known, card)) for card in cards_in(cards)]
        known.names = tuple(dict.fromkeys([*known.names, *names]))

    def name_bearer(self, state: State, holder: int, card: int | None) -> None:
        """A hook begins. Its bearer may have been mixed in with other cards since it was found."""
        known: Knowledge = state.knowledge
        if card is not None:
            known.names = (
                *known.names,
                NamedCard(holder, card, ~self._visibility.followers(state, card)),
            )

    def name_given(self, state: State, cards: Any) -> None:
        """The grant that is about to be made holds these cards."""
        self.name_cards(state, GIVEN - state.serial - 1, cards)

    def store_cards(self, state: State, cards: Any) -> None:
        """A track or a result is given this card, or these."""
        known: Knowledge = state.knowledge
        for card in cards_in(cards):
            if lost := _lost(known, card):
                known.doubts = (*known.doubts, Doubt(LASTING, lost))

    def land_doubts(self, state: State) -> None:
        """The branches of a `together` are about to land, with whatever they have not shown."""
        known: Knowledge = state.knowledge
        before = known.doubts
        for branch in state.branches:
            own: Knowledge = (branch.scratch or state).knowledge
            kept = [each for each in own.doubts if each.holder < 0 and each not in before]
            known.doubts = (*known.doubts, *[Doubt(n.holder, n.blind, n.card) for n in kept])

    def knows_every_value(self, state: State, seat: int) -> bool:
        """Whether the seat surely does. It also drops the doubts that are over."""
        frames = _frames(state.frame)
        if state.deferred or any(LANDING in self._live[frame[0]] for frame in frames):
            return False
        own = own_state(state, seat)
        is_sure = self._prune(state, frames, seat)
        return is_sure and (own is state or self._prune(own, [*frames, *_frames(own.frame)], seat))

    def _prune(self, state: State, frames: Sequence[Frame], seat: int) -> bool:
        """Drops what nothing holds or everyone has seen. Gives whether the seat knows the rest."""
        known: Knowledge = state.knowledge
        if not (known.doubts or known.names):
            return True
        held = [holder for frame in frames for holder in self._live[frame[0]]]
        doubts = [
            after_sightings(known, each)
            for each in known.doubts
            if (each.holder in held or each.holder < 0)
            and not (each.region >= 0 and each.is_telling)
        ]
        known.doubts = tuple([each for each in doubts if each.blind & known.everyone])
        grants, tracks = [GIVEN - n.serial for n in state.grants], self._visibility.in_tracks(state)
        values = (state.ask, state.fork, *[frame[2:] for frame in frames])
        names = [
            name
            for name in known.names
            if (name.holder in held and _is_among(name.card, values))
            or name.holder in grants
            or (name.lost and (name.holder, name.card) in tracks)
        ]
        known.names = tuple(names)
        is_blind = any(each.region < 0 and each.blind >> seat & 1 for each in known.doubts)
        return not (is_blind or any(name.lost >> seat & 1 for name in names))


def _is_of_track(doubt: Doubt) -> bool:
    return doubt.holder <= TRACK and doubt.region < 0


def _frames(frame: Frame | None) -> list[Frame]:
    frames: list[Frame] = []
    while frame is not None:
        frames.append(frame)
        frame = frame[1]
    return frames


def _is_among(number: int, value: Any) -> bool:
    if value is None or isinstance(value, int):
        return bool(value == number)
    return any(_is_among(number, item) for item in value)


def _note_looks(known: Knowledge, cards: Sequence[int]) -> None:
    for card in cards:  # A negative one is a face in place of a card.
        if card >= 0 and known.seen[card] != known.everyone and card not in known.looks:
            known.looks = (*known.looks, card)


def _lost(known: Knowledge, card: int) -> int:
    """The readers who have lost track of that card, by any name."""
    lost = 0
    for name in known.names:
        if name.card == card:
            lost |= name.lost
    return lost
