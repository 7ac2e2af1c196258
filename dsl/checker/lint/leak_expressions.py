"""For the leak lint: computes the taints of an expression, given what is hidden at that point."""

from collections.abc import Iterable

from dsl import typed
from dsl.checker.lint.leak_state import LeakState
from dsl.checker.lint.taints import (
    CLEAN,
    EVERYONE,
    LocalTaints,
    PublicZone,
    SecretTaint,
    Taints,
    answers,
    bound,
    differ,
    faces_of,
    facts,
    is_of_cards_or_zones,
    public_zones,
    seat_of,
    seats,
    secrets,
)
from dsl.checker.lint.walks import StepBudget
from dsl.checker.types import core
from dsl.typed import Op, Over, Sight
from dsl.typed.operations import READ_FACES

_NEIGHBOURS = (Op.RIVAL, Op.RIVALS, Op.NEXT, Op.PREVIOUS)
_BY_POSITION = (Op.FIRST, Op.ITEM, Op.LAST_FEW)


class TaintEvaluator:
    def __init__(self, program: typed.Program) -> None:
        self.program = program
        self.places: list[typed.Zone | typed.Track] = [*program.zones, *program.tracks]
        self.state = LeakState()
        self.budget = StepBudget()
        """Once it is spent, no routine or loop is followed a second time."""
        self._results: dict[object, Taints] = {}
        self._rules: dict[int | None, list[typed.Modifier]] = {}
        for rule in program.modifiers:
            self._rules.setdefault(rule.function, []).append(rule)

    def taints(self, node: typed.Expression | None, names: LocalTaints) -> Taints:
        self.budget.left -= 1
        match node:
            case typed.Constant(value=int(seat), type=typed.PLAYER):
                return seat_of(-1 - seat)
            case None | typed.Constant():
                return CLEAN
            case typed.Read():
                return names.get(node.local.number, CLEAN)
            case typed.Operation():
                return self._operation(node, names)
            case typed.ZoneOf():
                return self.zone(node.zone, node.holder, names)
            case typed.ReadTrack():
                return self._track(node, names)
            case typed.Query():
                return self._query(node, names)
            case typed.CallValue():
                return self._call(node.function, self.each(node.arguments, names))
            case typed.MakeText():
                return CLEAN.union(*(self.worded(part, names) for part in node.arguments))
            case typed.ReadColumn() | typed.BestHand() | typed.Beats() | typed.Working():
                return faces_of(self._parts(node, names))
            case typed.Unbeaten():
                items = self.taints(node.items, names)
                return items | faces_of(items)
        return facts(self._parts(node, names))

    def worded(self, part: typed.Expression, names: LocalTaints) -> Taints:
        """What a part of a text tells. Each reader gets only the names of cards that they know."""
        taints = self.taints(part, names)
        return answers(taints) if part.type == typed.CARD else facts(taints)

    def place_of_track(self, track: int) -> int:
        return len(self.program.zones) + track

    def is_public_zone(self, place: int) -> bool:
        zones = self.program.zones
        return 0 <= place < len(zones) and zones[place].sight is Sight.PUBLIC

    def zone(self, zone: int, holder: typed.Expression | None, names: LocalTaints) -> Taints:
        whose = seats(self.taints(holder, names))
        taint = PublicZone(zone, whose) if self.is_public_zone(zone) else SecretTaint(zone, whose)
        return frozenset({taint})

    def cards_in(self, zones: Taints) -> Taints:
        face_down = (
            SecretTaint(zone.place, zone.holder if laid.knower is None else laid.knower)
            for zone in public_zones(zones)
            for laid in self.state.face_down
            if laid.place == zone.place and not differ(laid.holder, zone.holder)
        )
        return frozenset([*secrets(zones), *face_down])

    def each(self, nodes: Iterable[typed.Node], names: LocalTaints) -> tuple[Taints, ...]:
        """The taints of each expression among `nodes`."""
        return tuple(self.taints(x, names) for x in nodes if isinstance(x, typed.Expression))

    def _parts(self, node: typed.Node, names: LocalTaints) -> Taints:
        return CLEAN.union(*self.each(typed.children(node), names))

    def _track(self, node: typed.ReadTrack, names: LocalTaints) -> Taints:
        holder = self.taints(node.holder, names)
        if self.program.tracks[node.track].private:
            return frozenset({SecretTaint(self.place_of_track(node.track), seats(holder), True)})
        stored = (secret for track, secret in self.state.stored if track == node.track)
        return facts(holder).union(stored)

    def _operation(self, node: typed.Operation, names: LocalTaints) -> Taints:
        if node.op is Op.PLAYERS:
            return frozenset({EVERYONE})
        operands = self.each(node.operands, names)
        if node.op is Op.SCORE:
            return self._score(operands[0])
        if not (taints := CLEAN.union(*operands)):
            return CLEAN
        if node.op is Op.CARDS:
            return self.cards_in(taints)
        if node.op in READ_FACES:
            return faces_of(taints)
        if node.op in _NEIGHBOURS:
            others = {x._replace(other=True) for x in seats(taints) if not x.other}
            return facts(taints) | others
        if node.op is Op.WITHOUT:
            return self._among_face_up(operands[0], self.state.mixed) | facts(taints)
        if not is_of_cards_or_zones(node.type) or node.op is Op.PLACE:
            return facts(taints)
        if node.op is Op.LAST:
            taints = self._among_face_up(taints, self.state.top_up | self.state.partly_shown)
        elif node.op in _BY_POSITION:
            taints = self._among_face_up(taints, self.state.mixed | self.state.partly_shown)
        return taints - seats(taints)

    def _score(self, player: Taints) -> Taints:
        scoring, key = self.program.scoring, (Op.SCORE, player, self.state)
        if scoring is not None and key not in self._results:
            self._results[key] = CLEAN
            names = {scoring.me.number: player}
            lines = (self._parts(line, names) for line in scoring.lines if not line.tie_break)
            self._results[key] = facts(CLEAN.union(*lines))
        return self._results.get(key, CLEAN)

    @staticmethod
    def _among_face_up(taints: Taints, zones: frozenset[int]) -> Taints:
        """Drops the taints of these zones, since the cards taken may be the face-up ones."""
        return taints.difference(
            x for x in secrets(taints) if x.place in zones and not x.is_fact and x.local is None
        )

    def _query(self, node: typed.Query, names: LocalTaints) -> Taints:
        items = self.taints(node.items, names)
        filters_cards = node.over is Over.WHERE and core(node.type) == typed.CARD
        if filters_cards and self.tests_a_flag(node.body):
            items = self.maybe_face_up(items)
        body = self.taints(node.body, names | {node.item.number: items})
        if node.over in (Over.EACH, Over.JOINED):
            return body | facts(items)
        if node.over is Over.LEFTOVER:
            return items | faces_of(items)
        return (items - {EVERYONE}) | facts(body)

    def tests_a_flag(self, test: typed.Expression) -> bool:
        """Whether it reads a card's yes-or-no track, which may tell the face-up cards apart."""
        return bool(self.state.face_down) and any(
            isinstance(part, typed.ReadTrack)
            and self.program.tracks[part.track].holder is typed.Holder.CARD
            and part.type == typed.TRUTH
            for part in typed.walk(test)
        )

    def maybe_face_up(self, taints: Taints) -> Taints:
        """Drops the taints of cards that were moved face down, or lie among such cards."""
        zones = {laid.place for laid in self.state.face_down}
        laid = {local for local, place in self.state.put if place in zones}
        return taints.difference(
            x for x in secrets(taints) if not x.is_fact and (x.place in zones or x.local in laid)
        )

    def _call(self, index: int, arguments: tuple[Taints, ...]) -> Taints:
        state = self.state
        in_sight = state.mixed, state.top_up, state.partly_shown
        key = index, arguments, state.face_down, state.stored, in_sight
        if key not in self._results:
            self._results[key] = CLEAN  # What a value that uses itself reads meanwhile.
            function = self.program.functions[index]
            found = self._lines(function.body, bound(function.parameters, arguments))
            for rule in self._rules.get(index, ()):
                found |= facts(self._parts(rule, bound(rule.parameters, arguments)))
            self._results[key] = found
        return self._results[key]

    def _lines(self, lines: typed.Block, names: LocalTaints) -> Taints:
        found = CLEAN
        for line in lines:
            if isinstance(line, typed.Let):
                names[line.local.number] = self.taints(line.value, names)
            elif isinstance(line, typed.If):
                found |= facts(self.taints(line.condition, names)) | self._lines(line.then, names)
            elif isinstance(line, typed.Return):
                found |= self.taints(line.value, names)
        return found
