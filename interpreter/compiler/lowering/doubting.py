"""Emits the lines by which the informed build notes what may be secret.

`kernel/knowing/doubts.py` says what it does with them.
"""

from collections.abc import Collection, Iterable, Sequence

from dsl import typed
from dsl.typed import Op, holds_cards
from interpreter.compiler import flow
from interpreter.compiler.liveness import holder_of
from interpreter.compiler.lowering.unit import Mode, Scope, name_of, variable_of
from interpreter.compiler.passes.branching import Region
from interpreter.compiler.passes.facts import draws, is_op
from interpreter.compiler.trees import Code, Name, S, Variable, fn, plain, variables_in
from interpreter.kernel.knowing.doubts import A_VALUE, ANYTHING, COPY
from interpreter.kernel.knowing.holders import LASTING, REGION, TRACK


def name_cards(scope: Scope, locals: Iterable[typed.Local | None]) -> None:
    """These have just been given their values."""
    for local in locals:
        if local is not None and holds_cards(local.type):
            name_held(scope, name_of(local))


def name_held(scope: Scope, cards: Name) -> None:
    scope.out.informed(fn.name_cards(S, holder_of(cards), cards), [cards])


def name_arguments(scope: Scope, parameters: Sequence[typed.Local], names: Sequence[Name]) -> None:
    for local, name in list(zip(parameters, names, strict=True))[typed.SOURCE_PARAMETERS :]:
        if holds_cards(local.type):
            name_held(scope, name)


def doubt_ends(
    scope: Scope,
    step: Sequence[typed.Node],
    reads: Iterable[Name],
    outputs: Sequence[Name],
    lasts: bool,
) -> flow.Line:
    """The line that ends the step of those statements, offers or expressions."""
    secrecy, tracks = scope.unit.secrecy, scope.unit.program.tracks
    roots = [node for node in step if not isinstance(node, typed.Expression)]
    read = _reads(scope, reads, step)
    unlogged = [TRACK - n for n in secrecy.sets_and_tells(*roots)[0] if tracks[n].quiet]
    holders = (*map(holder_of, outputs), *unlogged, *[LASTING] * lasts)
    value, gives = _sole_value(step[0]), ANYTHING
    if value is not None and len(step) == len(holders) == 1:
        source = _holder_read(value, scope)
        read, gives = (read, A_VALUE) if source is None else ((source,), COPY)
    inherits = gives != COPY and (
        secrecy.reads_held_secret(*_expressions(scope, step)) or isinstance(step[0], typed.Offer)
    )
    code = fn.end_doubt(S, read, holders, inherits, gives, _only_matches(scope, step))
    return flow.Line(scope.out.span, None, traced_only=True, informed=code, holders=outputs)


def _only_matches(scope: Scope, step: Sequence[typed.Node]) -> bool:
    """Whether it names cards only to test that two are one, and sets something that is no card."""

    def is_of_cards(node: typed.Node) -> bool:
        type = node.type if isinstance(node, typed.Expression) else typed.NOTHING
        return (type.item or type).sort in (typed.Sort.CARD, typed.Sort.ZONE)

    value = _sole_value(step[0])
    if value is None or len(step) > 1 or is_of_cards(value):
        return False
    # `reach` gives all that runs only for values and columns that no rule alters.
    facts = scope.unit.facts
    altered: dict[type, Collection[int | None]] = {
        typed.Function: facts.modified_functions,
        typed.Column: facts.modified_columns,
    }
    if any(
        kind not in altered or n in altered[kind] for kind, n in scope.unit.consulting.rules(value)
    ):
        return False
    return all(
        (isinstance(node, typed.Read | typed.ReadTrack) or not is_of_cards(node))
        and (is_op(node, Op.EQUAL, Op.NOT_EQUAL) or not any(map(is_of_cards, typed.children(node))))
        for node in facts.reach(value)
    )


