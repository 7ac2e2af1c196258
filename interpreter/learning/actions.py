"""The action space: a fixed list of all that the choices of a rulebook can mean.

A meaning is relative to the seat that chooses, so one policy can play any seat. Its name is
an identifier, such as `card:King` or `zone:player+1.field`, and is never translated.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dsl import typed
from dsl.text.printable import printable
from dsl.typed import Holder, Sort
from interpreter.engine.machine import Machine
from interpreter.kernel.picking import DONE, ITEM, OPEN, is_labelled
from interpreter.kernel.plans import Asking, Form, Site
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE, Ask, State

NUMBERED_PLACES = 8
"""How many of a zone's groups, and of its unseen cards, have an action of their own."""

MORE = "more"


class Meaning(NamedTuple):
    """What a choice means. `detail` is a number's value, or a card's or group's place from 1."""

    name: str
    detail: int = 0


class RelativeNames:
    """Names players and teams by how far they sit after one seat."""

    def __init__(self, program: typed.Program, seat: int = 0) -> None:
        self._program = program
        self.seat = seat

    def player(self, seat: int) -> str:
        return f"player+{(seat - self.seat) % self._program.players}"

    def team(self, team: int) -> str:
        return f"team+{(team - self.seat) % self._program.teams}"

    def holder(self, sort: Holder, holder: int | None) -> str:
        """The name of a zone's or a track's holder. A card's are named for its owner."""
        if holder is None:
            return "table"
        return self.team(holder) if sort is Holder.TEAM else self.player(holder)

    def holders(self, sort: Holder) -> list[str]:
        players = [self.player(seat) for seat in range(self._program.players)]
        teams = [self.team(team) for team in range(self._program.teams)]
        by_sort = {Holder.PLAYER: players, Holder.TEAM: teams, Holder.CARD: ["table", *players]}
        return by_sort.get(sort, ["table"])


def face_names(program: typed.Program, table: int | None = None) -> list[str]:
    """The names of the rows of one table, or else of every table of cards."""
    tables = [t for t in program.tables if t.of_cards] if table is None else [program.tables[table]]
    names = (printable(program.faces[face].name) for each in tables for face in each.faces)
    return list(dict.fromkeys(names))


def site_line(site: Site) -> str:
    """The line that asks. The compiler may have written one `choose` several times."""
    return f"{site.span.file or 'line'}:{site.span.line}"


