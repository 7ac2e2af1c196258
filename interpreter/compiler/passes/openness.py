"""Finds what every seat can work out, and which tests every seat sees the outcome of.

A deduction from anything else would tell a bot what its seat does not know, so each answer here
errs towards "no".
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from dsl import typed
from dsl.typed import Moment, Op, Over, Sight, Sort
from interpreter.compiler.passes.facts import Facts, is_op, item_sort, locals_read, named_by
from interpreter.compiler.passes.nodes import AsCard, FaceOf, IsCard
from interpreter.compiler.passes.rewriting import substituted
from interpreter.compiler.passes.secrecy import STEERING, Secrecy
from interpreter.compiler.passes.walks import expressions_of, returns, statements, stops_outer_loop

Locals = frozenset[int]

_HIDDEN_OPS = (Op.RANDOM, Op.FIND_CARD, Op.SCORE, Op.WINNERS, Op.TRAITS)
_PLAIN = (
    *(typed.Constant, typed.ZoneOf, typed.MakeText, typed.MakeTrait, typed.IsTrait, typed.InTable),
    *(FaceOf, IsCard),
)
"""Each of these is known if its parts are."""
_UNSEEN = (typed.Let, typed.Stop, typed.Return, typed.If, typed.Loop, typed.ForEach, typed.Acting)
"""The statements that show nothing by themselves."""


class Openness:
    def __init__(self, facts: Facts, secrecy: Secrecy) -> None:
        self._facts, self._secrecy, self._program = facts, secrecy, facts.program
        self._rules = (*facts.program.routines, *facts.program.hooks)
        self._values: dict[tuple[str, int, tuple[bool, ...]], bool] = {}

    def is_known(
        self, node: typed.Expression, shown: Locals = frozenset(), faces: Locals = frozenset()
    ) -> bool:
        """Whether every seat can work it out.

        The locals in `shown` are known though they may hold cards. Those in `faces` hold a card of
        which only the face is given.
        """

        def all_known(parts: Sequence[typed.Expression]) -> bool:
            return all(self.is_known(part, shown, faces) for part in parts)

        match node:
            case typed.Read(local=local):
                is_plain = item_sort(node.type) is not Sort.CARD and not self._secrecy.holds(local)
                return local.number not in faces and (is_plain or local.number in shown)
            case typed.ReadTrack(track=number):
                is_secret = self._secrecy.keeps(number) or item_sort(node.type) is Sort.CARD
                return not is_secret and all_known(expressions_of(node))
            case typed.ReadColumn(subject=card):
                by_face = _is_read_of(card, faces)
                is_fixed = node.printed or self._is_known_value("column", node.column, (by_face,))
                return is_fixed and (by_face or all_known([card]))
            case typed.CallValue(arguments=arguments):
                by_faces = tuple(_is_read_of(each, faces) for each in arguments)
                others = [each for each in arguments if not _is_read_of(each, faces)]
                return all_known(others) and self._is_known_value("value", node.function, by_faces)
            case (
                typed.Operation(op=Op.FACE, operands=(card,))
                | FaceOf(card=card)
                | IsCard(card=card)
            ) if _is_read_of(card, faces):
                return True
            case typed.Operation(op=Op.COUNT | Op.ANY, operands=(pile,)) if not (
                locals_read(pile) & faces
            ) and self.is_pile(pile, shown):
                return True
            case typed.Operation(op=Op.CARDS, operands=(zone,)):
                is_open = isinstance(zone, typed.ZoneOf) and zone.zone in self._open_zones
                return is_open and all_known([zone])
            case typed.Operation():
                is_plain = node.op not in _HIDDEN_OPS and not named_by(node, self._program)
                return is_plain and all_known(node.operands)
            case typed.Query(patterns=()):
                inner = shown | {node.item.number}
                return all_known([node.items]) and self.is_known(node.body, inner, faces)
            case AsCard(named=False):
                return all_known([node.face])
        return isinstance(node, _PLAIN) and all_known(expressions_of(node))

    def is_pile(self, node: typed.Expression, shown: Locals) -> bool:
        """Whether it is all the cards of some zones that every seat can name."""
        match node:
            case typed.Operation(op=Op.CARDS, operands=(zone,)):
                return self.is_known(zone, shown)
            case typed.Operation(op=Op.JOIN):
                return all(self.is_pile(part, shown) for part in node.operands)
            case typed.Query(over=Over.JOINED):
                inner = shown | {node.item.number}
                return self.is_known(node.items, shown) and self.is_pile(node.body, inner)
        return False

    def _is_known_value(self, kind: str, number: int, by_faces: tuple[bool, ...]) -> bool:
        """Of a value or a column, given its arguments: `by_faces` says of which only the face."""
        if (key := (kind, number, by_faces)) not in self._values:
            self._values[key] = False  # for one that calls itself
            rules: list[typed.Function | typed.Modifier] = [
                rule
                for rule in self._program.modifiers
                if (rule.column if kind == "column" else rule.function) == number
            ]
            rules += [self._program.functions[number]] if kind == "value" else []
            self._values[key] = all(self._is_known_rule(rule, by_faces) for rule in rules)
        return self._values[key]

    def _is_known_rule(
        self, rule: typed.Function | typed.Modifier, by_faces: Sequence[bool]
    ) -> bool:
        if isinstance(rule, typed.Modifier) and rule.trait is not None:
            return False
        pairs = zip(rule.parameters, by_faces, strict=True)
        faces = frozenset(local.number for local, by_face in pairs if by_face)
        parts = (part for node in statements(rule) for part in expressions_of(node))
        return all(
            self.is_known(part, frozenset(locals_read(part)) - faces, faces) for part in parts
        )

    @cached_property
    def _open_zones(self) -> set[int]:
        """The public ones in which no card is ever laid face down."""
        kinds = {n for n, zone in enumerate(self._program.zones) if zone.sight is Sight.PUBLIC}
        for node in statements(*self._rules, *self._program.examples):
            match node:
                case (
                    typed.Move(face_down=True, destination=zone)
                    | typed.Deal(face_down=True, destinations=zone)
                    | typed.Create(face_down=True, zone=zone)
                ):
                    zone = zone.body if isinstance(zone, typed.Query) else zone
                    kinds -= {zone.zone} if isinstance(zone, typed.ZoneOf) else kinds
        return kinds

    @cached_property
    def faces_tell_all(self) -> bool:
        """False if an unseen card may stand for another, as a wild card in a hidden group does."""
        has_wild = any(pattern.wild for pattern in self._program.patterns)
        groups = (n for n, zone in enumerate(self._program.zones) if zone.groups)
        return not has_wild or all(kind in self._open_zones for kind in groups)

    def shown_picks(self, picking: typed.Offer | typed.Routine, action: int | None) -> Locals:
        """The picks that everyone knows once the move has been made in the open."""
        shown: set[int] = set()
        for pick in picking.picks:
            is_open = item_sort(pick.local.type) is not Sort.CARD or (
                self.is_known(pick.pool, frozenset(shown))
                or self._shows_first(picking.body, pick.local, action)
            )
            if is_open and not pick.secret:
                shown.add(pick.local.number)
        return frozenset(shown)

    def _shows_first(self, body: typed.Block, cards: typed.Local, action: int | None) -> bool:
        """Whether the body reveals them or lays them face up, before anything can prevent it."""
        routines = (typed.MOVE,) if action is None else (typed.MOVE, action)
        if any(self._facts.hooks(n, Moment.BEFORE, Moment.INSTEAD) for n in routines):
            return False
        match next((n for n in body if not isinstance(n, typed.Say | typed.ChangeTrack)), None):
            case typed.Reveal(cards=moved):
                pass
            case typed.Move(cards=moved, destination=typed.ZoneOf(zone=kind), face_down=False) if (
                self._program.zones[kind].sight is Sight.PUBLIC
                and not self._facts.hooks(typed.MOVE, Moment.FORBID)
            ):
                pass
            case _:
                return False
        parts = moved.operands if isinstance(moved, typed.Operation) else (moved,)
        is_list = not isinstance(moved, typed.Operation) or is_op(moved, Op.LIST, Op.JOIN)
        return is_list and any(_is_read_of(part, frozenset([cards.number])) for part in parts)

    def condition_of(self, node: typed.If) -> typed.Expression:
        """With what the line before it has just named written out."""
        named = self._named_before.get(id(node))
        if named is None or named.local.number in locals_read(named.value):
            return node.condition
        return substituted(node.condition, {named.local.number: named.value})

    @cached_property
    def _named_before(self) -> dict[int, typed.Let]:
        pairs = (pair for block in self._blocks() for pair in pairwise(block))
        return {
            id(node): named
            for named, node in pairs
            if isinstance(named, typed.Let) and self._secrecy.may_be_secret(named.value)
        }

    def is_overt(self, node: typed.Statement) -> bool:
        """Whether every seat can tell when play gets to this statement."""
        return id(node) in self._statements and id(node) not in self._covert

    def sees_outcome(self, node: typed.If, outcome: bool) -> bool:
        """Whether every seat can tell that the test has just come out so."""
        if id(node) not in self._statements or id(node) in self._rerun:
            return False
        is_telling = id(node) in self._telling_tests and self.is_overt(node)
        return is_telling or self.announces(node.then if outcome else node.otherwise)

    def announces(self, block: typed.Block) -> bool:
        """Whether it is sure to say to everyone what no other rule says."""
        return any(
            node.audience is None and self._says[_text(node)] == 1
            for node in _sure_to_run(block)
            if isinstance(node, typed.Say) and _text(node) is not None
        )

    @cached_property
    def _says(self) -> dict[object, int]:
        counts: dict[object, int] = {}
        for node in statements(*self._rules):
            if isinstance(node, typed.Say):
                counts[_text(node)] = counts.get(_text(node), 0) + 1
        return counts

    @cached_property
    def _statements(self) -> set[int]:
        return {id(node) for node in statements(*self._rules)}

    def _blocks(self) -> Iterator[typed.Block]:
        for node in statements(*self._rules):
            if isinstance(node, typed.If):
                yield node.then
            yield from (getattr(node, part, None) or () for part in ("body", "otherwise"))

    @cached_property
    def _telling_tests(self) -> set[int]:
        """Each `if` with a branch that is announced, or shows where the other shows nothing."""
        found = set()
        for block in self._blocks():
            for index, node in enumerate(block):
                if not isinstance(node, typed.If):
                    continue
                ways = [node.then, node.otherwise]
                if any(map(_leaves, ways)):
                    ways = [way if _leaves(way) else (*way, *block[index + 1 :]) for way in ways]
                is_silent = [all(isinstance(n, _UNSEEN) for n in statements(*way)) for way in ways]
                shows = [any(map(self._surely_shows, _sure_to_run(way))) for way in ways]
                differ = (is_silent[0] and shows[1]) or (is_silent[1] and shows[0])
                if differ or any(map(self.announces, ways)):
                    found.add(id(node))
        return found

    def _surely_shows(self, node: typed.Statement) -> bool:
        match node:
            case typed.Deal(count=typed.Constant(value=int(count)), up_to=False):
                return count > 0 and not self._facts.hooks(typed.MOVE)
            case typed.Say():
                return node.audience is None
        return isinstance(node, typed.Eliminate | typed.EndGame)

    @cached_property
    def _covert(self) -> set[int]:
        """The statements that may run, or fail to, without every seat being able to tell."""
        roots: list[typed.Node] = [
            hook
            for hook in self._program.hooks
            if hook.trait is not None or (hook.condition and not self.is_known(hook.condition))
        ]
        for rule in self._rules:
            for node in statements(rule):
                if isinstance(node, typed.Together) or (
                    isinstance(node, typed.Choose) and node.secret
                ):
                    roots.append(node)
                elif isinstance(node, STEERING) and not self._is_steered_openly(node):
                    roots.append(rule if returns(node) or stops_outer_loop(node) else node)
        return {id(node) for node in self._secrecy.reached(*roots)}

    def _is_steered_openly(self, node: typed.Node) -> bool:
        return id(node) in self._telling_tests or all(map(self.is_known, expressions_of(node)))

    @cached_property
    def _rerun(self) -> set[int]:
        """The statements that a sample may run again, or that run out of sight in a branch."""
        secrecy, roots = self._secrecy, list[typed.Node]()
        for block in self._blocks():
            for index, node in enumerate(block):
                if isinstance(node, typed.Together):
                    roots.append(node)
                elif isinstance(node, (*STEERING, typed.Call)) and secrecy.is_steered(node):
                    steered = block[index:] if returns(node) else (node,)
                    roots += steered if secrecy.can_hide(*steered) else ()
        return {id(node) for node in secrecy.reached(*roots)}


def _is_read_of(node: typed.Expression, numbers: Locals) -> bool:
    return isinstance(node, typed.Read) and node.local.number in numbers


def _text(node: typed.Say) -> object:
    """The number of its template, or None if that is worked out in play."""
    if isinstance(node.text, typed.Constant) and isinstance(node.text.value, tuple):
        return node.text.value[0]
    return node.text.text if isinstance(node.text, typed.MakeText) else None


def _leaves(block: typed.Block) -> bool:
    return bool(block) and isinstance(block[-1], typed.Stop | typed.Return)


def _sure_to_run(block: typed.Block) -> Iterator[typed.Statement]:
    """Its first statements, up to one that could ask a question or leave."""
    for node in block:
        yield node
        if isinstance(node, (*STEERING, typed.Choose, typed.Together, typed.Call)):
            return
