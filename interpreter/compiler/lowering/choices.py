"""Emits `choose` and `take`: the formulas that say what is on offer, and what an answer runs."""

import ast
from collections.abc import Sequence

from attrs import evolve

from dsl import typed
from dsl.typed import Moment, Sort
from interpreter.compiler import flow
from interpreter.compiler.liveness import holder_of
from interpreter.compiler.lowering.branches import secret_menu
from interpreter.compiler.lowering.concealing import disclose_question, step
from interpreter.compiler.lowering.doubting import name_cards, pass_doubts
from interpreter.compiler.lowering.expressions import (
    all_kept,
    code,
    condition,
    kept,
    or_none,
    present,
)
from interpreter.compiler.lowering.filters import narrow
from interpreter.compiler.lowering.inference import deduce_from_move, deduce_from_no_move
from interpreter.compiler.lowering.inlining import as_expression
from interpreter.compiler.lowering.routines import call
from interpreter.compiler.lowering.statements import emit, emit_block, leave_if_out, test_endings
from interpreter.compiler.lowering.unit import Mode, Scope, Unit, name_of, names_of
from interpreter.compiler.passes.facts import locals_read
from interpreter.compiler.passes.rewriting import operation, place_like, read_of, substituted
from interpreter.compiler.passes.walks import expressions_of
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    compare,
    equal,
    fn,
    is_none,
    listed,
    not_,
    unwrapped,
    variables_in,
)
from interpreter.kernel.plans import Asking, Form, PickPlan, Site

AnyOffer = typed.Offer | typed.ActionOffer | typed.PassOffer
Picking = typed.Offer | typed.Routine


def _requirements_by_depth(picking: Picking) -> list[list[typed.Requirement]]:
    """Each is tested as soon as the picks that it reads are made."""
    by_depth: list[list[typed.Requirement]] = [[] for _ in range(len(picking.picks) + 1)]
    for requirement in picking.requirements:
        read = locals_read(requirement)
        depths = (n for n, pick in enumerate(picking.picks, 1) if pick.local.number in read)
        by_depth[max(depths, default=0)].append(requirement)
    return by_depth


def _forbidding(action: int | None, unit: Unit) -> Expr | None:
    """Code for why a rule forbids the action, once all its picks are made. None if none can."""
    if action is None or not unit.facts.hooks(action, Moment.FORBID):
        return None
    return fn.refusal(S, action, tuple(names_of(unit.program.routines[action].parameters)))


def _borrowed_reason(requirement: typed.Requirement, scope: Scope) -> Expr | None:
    """Code for the reason of the `forbid` that fails an `aim`, or a `require can …` with none."""
    test = requirement.condition
    if requirement.reason is not None or not isinstance(test, typed.Allowed):
        return None
    return fn.refusal(S, test.routine, tuple(all_kept(test.arguments, scope)))


def _bans(action: int | None, unit: Unit) -> list[typed.Requirement] | None:
    """The action's `forbid` rules as requirements, or None if they must be looked up in play."""
    if action is None:
        return []
    hooks = unit.facts.fixed_hooks(action, Moment.FORBID)
    if hooks is None or (hooks and not unit.optimise):
        return None
    parameters = unit.program.routines[action].parameters
    return [_as_requirement(unit.program.hooks[number], parameters) for number in hooks]


def _as_requirement(hook: typed.Hook, parameters: Sequence[typed.Local]) -> typed.Requirement:
    pairs = zip(hook.parameters, parameters, strict=True)
    reads = {own.number: read_of(local, hook) for own, local in pairs}
    always = typed.Constant(True, type=typed.TRUTH, **place_like(hook))
    forbidden = substituted(hook.condition or always, reads)
    allowed = operation(typed.Op.NOT, forbidden, like=forbidden)
    return typed.Requirement(allowed, None, id=hook.id, span=hook.span)


def _form(picking: Picking, action: int | None, captured: Sequence[Name], scope: Scope) -> Form:
    unit = scope.unit
    picked = names_of(pick.local for pick in picking.picks)

    def formula(value: Code, depth: int, node: typed.Node, traced_only: bool = False) -> int:
        return unit.formula(value, [*captured, *picked[:depth]], node.span, traced_only)

    def text(node: typed.Expression | None, depth: int) -> int | None:
        return None if node is None else formula(kept(node, scope), depth, node, traced_only=True)

    def plan(pick: typed.Pick, depth: int) -> PickPlan:
        bounds = [or_none(n, scope) for n in (pick.least, pick.most, pick.joining, pick.extra)]
        is_plain = pick.least is None and pick.joining is None and not pick.forming
        source = _source_of(pick.pool, unit)
        has_source = is_plain and source is not pick.pool and depth + 1 == len(picked)
        return PickPlan(
            pick,
            formula(code(pick.pool, scope), depth, pick),
            None if is_plain else formula(tuple(bounds), depth, pick),
            text(pick.prompt, depth),
            is_several=pick.least is not None,
            may_repeat=pick.least is not None and pick.local.type.item != typed.CARD,
            forming=pick.forming,
            joins=pick.joining is not None,
            is_distinct=_is_distinct(pick.pool, unit),
            in_order=pick.in_order,
            has_any=formula(code(source, scope), depth, pick) if has_source else None,
            may_hold_none=unit.nones.may_be_none(pick.pool),
        )

    def check(requirements: Sequence[typed.Requirement], depth: int) -> int | None:
        forbidding = _forbidding(action, unit) if depth == len(picked) else None
        if not requirements and not forbidding:
            return None
        number, inner = unit.open_formula([*captured, *picked[:depth]], picking.span)
        if not (cost := unit.costs.of(*(each.condition for each in requirements))).is_slight:
            inner.out.charge(cost.code)
        for requirement in requirements:
            failed = not_(condition(requirement.condition, scope))
            with inner.out.at(requirement.span), inner.out.when(failed):
                own = text(requirement.reason, depth), inner.out.parameters[0]
                inner.out.emit_return(_borrowed_reason(requirement, scope) or own)
        inner.out.emit_return(forbidding)
        return number

    label = picking.label if isinstance(picking, typed.Offer) else None
    return Form(
        action,
        text(label, 0),
        False,
        tuple(plan(pick, depth) for depth, pick in enumerate(picking.picks)),
        tuple(check(tests, depth) for depth, tests in enumerate(_requirements_by_depth(picking))),
    )


