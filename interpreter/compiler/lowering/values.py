"""Emits what is worked out when read: values, modified columns, comparisons and scoring."""

import ast
from collections.abc import Iterator, Sequence

from dsl import typed
from dsl.text.span import NOWHERE
from dsl.typed import Sort
from interpreter.compiler import flow
from interpreter.compiler.lowering.expressions import (
    cells,
    code,
    condition,
    face_of_either,
    kept,
    present,
)
from interpreter.compiler.lowering.inlining import inlined
from interpreter.compiler.lowering.unit import Scope, Unit, name_of, names_of
from interpreter.compiler.trees import (
    UNUSED,
    Code,
    Expr,
    Name,
    S,
    compare,
    decrease,
    either,
    equal,
    fn,
    lambda_,
    literal,
    not_,
    or_,
)
from interpreter.kernel.plans import Note

MAX_TESTS_IN_A_ROW = 8


def cases(key: Expr, numbers: Sequence[int], out: flow.Function) -> Iterator[int]:
    """Yields each of the sorted `numbers`, inside a test that `key` is it. Many are bisected."""
    if len(numbers) <= MAX_TESTS_IN_A_ROW:
        for number in numbers:
            with out.when(equal(key, number)):
                yield number
        return
    middle = len(numbers) // 2
    with out.when(compare(key, ast.Lt, numbers[middle])):
        yield from cases(key, numbers[:middle], out)
    with out.otherwise():
        yield from cases(key, numbers[middle:], out)


def bind_bearer(trait: int | None, bearer: Name, scope: Scope) -> None:
    """Sets `this`, `me` and the trait's parameters, for one of its rules."""
    if trait is not None:
        scope.trait, scope.bearer = scope.unit.program.traits[trait], bearer
        locals = scope.trait
        scope.out.unpack(
            (UNUSED, UNUSED, *names_of((locals.this, locals.me, locals.value))), bearer
        )
        scope.out.unpack(names_of(locals.parameters), name_of(locals.value)[1:])


def ignoring(
    trait: int | None, bearer: Code, subjects: Sequence[typed.Local], unit: Unit
) -> Expr | None:
    """Code for whether a trait's rule passes over these subjects. None if nothing ignores it."""
    if trait not in unit.facts.ignored:
        return None
    cards, players = (
        tuple(name_of(local) for local in subjects if local.type.sort is sort)
        for sort in (Sort.CARD, Sort.PLAYER)
    )
    return fn.ignored(S, bearer, cards, players)


def _explained(
    line: typed.Node,
    name: str,
    subjects: Sequence[typed.Local],
    value: Code,
    result: typed.Type,
    unit: Unit,
) -> Expr:
    """Code that gives `value`, and takes note of it while an explanation is asked for."""
    unit.tables.notes.append(Note(line, name, tuple(local.type for local in subjects), result))
    return fn.explained(S, len(unit.tables.notes) - 1, tuple(names_of(subjects)), value)


def _function_body(block: typed.Block, function: typed.Function, scope: Scope) -> None:
    out = scope.out
    for statement in block:
        with out.at(statement.span):
            scope.mark(statement.span)
            if isinstance(statement, typed.Let):
                out.assign(name_of(statement.local), kept(statement.value, scope))
            elif isinstance(statement, typed.If):
                with out.when(condition(statement.condition, scope)):
                    _function_body(statement.then, function, scope)
                with out.otherwise():
                    _function_body(statement.otherwise, function, scope)
            else:
                assert isinstance(statement, typed.Return) and statement.value is not None
                value = kept(statement.value, scope)
                subjects, result = function.parameters[1:], function.result
                noted = _explained(statement, function.name, subjects, value, result, scope.unit)
                out.emit_return(value, noted)


def emit_function(number: int, function: typed.Function, unit: Unit) -> None:
    def write(scope: Scope) -> None:
        if not unit.facts.is_light(function):
            scope.out.charge(unit.costs.of(*function.body).code)
        _function_body(function.body, function, scope)

    parameters = names_of(function.parameters)
    if number not in unit.facts.modified_functions:
        unit.function(f"value{number}", parameters, function.span, write)
        return
    base = unit.function(f"base{number}", parameters, function.span, write)
    rules = [n for n, rule in enumerate(unit.program.modifiers) if rule.function == number]
    _emit_modified(f"value{number}", parameters, Name(base)(S, *parameters), rules, unit)


def emit_column(column: int, unit: Unit) -> None:
    rules = [n for n, rule in enumerate(unit.program.modifiers) if rule.column == column]
    card = unit.temporary()
    base = cells(column)[face_of_either(card, own=False)]
    _emit_modified(f"column{column}", [card], base, rules, unit)


def _emit_modified(
    name: str, parameters: Sequence[Name], base: Expr, numbers: Sequence[int], unit: Unit
) -> None:
    """The base, then each `set`, so that the last one stands, then each `change`."""
    modifiers = unit.program.modifiers

    def write(scope: Scope) -> None:
        out, value, turn = scope.out, unit.temporary(), unit.temporary()
        out.charge(unit.costs.of(*(modifiers[number] for number in numbers)).code)
        out.assign(value, base)
        for sets in (True, False):
            chosen = [n for n in numbers if modifiers[n].sets is sets]
            if not chosen:
                continue
            if all(modifiers[n].trait is None for n in chosen):
                # The game's own rules always work, so their order is known now.
                out.line(decrease(S.steps, len(chosen)))
                for number in sorted(chosen, key=lambda n: modifiers[n].priority):
                    out.call(_modifier(number, unit), [None, value, *parameters], value)
                continue
            rules = unit.rule_list(
                tuple((modifiers[n].priority, n, modifiers[n].trait) for n in chosen)
            )
            with out.each(turn, fn.working(S, rules)):
                for number in cases(turn[0], chosen, out):
                    out.call(_modifier(number, unit), [turn[1], value, *parameters], value)
        out.emit_return(value)

    unit.function(name, parameters, modifiers[numbers[0]].span, write)


