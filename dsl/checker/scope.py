"""The scope in which a piece of a rulebook is checked: its names, and what is allowed there.

A CheckScope also builds the typed nodes, and reports the errors, of what is checked in it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import TypedDict

from attrs import Factory, define, evolve

from dsl import limits, syntax, typed
from dsl.checker.context import Binding, CheckContext, HasSpan, MeArgument, TooLargeError
from dsl.checker.types import NUMBERS, akin, empty_value, may_be_none
from dsl.diagnostics.catalogue import checking as checking_words
from dsl.diagnostics.catalogue import nouns
from dsl.settings.variants import nested_declarations
from dsl.text.span import Span
from dsl.text.spelling import closest
from dsl.typed import Sort


class NodeIdentity(TypedDict):
    id: int
    span: Span


@define(eq=False)
class CheckScope:
    context: CheckContext
    names: dict[str, Binding] = Factory(dict)
    items: tuple[typed.Local, ...] = ()
    """What a bare name may be read of: each `it` around here, the innermost first."""
    same_as_this: frozenset[typed.Local] = frozenset()
    """In a hook such as `after hit this`, the parameter that is another name for `this`."""
    me: typed.Local | None = None
    source: tuple[typed.Local, ...] = ()
    """What `source.player`, `source.card` and `source.trait` read."""
    cause: tuple[Binding, Binding] | None = None
    """The card and the trait that are the source of what happens here."""
    seats: int | None = None
    """In an example, its number of players."""

    changeable: frozenset[typed.Local] = frozenset()
    sealed: frozenset[typed.Local] | None = None
    """Inside `together`, the names from outside it that could otherwise be changed."""
    result: typed.Type | None = None
    """What `return` gives here."""
    in_loop: bool = False
    passed: typed.Local | None = None
    """Inside `turns … until all pass`, whether this turn was a pass."""
    following: deque[syntax.Statement] = Factory(deque)
    """The rest of the block."""

    chance: bool = False
    """Whether `random` may be drawn: only a statement is worked out exactly once."""
    printed: bool = False
    """After `printed`, where a column is read without its modifiers."""
    creating: bool = False
    """In the faces of a `create`, where `every` gives each row as often as its `copies` say."""

    muted: bool = False
    """A trial check, made to learn a type. Its faults are left for the real one to report."""
    returned: list[typed.Expression] | None = None
    """In the trial check of a phase or an event, what its `return` lines give."""
    watched: frozenset[typed.Local] = frozenset()
    """In a trial check, the locals whose first change will tell their type."""

    def binding(self, **names: Binding) -> CheckScope:
        return evolve(self, names=self.names | names)

    def seeing(self, locals_: Iterable[typed.Local]) -> CheckScope:
        return evolve(self, names=self.names | {local.name: local for local in locals_})

    def pure(self) -> CheckScope:
        """A scope without `random`, for what may be evaluated any number of times."""
        return evolve(self, chance=False) if self.chance else self

    def over(
        self, item: typed.Type, of: syntax.Expression | None = None
    ) -> tuple[typed.Local, CheckScope]:
        """The `it` of a `where` or a `by`, and the scope in which it is read.

        The list that it is an item `of` may give it a second name.
        """
        it = self.context.local("it", item)
        names, items = self.names | {"it": it}, (it, *self.items)
        if of is not None and (named := syntax.named_item(of)):
            names[named.name.text] = it
        return it, evolve(self, names=names, items=items, creating=False)

    def at(self, place: HasSpan) -> NodeIdentity:
        """The id and the span of a new node."""
        number = next(self.context.node_ids)
        if number > limits.MAX_NODES:
            raise TooLargeError(place.span, limits.MAX_NODES)
        return {"id": number, "span": place.span}

    def constant(self, place: HasSpan, value: typed.Value, type_: typed.Type) -> typed.Expression:
        return typed.Constant(value, type=type_, **self.at(place))

    def empty(self, place: HasSpan, type_: typed.Type) -> typed.Expression:
        return self.constant(place, empty_value(type_), type_)

    def unknown(self, place: HasSpan) -> typed.Expression:
        """A placeholder for an expression whose error has been reported."""
        return self.empty(place, typed.UNKNOWN)

    def read(self, place: HasSpan, binding: Binding) -> typed.Expression:
        if isinstance(binding, typed.Local):
            return typed.Read(binding, type=binding.type, **self.at(place))
        return binding(place)

    def op(
        self, place: HasSpan, op: typed.Op, type_: typed.Type, *operands: typed.Expression
    ) -> typed.Expression:
        return typed.Operation(op, operands, type=type_, **self.at(place))

    def negation(self, place: HasSpan, condition: typed.Expression) -> typed.Expression:
        return self.op(place, typed.Op.NOT, typed.TRUTH, condition)

    def query(
        self,
        place: HasSpan,
        over: typed.Over,
        items: typed.Expression,
        item: typed.Local,
        body: typed.Expression,
    ) -> typed.Expression:
        """Builds a Query. An EACH whose body is a list becomes JOINED."""
        type_ = items.type
        if over is typed.Over.EACH and body.type.item is not None:
            over, type_ = typed.Over.JOINED, body.type
        elif over is typed.Over.EACH:
            type_ = typed.list_of(body.type)
        elif over is typed.Over.GROUPED:
            type_ = typed.list_of(type_)
        return typed.Query(over, items, item, body, type=type_, **self.at(place))

    def acting(self, place: HasSpan) -> typed.Expression:
        """Reads `me`, or reports that no player is acting here."""
        if self.me is None:
            where = "example" if self.seats else "rule"
            return self.fault(place, f"nobody-acting.{where}", what=self.context.quote(place))
        if not self.muted:
            self.context.read_players.add(self.me)
        return self.read(place, self.me)

    def pass_me(self, place: HasSpan, name: str, callee: typed.Local | None) -> typed.Expression:
        """The `me` argument of a call, or none. Whether `callee` needs it is checked last."""
        if callee is not None and not self.muted:
            self.context.me_arguments.append(MeArgument(self.me, callee, name, place.span))
        return self.empty(place, typed.PLAYER) if self.me is None else self.read(place, self.me)

    def causes(self, place: HasSpan) -> tuple[typed.Expression, ...]:
        """The source card and the source trait of an event that happens here."""
        if self.cause is None:
            return self.empty(place, typed.CARD), self.empty(place, typed.TRAIT)
        return tuple(self.read(place, binding) for binding in self.cause)

    def fault(self, place: HasSpan, key: str, /, **details: object) -> typed.Expression:
        if not self.muted:
            self.context.report(place, key, **details)
        return self.unknown(place)

    def not_found(
        self, place: HasSpan, name: str, key: str, known: Iterable[str], /, **details: object
    ) -> typed.Expression:
        """Reports a name that is not among the `known`, with the one that it may misspell."""
        if self.muted or self.context.is_on_broken_line(name):
            return self.unknown(place)
        if self.context.is_full:
            return self.fault(place, "too-many-faults")
        if variant := idle_variant_declaring(name, self.context):
            return self.fault(place, "unknown-name.in-variant", name=name, variant=variant)
        return self.fault(place, key, name=name, suggestion=closest(name, known), **details)

    def mismatch(
        self, found: typed.Expression, wanted: typed.Type, words: str = ""
    ) -> typed.Expression:
        """Reports a wrong type. `words` say what is wanted, if that is more than one type."""
        if {found.type, wanted} == {typed.TEXT, typed.NUMBER}:
            self.context.texts_as_numbers.add(found.span)
        what = self.context.describe(found.type)
        if isinstance(found, typed.ReadTrack):
            what = nouns.TRACK_HOLDING.format(what=what)
        return self.fault(
            found,
            "wrong-type",
            subject=self.context.quote(found),
            found=what,
            wanted=words or self.context.describe(wanted),
            advice=checking_words.ADVICE[_advice(found.type, wanted)],
        )


def _advice(found: typed.Type, wanted: typed.Type) -> str:
    several = found.sort in (Sort.LIST, Sort.ZONE)
    if wanted == typed.TRUTH:
        return "any" if several else "compare-none" if may_be_none(found) else "compare-number"
    if several and wanted.item is None and akin(found, wanted):
        return "count" if wanted == typed.NUMBER else "one-of-several"
    if wanted == typed.NUMBER and (several or found.sort in (Sort.CARD, Sort.FACE)):
        return "count" if several else "column"
    if found == typed.PLAYER and akin(wanted, typed.ZONE):
        return "zone-of-player"
    if found in (typed.CARD, typed.ZONE) and akin(wanted, typed.PLAYER):
        return "owner"
    return "range" if found == typed.NUMBER and wanted == NUMBERS else "other"


def idle_variant_declaring(name: str, context: CheckContext) -> str | None:
    """The variant that declares `name`, if no declaration that is now in force does."""

    def declares(node: syntax.Node) -> bool:
        own = getattr(node, "name", None)
        if isinstance(node, syntax.Each | syntax.Table) and any(map(declares, node.members)):
            return True
        return isinstance(own, syntax.Name) and own.text == name

    if any(map(declares, context.declarations)):
        return None
    everything = nested_declarations(context.document.tree.declarations)
    homes = (around[-1].name.text for each, around in everything if around and declares(each))
    return next(homes, None)
