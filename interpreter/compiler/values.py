"""Emits what is worked out when read: values, modified columns, comparisons and scoring."""

from collections.abc import Sequence

from dsl import typed
from dsl.text.span import NOWHERE
from dsl.typed import Sort
from interpreter.compiler.expressions import code, condition, face_of_either, kept, present
from interpreter.compiler.flow import as_tuple
from interpreter.compiler.inlining import inlined
from interpreter.compiler.unit import Scope, Unit, name_of, names_of
from interpreter.kernel.plans import Note


def bind_bearer(trait: int | None, bearer: str, scope: Scope) -> None:
    """Sets `this`, `me` and the trait's parameters, for one of its rules."""
    if trait is not None:
        scope.trait, scope.bearer = scope.unit.program.traits[trait], bearer
        locals = scope.trait
        scope.out.unpack(("_", "_", *names_of((locals.this, locals.me, locals.value))), bearer)
        scope.out.unpack(names_of(locals.parameters), f"{name_of(locals.value)}[1:]")


def ignoring(trait: int | None, bearer: str, subjects: Sequence[typed.Local], unit: Unit) -> str:
    """Code for whether a trait's rule passes over these subjects. Empty if nothing ignores it."""
    if trait not in unit.facts.ignored:
        return ""
    cards, players = (
        as_tuple([name_of(local) for local in subjects if local.type.sort is sort])
        for sort in (Sort.CARD, Sort.PLAYER)
    )
    return f"ignored(s, {bearer}, {cards}, {players})"


def _explained(
    line: typed.Node,
    name: str,
    subjects: Sequence[typed.Local],
    value: str,
    result: typed.Type,
    unit: Unit,
) -> str:
    """Code that gives `value`, and takes note of it while an explanation is asked for."""
    unit.tables.notes.append(Note(line, name, tuple(local.type for local in subjects), result))
    return f"explained(s, {len(unit.tables.notes) - 1}, {as_tuple(names_of(subjects))}, {value})"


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
                out.give_back(value, noted)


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
    _emit_modified(f"value{number}", parameters, f"{base}(s, {', '.join(parameters)})", rules, unit)


def emit_column(column: int, unit: Unit) -> None:
    rules = [n for n, rule in enumerate(unit.program.modifiers) if rule.column == column]
    card = unit.temporary()
    base = f"COLUMN{column}[{face_of_either(card, own=False)}]"
    _emit_modified(f"column{column}", [card], base, rules, unit)


