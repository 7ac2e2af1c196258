"""Warns of a `set` or a `change` that needs the very column or value that it alters.

Such a cycle shows only in play, when the rule applies. Reading the same column of another card is
sound, unless the rule is bound to apply to that card too.
"""

from collections.abc import Iterator
from typing import TypeAlias

from attrs import Factory, define

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.walks import StepBudget, conjuncts, locals_read
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.typed import Op

_BEARER = -1
"""Stands for `this`, or a card of a list in which a bearer lies."""

_Read: TypeAlias = typed.ReadColumn | typed.CallValue
_Subjects: TypeAlias = dict[typed.Local, int | None]
"""For each local, which of the first rule's parameters it is, or `_BEARER`."""


def modifier_cycles(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    budget = StepBudget()
    rows = {formula.face for column in program.columns for formula in column.formulas}
    by_target: dict[object, list[typed.Modifier]] = {}
    for rule in program.modifiers:
        by_target.setdefault(_target(rule), []).append(rule)
    for rule in program.modifiers:
        is_off = isinstance(rule.condition, typed.Constant) and not rule.condition.value
        if rule.span.file or is_off:
            continue
        if not (read := _CycleSearch(program, rule, by_target, rows, budget).cycle()):
            continue
        key = "reads-itself" if rule.column is not None else "reads-itself.value"
        if _target(read) != _target(rule):
            key = "reads-itself.through"
        name, through = (_name(program, node) for node in (rule, read))
        span = rule.span if read.span.file else read.span
        yield context.warning(span, key, name=name, through=through)


def _target(node: _Read | typed.Modifier) -> tuple[int | None, int | None]:
    return getattr(node, "column", None), getattr(node, "function", None)


def _name(program: typed.Program, node: _Read | typed.Modifier) -> str:
    column, function = _target(node)
    thing = program.functions[function or 0] if column is None else program.columns[column]
    return thing.name.replace(" ", "_")


def _declared(rule: typed.Modifier) -> tuple[typed.Local, ...]:
    """A modifier's own parameters: its card, or those of its value without `me`."""
    return rule.parameters if rule.column is not None else rule.parameters[1:]


@define
class _CycleSearch:
    program: typed.Program
    rule: typed.Modifier
    by_target: dict[object, list[typed.Modifier]]
    rows: set[typed.Local]
    """The `it` of each `column` line, which stands for the card that is read."""
    budget: StepBudget
    seen: set[object] = Factory(set)
    is_for_all: bool = False
    is_for_bearer: bool = False
    """Whether the part being searched is read for every card, or at least for the bearer."""

    def cycle(self) -> _Read | None:
        """The first thing that the rule reads which leads back to it."""
        rule = self.rule
        subjects: _Subjects = {local: at for at, local in enumerate(_declared(rule))}
        if rule.trait is not None:
            subjects[self.program.traits[rule.trait].this] = _BEARER
        passed: list[typed.Expression] = []
        for part in (*conjuncts(rule.condition), rule.value):
            self.seen.clear()
            self.is_for_all = rule.column is not None and not passed and not self._branches(part)
            self.is_for_bearer = bool(passed) and all(map(self._fits_bearer, passed))
            if read := self._search([part], subjects):
                return read
            passed += [part] if self._reads_card(part) else []
        # Whether a trait is ignored is read before any of its rules.
        self.seen.clear()
        self.is_for_all = rule.column is not None
        ignores = (x for x in self.program.ignores if rule.trait in x.traits)
        read = self._search([part for x in ignores for part in (x.whom, x.condition)], {})
        return None if read is None or read.span.file else read

    def _reads_card(self, node: typed.Node) -> bool:
        return bool(locals_read(node) & set(_declared(self.rule)))

    def _branches(self, part: typed.Expression) -> bool:
        """Whether some of it may be read for certain cards only."""
        return any(
            (isinstance(x, typed.CallValue) or getattr(x, "op", None) in (Op.IF, Op.AND, Op.OR))
            and self._reads_card(x)
            for x in typed.walk(part)
        )

    def _fits_bearer(self, test: typed.Expression) -> bool:
        """Whether it is `card == this`, `card.owner == me` or `card in me.field`."""
        match test:
            case typed.Operation(Op.EQUAL, (typed.Operation(Op.OWNER), typed.Read())):
                return self.rule.trait is not None
            case typed.Operation(Op.CONTAINS, (cards, typed.Read())):
                return self._holds_a_bearer(cards, others=False)
        return self._is_about_bearer(test, self.rule)

    def _search(self, roots: list[typed.Node | None], subjects: _Subjects) -> _Read | None:
        for node in typed.walk(*roots):
            self.budget.spend(1)
            match node:
                case typed.Let():
                    subjects[node.local] = self._who(node.value, subjects)
                case typed.Query() if self._reaches_a_bearer(node):
                    subjects[node.item] = _BEARER
                case typed.Beats() | typed.Unbeaten():
                    if read := self._compared(node, subjects):
                        return read
                case typed.ReadColumn() if not node.printed and self._is_altered(node.subject):
                    if self._leads_back(node, (self._who(node.subject, subjects),)):
                        return node
                case typed.CallValue():
                    arguments = tuple(self._who(x, subjects) for x in node.arguments[1:])
                    if self._leads_back(node, arguments):
                        return node
        return None

    def _is_altered(self, subject: typed.Expression) -> bool:
        """Whether the rule applies to `subject`. One that needs the card itself skips a face."""
        is_row = isinstance(subject, typed.Read) and subject.local in self.rows
        if subject.type == typed.CARD or is_row:
            return True
        parts = list(typed.walk(self.rule.condition, self.rule.value))
        reads = [x for x in parts if isinstance(x, typed.Read) and x.local in self.rule.parameters]
        of_face = [x.subject for x in parts if isinstance(x, typed.ReadColumn)]
        operations = (x for x in parts if isinstance(x, typed.Operation))
        of_face += [x.operands[0] for x in operations if x.op is Op.FACE]
        return subject.type == typed.FACE and {*map(id, reads)} <= {*map(id, of_face)}

    def _compared(self, node: typed.Beats | typed.Unbeaten, subjects: _Subjects) -> _Read | None:
        comparison = self.program.comparisons[node.comparison]
        if isinstance(node, typed.Beats):
            cards = [self._who(side, subjects) for side in (node.left, node.right)]
        else:
            cards = [_BEARER if self._holds_a_bearer(node.items, others=True) else None]
        for card in cards:
            if (key := (comparison.name, card)) not in self.seen:
                self.seen.add(key)
                if read := self._search([*comparison.keys], {comparison.item: card}):
                    return read
        return None

    def _who(self, node: typed.Expression, subjects: _Subjects) -> int | None:
        if isinstance(node, typed.Operation) and node.op in (Op.FIRST, Op.LAST):
            return _BEARER if self._holds_a_bearer(node.operands[0], others=True) else None
        if isinstance(node, typed.Operation) and node.op is Op.FACE:
            node = node.operands[0]
        return subjects.get(node.local) if isinstance(node, typed.Read) else None

    def _leads_back(self, read: _Read, arguments: tuple[int | None, ...]) -> bool:
        target = _target(read)
        if target == _target(self.rule):
            is_same = arguments == tuple(range(len(arguments)))
            if is_same or self.is_for_all or (self.is_for_bearer and arguments == (_BEARER,)):
                return True
        if (target, arguments) in self.seen:
            return False
        self.seen.add((target, arguments))
        if isinstance(read, typed.CallValue):
            function = self.program.functions[read.function]
            subjects: _Subjects = dict(zip(function.parameters[1:], arguments, strict=True))
            if self._search([*function.body], subjects):
                return True
        formulas = () if target[0] is None else self.program.columns[target[0]].formulas
        if any(self._search([x.value], {x.face: arguments[0]}) for x in formulas):
            return True
        others = (x for x in self.by_target.get(target, ()) if x is not self.rule)
        return any(
            self._search(self._surely_read(x), dict(zip(_declared(x), arguments, strict=True)))
            for x in others
        )

    def _surely_read(self, other: typed.Modifier) -> list[typed.Node | None]:
        """The parts of another rule that come before any test which might keep the two apart."""
        parts: list[typed.Node | None] = []
        for test in conjuncts(other.condition):
            parts.append(test)
            is_met = isinstance(test, typed.Constant) and test.value
            if not is_met and not (self._is_about_bearer(test, other) and self._may_share(other)):
                return parts
        return [*parts, other.value]

    def _is_about_bearer(self, test: typed.Expression, rule: typed.Modifier) -> bool:
        """Whether it is `card == this`."""
        if rule.trait is None or not isinstance(test, typed.Operation) or test.op is not Op.EQUAL:
            return False
        sides = {x.local for x in test.operands if isinstance(x, typed.Read)}
        return sides == {self.program.traits[rule.trait].this, *_declared(rule)}

    def _may_share(self, other: typed.Modifier) -> bool:
        """Whether the first rule can apply to a bearer of the other."""
        wanted = {self.rule.trait, other.trait}
        guards = filter(self._reads_card, conjuncts(self.rule.condition))
        is_own = any(self._is_about_bearer(guard, self.rule) for guard in guards)
        return not is_own or len(wanted) == 1 or any(wanted <= x for x in self._borne())

    def _borne(self) -> list[set[object]]:
        """The traits of each card."""
        faces = self.program.faces
        self.budget.spend(len(faces) // 10)
        return [
            {x[0] for x in face.traits if type(x) is tuple}
            for face in faces
            for _ in range(min(face.copies, 2))
        ]

    def _reaches_a_bearer(self, node: typed.Query) -> bool:
        """Whether a query reads a bearer. An earlier test, such as `it != this`, may skip it."""
        if self.rule.trait is None or not self._holds_a_bearer(node.items, others=True):
            return False
        first, *more = conjuncts(node.body)
        this = self.program.traits[self.rule.trait].this
        return not more or (locals_read(first) == {node.item, this} and self._has_several_bearers())

    def _holds_a_bearer(self, cards: typed.Expression, *, others: bool) -> bool:
        """Whether they are a zone in play that holds this bearer, or perhaps one of `others`."""
        match cards, self.rule.trait:
            case typed.Operation(Op.CARDS, (typed.ZoneOf(zone, holder),)), int(number):
                trait = self.program.traits[number]
                works = zone in trait.zones if trait.zones else self.program.zones[zone].active
                is_own = holder is None or isinstance(holder, typed.Read)
                return works and (is_own or (others and self._has_several_bearers()))
        return False

    def _has_several_bearers(self) -> bool:
        return sum(self.rule.trait in traits for traits in self._borne()) > 1
