"""Works out which expressions are known once some rulings are answered.

An expression that does not depend on those rulings is never known, so that `if no`, with which an
author switches a rule off, stays as it is.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from dsl import syntax
from dsl.checker.expressions.conditions import chained
from dsl.document import Document
from dsl.queries.index import Index, Mention
from dsl.queries.symbols import Space, Symbol
from dsl.settings.expressions import NotASetting, evaluate
from dsl.settings.values import TRUTHS, Answer, Settings
from dsl.text.span import Span


class Knowledge:
    """`going` are the spans of declarations that are to be removed."""

    def __init__(
        self,
        document: Document,
        answers: Mapping[str, Answer],
        going: Collection[Span],
        index: Index | None = None,
    ) -> None:
        self.index = index or Index(document, [])
        self.answers = answers
        words = document.outline.assume(0, {}).words
        own_words = {name: words[name] for name in answers if name in words}
        self._settings = Settings(0, None, tuple(answers.items()), own_words)
        self.gone = {
            symbol
            for symbol, places in self.index.declared.items()
            if all(each.node.span in going for each in places)
        }
        self._mentions: dict[Symbol, list[Mention]] = defaultdict(list)
        for mention in self.index.mentions.values():
            for symbol in mention.symbols:
                self._mentions[symbol].append(mention)
        self._memo: dict[int, Answer | None] = {}
        self._marks: list[tuple[int, int]] = []
        self._constants: dict[Symbol, bool] = {}
        self.mark(*going)
        for symbol in (*self.gone, *(Symbol(Space.SETTING, name) for name in answers)):
            self.mark(*(each.span for each in self._mentions[symbol]))
        self._waived = set(self._claims_on_what_is_gone(document))
        self._find_constant_values(document)

    def mark(self, *spans: Span) -> None:
        """Notes places that the rewriting must visit."""
        self._marks += [(span.line, span.column) for span in spans if not span.file]
        self._marks.sort()

    def is_marked(self, node: syntax.Node) -> bool:
        span = node.span
        at = bisect_left(self._marks, (span.line, span.column))
        is_within = at < len(self._marks) and self._marks[at] < (span.end_line, span.end_column)
        return is_within and not span.file

    def uses(self, symbol: Symbol) -> list[Span]:
        """Where it is named, other than to declare it."""
        declared = {each.name for each in self.index.declarations([symbol])}
        return [each.span for each in self._mentions[symbol] if each.span not in declared]

    def symbols(self, node: syntax.Node) -> tuple[Symbol, ...]:
        """What a name, a call or a member stands for."""
        name = node.name if isinstance(node, syntax.Call | syntax.Member) else node
        mention = self.index.mentions.get(name.span) if isinstance(name, syntax.Name) else None
        return mention.symbols if mention else ()

    def is_gone(self, node: syntax.Node) -> bool:
        symbols = self.symbols(node)
        return bool(symbols) and self.gone.issuperset(symbols)

    def rulings_in(self, node: syntax.Node) -> Iterator[str]:
        for name in (each for each in syntax.walk(node) if isinstance(each, syntax.Name)):
            if name.text in self.answers and Symbol(Space.SETTING, name.text) in self.symbols(name):
                yield name.text

    def is_pure(self, *nodes: syntax.Node | None) -> bool:
        """Whether reading them runs no phase or event, and draws nothing."""
        parts = list(syntax.walk(*nodes))
        # As in `can strike` and `during combat`, where nothing is run.
        labels = {id(getattr(x, "name", None)) for x in parts if not isinstance(x, syntax.Call)}
        names = (x for x in parts if isinstance(x, syntax.Name) and id(x) not in labels)
        return not any(
            name.text == "random" or any(x.space is Space.ROUTINE for x in self.symbols(name))
            for name in names
        )

    def truth(self, node: syntax.Expression | None) -> bool | None:
        """What a condition comes to, or None if that is open."""
        if node is None or not self.is_marked(node):
            return None
        if id(node) in self._waived:
            return True
        known = self.value(node)
        if known is None and self.is_pure(node):
            return next(
                (self._constants[x] for x in self.symbols(node) if x in self._constants), None
            )
        return known if isinstance(known, bool) else None

    def value(self, node: syntax.Expression) -> Answer | None:
        if not self.is_marked(node):
            return None
        if id(node) not in self._memo:
            self._memo[id(node)] = self._value(node)
        return self._memo[id(node)]

    def _value(self, node: syntax.Expression) -> Answer | None:
        match node:
            case syntax.Binary(left, "and" | "or" as operator, right):
                deciding, sides = operator == "or", (self.truth(left), self.truth(right))
                # The compiler drops a draw beside a ruling, but not beside a value.
                if deciding in sides and (self.is_pure(left) or self._decides(node, deciding)):
                    return deciding
                return None if None in sides else not deciding
            case syntax.Unary("not", operand):
                truth = self.truth(operand)
                return None if truth is None else not truth
            case syntax.Conditional(first, condition, second):
                truth = self.truth(condition)
                return None if truth is None else self._plain(first if truth else second)
            case syntax.Binary(_, "has" | "is" | "is not" as operator, trait) if self.is_gone(
                trait
            ):
                return operator == "is not"
            case syntax.During(name) if self.is_gone(name):
                return False
        return self._evaluated(node)

    def _decides(self, node: syntax.Expression, deciding: bool) -> bool:
        """Whether a side of an `and` or an `or` settles it by reading a ruling itself."""
        sides = (x for x in syntax.children(node) if isinstance(x, syntax.Expression))
        return any(self.truth(x) is deciding and any(self.rulings_in(x)) for x in sides)

    def _plain(self, node: syntax.Expression) -> Answer | None:
        if isinstance(node, syntax.Name) and node.text in TRUTHS:
            return TRUTHS[node.text]
        return node.value if isinstance(node, syntax.Number) else self.value(node)

    def _evaluated(self, node: syntax.Expression) -> Answer | None:
        names = [each.text for each in syntax.walk(node) if isinstance(each, syntax.Name)]
        read = list(self.rulings_in(node))
        if not read or "players" in names or not set(read) >= set(names) & set(self.answers):
            return None
        try:
            result = evaluate(node, self._settings)
        except NotASetting:
            return None
        return None if isinstance(result, tuple) else result

    def _claims_on_what_is_gone(self, document: Document) -> Iterator[int]:
        """The id of each part of an `expect` that reads something which is removed."""
        for step in (x for each in document.outline.examples for x in each.node.steps):
            if isinstance(step, syntax.Expect) and self.is_marked(step):
                for claim in chained(step.condition, "and"):
                    if any(map(self.is_gone, syntax.walk(claim))):
                        yield id(claim)

    def _find_constant_values(self, document: Document) -> None:
        """Finds the values that now always say yes, or always no."""
        nodes = syntax.walk(*document.tree.declarations)
        modified = {
            each.name.text for each in nodes if isinstance(each, syntax.Modifier | syntax.Alter)
        }
        waiting = {
            symbol: node
            for symbol, places in self.index.declared.items()
            if isinstance(node := places[0].node, syntax.Value)
            if len(places) == 1 and symbol.name not in modified
        }
        while found := {
            symbol: truth
            for symbol, node in waiting.items()
            if symbol not in self._constants and (truth := self._constant(node)) is not None
        }:
            self._constants |= found
            self.mark(*(span for symbol in found for span in self.uses(symbol)))
            self._memo.clear()

    def _constant(self, value: syntax.Value) -> bool | None:
        if not self.is_marked(value):
            return None
        for line in (each for each in value.body if isinstance(each, syntax.Answer)):
            applies = line.condition is None or self.truth(line.condition)
            if applies is not False:
                result = self._plain(line.value) if applies else None
                return result if isinstance(result, bool) else None
        return None