def _modifier(number: int, unit: Unit) -> str:
    rule = unit.program.modifiers[number]
    bearer, value = unit.temporary(), unit.temporary()
    subjects = rule.parameters if rule.function is None else rule.parameters[1:]

    def write(scope: Scope) -> None:
        out = scope.out
        bind_bearer(rule.trait, bearer, scope)
        if rule.condition is not None:
            with out.when(not_(condition(inlined(rule.condition, scope), scope))):
                out.emit_return(value)
        if passed_over := ignoring(rule.trait, bearer, subjects, unit):
            with out.when(passed_over):
                out.emit_return(value)
        result = kept(rule.value, scope) if rule.sets else fn.fit(value + code(rule.value, scope))
        scope.mark(rule.span)
        program = unit.program
        altered = program.functions[rule.function] if rule.function is not None else None
        name = (altered or program.columns[rule.column or 0]).name
        out.emit_return(result, _explained(rule, name, subjects, result, rule.value.type, unit))

    parameters = [bearer, value, *names_of(rule.parameters)]
    return unit.function(f"modifier{number}", parameters, rule.span, write)


def emit_ignore(rule: typed.Ignore, unit: Unit) -> int:
    bearer = unit.temporary()
    number, scope = unit.open_formula([bearer], rule.span)
    bind_bearer(rule.trait, bearer, scope)
    whom = code(rule.whom, scope)
    scope.out.emit_return(
        either(whom, condition(rule.condition, scope), ()) if rule.condition else whom
    )
    return number


def emit_comparison(number: int, comparison: typed.Comparison, unit: Unit) -> None:
    me, item, other = names_of((comparison.me, comparison.item, comparison.other))
    span, items, worst = comparison.span, unit.temporary(), unit.temporary()
    name, pair = comparison.name, (comparison.item, comparison.other)
    key, excepted, beats = (Name(f"{each}{number}") for each in ("key", "excepted", "beats"))

    def write_key(scope: Scope) -> None:
        keys, noted = [], []
        for line in comparison.keys:
            scope.mark(line.span)
            value = present(line.value, scope)
            explained = _explained(line, name, pair[:1], value, line.value.type, unit)
            keys.append(value if line.higher else -value)
            noted.append(explained if line.higher else -explained)
        scope.out.emit_return(tuple(keys), literal(tuple(noted)))

    def write_excepted(scope: Scope) -> None:
        for exception in comparison.exceptions:
            with scope.out.at(exception.span), scope.out.when(condition(exception, scope)):
                scope.mark(exception.span)
                scope.out.emit_return(
                    True, _explained(exception, name, pair, True, typed.TRUTH, unit)
                )
        scope.out.emit_return(False)

    def write_beats(scope: Scope) -> None:
        if comparison.exceptions:
            for first, second, verdict in ((item, other, True), (other, item, False)):
                with scope.out.when(excepted(S, me, first, second)):
                    scope.out.emit_return(verdict)
        scope.out.emit_return(fn.outranks(key(S, me, item), key(S, me, other)))

    def write_unbeaten(scope: Scope) -> None:
        one, another = Name("i"), Name("j")
        best = fn.extremes(items, lambda_([one], key(S, me, one)), not_(worst))
        if comparison.exceptions:
            # With none unbeaten, the `beats` lines make a circle, and the keys settle it.
            test = lambda_([one, another], beats(S, me, one, another))
            best = or_(fn.unbeaten(S, items, test, worst), best)
        scope.out.emit_return(best)

    unit.function(key.id, [me, item], span, write_key)
    unit.function(excepted.id, [me, item, other], span, write_excepted)
    unit.function(beats.id, [me, item, other], span, write_beats)
    unit.function(f"unbeaten{number}", [me, items, worst], span, write_unbeaten)


def emit_scoring(unit: Unit) -> None:
    """`sheet` gives each line's value, or None where it does not apply; `score` adds them up."""
    scoring = unit.program.scoring
    lines = scoring.lines if scoring else ()
    whose = (scoring.me,) if scoring else ()
    me = name_of(scoring.me) if scoring else unit.temporary()

    def points(chosen: Sequence[typed.ScoreLine], scope: Scope) -> list[Expr]:
        names = []
        for line in chosen:
            with scope.out.at(line.span):
                value = code(line.value, scope)
                if isinstance(line.condition, typed.Constant):
                    value = value if line.condition.value else literal(None)
                elif line.condition is not None:
                    value = either(value, condition(line.condition, scope), None)
                names.append(scope.held(value))
                scope.out.traced(_explained(line, line.label, whose, names[-1], typed.NUMBER, unit))
        return names

    def write_score(scope: Scope) -> None:
        added = [line for line in lines if not line.tie_break]
        pairs = zip(added, points(added, scope), strict=True)
        terms = tuple(cell if line.condition is None else or_(cell, 0) for line, cell in pairs)
        scope.out.emit_return(fn.fit(fn.sum(terms)) if terms[1:] else terms[0] if terms else 0)

    span = scoring.span if scoring else NOWHERE
    unit.function("sheet", [me], span, lambda s: s.out.emit_return(tuple(points(lines, s))))
    unit.function("score", [me], span, write_score)