def _emit_modified(
    name: str, parameters: Sequence[str], base: str, numbers: Sequence[int], unit: Unit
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
                out.line(f"s.steps -= {len(chosen)}")
                for number in sorted(chosen, key=lambda n: modifiers[n].priority):
                    out.call(_modifier(number, unit), ["None", value, *parameters], value)
                continue
            rules = unit.rule_list(
                tuple((modifiers[n].priority, n, modifiers[n].trait) for n in chosen)
            )
            with out.each(turn, f"working(s, {rules})"):
                for number in chosen:
                    with out.when(f"{turn}[0] == {number}"):
                        out.call(_modifier(number, unit), [f"{turn}[1]", value, *parameters], value)
        out.give_back(value)

    unit.function(name, parameters, modifiers[numbers[0]].span, write)


def _modifier(number: int, unit: Unit) -> str:
    rule = unit.program.modifiers[number]
    bearer, value = unit.temporary(), unit.temporary()
    subjects = rule.parameters if rule.function is None else rule.parameters[1:]

    def write(scope: Scope) -> None:
        out = scope.out
        bind_bearer(rule.trait, bearer, scope)
        if rule.condition is not None:
            with out.when(f"not {condition(inlined(rule.condition, scope), scope)}"):
                out.give_back(value)
        if passed_over := ignoring(rule.trait, bearer, subjects, unit):
            with out.when(passed_over):
                out.give_back(value)
        result = (
            kept(rule.value, scope) if rule.sets else f"fit({value} + {code(rule.value, scope)})"
        )
        scope.mark(rule.span)
        program = unit.program
        altered = program.functions[rule.function] if rule.function is not None else None
        name = (altered or program.columns[rule.column or 0]).name
        out.give_back(result, _explained(rule, name, subjects, result, rule.value.type, unit))

    parameters = [bearer, value, *names_of(rule.parameters)]
    return unit.function(f"modifier{number}", parameters, rule.span, write)


def emit_ignore(rule: typed.Ignore, unit: Unit) -> int:
    bearer = unit.temporary()
    number, scope = unit.open_formula([bearer], rule.span)
    bind_bearer(rule.trait, bearer, scope)
    whom = code(rule.whom, scope)
    scope.out.give_back(
        f"{whom} if {condition(rule.condition, scope)} else ()" if rule.condition else whom
    )
    return number


def emit_comparison(number: int, comparison: typed.Comparison, unit: Unit) -> None:
    me, item, other = names_of((comparison.me, comparison.item, comparison.other))
    span, items, worst = comparison.span, unit.temporary(), unit.temporary()
    name, pair = comparison.name, (comparison.item, comparison.other)
    key, excepted = f"key{number}", f"excepted{number}"

    def write_key(scope: Scope) -> None:
        plain, noted = [], []
        for line in comparison.keys:
            scope.mark(line.span)
            sign, value = "" if line.higher else "-", present(line.value, scope)
            plain.append(sign + value)
            noted.append(sign + _explained(line, name, pair[:1], value, line.value.type, unit))
        scope.out.give_back(as_tuple(plain), as_tuple(noted))

    def write_excepted(scope: Scope) -> None:
        for exception in comparison.exceptions:
            with scope.out.at(exception.span), scope.out.when(condition(exception, scope)):
                scope.mark(exception.span)
                scope.out.give_back(
                    "True", _explained(exception, name, pair, "True", typed.TRUTH, unit)
                )
        scope.out.give_back("False")

    def write_beats(scope: Scope) -> None:
        if comparison.exceptions:
            for first, second, verdict in ((item, other, "True"), (other, item, "False")):
                with scope.out.when(f"{excepted}(s, {me}, {first}, {second})"):
                    scope.out.give_back(verdict)
        scope.out.give_back(f"outranks({key}(s, {me}, {item}), {key}(s, {me}, {other}))")

    def write_unbeaten(scope: Scope) -> None:
        best = f"extremes_by_keys({items}, lambda i: {key}(s, {me}, i), not {worst})"
        if comparison.exceptions:
            # With none unbeaten, the `beats` lines make a circle, and the keys settle it.
            beats = f"lambda i, j: beats{number}(s, {me}, i, j)"
            best = f"unbeaten(s, {items}, {beats}, {worst}) or {best}"
        scope.out.give_back(best)

    unit.function(key, [me, item], span, write_key)
    unit.function(excepted, [me, item, other], span, write_excepted)
    unit.function(f"beats{number}", [me, item, other], span, write_beats)
    unit.function(f"unbeaten{number}", [me, items, worst], span, write_unbeaten)


def emit_scoring(unit: Unit) -> None:
    """`sheet` gives each line's value, or None where it does not apply; `score` adds them up."""
    scoring = unit.program.scoring
    lines = scoring.lines if scoring else ()
    whose = (scoring.me,) if scoring else ()
    me = name_of(scoring.me) if scoring else unit.temporary()

    def cells(chosen: Sequence[typed.ScoreLine], scope: Scope) -> list[str]:
        names = []
        for line in chosen:
            with scope.out.at(line.span):
                value = code(line.value, scope)
                if isinstance(line.condition, typed.Constant):
                    value = value if line.condition.value else "None"
                elif line.condition is not None:
                    value = f"({value} if {condition(line.condition, scope)} else None)"
                names.append(scope.held(value))
                scope.out.traced(_explained(line, line.label, whose, names[-1], typed.NUMBER, unit))
        return names

    def write_score(scope: Scope) -> None:
        added = [line for line in lines if not line.tie_break]
        pairs = zip(added, cells(added, scope), strict=True)
        terms = [cell if line.condition is None else f"({cell} or 0)" for line, cell in pairs]
        scope.out.give_back(f"fit(sum({as_tuple(terms)}))" if terms[1:] else "".join(terms) or "0")

    span = scoring.span if scoring else NOWHERE
    unit.function("sheet", [me], span, lambda s: s.out.give_back(as_tuple(cells(lines, s))))
    unit.function("score", [me], span, write_score)