def action_form(number: int, unit: Unit) -> Form:
    action = unit.program.routines[number]
    source = names_of(action.parameters[: typed.SOURCE_PARAMETERS])
    return _form(action, number, source, Scope(unit, flow.Function("", (), action.span)))


def _offer_form(offer: AnyOffer, captured: Sequence[Name], scope: Scope) -> Form:
    if isinstance(offer, typed.ActionOffer):
        return scope.unit.tables.actions[offer.routine]
    if isinstance(offer, typed.PassOffer):
        return Form(None, None, True, (), (None,))
    return _form(offer, None, captured, scope)


def _captured(node: typed.Choose, player: Name, scope: Scope) -> list[Name]:
    """The player, then the variables from outside that the prompt and the offers read."""
    offers = [offer for offer in node.offers if isinstance(offer, typed.Offer)]
    parts = [part for offer in offers for part in (*offer.picks, *offer.requirements)]
    expressions = [node.prompt, *(offer.label for offer in offers)]
    expressions += [each for part in parts for each in expressions_of(part)]
    read = variables_in(*(or_none(expression, scope) for expression in expressions))
    picked = {name_of(pick.local) for offer in offers for pick in offer.picks}
    return [player, *(name for name in read if name not in picked and name != player)]


def _item_options(offer: AnyOffer, captured: Sequence[Name], scope: Scope) -> int:
    """The common choice, of one item, as a single function."""
    unit = scope.unit
    number, inner = unit.open_formula(captured, offer.span)
    picking: Picking
    if isinstance(offer, typed.ActionOffer):
        action, picking, scope = offer.routine, unit.program.routines[offer.routine], inner
        source = names_of(
            unit.program.routines[offer.routine].parameters[: typed.SOURCE_PARAMETERS]
        )
        inner.out.unpack(source, (captured[0], None, None))
    else:
        assert isinstance(offer, typed.Offer)
        action, picking = None, offer
    (pick,), (first, each) = picking.picks, _requirements_by_depth(picking)
    for requirement in first:
        with (
            inner.out.at(requirement.span),
            inner.out.when(not_(condition(requirement.condition, scope))),
        ):
            inner.out.emit_return(())
    out, pool = inner.out, unit.temporary()
    with out.at(pick.span):
        items = code(pick.pool, evolve(scope, out=out))
        is_cards = pick.local.type.sort is Sort.CARD
        out.assign(pool, items if is_cards else fn.tuple(fn.dict.fromkeys(items)))
    bans = _bans(action, unit)
    if tests := [requirement.condition for requirement in (*each, *(bans or ()))]:
        with out.when(pool):
            narrow(pool, pick.local, tests, evolve(scope, out=out))
    if bans is None:
        item = name_of(pick.local)
        out.assign(pool, listed(item, (item, pool), only_if=[is_none(_forbidding(action, unit))]))
    out.emit_return(fn.tuple(pool))
    return number


def _run_offer(offer: AnyOffer, player: Name, picks: Code, scope: Scope) -> None:
    """`picks` is code for the tuple of what was picked."""
    unit, out = scope.unit, scope.out
    if isinstance(offer, typed.ActionOffer):
        names = [unit.temporary() for _ in unit.program.routines[offer.routine].picks]
        out.unpack(names, picks)
        call(offer.routine, [player, None, None, *names], None, scope)
        test_endings(scope)
        return
    if isinstance(offer, typed.Offer):
        out.unpack(names_of(pick.local for pick in offer.picks), picks)
        name_cards(scope, (pick.local for pick in offer.picks))
    if unit.program.clock is not None:
        test_endings(scope)
    if isinstance(offer, typed.Offer):
        scope.mark(offer.span)
    emit_block(offer.body, scope)


def _run_lines(
    node: typed.Choose, lines: Sequence[int], player: Name, answer: Expr, scope: Scope
) -> None:
    for index in lines:
        with scope.out.when(equal(answer[0], index)):
            _run_offer(node.offers[index], player, answer[1], scope)


