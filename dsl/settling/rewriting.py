"""Rewrites a rulebook's text: writes in the answers, and removes unneeded declarations."""

from collections.abc import Collection, Mapping

from dsl import syntax
from dsl.document import Document
from dsl.queries.symbols import Space, Symbol
from dsl.settings.decided import UNNAMED
from dsl.settings.questions import Question
from dsl.settings.values import Answer, written
from dsl.settings.variants import nested_declarations
from dsl.settling.buffer import Buffer
from dsl.settling.knowledge import Knowledge
from dsl.settling.plan import dead_settings, make_plan
from dsl.settling.pruning import Pruner
from dsl.text.span import Span, is_on_lines_of


def rewrite(document: Document, answers: Mapping[str, Answer], going: Collection[Span] = ()) -> str:
    """Settles `answers`, and removes the nodes at `going` unless a rule would still name them."""
    nodes = _declarations(document, answers)
    going = {*going, *dead_settings(document, answers)}
    decided, values = set[str](), set[str]()
    while True:  # Each pass finds more that must stay, which few rulebooks have.
        staying = decided | values
        own = {node.span for name, node in nodes.items() if name not in staying}
        buffer, known = Buffer(document.source), Knowledge(document, answers, going)
        pruner = Pruner(buffer, known, make_plan(document, known, going | own), staying)
        pruner.lines(document.tree.declarations)
        unsettled = {x for x in set(answers) - staying if _must_stay(nodes[x], buffer, known)}
        repeated = _repeated_numbers(document, pruner) - staying - unsettled
        needed = _still_named(document, buffer, known) & going
        if not (unsettled or repeated or needed):
            break
        decided, values, going = decided | unsettled, values | repeated, going - needed
    for name in values:
        buffer.replace(*buffer.range(nodes[name]), f"value {name} = {answers[name]}")
    _mark(document, buffer, {name: answers[name] for name in answers if name in decided})
    return buffer.result()


def mark_decided(document: Document, answers: Mapping[str, Answer]) -> str:
    buffer = Buffer(document.source)
    _mark(document, buffer, answers)
    return buffer.result()


def add_settings(document: Document, settings: Mapping[int, str]) -> str:
    """Adds to the `with` line of each example, by the line on which the example starts."""
    buffer = Buffer(document.source)
    for example in document.outline.all_examples:
        if listed := settings.get(example.line):
            first = example.node.steps[0]
            start, end = buffer.range(first)
            if isinstance(first, syntax.With):
                buffer.insert(end, f", {listed}")
            elif buffer.starts_line(start):
                buffer.insert(start, f"with {listed}\n{buffer.margin(start)}")
            else:
                break_ = f"\n{buffer.margin(start)}  "
                buffer.replace(
                    buffer.before(start)[0].start, start, f"{break_}with {listed}{break_}"
                )
    return buffer.result()


def remove_examples(document: Document, lines: Collection[int]) -> str:
    examples = document.outline.all_examples
    return rewrite(document, {}, [each.node.span for each in examples if each.line in lines])


def restate_sorts(earlier: Document, document: Document) -> str:
    """Writes out the sort of each parameter that took it from a declaration which has gone."""
    lost = {
        x: sort for x, sort in earlier.parameter_sorts.items() if x not in document.parameter_sorts
    }
    if not lost:
        return document.source.typed
    buffer = Buffer(document.source)
    for node, _ in nested_declarations(document.tree.declarations):
        for each in getattr(node, "parameters", ()):
            if sort := lost.pop((each.span.file, each.name.text), None):
                buffer.insert(buffer.range(each).end, f": {sort.written}")
    return buffer.result()


def _declarations(document: Document, names: Collection[str]) -> dict[str, syntax.Option]:
    spans = {document.outline.question(name).span for name in names}
    nested = nested_declarations(document.tree.declarations)
    return {x.name.text: x for x, _ in nested if isinstance(x, syntax.Option) and x.span in spans}


def _is_left(span: Span, buffer: Buffer) -> bool:
    """Whether the name at `span` is still written."""
    return bool(span.file) or buffer.is_unchanged(*buffer.range(span))


def _must_stay(ruling: syntax.Option, buffer: Buffer, known: Knowledge) -> bool:
    """Whether another file declares it, or some line still names it or one of its answers."""
    symbol = Symbol(Space.SETTING, ruling.name.text)
    if any(each.name.file for each in known.index.declarations([symbol])) or ruling.span.file:
        return True
    index = known.index
    going = {
        x.node.span for x in index.declarations(Symbol(Space.SETTING, x) for x in known.answers)
    }
    words = [
        word
        for answer in ruling.answers
        for word in known.symbols(answer)
        if all(each.node.span in going for each in index.declarations([word]))
    ]
    return any(_is_left(span, buffer) for each in (symbol, *words) for span in known.uses(each))


def _repeated_numbers(document: Document, pruner: Pruner) -> set[str]:
    """The rulings whose number would stand in several rules, all of which may read a value."""
    buffer, places = pruner.buffer, dict[str, list[int]]()
    for name, offset in pruner.expressions.numbers:
        if buffer.is_kept(offset):
            places.setdefault(name, []).append(offset)
    nested = list(nested_declarations(document.tree.declarations))
    on_settings = [
        buffer.range(node.condition if isinstance(node, syntax.Variant) else node)
        for node, _ in nested
        if isinstance(node, syntax.Variant | syntax.Require) and not node.span.file
    ]
    at_margin = {x.name.text for x, around in nested if isinstance(x, syntax.Option) and not around}
    return {
        name
        for name, offsets in places.items()
        if len(offsets) > 1 and name in at_margin and type(pruner.known.answers[name]) is int
        if not any(each.start <= at < each.end for at in offsets for each in on_settings)
    }


def _still_named(document: Document, buffer: Buffer, known: Knowledge) -> set[Span]:
    """The declarations that were to go, but that a remaining rule names."""
    examples = [each.node.span for each in document.outline.all_examples]
    return {
        declared.node.span
        for symbol in known.gone
        if symbol.space not in (Space.PARAMETER, Space.PRESET)
        for span in known.uses(symbol)
        if _is_left(span, buffer) and not any(is_on_lines_of(span, each) for each in examples)
        for declared in known.index.declarations([symbol])
    }


def _mark(document: Document, buffer: Buffer, answers: Mapping[str, Answer]) -> None:
    """Writes each ruling as decided. One from another file is restated, which replaces it."""
    restated = ""
    for name, node in _declarations(document, answers).items():
        listed = _listed(document.outline.question(name), node, answers[name])
        if node.span.file:
            restated += f"\nruling {name} = {listed}"
        else:
            start = buffer.range(node.answers[0]).start
            end = buffer.range(node.bounds or node.answers[-1]).end
            if node.is_decided:
                end = buffer.text.index("decided", end) + len("decided")
            buffer.replace(start, end, listed)
    if restated:
        buffer.insert(buffer.end_of_imports(), f"\n{restated}")


def _listed(ruling: Question, node: syntax.Option, answer: Answer) -> str:
    listed = [each for each in ruling.answers[: len(node.answers)] if each != UNNAMED]
    bounds = f" from {ruling.range[0]} to {ruling.range[1]}" if ruling.range else ""
    return f"{' or '.join(map(written, dict.fromkeys([answer, *listed])))}{bounds}, decided"