def _expressions(scope: Scope, nodes: Sequence[typed.Node]) -> list[typed.Expression]:
    roots = [node for node in nodes if not isinstance(node, typed.Expression)]
    parts = [part for node in scope.unit.secrecy.reached(*roots) for part in typed.children(node)]
    return [node for node in (*nodes, *parts) if isinstance(node, typed.Expression)]


def _reads(scope: Scope, variables: Iterable[Name], nodes: Sequence[typed.Node]) -> tuple[int, ...]:
    """The holders that those nodes read, beside these variables."""
    tracks = sorted(scope.unit.consulting.tracks(*_expressions(scope, nodes)))
    own = [holder_of(name) for name in variables if isinstance(name, Variable)]
    return (*own, *(TRACK - number for number in tracks))


def _sole_value(node: typed.Node) -> typed.Expression | None:
    match node:
        case typed.Let() | typed.ChangeTrack(holder=None, change=typed.Change.SET):
            return node.value
    return node if isinstance(node, typed.Expression) else None


def _holder_read(node: typed.Expression, scope: Scope) -> int | None:
    """If it only reads a holder that has one value at a time, unlike a local of a recursion."""
    match node:
        case typed.Read() if node.local.number not in scope.unit.depths.reentered:
            return holder_of(name_of(node.local))
        case typed.ReadTrack(holder=None):
            return TRACK - node.track
    return None


def doubt(
    scope: Scope, nodes: Sequence[typed.Node], value: Code, region: Region | None = None
) -> None:
    """Works a value of theirs out once more. It decides what the region sets, or what lasts."""
    out = scope.out
    outputs = [variable_of(number) for number in region.end.locals] if region else []
    tracks = scope.unit.program.tracks
    later = tuple(TRACK - n for n in (region.tracks if region else ()) if tracks[n].quiet)
    lasts = region is None or region.end.gives or region.checkpoint is not None
    if later and (lasts or scope.mode is Mode.BRANCH or scope.unit.depths.reentered):
        later, lasts = (), True  # Its end may come twice, or be that of another run.
    if not (outputs or lasts or later):
        return
    if draws(*(node for node in nodes if isinstance(node, typed.Expression))):
        out.informed(fn.doubt_for_good(S))
        return
    formula, captured = scope.unit.closure(value, out.span, traced_only=True)
    scope.unit.functions[scope.unit.tables.formulas[formula]].informs = True
    reads = _reads(scope, variables_in(value), nodes)
    holders = (*map(holder_of, outputs), *[LASTING] * lasts, *[REGION] * bool(later))
    out.informed(fn.begin_doubt(S))
    out.informed(fn.attempt(S, formula, captured))
    inherits = scope.unit.secrecy.reads_held_secret(*_expressions(scope, nodes))
    out.informed(fn.end_doubt(S, reads, holders, inherits, ANYTHING, False), outputs)
    if later and region:
        out.informed(fn.begin_region_doubts(S, region.end.key, region.is_telling, later))


def pass_doubts(scope: Scope, source: Code, target: Name) -> None:
    """`target` is given the value of `source` with no step, as a parameter or a pick is."""
    reads = tuple(map(holder_of, variables_in(source)))
    gives = COPY if isinstance(plain(source), Variable) else ANYTHING
    scope.out.informed(fn.begin_doubt(S))
    scope.out.informed(fn.end_doubt(S, reads, (holder_of(target),), False, gives, False), [target])


def keep_doubts(scope: Scope, values: Sequence[Code] = (), holder: int = LASTING) -> None:
    """These values, or with none, any of the variables, are about to go to that holder."""
    reads = tuple(map(holder_of, variables_in(*values)))
    scope.out.informed(fn.begin_doubt(S))
    scope.out.informed(fn.end_doubt(S, reads, (holder,), True, ANYTHING, False))


def show_value(scope: Scope, shown: typed.Expression) -> None:
    if scope.mode is not Mode.BARE and (holder := _holder_read(shown, scope)) is not None:
        scope.out.informed(fn.show_value(S, holder))
