"""For the leak lint: what each simple statement hides, shows or gives away."""

from dsl import typed
from dsl.checker.lint.leak_expressions import TaintEvaluator
from dsl.checker.lint.leak_state import FaceDown, Leak
from dsl.checker.lint.taints import (
    ANSWER,
    EVERYONE,
    LocalTaints,
    PublicZone,
    Seats,
    SecretTaint,
    Taints,
    answers,
    are_same,
    differ,
    facts,
    named,
    public_zones,
    seats,
    secrets,
)
from dsl.typed import Holder, Op, Over, Sight

_NOBODY: Seats = frozenset({EVERYONE})
"""As a holder, it stands for somebody else to every player."""


class LeakEffects(TaintEvaluator):
    def __init__(self, program: typed.Program) -> None:
        super().__init__(program)
        self.found: set[Leak] = set()
        self.unknown: set[int] = set()
        """The zones whose cards cannot all be followed by watching the table."""
        self.ever_shown: set[int] = set()
        self.picked: set[int] = set()
        """The locals that a choice names."""
        self.looped: set[int] = set()
        """The locals that a loop names."""

    def act(self, node: typed.Statement, names: LocalTaints) -> None:
        match node:
            case typed.Say(text, None | typed.Operation(Op.PLAYERS)):
                self.say(text, names)
            case typed.Give():
                if not self._is_out_of_sight(self.taints(node.holder, names)):
                    self._publish(node.trait, self.taints(node.trait, names), "shown")
            case typed.ChangeTrack():
                self._change_track(node, names)
            case typed.Reveal():
                self._reveal(node.cards, names)
            case typed.Show():
                self._show(node, names)
            case typed.RevealTrack():
                holder = seats(self.taints(node.holder, names))
                self._make_known({(self.place_of_track(node.track), holder)}, set())
            case typed.NewGroup():
                names[node.group.number] = self.zone(node.zone, node.holder, names)
            case typed.Shuffle():
                self._shuffle(self.taints(node.zone, names))
            case typed.Create():
                for zone in public_zones(self.taints(node.zone, names)):
                    self._lay(zone, _NOBODY if node.face_down else None)
            case typed.Move() | typed.Deal():
                self._move(node, names)
                if isinstance(node, typed.Move) and isinstance(node.cards, typed.Read):
                    moved = self.taints(node.cards, names)  # The log tells how many there were.
                    names[node.cards.local.number] = moved - facts(moved)

    # ---- What players are told

    def say(
        self, text: typed.Expression | None, names: LocalTaints, reader: Seats | None = None
    ) -> None:
        """Finds the leaks of a text, which everyone reads unless it has a `reader`."""
        for part in text.arguments if isinstance(text, typed.MakeText) else filter(None, [text]):
            if reader is None:
                self._publish(part, self.worded(part, names), "text")
            else:
                self.tell(part, self.worded(part, names), reader, "prompt")

    def _publish(self, node: typed.Expression, taints: Taints, wording: str) -> None:
        for secret in facts(taints):
            state, leak = self.state, Leak(node.span, wording, secret)
            if state.shows(secret):
                continue
            if secret.place != ANSWER:
                self.state = state._replace(pending=state.pending | {leak})
            elif any(secret.local == answer.local for answer in state.unanswered):
                self.found.add(leak)
            else:  # Once a rival has had to choose without it, saying an answer is how it is shown.
                self._make_known(set(), {secret.local})

    def settle(self, chooser: Seats = frozenset()) -> None:
        """At a choice or the end of the game, counts the pending leaks about others as found."""
        own = frozenset(x for x in self.state.pending if are_same(x.secret.holder, chooser))
        self.found |= self.state.pending - own
        self.state = self.state._replace(pending=own)

    def tell(self, node: typed.Expression, taints: Taints, reader: Seats, wording: str) -> None:
        """Records as leaks the facts among `taints` that `reader` certainly could not see."""
        state = self.state
        for secret in facts(taints):
            seen = secret.place in state.peeked_places or secret.local in state.peeked_locals
            if not (seen or state.shows(secret)) and self._is_hidden_from(secret, reader):
                self.found.add(Leak(node.span, wording, secret))

    def _is_hidden_from(self, secret: SecretTaint, reader: Seats) -> bool:
        sight = Sight.PRIVATE if secret.place == ANSWER else _sight(self.places[secret.place])
        if sight is Sight.HIDDEN or EVERYONE in secret.holder:
            return True
        return (are_same if sight is Sight.OTHERS else differ)(secret.holder, reader)

    # ---- Tracks

    def _change_track(self, node: typed.ChangeTrack, names: LocalTaints) -> None:
        track, place = self.program.tracks[node.track], self.place_of_track(node.track)
        holder = self.taints(node.holder, names)
        value = self.state.less_shown(self.taints(node.value, names))
        if track.private:
            self.state = self.state.hiding(place, seats(holder))
            self._put(value, place)
            return
        own = -1 - node.track  # No local has this number.
        kept = named(value, own, track.type)
        if track.type == typed.PLAYER:  # "Whoever holds the 2 of Clubs leads" is meant to tell.
            kept = kept if track.quiet else answers(kept)
        if not track.quiet:
            if self._is_out_of_sight(holder):
                leaks = {Leak(node.value.span, "stored", x) for x in facts(kept)}
                self.state = self.state._replace(carried=self.state.carried | leaks)
            else:
                self._publish(node.value, kept, "stored")
            kept -= facts(kept)
        stored = self.state.stored
        if node.change is typed.Change.SET:
            stored = frozenset(x for x in stored if x[0] != node.track)
        stored = stored.union((node.track, secret) for secret in secrets(kept))
        self.state = self.state.renaming(own)._replace(stored=stored)

    def _is_out_of_sight(self, holder: Taints) -> bool:
        """Whether a card's tracks are hidden: they are in a hand, but not on a face-down card."""
        for card in secrets(holder - facts(holder)):
            places = [at for local, at in self.state.put if local == card.local] or [card.place]
            if not (self.state.shows(card) or any(map(self.is_public_zone, places))):
                return True
        return False

    def _put(self, taints: Taints, place: int) -> None:
        put = {(x.local, place) for x in secrets(taints) if x.local is not None}
        self.state = self.state._replace(put=self.state.put | put)

    # ---- Cards

    def _make_known(self, places: set[tuple[int, Seats]], locals_: set[int | None]) -> None:
        self.ever_shown.update(place for place, _ in places)
        self.state = self.state.showing(frozenset(places), locals_)

    def _reveal(self, cards: typed.Expression, names: LocalTaints) -> None:
        taints = self.taints(cards, names)
        is_few = isinstance(cards, typed.Operation) and cards.op in (Op.LIST, Op.LAST_FEW)
        places: set[tuple[int, Seats]] = set()
        for card in secrets(taints - facts(taints)):
            if self.is_public_zone(card.place) and card.local in self.picked:
                self.state = self.state._replace(mixed=self.state.mixed | {card.place})
            elif self.is_public_zone(card.place):
                places.add((card.place, frozenset()))
            elif card.local in self.looped or (card.local is None and not is_few):
                places.add((card.place, card.holder))
            elif card.local not in self.picked:
                partly = self.state.partly_shown | {card.place}
                self.state = self.state._replace(partly_shown=partly)
                self.ever_shown.add(card.place)
                _forget_facts({card.place}, names)
            laid = (at for local, at in self.state.put if local == card.local)
            places.update((at, frozenset()) for at in laid if self.is_public_zone(at))
        if not taints and self.state.face_down:  # They were picked by position, or lost track of.
            places.update((x.place, frozenset()) for x in self.state.face_down)
        self._make_known(places, {card.local for card in secrets(taints)})

    def _show(self, node: typed.Show, names: LocalTaints) -> None:
        to_me = all(
            (isinstance(x, typed.Operation) and x.op is Op.LIST)
            or (isinstance(x, typed.Read) and x.local.name == "me")
            for x in typed.walk(node.audience)
        )
        if not to_me or self.program.players == 1:
            self._reveal(node.cards, names)
            return
        state, cards = self.state, secrets(self.taints(node.cards, names))
        self.state = state._replace(
            peeked_places=state.peeked_places.union(x.place for x in cards if x.local is None),
            peeked_locals=state.peeked_locals.union(x.local for x in cards if x.local),
        )

    def _shuffle(self, zones: Taints) -> None:
        for cards in secrets(self.cards_in(zones)):
            if not self.is_public_zone(cards.place):
                state = self.state.hiding(cards.place, cards.holder)
                self.state = state._replace(peeked_places=state.peeked_places - {cards.place})
            elif self.state.shows(cards):
                continue
            self.unknown.add(cards.place)

    def route(self, node: typed.Move | typed.Deal, names: LocalTaints) -> tuple[Taints, Taints]:
        """The taints of the cards that are moved, and of the zones that they go to."""
        if isinstance(node, typed.Move):
            return self.taints(node.cards, names), self.taints(node.destination, names)
        return self.cards_in(self.taints(node.origin, names)), self.taints(node.destinations, names)

    def _move(self, node: typed.Move | typed.Deal, names: LocalTaints) -> None:
        cards, target = self.route(node, names)
        whole = _is_whole(node.cards) if isinstance(node, typed.Move) else node.count is None
        moved = [x for x in secrets(cards) if x.local not in self.state.shown_locals]
        self._take(moved, whole)
        if secrets(target) or node.face_down:
            self._move_unseen([x for x in moved if x.place != ANSWER], target)
            return
        for zone in public_zones(target):
            self._lay(zone, None)
        self._make_known(set(), {x.local for x in moved} | self._named_among(moved * whole, names))
        places = {x.place for x in moved if x.local not in self.picked and not x.is_fact}
        state = self.state
        unseen = (x for x in state.pending if x.secret.local not in state.shown_locals)
        pending = frozenset(leak for leak in unseen if leak.secret.place not in places)
        # A card that a track names may be one of these, under another name.
        origins = {x.place for x in moved}
        stored = frozenset(x for x in state.stored if x[1].is_fact or x[1].place not in origins)
        self.state = state._replace(pending=pending, stored=stored)
        _forget_facts(places, names)

    def _named_among(self, zones: list[SecretTaint], names: LocalTaints) -> set[int | None]:
        """The locals whose cards lie in these zones, as far as can be told."""
        places, put = {zone.place for zone in zones}, dict(self.state.put)
        held = (x for taints in names.values() for x in secrets(taints) if x.local is not None)
        there = {x.local for x in held if x.place in places and x.local not in put}
        return there.union(local for local, place in self.state.put if place in places)

    def _take(self, moved: list[SecretTaint], whole: bool) -> None:
        for card in moved:
            state, place = self.state, card.place
            if not self.is_public_zone(place):
                self.state = state._replace(partly_shown=state.partly_shown - {place})
            elif whole or (card.local not in self.picked and place in state.mixed):
                face_down = frozenset(x for x in state.face_down if x.place != place)
                self.state = state._replace(face_down=face_down, mixed=state.mixed - {place})

    def _move_unseen(self, moved: list[SecretTaint], target: Taints) -> None:
        if not moved:
            return
        locals_ = {card.local for card in moved if card.local is not None}
        # Nobody sees which cards are left either.
        self.unknown.update(card.place for card in moved if card.local is not None)
        put = frozenset(x for x in self.state.put if x[0] not in locals_)
        self.state = self.state._replace(put=put)
        for zone in secrets(target):
            self.state = self.state.hiding(zone.place, zone.holder)
            self.unknown.add(zone.place)
            self._put(frozenset(moved), zone.place)
        for pile in public_zones(target):
            self._lay(pile, self._knower(moved))
            self.unknown.add(pile.place)
            self._put(frozenset(moved), pile.place)
            self.found.update(x for x in self.state.carried if x.secret.local in locals_)

    def _knower(self, cards: list[SecretTaint]) -> Seats:
        """Who has seen these cards."""
        state, card = self.state, cards[0]
        if len(cards) > 1 or card.local in state.peeked_locals or state.peeked_places:
            return frozenset()
        sight = _sight(self.places[card.place])
        if sight is Sight.HIDDEN:
            return _NOBODY
        return frozenset() if sight is Sight.OTHERS else card.holder

    def _lay(self, zone: PublicZone, knower: Seats | None) -> None:
        """Records cards coming into a public zone: face down, or with no `knower`, face up."""
        state, place = self.state, zone.place
        if knower is None:
            self.state = state._replace(mixed=state.mixed | {place}, top_up=state.top_up | {place})
            return
        laid = FaceDown(place, zone.holder, None if are_same(knower, zone.holder) else knower)
        face_down = state.face_down
        if state.shows(SecretTaint(place, frozenset())):
            face_down = frozenset(x for x in face_down if x.place != place)
        state = state.hiding(place, frozenset())
        self.state = state._replace(face_down=face_down | {laid}, top_up=state.top_up - {place})


def _forget_facts(places: set[int], names: LocalTaints) -> None:
    """Drops the facts about these zones: some cards were seen, and the facts may be theirs."""
    for number, taints in names.items():
        names[number] = taints - {x for x in facts(taints) if x.place in places and x.local is None}


def _is_whole(cards: typed.Expression) -> bool:
    """Whether these are all the cards of some zones."""
    match cards:
        case typed.Operation(Op.JOIN, operands):
            return all(map(_is_whole, operands))
        case typed.Query(over=Over.JOINED):
            return _is_whole(cards.body)
    return isinstance(cards, typed.Operation) and cards.op is Op.CARDS


def _sight(place: typed.Zone | typed.Track) -> Sight:
    if isinstance(place, typed.Zone):
        return place.sight
    return Sight.HIDDEN if place.holder is Holder.TABLE else Sight.PRIVATE
