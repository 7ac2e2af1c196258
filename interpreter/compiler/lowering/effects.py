"""How a change is written: made at once, or inside a `together`, recorded to land later."""

from collections.abc import Sequence

from attrs import evolve

from dsl import typed
from dsl.text.span import NOWHERE
from interpreter.compiler.lowering.unit import Mode, Perform, Scope, Unit
from interpreter.compiler.trees import (
    UNUSED,
    Code,
    Expr,
    Name,
    S,
    equal,
    fn,
    or_,
    spread,
    unwrapped,
)
from interpreter.kernel.knowing.holders import LANDING


def change(
    scope: Scope, arguments: Sequence[Code], perform: Perform, sorts: Sequence[typed.Type] = ()
) -> None:
    """`arguments` are read once, in order. `perform` may read nothing else from the scope.

    For a change that may move the cards among its first arguments, `sorts` has their types.
    """
    watches = scope.unit.facts.watches and not scope.halfway

    def watched(scope: Scope, names: Sequence[Expr]) -> None:
        perform(scope, names)
        if watches:
            scope.out.line(fn.watch(S))

    names = [scope.held(argument) for argument in arguments]
    if scope.mode is not Mode.BRANCH:
        watched(scope, names)
        return
    scope.out.line(_record(scope, names, _sparing(watched, sorts)))
    with scope.out.when(S.rehearsing):
        watched(evolve(scope, mode=Mode.BARE, in_phase=False), names)


def begin_branch(scope: Scope) -> None:
    """Has the landing note where the cards lie when this branch's turn comes."""

    def perform(scope: Scope, _: Sequence[Expr]) -> None:
        first, latest = scope.unit.places
        scope.out.assign(latest, fn.tuple(S.place))
        scope.out.assign(first, or_(first, latest))
        scope.out.assign(scope.unit.stored, ())

    scope.out.line(_record(scope, [], perform))


def note_stored(scope: Scope, name: Expr, sort: typed.Type) -> None:
    """A card that a branch keeps in a track may be taken by an event that it runs later."""

    def perform(scope: Scope, names: Sequence[Expr]) -> None:
        stored = scope.unit.stored
        scope.out.assign(stored, (spread(stored), *_cards(names, [sort])))

    if scope.mode is Mode.BRANCH and scope.unit.overlapping and _cards([name], [sort]):
        scope.out.line(_record(scope, [name], perform))


def _cards(names: Sequence[Expr], sorts: Sequence[typed.Type]) -> list[Expr]:
    """Code for the items of a tuple of all the cards in those variables."""
    return [
        unwrapped(name) if sort == typed.CARD else spread(unwrapped(name))
        for name, sort in zip(names, sorts, strict=False)
        if typed.CARD in (sort, sort.item)
    ]


def _sparing(perform: Perform, sorts: Sequence[typed.Type]) -> Perform:
    """`perform`, with a fault if it takes a card from where an earlier branch has put it."""

    def checked(scope: Scope, names: Sequence[Expr]) -> None:
        if not sorts or not scope.unit.overlapping:
            perform(scope, names)
            return
        first, latest = scope.unit.places
        cards = (*_cards(names, sorts), spread(scope.unit.stored))
        taken = scope.held(fn.displaced(S, cards, first, latest))
        perform(scope, names)
        with scope.out.when(taken):
            scope.out.line(fn.must_stay(S, taken))

    return checked


def _traced_call(function: Name) -> Perform:
    return lambda scope, names: scope.out.traced(function(S, *names))


def disclose(scope: Scope, function: Name, *arguments: Code) -> None:
    """A call that changes only what players know, which the fast build leaves out."""
    if scope.mode is Mode.BRANCH:
        scope.out.traced(_record(scope, arguments, _traced_call(function)))
    scope.out.traced(function(S, *arguments))


def make_seen(scope: Scope, function: Name, *arguments: Code) -> None:
    """As `disclose`, for a call that changes what they know of the cards."""

    def perform(scope: Scope, names: Sequence[Expr]) -> None:
        scope.out.knowing(function(S, *names))

    if scope.mode is Mode.BRANCH:
        scope.out.knowing(_record(scope, arguments, perform))
    scope.out.knowing(function(S, *arguments))


def traced_effect(unit: Unit, function: Name, size: int) -> int:
    """The number of an effect that calls the function, and that the fast build never records."""
    if function not in unit.traced_effects:
        unit.traced_effects[function] = len(unit.effects)
        unit.effects.append((NOWHERE, size, _traced_call(function)))
    return unit.traced_effects[function]


def _record(scope: Scope, arguments: Sequence[Code], perform: Perform) -> Expr:
    effects = scope.unit.effects
    effects.append((scope.out.span, len(arguments), perform))
    return S.effects.append((len(effects) - 1, *arguments))


def emit_landing(unit: Unit) -> None:
    """Writes `land`, once all else is written. Landing a call can bring in further branches."""
    effects, effect = unit.temporary(), unit.temporary()

    def write(scope: Scope) -> None:
        if unit.overlapping:
            scope.out.unpack((*unit.places, unit.stored), ((), (), ()))
        with scope.out.each(effect, effects):
            for number, (span, size, perform) in enumerate(unit.effects):
                with scope.out.at(span), scope.out.when(equal(effect[0], number)):
                    names = [unit.temporary() for _ in range(size)]
                    scope.out.unpack((UNUSED, *names), effect)
                    perform(scope, names)
                unit.finish()
        scope.out.informed(fn.drop_doubts(S, LANDING))

    unit.function("land", [effects], NOWHERE, write)
    unit.finish()
