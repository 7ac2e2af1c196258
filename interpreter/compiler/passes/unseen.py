"""Tells what the players know of a rule's work on cards that they may not see."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dsl import typed
from dsl.typed import Holder, Op, Over
from interpreter.compiler.passes.rewriting import read_of
from interpreter.compiler.passes.secrecy import Secrecy
from interpreter.compiler.passes.walks import expressions_of, leaves_early, returns, statements

_MARKING = (typed.ChangeTrack, typed.Give, typed.RemoveTraits)


class Marking(NamedTuple):
    """A change to a card that is made in the open, though the card may be hidden.

    Players know the card's place, or without `by_place` only its zone. With `by_bearer`, only those
    who know the card that bears the trait can tell that the rule ran.
    """

    by_place: bool
    by_bearer: bool


class Unseen:
    """Both tables go by the id of a statement."""

    def __init__(self, program: typed.Program, secrecy: Secrecy) -> None:
        self._program, self._secrecy = program, secrecy
        self.markings: dict[int, Marking] = {}
        self.alternatives: dict[int, tuple[int, ...]] = {}
        """For a secret `if`, menu or hook that creates cards: the faces that those could have."""
        self._sources = defaultdict[int, list[typed.Expression]](list)
        """By local, all that may give it its value, or the list that its value is taken from."""
        self._open_picks: set[int] = set()
        self._hidden_calls: set[int] = set()
        """The routines that may run without the players knowing."""
        nodes = list(statements(*program.routines, *program.hooks))
        for node in nodes:
            self._note_sources(node)
        if any(isinstance(node, typed.Create) for node in nodes):
            for rule in (*program.routines, *program.hooks):
                self._note_alternatives(rule)
            tested = [
                hook
                for hook in program.hooks
                if secrecy.may_be_secret(hook.condition) or secrecy.works_unseen(hook.trait)
            ]
            for routine in {hook.routine for hook in tested}:
                self._note_faces({h.id: h for h in tested if h.routine == routine})
        if any(map(self._marks_a_card, nodes)):
            self._find_markings()

    def _note_sources(self, node: typed.Node) -> None:
        routines, sources = self._program.routines, self._sources
        match node:
            case typed.Let(local=local, value=value) | typed.ForEach(item=local, items=value):
                sources[local.number].append(value)
            case typed.Choose():
                for pick in (p for offer in node.offers for p in self._secrecy.picks_of(offer)):
                    sources[pick.local.number].append(pick.pool)
                    if not (node.secret or pick.secret):
                        self._open_picks.add(pick.local.number)
            case typed.Call():
                routine = routines[node.routine]
                for parameter, argument in zip(routine.parameters, node.arguments, strict=True):
                    sources[parameter.number].append(argument)
                for line in statements(routine) if node.result is not None else ():
                    if isinstance(line, typed.Return) and line.value and node.result:
                        sources[node.result.number].append(line.value)
            case typed.Hook():
                pairs = zip(node.parameters, routines[node.routine].parameters, strict=True)
                for own, local in pairs:
                    sources[own.number].append(read_of(local, node))

    def _note_alternatives(self, rule: typed.Node) -> None:
        """All the secret branches of one rule count together, as in a row of `if` lines."""
        reads_secret, decided = self._secrecy.may_be_secret, {}
        for node in filter(self._branches_in_secret, statements(rule)):
            decides_rest = leaves_early(node) and reads_secret(*expressions_of(node))
            loops = (n for n in statements(rule) if isinstance(n, typed.ForEach | typed.Loop))
            around = (n for n in loops if any(each is node for each in statements(n)))
            rest = rule if returns(node) else next(around, rule)
            decided[node.id] = rest if decides_rest else node
        self._note_faces(decided)

    def _note_faces(self, decided: Mapping[int, typed.Node]) -> None:
        """`decided` gives, by the id of each test or menu, the code that it may or may not run."""
        deciders, faces = [], set[int]()
        for decider, root in decided.items():
            reached = list(self._secrecy.reached(root))
            if made := [n.faces for n in reached if isinstance(n, typed.Create) and self._hides(n)]:
                faces.update(face for each in made for face in self._possible_faces(each))
                deciders.append(decider)
        if len(faces) > 1:
            self.alternatives |= dict.fromkeys(deciders, tuple(sorted(faces)))

    def _possible_faces(
        self, faces: typed.Expression, met: frozenset[int] = frozenset()
    ) -> set[int]:
        """If it cannot be told from the text, any face of its table."""
        match faces:
            case typed.Constant(value=value):
                return {
                    n
                    for n in (value if isinstance(value, tuple) else (value,))
                    if isinstance(n, int)
                }
            case typed.Read(local=local) if local.number in met:
                return set()
            case typed.Read(local=local) if self._sources[local.number]:
                parts, met = self._sources[local.number], met | {local.number}
            case typed.Operation(op=Op.LIST | Op.JOIN):
                parts = list(faces.operands)
            case _:
                of, tables = (faces.type.item or faces.type).of, self._program.tables
                wanted = [tables[of]] if of is not None else [n for n in tables if n.of_cards]
                return {face for table in wanted for face in table.faces}
        return {face for part in parts for face in self._possible_faces(part, met)}

    def _branches_in_secret(self, node: typed.Node) -> bool:
        if isinstance(node, typed.Choose):
            return node.secret and len(node.offers) > 1
        return isinstance(node, typed.If) and self._secrecy.may_be_secret(node.condition)

    def _hides(self, node: typed.Create) -> bool:
        if node.face_down or not isinstance(node.zone, typed.ZoneOf):
            return True
        return self._program.zones[node.zone.zone].sight is not typed.Sight.PUBLIC

    def _marks_a_card(self, node: typed.Node) -> bool:
        if not isinstance(node, _MARKING) or node.holder is None:
            return False
        if isinstance(node, typed.ChangeTrack):
            track = self._program.tracks[node.track]
            is_whole = node.change in (typed.Change.SET, typed.Change.ADD)
            return track.holder is Holder.CARD and is_whole and not self._secrecy.keeps(node.track)
        return node.holder.type == typed.CARD

    def _find_markings(self) -> None:
        program, known = self._program, -1
        while known != (known := len(self._hidden_calls)):
            self.markings.clear()
            for number, routine in enumerate(program.routines):
                self._walk(routine.body, number not in self._hidden_calls, False)
            for hook in program.hooks:
                # The log names a trait each time that it is used, whatever its condition read.
                is_logged = hook.trait is not None
                is_plain = not hook.may and not self._secrecy.may_be_secret(hook.condition)
                is_open = is_logged or (is_plain and hook.routine not in self._hidden_calls)
                self._walk(hook.body, is_open, is_logged)

    def _walk(self, block: Sequence[typed.Node], is_open: bool, by_bearer: bool) -> None:
        """`is_open` is whether the players can tell that play has come to this block."""
        may_be_secret = self._secrecy.may_be_secret
        for node in block:
            match node:
                case typed.If():
                    is_plain = not may_be_secret(node.condition)
                    for branch in node.then, node.otherwise:
                        self._walk(branch, is_open and is_plain, by_bearer)
                case typed.ForEach():
                    is_plain = self._has_known_length(node.items)
                    self._walk(node.body, is_open and is_plain, by_bearer)
                case typed.Loop():
                    self._walk(node.body, is_open and not self._leaves_unseen(node), by_bearer)
                case typed.Acting():
                    self._walk(node.body, is_open and not may_be_secret(node.player), by_bearer)
                case typed.Together():
                    self._walk(node.body, is_open, by_bearer)
                case typed.Choose():
                    self._walk_offers(node)
                    if node.otherwise is None:  # Everyone sees that a question is asked.
                        is_open, by_bearer = True, False
                case typed.Call() if by_bearer or not is_open:
                    self._hidden_calls.add(node.routine)
                case _ if is_open and self._marks_a_card(node):
                    self._note_marking(node, by_bearer)
            if not isinstance(node, typed.Loop) and self._leaves_unseen(node):
                is_open = False

    def _walk_offers(self, choice: typed.Choose) -> None:
        is_open = not choice.secret or len(choice.offers) == 1
        for offer in choice.offers:
            if not isinstance(offer, typed.ActionOffer):
                self._walk(offer.body, is_open, False)
            elif not is_open:
                self._hidden_calls.add(offer.routine)
        self._walk(choice.otherwise or (), False, False)

    def _leaves_unseen(self, root: typed.Node) -> bool:
        """Whether a secret may decide that it ends a loop or a routine."""
        return any(
            isinstance(node, typed.If)
            and self._secrecy.may_be_secret(node.condition)
            and any(isinstance(each, typed.Stop | typed.Return) for each in statements(node))
            for node in statements(root)
        )

    def _note_marking(self, node: typed.Node, by_bearer: bool) -> None:
        assert isinstance(node, _MARKING) and node.holder is not None
        may_be_secret, holder = self._secrecy.may_be_secret, node.holder
        if may_be_secret(getattr(node, "value", None), getattr(node, "trait", None)):
            return
        if not may_be_secret(holder):
            self.markings[node.id] = Marking(True, by_bearer)
        elif self._has_known_zone(holder):
            self.markings[node.id] = Marking(False, by_bearer)

    def _has_known_length(self, items: typed.Expression, met: frozenset[int] = frozenset()) -> bool:
        if not self._secrecy.may_be_secret(items):
            return True
        if not isinstance(items, typed.Read) or (number := items.local.number) in met:
            return False
        sources = self._sources[number]
        is_known = (self._has_known_length(each, met | {number}) for each in sources)
        return number in self._open_picks or (len(sources) == 1 and all(is_known))

    def _has_known_zone(self, card: typed.Expression) -> bool:
        waiting, met = [card], set[int]()
        while waiting:
            match each := waiting.pop():
                case _ if not self._secrecy.may_be_secret(each) and each.type == typed.CARD:
                    pass
                case typed.Read(local=local) if self._sources[local.number]:
                    waiting += [] if local.number in met else self._sources[local.number]
                    met.add(local.number)
                case typed.Query() if each.over not in (Over.EACH, Over.JOINED):
                    waiting.append(each.items)
                case typed.Operation() if each.op in _SELECTING:
                    waiting.append(each.operands[0])
                case typed.Operation(op=Op.CARDS) if not self._secrecy.may_be_secret(each):
                    pass
                case _:
                    return False
        return True


_SELECTING = (
    Op.FIRST,
    Op.LAST,
    Op.LAST_FEW,
    Op.ITEM,
    Op.RANDOM,
    Op.WITHOUT,
    Op.REVERSED,
    Op.SUBSETS,
    Op.SUBSETS_OF,
)
