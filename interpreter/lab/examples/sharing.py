"""Runs examples with different settings on one compilation, which is most of an example's cost.

The settings that differ are left open: the rules read them from tracks, which each example sets
first. That cannot be done for the players, the variants, or a setting that is read before play.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from operator import itemgetter

import dsl
from dsl import syntax, typed
from dsl.checker.context import OpenSettings
from dsl.checker.program import check_program
from dsl.diagnostics.diagnostic import has_errors
from dsl.settings.variants import is_on, nested_declarations

SettingsByLine = Mapping[int, dsl.Settings]


def shared_programs(document: dsl.Document, examples: SettingsByLine) -> Iterator[typed.Program]:
    """Programs that each hold examples of several settings. An example may be in none."""
    everything = (each for each, _ in nested_declarations(document.tree.declarations))
    variants = [each for each in everything if isinstance(each, syntax.Variant)]
    on = {each: tuple(is_on(x, each) for x in variants) for each in set(examples.values())}
    waiting = _split(examples, lambda each: (each.players, on[each]))
    while waiting:
        group = waiting.pop()
        first = next(iter(group.values()))
        names = {name for each in group.values() for name, _ in {*each.values} - {*first.values}}
        if not names:
            continue
        opened = OpenSettings(frozenset(names), group)
        seats = dict.fromkeys(group, first.players)
        context, program = check_program(document, first, seats, open_settings=opened)
        if program is None or has_errors(context.diagnostics):
            continue
        if opened.read_before_play:
            waiting += _split(group, itemgetter(*opened.read_before_play))
        elif len(program.examples) < len(group):  # What the broken ones left may not compile.
            sound = {each.span.line: group[each.span.line] for each in program.examples}
            waiting += [sound] if sound else []
        else:
            yield program


def _split(
    examples: SettingsByLine, key: Callable[[dsl.Settings], Hashable]
) -> list[SettingsByLine]:
    groups: dict[Hashable, dict[int, dsl.Settings]] = {}
    for line, settings in examples.items():
        groups.setdefault(key(settings), {})[line] = settings
    return list(groups.values())
