"""Warns of the declarations, picks and `let` lines that no rule uses.

All combinations of variants are merged into one graph of uses, whose vertices are spans. What only
an unused thing uses is not reported too, since one fix mends both. Examples count as no use.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.graphs import reachable
from dsl.checker.variant_combinations import can_be_on_together
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.settings.variants import VariantPath, nested_declarations
from dsl.text.span import NOWHERE, Span, is_on_lines_of
from dsl.typed import Op

GAME = NOWHERE
"""The user of whatever runs or shows by itself."""

_TESTS = (Op.EQUAL, Op.NOT_EQUAL, Op.CONTAINS)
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
    idle = {span: _wording(uses.things[span], uses) for span in uses.first_causes(live)}
    idle |= {span: key for span, key in uses.locals.items() if span not in uses.read}
    if not idle:
        return

    places = _SourceIndex(document, [context for context, _ in combinations])
    for span, key in idle.items():
        name = places.names.get(span)
        if name is None or span.file or name.text in places.unchecked_words:
            continue
        namesakes = uses.namesakes(span, live) if span in uses.things else ()
        if any(places.may_meet(span, namesake) for namesake in namesakes):
            continue
        noun = type(uses.things.get(span)).__name__.lower()
        yield diagnose(document.source.name, name.span, key, name=name.text, noun=noun)


def _wording(thing: _Thing, uses: "_UseGraph") -> str:
    match thing:
        case typed.Routine():
            return f"unused.{thing.role.value}"
        case typed.Function():
            return "unused.value"
        case typed.Trait():
            return "unused.trait"
        case typed.Track() if thing.span in uses.changed:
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
        things: list[_Thing] = [
            *program.routines[typed.PLAY + 1 :],
            *program.functions,
            *program.traits,
            *program.zones,
            *program.tracks,
            *program.patterns,
            *program.rankings,
            *program.comparisons,
        ]
        self.things.update((thing.span, thing) for thing in things)
        borne = {
            trait[0] for face in program.faces for trait in face.traits if type(trait) is tuple
        }
        self.used_by[GAME].update(
            trait.span for index, trait in enumerate(program.traits) if index in borne
        )

        declared: dict[int, tuple[Span, str]] = {}
        read: set[int] = set()
        only_tested: set[Span] = set()
        for user, root in (*((thing.span, thing) for thing in things), *_rules(program)):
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
                elif isinstance(node, typed.Operation) and node.op in _TESTS:
                    only_tested.update(x.span for x in node.operands if type(x) is typed.MakeTrait)
                used.update(thing.span for thing in _used_at(node, program))

        for hook in program.hooks:  # It reads an action's picks under locals of its own.
            pairs = zip(program.routines[hook.routine].parameters, hook.parameters, strict=True)
            read.update([theirs.number for theirs, own in pairs if own.number in read])
        self.locals.update(declared.values())
        self.read.update(span for number, (span, _) in declared.items() if number in read)
        self._add_mentions(context, only_tested)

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


def _rules(program: typed.Program) -> Iterator[tuple[Span, typed.Node | None]]:
    """Each rule that has no name, with what must be in use for it to count."""
    rules: list[typed.Hook | typed.Modifier | typed.Ignore]
    rules = [*program.hooks, *program.modifiers, *program.ignores]
    for rule in rules:
        if rule.trait is not None:
            yield program.traits[rule.trait].span, rule
        elif isinstance(rule, typed.Hook) and rule.routine > typed.PLAY:
            yield program.routines[rule.routine].span, rule
        elif isinstance(rule, typed.Modifier) and rule.function is not None:
            yield program.functions[rule.function].span, rule
        else:
            yield GAME, rule
    for root in (
        program.routines[typed.SETUP],
        program.routines[typed.PLAY],
        *program.endings,
        program.scoring,
        *program.displays,
        *program.looks,
        *program.invariants,
        *program.measures,
        program.hint,
    ):
        yield GAME, root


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
        case typed.ChangeTrack() if not program.tracks[node.track].quiet:
            return [program.tracks[node.track]]  # The players read it.
        case typed.Pick(forming=patterns) | typed.Query(patterns=patterns):
            return [program.patterns[pattern] for pattern in patterns]
        case typed.Constant(value=int(pattern), type=typed.PATTERN):
            return [program.patterns[pattern]]
        case typed.BestHand():
            return [program.rankings[node.ranking]]
        case typed.Unbeaten() | typed.Beats():
            return [program.comparisons[node.comparison]]
    return ()


class _SourceIndex:
    """Finds the name and variants of a declaration. Built only if there is something to report."""

    def __init__(self, document: Document, contexts: Sequence[CheckContext]) -> None:
        self.document = document
        self.nested = list(nested_declarations(document.tree.declarations))
        self.names = {
            node.span: name
            for node in syntax.walk(*document.tree.declarations)
            if isinstance(node, syntax.Declaration | syntax.Pick | syntax.Let)
            and isinstance(name := getattr(node, "name", None), syntax.Name)
        }
        checked = {node.span for context in contexts for node in context.declarations}
        unchecked = [
            node
            for node, around in self.nested
            if around and node.span not in checked
            if not isinstance(node, syntax.Variant | syntax.Each | syntax.Example)
        ]
        self.unchecked_words = {
            node.text for node in syntax.walk(*unchecked) if isinstance(node, syntax.Name)
        }

    def may_meet(self, first: Span, second: Span) -> bool:
        """Whether the variants of both can be on at once: not every combination is checked."""
        return can_be_on_together(self.document, self._variants(first) + self._variants(second))

    def _variants(self, span: Span) -> VariantPath:
        paths = (path for node, path in self.nested if is_on_lines_of(span, node.span))
        return max(paths, key=len)
