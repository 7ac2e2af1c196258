"""Checks `choose`, `take` and `aim`, which all become a typed Choose with its offers."""

from dsl import syntax, typed
from dsl.checker import lookup
from dsl.checker.conversions import as_bearers, as_list
from dsl.checker.dispatch import block, expression, infer, lower, optional
from dsl.checker.scope import CheckScope
from dsl.checker.statements.picks import split_requirements, typed_picks
from dsl.checker.statements.routines import event_source, leave
from dsl.text.span import opening
from dsl.typed import TEXT, TRUTH, Role, Statement

_Choice = syntax.Choose | syntax.Menu | syntax.Take | syntax.Aim
_Offer = typed.Offer | typed.ActionOffer | typed.PassOffer


def _choose(
    node: _Choice, prompt: syntax.Text | None, offers: list[_Offer], scope: CheckScope
) -> typed.Choose:
    keyword = {syntax.Take: "take", syntax.Aim: "aim"}.get(type(node), "choose")
    span = opening(node.span, len(keyword))
    return typed.Choose(
        player=scope.acting(syntax.Name(keyword, span=span)),
        prompt=optional(prompt, scope.pure(), TEXT),
        offers=tuple(offers),
        otherwise=None if node.otherwise is None else block(node.otherwise, scope),
        secret=not isinstance(node, syntax.Aim) and node.secretly,
        **scope.at(node),
    )


def _naming(
    node: syntax.Choose | syntax.Aim,
    picks: tuple[typed.Pick, ...],
    requirements: tuple[typed.Requirement, ...],
    then: list[Statement],
    scope: CheckScope,
) -> list[Statement]:
    """Builds a choice whose picks are named in the rest of the block, which `otherwise` skips."""
    picked = [pick.local for pick in picks]
    body: typed.Block = ()
    if node.otherwise is not None:
        body, then = (*then, *block(scope.following, scope.seeing(picked))), []
        scope.following.clear()
    offer = typed.Offer(None, picks, requirements, body, **scope.at(node))
    choice = _choose(node, None, [offer], scope)
    scope.names |= {local.name: local for local in picked}
    return [choice, *then]


@lower.register
def _pick(node: syntax.Choose, scope: CheckScope) -> list[Statement]:
    return _naming(node, typed_picks(node.picks, scope), (), [], scope)


@lower.register
def _aim(node: syntax.Aim, scope: CheckScope) -> list[Statement]:
    if scope.sealed is not None:
        scope.fault(node, "not-in-together.leave", word="aim")
    pure = scope.pure()
    pool = as_list(as_bearers(infer(node.pool, pure), scope), scope)
    target = scope.context.local(node.name.text, pool.type.item or typed.UNKNOWN)
    event = typed.AIM_PLAYER if target.type == typed.PLAYER else typed.AIM
    prompt = optional(node.prompt, pure, TEXT)
    pick = typed.Pick(target, pool, prompt, None, None, (), None, None, **scope.at(node))

    def arguments() -> tuple[typed.Expression, ...]:
        return *event_source(node, scope), scope.read(node.name, target)

    allowed = typed.Allowed(event, arguments(), type=TRUTH, **scope.at(node))
    happened = scope.context.local("aimed", TRUTH)
    replaced = scope.negation(node, scope.read(node, happened))
    then: list[Statement] = [
        typed.Call(event, arguments(), happened, **scope.at(node)),
        typed.If(replaced, (leave(node, scope),), (), **scope.at(node)),
    ]
    requirement = typed.Requirement(allowed, None, **scope.at(node))
    return _naming(node, (pick,), (requirement,), then, scope)


@lower.register
def _menu(node: syntax.Menu, scope: CheckScope) -> list[Statement]:
    return [_choose(node, node.prompt, [_offer(offer, scope) for offer in node.offers], scope)]


def _offer(node: syntax.Offer, scope: CheckScope) -> typed.Offer:
    picks = typed_picks(node.picks, scope)
    inner = scope.seeing(pick.local for pick in picks)
    requirements, body = split_requirements(node.body, inner)
    if node.condition is not None:
        condition = expression(node.condition, inner.pure(), TRUTH)
        requirements = (typed.Requirement(condition, None, **scope.at(condition)), *requirements)
    if node.label is not None and node.label.plain is not None and not node.label.plain.strip():
        scope.fault(node.label, "missing-label")
    label = optional(node.label, scope.pure(), TEXT)
    return typed.Offer(label, picks, requirements, block(body, inner), **scope.at(node))


@lower.register
def _take(node: syntax.Take, scope: CheckScope) -> list[Statement]:
    context = scope.context
    offers: dict[int | None, _Offer] = {}
    for name in node.actions:
        routine = context.routines_by_name.get(name.text)
        is_own = routine is not None and routine.role is Role.ACTION
        if name.text == "pass" and not is_own:
            body: typed.Block = ()
            if scope.passed is not None:
                yes = scope.constant(name, True, TRUTH)
                body = (typed.Let(scope.passed, yes, **scope.at(name)),)
            offers[None] = typed.PassOffer(body, **scope.at(name))
            continue
        if name.text == "abilities" and not is_own:
            actions = [routine for routine in context.routines if routine.trait is not None]
        else:
            actions = list(filter(None, [lookup.find_routine(name, scope, Role.ACTION)]))
        for action in actions:
            offers.setdefault(action.index, typed.ActionOffer(action.index, **scope.at(name)))
    return [_choose(node, node.prompt, list(offers.values()), scope)]
