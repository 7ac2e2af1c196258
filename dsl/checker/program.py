"""Checks a rulebook under one set of settings: a fresh Book in, its Program and its faults out."""

from collections.abc import Iterator, Mapping

from attrs import fields

from dsl import syntax, typed
from dsl.checker import program_checks
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations import components, patterns, playtest_aids, tables, traits, values
from dsl.checker.declarations.collect import declare
from dsl.checker.declarations.examples import typed_example
from dsl.checker.declarations.routines import typed_ending, typed_routine
from dsl.checker.declarations.text_columns import report_texts_used_as_numbers
from dsl.checker.dispatch import expression, optional
from dsl.checker.scope import Scope
from dsl.checker.statements.shared_draws import report_shared_draws
from dsl.checker.truth_columns import truth_columns
from dsl.diagnostics.catalogue.limits import stated


def check_book(book: CheckContext, examples: Mapping[int, int]) -> typed.Program | None:
    """`examples` has the number of players of each example to include, by its line.

    The Program is of use only if the Book has no faults.
    """
    book.truth_columns = truth_columns(book, _check)
    return _check(book, examples)


def _check(book: CheckContext, examples: Mapping[int, int]) -> typed.Program | None:
    try:
        declare(book)
        tables.make_faces(book)
        program = _program(book, examples)
        report_shared_draws(book, program)
    except TooLargeError as error:
        book.report(error, "too-large", limit=stated(error.limit))
        return None
    except RecursionError:
        book.report(_deepest(book), "too-deep.chain")
        return None
    values.report_circles(book, list(program.functions))
    report_texts_used_as_numbers(book)
    program_checks.report_missing_players(book)
    program_checks.report_doubts(book)
    program_checks.report_depth(book, _roots(program))
    return program


def _program(book: CheckContext, examples: Mapping[int, int]) -> typed.Program:
    columns = tables.typed_columns(book)
    rules = list(traits.typed_rules(book))
    functions = (values.function(value, book) for value in book.values.values())
    return typed.Program(
        title=next((node.title.shown for node in book.each(syntax.Game)), ""),
        players=book.settings.players,
        teams=components.team_count(book),
        clock=components.typed_clock(book),
        words=tuple(word.replace("_", " ") for word in book.words),
        tables=tables.typed_tables(book),
        faces=tables.typed_faces(book, columns),
        columns=columns,
        zones=tuple(components.typed_zone(zone, book) for zone in book.zones),
        tracks=tuple(components.typed_track(track, book) for track in book.tracks),
        displays=tuple(components.typed_display(*display, book) for display in book.displays),
        patterns=tuple(patterns.typed_pattern(each, book) for each in book.patterns.values()),
        rankings=tuple(patterns.typed_ranking(each, book) for each in book.rankings.values()),
        comparisons=tuple(
            patterns.typed_comparison(each, book) for each in book.comparisons.values()
        ),
        functions=tuple(filter(None, functions)),
        routines=tuple(typed_routine(routine, book) for routine in book.routines),
        traits=tuple(traits.typed_trait(trait, book) for trait in book.traits.values()),
        hooks=tuple(rule for rule in rules if isinstance(rule, typed.Hook)),
        modifiers=tuple(rule for rule in rules if isinstance(rule, typed.Modifier)),
        ignores=tuple(rule for rule in rules if isinstance(rule, typed.Ignore)),
        endings=tuple(typed_ending(node, Scope(book)) for node in book.each(syntax.EndWhen)),
        scoring=next((_scoring(node, book) for node in book.each(syntax.Scoring)), None),
        examples=tuple(
            typed_example(node, examples[node.span.line], book)
            for node in book.each(syntax.Example)
            if node.span.line in examples
        ),
        looks=tuple(playtest_aids.typed_looks(book)),
        invariants=tuple(
            playtest_aids.typed_invariant(node, book) for node in book.each(syntax.Always)
        ),
        measures=tuple(
            playtest_aids.typed_measure(node, book) for node in book.each(syntax.Measure)
        ),
        hint=next((playtest_aids.typed_hint(node, book) for node in book.each(syntax.Hint)), None),
        texts=tuple(book.texts),  # Last, once every other part has added its own.
    )


def _scoring(node: syntax.Scoring, book: CheckContext) -> typed.Scoring:
    me = book.local("me", typed.PLAYER)
    scope = Scope(book, me=me)
    lines = tuple(
        typed.ScoreLine(
            components.plain_label(line.label, scope),
            expression(line.value, scope, typed.NUMBER),
            optional(line.condition, scope, typed.TRUTH),
            line.tie_break,
            **scope.at(line),
        )
        for line in node.lines
    )
    return typed.Scoring(me, lines, node.lowest_wins, **scope.at(node))


def _roots(program: typed.Program) -> Iterator[typed.Node]:
    for attribute in fields(typed.Program):
        held = getattr(program, attribute.name)
        parts = held if isinstance(held, tuple) else [held]
        yield from (part for part in parts if isinstance(part, typed.Node))


def _deepest(book: CheckContext) -> syntax.Node:
    """Where to report a chain of declarations too long to follow: the first left unfinished."""
    unfinished = (value.node.name for value in book.values.values() if not value.function.known)
    return next(unfinished, syntax.Node())
