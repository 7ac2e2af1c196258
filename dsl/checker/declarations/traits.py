"""Traits, and the rules that stand in them or alone: hooks, modifiers and `ignore`.

Their declarations go in, and their typed form comes out, in file order.
"""

from collections.abc import Iterator

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext, Handover
from dsl.checker.declarations.columns import column_type
from dsl.checker.declarations.routines import parameters_of, result_of
from dsl.checker.declarations.values import value_type
from dsl.checker.dispatch import block, expression, infer, optional
from dsl.checker.expressions.conversions import as_bearers, as_list
from dsl.checker.scope import Scope
from dsl.checker.types import is_unknown
from dsl.diagnostics.catalogue.nouns import NOUNS
from dsl.typed import TEXT, TRUTH, Moment, Role


def typed_trait(trait: symbols.Trait, book: CheckContext) -> typed.Trait:
    node, scope = trait.node, Scope(book).seeing(trait.parameters)
    description = None
    if node.description:
        parts = tuple(part for text in node.description for part in (" ", *text.parts))[1:]
        description = expression(syntax.Text(parts, span=node.description[0].span), scope, TEXT)
    return typed.Trait(
        name=node.name.shown,
        categories=tuple(category.shown for category in node.categories),
        description=description,
        zones=lookup.find_zones(node.zones, scope),
        me=trait.me,
        this=trait.this,
        value=trait.value,
        parameters=trait.parameters,
        **scope.at(node),
    )


def typed_rules(book: CheckContext) -> Iterator[typed.Hook | typed.Modifier | typed.Ignore]:
    traits = {id(trait.node): trait for trait in book.traits.values()}
    for declaration in book.declarations:
        trait = traits.get(id(declaration))
        for rule in trait.node.rules if trait else [declaration]:
            if isinstance(rule, syntax.Hook | syntax.Forbid):
                yield from _hooks(rule, trait, book)
            elif isinstance(rule, syntax.Modifier):
                yield from _modifier(rule, trait, book)
            elif isinstance(rule, syntax.Ignore):
                yield _ignore(rule, trait, book)


def _scope(
    trait: symbols.Trait | None, source: tuple[typed.Local, ...], book: CheckContext
) -> Scope:
    """A trait's rule acts for its bearer, and a rule of the game for whoever set it off."""
    if trait is not None:
        scope = Scope(book, me=trait.me, source=source, cause=(trait.this, trait.value))
        return scope.seeing([trait.this, *trait.parameters])
    cause = (source[1], source[2]) if len(source) == typed.SOURCE_PARAMETERS else None
    return Scope(book, me=source[0] if source else None, source=source, cause=cause)


def _hooks(
    node: syntax.Hook | syntax.Forbid, trait: symbols.Trait | None, book: CheckContext
) -> Iterator[typed.Hook]:
    outside = Scope(book)
    found = [lookup.find_routine(name, outside, *Role) for name in node.routines]
    routines = list(dict.fromkeys(filter(None, found)))
    if not all(found):
        return  # Without its parameters, every other name in it would look unknown too.
    signatures = [_signature(routine, node, outside) for routine in routines]
    shared = set(signatures[0]).intersection(*signatures)
    once = None
    if isinstance(node, syntax.Hook) and node.once is not None:
        once = typed.Once(next(book.once_numbers), lookup.find_phase(node.once, outside))

    for routine, signature in zip(routines, signatures, strict=True):
        source = tuple(book.local(local.name, local.type) for local in routine.source)
        own = tuple(book.local(*parameter) for parameter in signature)
        visible = [local for local in own if (local.name, local.type) in shared]
        scope = _scope(trait, source, book).seeing(visible)
        moment, body = Moment.FORBID, typed.Block()
        if isinstance(node, syntax.Hook):
            moment = Moment(node.moment)
            changeable = frozenset(visible if moment is Moment.BEFORE else ())
            result = result_of(routine, node, scope) if moment is Moment.INSTEAD else None
            body = block(node.body, evolve(scope, changeable=changeable, result=result))
        text = node.prompt if isinstance(node, syntax.Hook) else node.reason
        yield typed.Hook(
            moment=moment,
            routine=routine.index,
            trait=trait.index if trait else None,
            parameters=source + own,
            condition=optional(node.condition, scope, TRUTH),
            text=optional(text, scope, TEXT),
            may=isinstance(node, syntax.Hook) and node.may,
            once=once,
            priority=node.priority,
            body=body,
            **scope.at(node),
        )


def _signature(
    routine: symbols.Routine, place: syntax.Node, scope: Scope
) -> list[tuple[str, typed.Type]]:
    """A hook has a `this` of its own, so it knows the card of a trait's action as `card`."""
    signature = [(local.name, local.type) for local in parameters_of(routine, place, scope)]
    if routine.trait is not None:
        taken = any(name == "card" for name, _ in signature)
        signature[0] = ("bearer" if taken else "card", typed.CARD)
    return signature


def _modifier(
    node: syntax.Modifier, trait: symbols.Trait | None, book: CheckContext
) -> Iterator[typed.Modifier]:
    name, outside = node.name.text, Scope(book)
    column, value = book.columns.get((None, name)), None
    if column is not None:
        parameters: tuple[typed.Local, ...] = (book.local("card", typed.CARD),)
        scope = _scope(trait, (), book).seeing(parameters)
        type_ = column_type(column, node.name, outside)
    elif value := book.values.get(name):
        parameters = tuple(book.local(own.name, own.type) for own in (value.me, *value.parameters))
        scope = _scope(trait, parameters[:1], book).seeing(parameters[1:])
        book.handovers.append(Handover(value.me, parameters[0], name, node.span))
        type_ = value_type(value, node.name, outside)
    else:
        known = [*book.values, *(each for family, each in book.columns if family is None)]
        lookup.missing(node.name, NOUNS["value-or-column"], known, outside)
        return
    if not node.sets and type_ != typed.NUMBER and not is_unknown(type_):
        type_ = scope.fault(
            node.name, "wrong-type.change", name=name, found=book.describe(type_)
        ).type
    yield typed.Modifier(
        column=column.index if column else None,
        function=value.index if value else None,
        trait=trait.index if trait else None,
        parameters=parameters,
        condition=optional(node.condition, scope, TRUTH),
        sets=node.sets,
        value=expression(node.value, scope, type_),
        priority=node.priority,
        **scope.at(node),
    )


def _ignore(node: syntax.Ignore, trait: symbols.Trait | None, book: CheckContext) -> typed.Ignore:
    scope = _scope(trait, (), book)
    return typed.Ignore(
        trait=trait.index if trait else None,
        traits=lookup.find_traits(node.traits, scope),
        borne=node.borne,
        whom=as_list(as_bearers(infer(node.whom, scope, typed.CARD), scope), scope),
        condition=optional(node.condition, scope, TRUTH),
        **scope.at(node),
    )