def _nothing_to_offer(node: typed.Choose, player: Name, scope: Scope) -> None:
    if node.otherwise is not None:
        emit_block(node.otherwise, scope)
    elif scope.trait is not None:
        scope.out.traced(fn.no_target(S, scope.bearer))
        scope.out.emit_return(scope.fallback)
    else:
        scope.out.fail(fn.Fault(fn.Cause.NO_MOVE, (player,)))


def _act_on_answer(
    node: typed.Choose, site: int, player: Name, captured: Expr, answer: Name, scope: Scope
) -> None:
    unit, out = scope.unit, scope.out
    is_item = unit.tables.sites[site].asking is Asking.ITEM
    chosen = (0, (answer,)) if is_item else answer
    is_unseen = node.secret or scope.mode is not Mode.PLAY
    lines = range(len(node.offers))
    alike = unit.secrecy.alike_lines(node) if is_unseen else ()
    picks = [pick for offer in node.offers for pick in unit.secrecy.picks_of(offer)]
    if alike or any(unit.secrecy.holds(pick.local) for pick in picks):
        noted = fn.answered(S, site, captured, chosen, is_unseen, alike)
        out.add(
            flow.Line(node.span, noted[1][0] if is_item else noted, (answer,), traced_only=True)
        )
    if is_item:
        _run_offer(node.offers[0], player, (answer,), scope)
    elif alike:
        value = unwrapped(answer)
        with (
            out.when(compare(value[0], ast.In, alike)),
            step(scope, *(node.offers[n] for n in alike)) as inner,
        ):
            _run_lines(node, alike, player, value, inner)
        with out.otherwise():
            _run_lines(node, [n for n in lines if n not in alike], player, answer, scope)
    else:
        _run_lines(node, lines, player, answer, scope)


@emit.register
def _choose(node: typed.Choose, scope: Scope) -> None:
    unit, out = scope.unit, scope.out
    player, answer = unit.temporary(), unit.temporary()
    out.assign(player, present(node.player, scope))
    leave_if_out(scope, player)
    names = _captured(node, player, scope)
    forms = tuple(_offer_form(offer, names, scope) for offer in node.offers)
    is_item = (
        len(forms) == 1
        and forms[0].label is None
        and [pick.bounds for pick in forms[0].picks] == [None]
    )
    listing = _item_options(node.offers[0], names, scope) if is_item else None
    prompt = None
    if node.prompt is not None:
        prompt = unit.formula(kept(node.prompt, scope), names, node.span, traced_only=True)
    site = len(unit.tables.sites)
    asking = Asking.ITEM if is_item else Asking.FORMS
    planned = Site(asking, node.span, forms, listing, prompt, node.secret, node.prompt)
    unit.tables.sites.append(planned)

    captured = scope.held(tuple(names))
    options = unit.temporary()
    if is_item:
        out.call(f"formula{listing}", [captured], options)
    else:
        out.assign(options, fn.first_steps(S, site, captured))
    with out.when(options):
        disclose_question(node, player, scope)
        out.add(flow.Ask(node.span, answer, site, player, options, captured))
        chosen = (0, (answer,)) if is_item else answer
        out.knowing(fn.chose(S, site, captured, chosen, scope.mode is not Mode.PLAY))
        held = holder_of(answer), scope.mode is not Mode.PLAY
        out.informed(fn.doubt_answer(S, site, captured, chosen, *held), [answer])
        if is_item and isinstance(offer := node.offers[0], typed.Offer):
            pass_doubts(scope, answer, name_of(offer.picks[0].local))
        deduce_from_move(node, names, captured, chosen, scope)
        with secret_menu(node, scope, emit, site, captured, answer):
            _act_on_answer(node, site, player, captured, answer, scope)
    with out.otherwise():
        deduce_from_no_move(node, scope)
        _nothing_to_offer(node, player, scope)


def _source_of(items: typed.Expression, unit: Unit) -> typed.Expression:
    """A list that is quicker to work out, is empty just when that one is, and has its faults."""
    match items:
        case typed.Operation(typed.Op.DISTINCT, (inner,)) if unit.optimise:
            return _source_of(inner, unit)
        case typed.Query(typed.Over.EACH, inner, body=typed.ReadColumn(column, typed.Read() as it)):
            is_printed = column not in unit.facts.modified_columns
            if unit.optimise and is_printed and not unit.nones.may_be_none(it):
                return _source_of(inner, unit)
    return items


def _is_distinct(items: typed.Expression, unit: Unit, depth: int = 0) -> bool:
    while isinstance(items, typed.Query) and items.over is typed.Over.WHERE:
        items = items.items
    if isinstance(items, typed.CallValue) and items.function not in unit.facts.modified_functions:
        body = as_expression(unit.program.functions[items.function].body)
        return body is not None and depth < 3 and _is_distinct(body, unit, depth + 1)
    unique = typed.Op.CARDS, typed.Op.DISTINCT, typed.Op.RANGE, typed.Op.RIVALS
    return isinstance(items, typed.Operation) and items.op in unique
