"""One compilation: the functions written so far, and the scope in which code is being written."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import count

from attrs import Factory, define, evolve

from dsl import typed
from dsl.text.span import Span
from interpreter.compiler import flow
from interpreter.compiler.passes.branching import Branching
from interpreter.compiler.passes.consulting import Consulting
from interpreter.compiler.passes.costs import Costs
from interpreter.compiler.passes.depths import Depths
from interpreter.compiler.passes.facts import Facts
from interpreter.compiler.passes.nones import Nones
from interpreter.compiler.passes.openness import Openness
from interpreter.compiler.passes.overlap import overlapping
from interpreter.compiler.passes.secrecy import Secrecy
from interpreter.compiler.passes.unseen import Unseen
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    Variable,
    fn,
    is_atom,
    literal,
    variables_in,
)
from interpreter.kernel.layout import Layout
from interpreter.kernel.plans import RuleList, Tables

FIRST_OWN_LOCAL = 10**9
"""Far above the number of any local of the rulebook."""


class Mode(Enum):
    PLAY = "play"
    BRANCH = "branch"
    """Inside a `together`: each change is recorded as an effect, to land later."""
    BARE = "bare"
    """A branch's change on its own copy of the game: no hooks and no endings."""


def variable_of(number: int) -> Variable:
    return Variable(f"v{number}")


def name_of(local: typed.Local) -> Variable:
    return variable_of(local.number)


def item_name(number: int) -> Name:
    """The variable of a query's `it`, by the number of that local. No frame ever holds one."""
    return Name(f"i{number}")


def names_of(locals: Iterable[typed.Local]) -> list[Name]:
    return [name_of(local) for local in locals]


@define
class Scope:
    """`fallback` is what the function gives back when it is left early."""

    unit: Unit
    out: flow.Function
    mode: Mode = Mode.PLAY
    in_phase: bool = False
    fallback: Code = None
    trait: typed.Trait | None = None
    bearer: Name | None = None
    acting: bool = False
    """Whether it is inside an `as` or a turn, which an eliminated player leaves."""
    halfway: bool = False
    """Whether it is inside a simple statement that makes several changes."""
    in_step: bool = False
    """Whether it is inside code of which the traced build keeps one record, for its secrets."""
    items: frozenset[int] = frozenset()
    """The locals that are the `it` of an enclosing query."""
    recalled: Mapping[tuple[str, int], Expr] = Factory(dict)
    """In an `after` hook, what the bearer had in play, by (sort of reading, its number)."""
    memory: Name | None = None

    def with_item(self, item: typed.Local) -> Scope:
        """The scope inside a query whose `it` is that local."""
        return evolve(self, items=self.items | {item.number})

    def variable(self, number: int) -> Name:
        """The variable that holds the local of that number here."""
        return item_name(number) if number in self.items else variable_of(number)

    def held(self, code: Code) -> Expr:
        """`code`, in a variable unless it is as cheap as one."""
        if is_atom(code):
            return literal(code)
        name = self.unit.temporary()
        self.out.assign(name, code)
        return name

    def mark(self, span: Span) -> None:
        """Has the unoptimised traced build note that it got here."""
        if not self.unit.optimise:
            self.out.traced(fn.reach(self.unit.mark_of(span)))


Perform = Callable[[Scope, Sequence[Expr]], None]
"""Writes a change, given code for its arguments."""


class Unit:
    def __init__(self, program: typed.Program, optimise: bool, survey: bool, explain: bool) -> None:
        self.program = program
        self.optimise = optimise
        self.survey = survey
        self.explain = explain
        self.layout = Layout(program)
        self.facts = Facts(program)
        self.secrecy = Secrecy(self.facts)
        self.branching = Branching(self.facts, self.secrecy)
        self.openness = Openness(self.facts, self.secrecy)
        self.unseen = Unseen(program, self.secrecy)
        self.consulting = Consulting(program)
        self.nones = Nones(program)
        self.costs = Costs(self.facts)
        self.depths = Depths(program)
        self.overlapping = overlapping(self.facts)
        self.tables = Tables()
        self.functions: dict[str, flow.Function] = {}
        self.effects: list[tuple[Span, int, Perform]] = []
        """For each change that a branch can record: its place, how many arguments, its writer."""
        self.traced_effects: dict[Name, int] = {}
        """The number of each effect that only calls a function of the traced build."""
        self._waiting: deque[tuple[Callable[[Scope], None], Scope]] = deque()
        self._counter = count()
        self.places = self.temporary(), self.temporary()
        """In `land`: where each card lay before the first branch, and before the present one."""
        self.stored = self.temporary()
        """In `land`: the cards that the present branch has kept in tracks."""

    def temporary(self) -> Name:
        return Variable(f"t{next(self._counter)}")

    def number(self) -> int:
        """One that nothing else in the generated code has."""
        return next(self._counter)

    def mark_of(self, span: Span) -> int:
        return self.tables.marks.setdefault(span, len(self.tables.marks))

    def new_local(self, type: typed.Type) -> typed.Local:
        return typed.Local(FIRST_OWN_LOCAL + next(self._counter), "", type)

    def function(
        self, name: str, parameters: Sequence[Name], span: Span, write: Callable[[Scope], None]
    ) -> str:
        """Has the function written once, later, so that long chains of calls do not nest here."""
        if name not in self.functions:
            self.functions[name] = flow.Function(name, parameters, span)
            self._waiting.append((write, Scope(self, self.functions[name])))
        return name

    def finish(self) -> None:
        while self._waiting:
            write, scope = self._waiting.popleft()
            write(scope)

    def open_formula(
        self, captured: Sequence[Name], span: Span, traced_only: bool = False
    ) -> tuple[int, Scope]:
        """A new formula's number, and the scope in which to write its body."""
        number = len(self.tables.formulas)
        values = self.temporary()
        out = flow.Function(f"formula{number}", [values], span)
        out.traced_only = traced_only
        out.unpack(captured, values)
        self.functions[out.name] = out
        self.tables.formulas.append(out.name)
        return number, Scope(self, out)

    def formula(
        self, code: Code, captured: Sequence[Name], span: Span, traced_only: bool = False
    ) -> int:
        number, scope = self.open_formula(captured, span, traced_only)
        scope.out.emit_return(code)
        return number

    def closure(self, code: Code, span: Span, traced_only: bool = False) -> tuple[int, Code]:
        """A formula that gives `code`, and the values that it captures."""
        captured = variables_in(code)
        return self.formula(code, captured, span, traced_only), tuple(captured)

    def ending(self, span: Span) -> int:
        """The number of a rule that ends the game."""
        if span not in self.tables.endings:
            self.tables.endings.append(span)
        return self.tables.endings.index(span)

    def rule_list(self, rules: RuleList) -> int:
        if rules not in self.tables.rule_lists:
            self.tables.rule_lists.append(rules)
        return self.tables.rule_lists.index(rules)
