"""Warns of the declarations, picks and `let` lines that no rule uses.

All combinations of variants are merged into one graph of uses, whose vertices are spans. What only
an unused thing uses is not reported too, since one fix mends both. Examples count as no use.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.graphs import reachable
from dsl.checker.lint.walks import IDENTITY_TESTS
from dsl.checker.variant_combinations import can_be_on_together
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.settings.variants import VariantPath, nested_declarations
from dsl.text.span import NOWHERE, Span, is_on_lines_of

GAME = NOWHERE
"""The user of whatever runs or shows by itself."""

_NOT_RULES = (typed.Table, typed.Face, typed.Column, typed.Example)
_Thing = (
    typed.Routine
    | typed.Function
    | typed.Trait
    | typed.Zone
    | typed.Track
    | typed.Pattern
    | typed.Ranking
    | typed.Comparison
)


def unused_things(
    document: Document, combinations: Sequence[tuple[CheckContext, typed.Program]]
) -> Iterator[Diagnostic]:
    uses = _UseGraph()
    for context, program in combinations:
        uses.add(context, program)
    live = reachable([GAME], uses.used_by)
    idle = {x: _wording(uses.things[x], uses.changed) for x in uses.first_causes(live)}
    idle |= {span: key for span, key in uses.locals.items() if span not in uses.read}
    if not idle:
        return

    nested = list(nested_declarations(document.tree.declarations))
    names = {
        node.span: name
        for node in syntax.walk(*document.tree.declarations)
        if isinstance(node, syntax.Declaration | syntax.Pick | syntax.Let)
        and isinstance(name := getattr(node, "name", None), syntax.Name)
    }
    # Not every combination of variants is checked, and one that is not may hold a use.
    checked = {node.span for context, _ in combinations for node in context.declarations}
    unchecked = [
        node
        for node, around in nested
        if around and node.span not in checked
        if not isinstance(node, syntax.Variant | syntax.Each | syntax.Example)
    ]
    unchecked_words = {x.text for x in syntax.walk(*unchecked) if isinstance(x, syntax.Name)}

    def variants(span: Span) -> VariantPath:
        return max((path for node, path in nested if is_on_lines_of(span, node.span)), key=len)

    for span, key in idle.items():
        name = names.get(span)
        if name is None or span.file or name.text in unchecked_words:
            continue
        namesakes = uses.namesakes(span, live) if span in uses.things else ()
        if not any(can_be_on_together(document, variants(span) + variants(x)) for x in namesakes):
            noun = nouns.THE[type(uses.things[span]).__name__.lower()] if key == "unused" else ""
            yield diagnose(document.source.name, name.span, key, name=name.text, noun=noun)


def _wording(thing: _Thing, changed: set[Span]) -> str:
    match thing:
        case typed.Routine():
            return f"unused.{thing.role.value}"
        case typed.Function():
            return "unused.value"
        case typed.Trait():
            return "unused.trait"
        case typed.Track() if thing.span in changed:
            return "unused.track"
    return "unused"


class _UseGraph:
    def __init__(self) -> None:
        self.things: dict[Span, _Thing] = {}
        self.used_by: dict[Span, set[Span]] = defaultdict(set)
        self.changed: set[Span] = set()
        self.locals: dict[Span, str] = {}
        """Each pick and `let`, with the warning to give if it is never read."""
        self.read: set[Span] = set()

    def add(self, context: CheckContext, program: typed.Program) -> None:
        faces = (face for face in program.faces if not face.stand_in)
        borne: set[Any] = {x[0] for face in faces for x in face.traits if type(x) is tuple}
        self.used_by[GAME].update(program.traits[index].span for index in borne)

        declared: dict[int, tuple[Span, str]] = {}
        read: set[int] = set()
        only_tested: set[Span] = set()
        for user, root in self._roots(program):
            used = self.used_by[user]
            for node in typed.walk(root):
                if isinstance(node, typed.Read):
                    read.add(node.local.number)
                elif isinstance(node, typed.Pick) and not isinstance(node.pool, typed.Bearers):
                    declared[node.local.number] = node.span, "unused.choice"
                elif isinstance(node, typed.Let):
                    declared.setdefault(node.local.number, (node.span, "unused.let"))
                elif isinstance(node, typed.ChangeTrack):
                    self.changed.add(program.tracks[node.track].span)
                elif isinstance(node, typed.Operation) and node.op in IDENTITY_TESTS:
                    only_tested.update(x.span for x in node.operands if type(x) is typed.MakeTrait)
                used.update(thing.span for thing in _used_at(node, program))

        for hook in program.hooks:  # It reads an action's picks under locals of its own.
            pairs = zip(program.routines[hook.routine].parameters, hook.parameters, strict=True)
            read.update([theirs.number for theirs, own in pairs if own.number in read])
        self.locals.update(declared.values())
        self.read.update(span for number, (span, _) in declared.items() if number in read)
        self._add_mentions(context, only_tested)

    def _roots(self, program: typed.Program) -> Iterator[tuple[Span, typed.Node]]:
        """Each rule, after what must be in use for it to count. Records those that have a name."""
        built_in = {routine.id for routine in program.routines[: typed.PLAY + 1]}
        for rule in typed.roots(program):
            match rule:
                case typed.Hook() | typed.Modifier() | typed.Ignore() if rule.trait is not None:
                    yield program.traits[rule.trait].span, rule
                case typed.Hook() if rule.routine > typed.PLAY:
                    yield program.routines[rule.routine].span, rule
                case typed.Modifier() if rule.function is not None:
                    yield program.functions[rule.function].span, rule
                case _ if isinstance(rule, _Thing) and rule.id not in built_in:
                    self.things[rule.span] = rule
                    yield rule.span, rule
                case _ if not isinstance(rule, _NOT_RULES):
                    yield GAME, rule

    def _add_mentions(self, context: CheckContext, only_tested: set[Span]) -> None:
        """Adds the uses of values, traits and `let` lines, which folding may have removed."""
        by_line = {
            (node.span.file, line): node
            for node in context.declarations
            for line in range(node.span.line, node.span.end_line + 1)
        }
        for place, declaration in context.mentions:
            user = by_line.get((place.file, place.line))
            if isinstance(user, syntax.Example) or place in only_tested:
                continue
            self.read.add(declaration)
            self.used_by[user.span if user and user.span in self.things else GAME].add(declaration)

    def first_causes(self, live: set[Span]) -> list[Span]:
        """The unused things that no other one leads to; of a cycle of them, the first."""
        causes: list[Span] = []
        explained = set(live)
        for span in sorted(self.things):
            if span not in explained:
                below = reachable([span], self.used_by)
                explained |= below
                causes = [*(cause for cause in causes if cause not in below), span]
        return causes

    def namesakes(self, span: Span, live: set[Span]) -> Iterator[Span]:
        """The things in use that this one would replace, or be replaced by, in a variant."""
        label = _label(self.things[span])
        return (at for at, thing in self.things.items() if at in live and _label(thing) == label)


def _label(thing: _Thing) -> object:
    name = thing.shape.name if isinstance(thing, typed.Pattern) else thing.name
    return type(thing), getattr(thing, "holder", None), name


def _used_at(node: typed.Node, program: typed.Program) -> Iterable[typed.Node]:
    match node:
        case typed.Read() | typed.Operation():
            return ()
        case typed.Call() | typed.ActionOffer() | typed.Allowed() if node.routine > typed.PLAY:
            return [program.routines[node.routine]]
        case typed.ZoneOf() | typed.NewGroup():
            return [program.zones[node.zone]]
        case typed.ReadTrack() | typed.RevealTrack():
            return [program.tracks[node.track]]
        case typed.ChangeTrack(track) if not program.tracks[track].quiet or track == program.sides:
            return [program.tracks[node.track]]  # The players read it.
        case typed.Pick(forming=patterns) | typed.Query(patterns=patterns):
            return [program.patterns[pattern] for pattern in patterns]
        case typed.Constant(value=int(pattern), type=typed.PATTERN):
            return [program.patterns[pattern]]
        case typed.Constant(value=tuple(patterns)) if node.type.item == typed.PATTERN:
            return [program.patterns[each] for each in patterns if isinstance(each, int)]
        case typed.BestHand():
            return [program.rankings[node.ranking]]
        case typed.Unbeaten() | typed.Beats():
            return [program.comparisons[node.comparison]]
    return ()
