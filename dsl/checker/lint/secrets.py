"""Texts and offers that give hidden cards or private tracks away: typed form in, warnings out.

The rules are followed once, in the order of play. What they do in the open is the game's own
disclosure, so an `if` on a hidden card is fine, and so are `tell` and the reason of an ending.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dsl import typed
from dsl.checker.book import Book
from dsl.checker.lint.taint import (
    CLEAN,
    Marks,
    Names,
    Seat,
    Secret,
    Tracer,
    bound,
    faces_of,
    facts,
    named,
    secrets,
)
from dsl.diagnostics import Diagnostic, diagnose
from dsl.typed import Moment, Sight


class _Leak(NamedTuple):
    node: typed.Expression
    wording: str
    secret: Secret


def leaks(book: Book, program: typed.Program) -> Iterator[Diagnostic]:
    has_private_track = any(track.private for track in program.tracks)
    if not has_private_track and all(zone.sight is Sight.PUBLIC for zone in program.zones):
        return
    tour = _Tour(program)
    for start in (typed.SETUP, typed.PLAY, typed.MOVE, typed.USE):
        tour.run(start, (CLEAN,) * len(program.routines[start].parameters))
    for display in program.displays:
        if not display.private:
            tour.display(display)
    for node, wording, secret in sorted(tour.found + tour.said, key=lambda leak: leak.secret.place):
        place = tour.places[secret.place]
        if isinstance(place, typed.Track):
            wording = "track" if wording in ("text", "display") else "track-of-another"
        elif secret.place not in tour.unknown:
            continue
        if not node.span.file:
            file, name = book.document.source.name, place.name.replace(" ", "_")
            yield diagnose(file, node.span, f"hidden-cards.{wording}", name=name)


class _Tour(Tracer):
    def __init__(self, program: typed.Program) -> None:
        super().__init__(program)
        self.found: list[_Leak] = []
        self.said: list[_Leak] = []
        """Public texts since the last choice: harmless if their cards show before the next."""
        self.shown_places: set[int] = set()
        self.shown_locals: set[int] = set()
        self.unknown: set[int] = set()
        """The zones whose cards cannot all be followed by watching the table."""
        self.glimpsed: set[int] = set()
        """The locals whose cards were shown where they lie, and may then decide what is offered."""
        self.visited: set[tuple[int, tuple[Marks, ...]]] = set()
        self.hooks: dict[int, list[typed.Hook]] = {}
        for hook in program.hooks:
            self.hooks.setdefault(hook.routine, []).append(hook)

    def run(self, index: int, arguments: tuple[Marks, ...]) -> None:
        if (index, arguments) in self.visited:
            return
        self.visited.add((index, arguments))
        routine = self.program.routines[index]
        self._hooks(index, arguments, Moment.BEFORE, Moment.INSTEAD)
        self._block(routine.body, bound(routine.parameters, arguments))
        self._hooks(index, arguments, Moment.AFTER)

    def display(self, node: typed.Display) -> None:
        """One with a condition may be waiting for the cards to be shown."""
        for part in filter(None, (node.value, node.condition)):
            for secret in secrets(facts(self.marks(part, {}))):
                if not (node.condition and secret.place in self.shown_places):
                    self.found.append(_Leak(part, "display", secret))

    def _hooks(self, index: int, arguments: tuple[Marks, ...], *moments: Moment) -> None:
        for hook in self.hooks.get(index, ()):
            if hook.moment in moments:
                names = bound(hook.parameters, arguments)
                self._prompt(hook.text, CLEAN, names)
                self._block(hook.body, names)

    def _block(self, block: typed.Block, names: Names) -> None:
        for node in block:
            match node:
                case typed.Let():
                    names[node.local.number] = named(self.marks(node.value, names), node.local)
                case typed.If():
                    self._block(node.then + node.otherwise, names)
                case typed.Loop():
                    self._block(node.body, names)
                case typed.ForEach():
                    self._take_item(node.item, self.marks(node.items, names), names)
                    self._block(node.body, names)
                case typed.Acting():
                    self._as(node.me, node.player, node.body, names)
                case typed.Together():
                    self._as(node.me, None, node.body, names)
                case typed.Call():
                    self.run(node.routine, tuple(self.marks(x, names) for x in node.arguments))
                case typed.Choose():
                    self._choose(node, names)
                case typed.Say(text, None):
                    self._say(text, names)
                case typed.Reveal() | typed.Show():
                    self._show(self.marks(node.cards, names), stay=True)
                case typed.RevealTrack():
                    self._reveal_track(self.place_of_track(node.track))
                case typed.Shuffle():
                    self.unknown.update(x.place for x in secrets(self.marks(node.zone, names)))
                case typed.Move():
                    self._move(node.cards, node.destination, node.face_down, names)
                case typed.Deal():
                    self._move(node.origin, node.destinations, node.face_down, names)

    def _take_item(self, local: typed.Local, pool: Marks, names: Names) -> None:
        """Which item comes up is told by the choice or the loop itself."""
        names[local.number] = named(pool - facts(pool), local)

    def _as(
        self, me: typed.Local, player: typed.Expression | None, body: typed.Block, names: Names
    ) -> None:
        names[me.number] = frozenset({Seat(me.number, other=False)})
        if isinstance(player, typed.Read) and player.local.name != "me":
            names[player.local.number] = names[me.number]
        self._block(body, names)

    def _move(
        self, cards: typed.Expression, target: typed.Expression, face_down: bool, names: Names
    ) -> None:
        moved, hiding = self.marks(cards, names), secrets(self.marks(target, names))
        if hiding or face_down:
            for secret in secrets(moved):
                if secret.local not in self.shown_locals:
                    self.unknown.update(destination.place for destination in hiding)
                    if secret.local is not None:  # Nobody sees which cards are left either.
                        self.unknown.add(secret.place)
        else:
            self._show(moved, stay=False)
        if isinstance(cards, typed.Read):  # The log tells how many there were.
            names[cards.local.number] = moved - facts(moved)

    def _show(self, cards: Marks, *, stay: bool) -> None:
        """Cards that `stay` where they are tell what their zone holds."""
        shown = secrets(cards - facts(cards))
        zones = {secret.place for secret in shown if secret.local is None}
        locals_ = {secret.local for secret in shown if secret.local is not None}
        self.shown_locals |= locals_
        if stay:
            self.shown_places |= zones
            self.glimpsed |= locals_
        self.said = [
            leak
            for leak in self.said
            if leak.secret.place not in zones and leak.secret.local not in self.shown_locals
        ]

    def _reveal_track(self, place: int) -> None:
        self.shown_places.add(place)
        self.said = [leak for leak in self.said if leak.secret.place != place]

    def _still_secret(self, marks: Marks) -> Iterator[Secret]:
        for secret in secrets(facts(marks)):
            if secret.place not in self.shown_places and secret.local not in self.shown_locals:
                yield secret

    def _say(self, text: typed.Expression, names: Names) -> None:
        for part in _worded_parts(text):
            hidden = self._still_secret(self.marks(part, names))
            self.said += [_Leak(part, "text", secret) for secret in hidden]

    def _choose(self, node: typed.Choose, names: Names) -> None:
        self.found += self.said
        self.said = []
        chooser = self.marks(node.player, names)
        self._prompt(node.prompt, chooser, names)
        for offer in node.offers:
            if isinstance(offer, typed.Offer):
                self._offer(offer.picks, offer.requirements, chooser, names)
                if node.secret:
                    self._prompt(offer.label, chooser, names)
                elif offer.label:
                    self._say(offer.label, names)
                self._block(offer.body, names)
            elif isinstance(offer, typed.ActionOffer):
                self._action(offer.routine)
        self._block(node.otherwise or (), names)

    def _action(self, index: int) -> None:
        action = self.program.routines[index]
        me = action.parameters[0].number
        chooser: Marks = frozenset({Seat(me, other=False)})
        names = {me: chooser}
        self._offer(action.picks, action.requirements, chooser, names)
        arguments = tuple(names.get(local.number, CLEAN) for local in action.parameters)
        self._forbids(index, arguments, chooser)
        self.run(index, arguments)

    def _offer(
        self,
        picks: Sequence[typed.Pick],
        requirements: Sequence[typed.Requirement],
        chooser: Marks,
        names: Names,
    ) -> None:
        for pick in picks:
            pool = self.marks(pick.pool, names)
            matched = pick.forming or pick.joining
            self._tell(pick.pool, faces_of(pool) if matched else pool, chooser, "offer")
            for bound_ in filter(None, (pick.least, pick.most)):
                self._tell(bound_, self.marks(bound_, names), chooser, "offer")
            self._prompt(pick.prompt, chooser, names)
            self._take_item(pick.local, pool, names)
        for requirement in requirements:
            test = requirement.condition
            if isinstance(test, typed.Allowed):
                arguments = tuple(self.marks(argument, names) for argument in test.arguments)
                self._forbids(test.routine, arguments, chooser)
            self._refusal(test, requirement.reason, chooser, names)

    def _forbids(self, index: int, arguments: tuple[Marks, ...], chooser: Marks) -> None:
        for hook in self.hooks.get(index, ()):
            if hook.moment is Moment.FORBID:
                self._refusal(hook.condition, hook.text, chooser, bound(hook.parameters, arguments))

    def _refusal(
        self,
        test: typed.Expression | None,
        reason: typed.Expression | None,
        chooser: Marks,
        names: Names,
    ) -> None:
        for part, wording in ((test, "offer"), (reason, "refusal")):
            if part is not None:
                self._tell(part, self.marks(part, names), chooser, wording)

    def _prompt(self, text: typed.Expression | None, chooser: Marks, names: Names) -> None:
        """A text that the chooser alone reads."""
        for part in _worded_parts(text):
            self._tell(part, self.marks(part, names), chooser, "prompt")

    def _tell(self, node: typed.Expression, marks: Marks, chooser: Marks, wording: str) -> None:
        """Notes the facts among `marks` that the chooser certainly could not see."""
        selves = {seat.me for seat in chooser if isinstance(seat, Seat) and not seat.other}
        for secret in secrets(facts(marks)):
            seen = secret.place in self.shown_places or secret.local in self.glimpsed
            if not seen and self._is_hidden_from(secret, selves):
                self.found.append(_Leak(node, wording, secret))

    def _is_hidden_from(self, secret: Secret, selves: set[int | None]) -> bool:
        sight, holder = _sight(self.places[secret.place]), secret.holder
        if sight is Sight.HIDDEN:
            return True
        if holder is None or holder.me not in selves | {None}:
            return False
        return holder.other if sight is Sight.PRIVATE else holder.me is None or not holder.other


def _worded_parts(text: typed.Expression | None) -> list[typed.Expression]:
    """What a text shows, but for its cards: each reader gets only the names that they know."""
    parts = text.arguments if isinstance(text, typed.MakeText) else (text,)
    return [part for part in parts if part is not None and part.type != typed.CARD]


def _sight(place: typed.Zone | typed.Track) -> Sight:
    if isinstance(place, typed.Zone):
        return place.sight
    return Sight.HIDDEN if place.holder is typed.Holder.TABLE else Sight.PRIVATE
