"""Runs the passes of the checker under one set of settings, and assembles the Program."""

from collections.abc import Mapping

from dsl import syntax, typed
from dsl.checker import program_checks
from dsl.checker.clashes import report_clashes
from dsl.checker.context import CheckContext, OpenSettings, TooLargeError
from dsl.checker.declarations import components, looks, patterns, playtesting, tables, values
from dsl.checker.declarations.categories import report_unknown_categories
from dsl.checker.declarations.collect import declare
from dsl.checker.declarations.columns import report_texts_used_as_numbers
from dsl.checker.declarations.decks import typed_decks
from dsl.checker.declarations.descriptions import check_conditions
from dsl.checker.declarations.requirements import first_table_refusal, table_refusals
from dsl.checker.dispatch import expression, optional
from dsl.checker.passes import with_additions
from dsl.checker.scope import CheckScope
from dsl.checker.statements import traits
from dsl.checker.statements.creating import report_stray_deck_lists
from dsl.checker.statements.examples import with_examples
from dsl.checker.statements.routines import typed_ending, typed_routine
from dsl.checker.statements.shared_draws import report_shared_draws
from dsl.checker.truth_columns import truth_columns
from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.faults import SourceFault
from dsl.document import TABLE_REFUSALS, Document
from dsl.settings.values import Settings
from dsl.settings.variants import active_declarations


def check_program(
    document: Document,
    settings: Settings,
    examples: Mapping[int, int],
    for_editor: bool = False,
    open_settings: OpenSettings | None = None,
) -> tuple[CheckContext, typed.Program | None]:
    """Checks a rulebook under `settings`. The Program is sound only if no error was reported.

    `examples` has the number of players of each example to include, by its line.
    """
    declarations = active_declarations(document.tree, settings)
    context = CheckContext(
        document,
        settings,
        declarations,
        open_settings or OpenSettings(),
        infos=[] if for_editor else None,
    )
    context.truth_columns = truth_columns(context, _check)
    return context, _check(context, examples)


@TABLE_REFUSALS.append
def _table_refusal(document: Document, settings: Settings) -> SourceFault | None:
    context = CheckContext(document, settings, active_declarations(document.tree, settings))
    context.truth_columns = truth_columns(context, _check)
    return first_table_refusal(context)


def _check(context: CheckContext, examples: Mapping[int, int]) -> typed.Program | None:
    try:
        declare(context)
        tables.make_faces(context)
        program = with_examples(_program(context), examples, context)
        program = with_additions(program, context)
        report_shared_draws(context, program)
        check_conditions(context)
        if not context.setting_tracks:
            list(table_refusals(context))  # For their errors. The outline asks what they refuse.
    except TooLargeError as error:
        context.report(error, "too-large", limit=stated(error.limit))
        return None
    except RecursionError:
        # A chain of declarations too long to follow is reported at the first left unfinished.
        unfinished = (x.node.name for x in context.values.values() if not x.function.known)
        context.report(next(unfinished, syntax.Node()), "too-deep.chain")
        return None
    values.report_cycles(context, list(program.functions))
    report_texts_used_as_numbers(context)
    report_unknown_categories(context)
    program_checks.report_missing_players(context)
    program_checks.report_untyped_names(context)
    program_checks.report_depth(context, typed.roots(program))
    report_stray_deck_lists(context, typed.roots(program))
    report_clashes(context)
    return program


def _program(context: CheckContext) -> typed.Program:
    columns = tables.typed_columns(context)
    context.decks = typed_decks(context)
    rules = list(traits.typed_rules(context))
    functions = (values.function(value, context) for value in context.values.values())
    return typed.Program(
        title=next((node.title.shown for node in context.each(syntax.Game)), ""),
        players=context.settings.players,
        teams=components.team_count(context),
        clock=components.typed_clock(context),
        words=tuple(word.replace("_", " ") for word in context.words),
        tables=tables.typed_tables(context),
        faces=tables.typed_faces(context, columns, context.faces),
        columns=columns,
        zones=tuple(components.typed_zone(zone, context) for zone in context.zones),
        tracks=tuple(components.typed_track(track, context) for track in context.tracks),
        displays=tuple(components.typed_display(*display, context) for display in context.displays),
        patterns=tuple(patterns.typed_pattern(each, context) for each in context.patterns.values()),
        rankings=tuple(patterns.typed_ranking(each, context) for each in context.rankings.values()),
        comparisons=tuple(
            patterns.typed_comparison(each, context) for each in context.comparisons.values()
        ),
        functions=tuple(filter(None, functions)),
        routines=tuple(typed_routine(routine, context) for routine in context.routines),
        traits=tuple(traits.typed_trait(trait, context) for trait in context.traits.values()),
        hooks=tuple(rule for rule in rules if isinstance(rule, typed.Hook)),
        modifiers=tuple(rule for rule in rules if isinstance(rule, typed.Modifier)),
        ignores=tuple(rule for rule in rules if isinstance(rule, typed.Ignore)),
        endings=tuple(typed_ending(x, CheckScope(context)) for x in context.each(syntax.EndWhen)),
        scoring=next((_scoring(node, context) for node in context.each(syntax.Scoring)), None),
        examples=(),
        looks=tuple(looks.typed_looks(context)),
        invariants=tuple(
            playtesting.typed_invariant(node, context) for node in context.each(syntax.Always)
        ),
        measures=tuple(
            playtesting.typed_measure(node, context) for node in context.each(syntax.Measure)
        ),
        hint=next((playtesting.typed_hint(x, context) for x in context.each(syntax.Hint)), None),
        direction=context.direction,
        sides=context.sides,
        facing=context.features.facing,
        names_empty_seats=context.names_empty_seats,
        decks=context.decks,
        texts=tuple(context.texts),  # Last, once every other part has added its own.
    )


def _scoring(node: syntax.Scoring, context: CheckContext) -> typed.Scoring:
    me = context.local("me", typed.PLAYER)
    scope = CheckScope(context, me=me)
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