class ActionSpace:
    """The actions of a game. `names` has the meanings, then the spare actions, then `more`."""

    def __init__(self, machine: Machine, numbers: range, spares: int) -> None:
        self._machine = machine
        self._program = machine.program
        self._sites = machine.compiled.tables.sites
        self._numbers = numbers
        self._labels = dict(_menu_labels(machine.program))
        meanings = (name for site in self._sites for name in self._possible(site))
        self.meanings = {name: number for number, name in enumerate(dict.fromkeys(meanings))}
        self.spares = range(len(self.meanings), len(self.meanings) + spares)
        self.names = (*self.meanings, *(f"spare:{n + 1}" for n in range(spares)), MORE)

    def offered(self, state: State, ask: Ask) -> list[Meaning]:
        """The meaning of each choice of an open question, as far as the seat asked can tell."""
        site, relative = self._sites[ask[SITE]], RelativeNames(self._program, ask[PLAYER])
        return [self._option(state, relative, site, ask[PATH], option) for option in ask[OPTIONS]]

    def picked(self, state: State, ask: Ask) -> list[Meaning]:
        """The steps that the seat has taken in a half-made choice."""
        if not ask[PATH]:
            return []
        site, relative, cursor = (
            self._sites[ask[SITE]],
            RelativeNames(self._program, ask[PLAYER]),
            ask[PATH][-1],
        )
        form = site.forms[cursor.form]
        steps = [Meaning(self._form(site, cursor.form))] if is_labelled(site.forms, form) else []
        whole = zip(form.picks, cursor.values, strict=False)
        groups = [(pick, (v,) if pick.node.least is None else v) for pick, v in whole]
        for pick, items in (*groups, (form.picks[len(cursor.values)], cursor.items)):
            steps += (self._item(state, relative, item, pick.item_type) for item in items)
        return steps

    def assign(self, meanings: Sequence[Meaning], page: int) -> dict[int, int | None]:
        """Maps each action to the index of the choice that it takes, or to None for `more`.

        Of the choices that mean the same, the first has the action. The others, and those whose
        meaning has none, fill the spare actions in order, a page at a time.
        """
        assigned: dict[int, int | None] = {}
        left = []
        for index, meaning in enumerate(meanings):
            action = self.meanings.get(meaning.name)
            if action is None or action in assigned:
                left.append(index)
            else:
                assigned[action] = index
        pages = range(0, len(left), len(self.spares))
        if len(pages) > 1:
            left = left[pages[page % len(pages)] :]
            assigned[len(self.names) - 1] = None
        return assigned | dict(zip(self.spares, left, strict=False))

    def _possible(self, site: Site) -> Iterator[str]:
        if site.asking is Asking.MAY:
            yield from ("yes", "no")
        elif site.asking is Asking.ANSWER:
            yield "pass"
            yield from self._of_type(typed.TRAIT)
        for index, form in enumerate(site.forms):
            if is_labelled(site.forms, form):
                yield self._form(site, index)
            yield from self._of_form(form)

    def _of_form(self, form: Form) -> Iterator[str]:
        patterns = self._program.patterns
        for pick in form.picks:
            yield from self._of_type(pick.item_type)
            if pick.node.least is not None:
                yield "done"
            if pick.node.forming or pick.node.joining is not None:
                yield from self._of_type(typed.PATTERN)
                if any(pattern.wild is not None for pattern in patterns):
                    yield from self._of_type(typed.FACE)

    def _of_type(self, type: typed.Type) -> list[str]:
        program, relative = self._program, RelativeNames(self._program)
        zones = [
            (f"{holder}.{printable(zone.name)}", zone.groups)
            for zone in program.zones
            if zone.holder is not Holder.CARD
            for holder in relative.holders(zone.holder)
        ]
        places = range(1, NUMBERED_PLACES + 1)
        match type.sort:
            case Sort.CARD:
                whose = ("card", "other's card") if program.players > 1 else ("card",)
                seen = [f"{each}:{name}" for each in whose for name in face_names(program)]
                return [*seen, *(f"unseen:{zone}[{n}]" for zone, _ in zones for n in places)]
            case Sort.ZONE:
                groups = [f"zone:{zone}[{n}]" for zone, many in zones if many for n in places]
                return [*(f"zone:{zone}" for zone, many in zones if not many), *groups]
            case Sort.FACE:
                return [f"face:{name}" for name in face_names(program, type.of)]
            case Sort.NUMBER:
                return [f"number:{number}" for number in self._numbers]
            case Sort.PLAYER:
                return relative.holders(Holder.PLAYER)
            case Sort.TEAM:
                return relative.holders(Holder.TEAM)
            case Sort.TRUTH:
                return ["yes", "no"]
            case Sort.WORD:
                return [f"word:{printable(word)}" for word in program.words]
            case Sort.TRAIT:
                return [f"trait:{printable(trait.name)}" for trait in program.traits]
            case Sort.PATTERN:
                return [f"pattern:{printable(each.shape.name)}" for each in program.patterns]
        return []

    def _form(self, site: Site, index: int) -> str:
        form = site.forms[index]
        if form.passes:
            return "pass"
        if form.action is not None:
            return f"action:{printable(self._program.routines[form.action].name)}"
        label = self._labels.get((site.span, index), "")
        return f"menu:{site_line(site)}:{index + 1} {label}".rstrip()

    def _option(
        self, state: State, relative: RelativeNames, site: Site, path: Any, option: Any
    ) -> Meaning:
        if site.asking is Asking.MAY:
            return self._item(state, relative, option, typed.TRUTH)
        if site.asking is Asking.ANSWER:
            if option is None:
                return Meaning("pass")
            return self._item(state, relative, option[1].trait, typed.TRAIT)
        index, step, value = (0, ITEM, option) if site.asking is Asking.ITEM else option
        if step == OPEN:
            return Meaning(self._form(site, index))
        if step == DONE:
            return Meaning("done")
        if step == ITEM:
            pick = site.forms[index].picks[len(path[-1].values) if path else 0]
            return self._item(state, relative, value, pick.item_type)
        pattern, faces = value
        stand_in = next((face for card, face in faces if face != state.face[card]), None)
        if stand_in is None:
            return self._item(state, relative, pattern, typed.PATTERN)
        return self._item(state, relative, stand_in, typed.FACE)

    def _item(self, state: State, relative: RelativeNames, value: Any, type: typed.Type) -> Meaning:
        program = self._program
        match None if value is None else type.sort:
            case Sort.CARD:
                return self._card(state, relative, value)
            case Sort.ZONE:
                return self._zone(state, relative, value)
            case Sort.FACE:
                return Meaning(f"face:{printable(program.faces[value].name)}")
            case Sort.NUMBER:
                return Meaning(f"number:{value}", value)
            case Sort.PLAYER:
                return Meaning(relative.player(value))
            case Sort.TEAM:
                return Meaning(relative.team(value))
            case Sort.TRUTH:
                return Meaning("yes" if value else "no")
            case Sort.WORD:
                return Meaning(f"word:{printable(program.words[value])}")
            case Sort.TRAIT:
                return Meaning(f"trait:{printable(program.traits[value[0]].name)}")
            case Sort.PATTERN:
                return Meaning(f"pattern:{printable(program.patterns[value].shape.name)}")
        return Meaning("")

    def _card(self, state: State, relative: RelativeNames, card: int) -> Meaning:
        zone = state.place[card]
        place = state.zones[zone].index(card) + 1
        if not self._machine.visibility.card(state, card).readers >> relative.seat & 1:
            return Meaning(f"unseen:{self._zone_name(state, relative, zone)}[{place}]", place)
        # By the zone's keeper, not the card's owner: who last held a card may be a secret.
        whose = "card" if state.keepers[zone] in (None, relative.seat) else "other's card"
        return Meaning(f"{whose}:{printable(self._program.faces[state.face[card]].name)}", place)

    def _zone(self, state: State, relative: RelativeNames, zone: int) -> Meaning:
        name, kind = f"zone:{self._zone_name(state, relative, zone)}", state.kinds[zone]
        if not self._program.zones[kind].groups:
            return Meaning(name)
        groups = state.zones_of(self._machine.layout, kind, state.holders[zone])
        place = groups.index(zone) + 1 if zone in groups else 0
        return Meaning(f"{name}[{place}]", place)

    def _zone_name(self, state: State, relative: RelativeNames, zone: int) -> str:
        declared = self._program.zones[state.kinds[zone]]
        if declared.holder is Holder.CARD:
            return ""
        return f"{relative.holder(declared.holder, state.holders[zone])}.{printable(declared.name)}"


def _menu_labels(program: typed.Program) -> Iterator[tuple[tuple[object, int], str]]:
    """The text of each menu line, by the span of its `choose` and its index there."""
    for node in typed.walk(*program.routines, *program.hooks):
        for index, offer in enumerate(node.offers if isinstance(node, typed.Choose) else ()):
            label = offer.label if isinstance(offer, typed.Offer) else None
            if isinstance(label, typed.MakeText):
                yield (node.span, index), printable("…".join(program.texts[label.text].pieces))
