"""Removes the lines that the answers rule out, and unwraps those that now always apply.

The walk goes by the fields of nodes, not by their kinds: a `condition` after `if` switches its
line on or off, and a tuple of statements or declarations is a block.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from attrs import fields

from dsl import syntax
from dsl.settling.buffer import Buffer, Range
from dsl.settling.expressions import ExpressionRewriter
from dsl.settling.knowledge import Knowledge
from dsl.settling.plan import Plan

Nodes = Sequence[syntax.Node]

MAX_JOINED_WIDTH = 116

_CLAIMS = (syntax.Require, syntax.Always, syntax.Expect)
_MERE_WRAPPERS = (syntax.ForEach, syntax.As, syntax.AtOnce, syntax.Each)
_TESTS = ("condition", "until", "while_", "where")
_CHECKS = (syntax.Expect, syntax.Observe, syntax.Refused)
_LINES = (syntax.Statement, syntax.Declaration, syntax.Step)


class _Branch(NamedTuple):
    """One branch of an `if`. It starts at its `if` or its `otherwise`."""

    start: int
    test: syntax.If | None
    body: syntax.Block


class Pruner:
    """`named` are the rulings that stay declared."""

    def __init__(
        self, buffer: Buffer, known: Knowledge, plan: Plan, named: Collection[str]
    ) -> None:
        self.buffer = buffer
        self.known = known
        self.plan = plan
        self.expressions = ExpressionRewriter(buffer, known, named)
        self._declaration: syntax.Node = syntax.Node()

    def lines(self, nodes: Nodes) -> list[syntax.Node]:
        """Rewrites a block, and returns what is left. If nothing is, the caller removes it."""
        left: list[syntax.Node] = []
        gone, is_over = [], False
        for node in nodes:
            kept = [] if is_over else self._line(node)
            is_over = is_over or (bool(kept) and self._now_leaves(node, kept[-1]))
            left += kept
            gone += [] if kept else [node]
        for node in gone if left else ():
            self._remove(node)
        return left

    def _now_leaves(self, node: syntax.Node, last: syntax.Node) -> bool:
        """Whether the lines after `node` have become unreachable."""
        if isinstance(last, syntax.Answer):
            return bool(self.known.truth(last.condition))
        is_end = isinstance(last, syntax.End) and last.phase is None
        return last is not node and (
            is_end or isinstance(last, syntax.Return | syntax.Stop | syntax.Wins)
        )

    def _remove(self, node: syntax.Node) -> None:
        self.buffer.remove(*self.buffer.range(node))

    def _fill(self, nodes: Nodes) -> None:
        """Writes `nothing` in place of a block's lines."""
        start, end = self.buffer.range(nodes[0]).start, self.buffer.range(nodes[-1]).end
        self.buffer.replace(start, self.buffer.end_of_line(end), "nothing")

    def _line(self, node: syntax.Node) -> list[syntax.Node]:
        if not self.known.is_marked(node):
            return [node]
        if self._is_dead(node):
            return []
        if isinstance(node, syntax.Declaration) and not isinstance(node, syntax.Statement):
            self._declaration = node
        if isinstance(node, syntax.Variant):
            return self._variant(node)
        if isinstance(node, syntax.If | syntax.LongIf) and (branches := self._branches(node)):
            return self._chain(node, branches)
        if isinstance(node, syntax.With | syntax.Preset):
            return [node] if self._trim_settings(node) else []
        return [node] if self._parts(node) else []

    def _is_dead(self, node: syntax.Node) -> bool:
        known, truth = self.known, self.known.truth(getattr(node, "condition", None))
        if node.span in self.plan.going:
            return not isinstance(node, syntax.Let) or known.is_pure(node)
        match node:
            case _ if isinstance(node, _CLAIMS):
                return truth is True
            case syntax.Repeat(times, until, while_):
                never = times is not None and known.value(times) == 0
                return never or known.truth(until) is True or known.truth(while_) is False
            case syntax.ForEach() | syntax.Together() if known.truth(node.where) is False:
                return known.is_pure(node.items, getattr(node, "start", None))
            case syntax.Assign(target) if known.is_gone(target):
                return known.is_pure(node)
            case syntax.Given(statement):
                return self._is_dead(statement)
            case syntax.Remove(name) | syntax.Modifier(name=name) | syntax.Alter(name=name) if (
                known.is_gone(name)
            ):
                return True
            case syntax.Hook(routines=names) | syntax.Forbid(names) | syntax.Ignore(names):
                return truth is False or all(map(known.is_gone, names))
            case syntax.Suppress(names):
                return all(map(known.is_gone, names))
            case syntax.If() | syntax.Variant():
                return False
        return truth is False and node.span not in self.plan.needed

    def _parts(self, node: syntax.Node) -> bool:
        """Rewrites what a node holds. Returns False if that leaves it with no purpose."""
        for field in fields(type(node)):
            held = getattr(node, field.name)
            if isinstance(node, syntax.Amount) and field.name == "most" and held is node.least:
                continue
            if isinstance(held, syntax.Node) and field.name != "name":
                self._part(held, node, field.name)
            is_list = isinstance(held, tuple) and held and isinstance(held[0], syntax.Node)
            if is_list and not self._list(held, node, field.name):
                return False
        if isinstance(node, syntax.Value):
            self._shorten(node)
        return True

    def _part(self, part: syntax.Node, node: syntax.Node, field: str) -> None:
        if not self.known.is_marked(part):
            return
        if isinstance(part, syntax.Duration) and self._lasts_all_game(part):
            self._drop_clause(part.condition, part)
        elif isinstance(part, syntax.Statement):
            if not self._line(part):
                self.buffer.replace(*self.buffer.range(part), "nothing")
        elif not isinstance(part, syntax.Expression):
            self._parts(part)
        elif self._is_idle(part, node, field):
            self._drop_clause(part, node)
        else:
            self.expressions.rewrite(part, node, field in _TESTS)

    def _lasts_all_game(self, duration: syntax.Duration) -> bool:
        return bool(self.known.truth(duration.condition)) and not (duration.phase or duration.zones)

    def _is_idle(self, part: syntax.Expression | None, node: syntax.Node, field: str) -> bool:
        """Whether it is an optional clause, such as `if yes`, that now says nothing."""
        if part is None or isinstance(node, syntax.If | syntax.Variant):
            return False
        if field == "tie_break":
            return self.known.value(part) is not None
        truth = self.known.truth(part)
        word = self.buffer.before(self.buffer.with_brackets(part, node).start)[1]
        if field == "until":
            return truth is False
        is_optional = field in _TESTS and word in ("if", "while", "where")
        return is_optional and truth is True

    def _drop_clause(self, part: syntax.Expression | None, node: syntax.Node) -> None:
        assert part is not None
        self.buffer.drop_clause(*self.buffer.with_brackets(part, node))

    def _list(self, items: Nodes, node: syntax.Node, field: str) -> bool:
        if field == "description":
            for text in items:
                self._description(text)
        elif field == "otherwise":
            self._otherwise(items)
        elif field in ("routines", "traits") and any(map(self.known.is_gone, items)):
            kept = [not self.known.is_gone(each) for each in items]
            self.buffer.drop_items([self.buffer.range(each) for each in items], kept)
        elif isinstance(items[0], syntax.Setting) and any(map(self._sets_what_is_gone, items)):
            self._trim_tracks(items)
        elif isinstance(node, syntax.Example):
            checks = [
                any(isinstance(x, _CHECKS) for x in each) for each in (items, self.lines(items))
            ]
            return checks[0] == checks[1]
        elif _is_line(items[0]):
            return bool(self.lines(items)) or self._emptied(items, node)
        elif not isinstance(node, syntax.Option | syntax.Chooses | syntax.Observe):
            for item in items:
                self._part(item, node, field)
        return True

    def _description(self, text: syntax.Node) -> None:
        assert isinstance(text, syntax.Text)
        condition = getattr(text, "condition", None)
        if self.known.truth(condition) is False:
            self._remove(text)
            return
        self.expressions.text(text)
        if condition is not None:
            self._part(condition, text, "condition")

    def _emptied(self, items: Nodes, node: syntax.Node) -> bool:
        """Deals with a block of which nothing is left. Returns whether its owner stays."""
        heading = [each for each in syntax.children(node) if isinstance(each, syntax.Expression)]
        is_idle_hook = isinstance(node, syntax.Hook) and node.span in self.plan.plain_hooks
        if is_idle_hook or (isinstance(node, _MERE_WRAPPERS) and self.known.is_pure(*heading)):
            return False
        is_block = isinstance(items[0], syntax.Statement) and not isinstance(node, syntax.Variant)
        if is_block or isinstance(node, syntax.Trait):
            self._fill(items)
            return True
        # A menu, a pattern or a score sheet needs a line, even one that never applies.
        is_optional = isinstance(items[0], syntax.Declaration)
        for item in items[not is_optional :]:
            self._remove(item)
        if not is_optional:
            self._parts(items[0])
        return True

    def _shorten(self, value: syntax.Value) -> None:
        """Writes a value with one short line left as `value name = …`."""
        buffer = self.buffer
        left = [x for x in (*value.description, *value.body) if self._is_left(x)]
        if len(left) == 1 < len(value.body) and left[0].span.line == left[0].span.end_line:
            start = buffer.range(left[0]).start
            heading = buffer.end_of_line(buffer.range(value).start)
            width = value.span.column + heading - buffer.range(value).start
            is_short = width + buffer.end_of_line(start) - start < MAX_JOINED_WIDTH
            if is_short and "#" not in buffer.text[buffer.range(value).start : start]:
                buffer.replace(len(buffer.text[:heading].rstrip()), start, " = ")

    def _is_left(self, node: syntax.Node) -> bool:
        return self.buffer.is_kept(self.buffer.end_of_line(self.buffer.range(node).end))

    # ---- Branches

    def _branches(self, first: syntax.If | syntax.LongIf) -> list[_Branch]:
        """Empty if a long chain is written as nested blocks, which keep their shape."""
        branches: list[_Branch] = []
        rest: syntax.Block | None = None
        for part in first.parts if isinstance(first, syntax.LongIf) else (first,):
            rest = (part,)
            while rest and isinstance(test := rest[0], syntax.If) and len(rest) == 1:
                start = self.buffer.range(test).start
                if branches and not self._follows_otherwise(test):
                    if isinstance(first, syntax.LongIf):
                        return []
                    break
                start = self.buffer.before(start)[0].start if branches else start
                branches.append(_Branch(start, test, test.body))
                rest = test.otherwise
        if rest := first.otherwise if isinstance(first, syntax.LongIf) else rest:
            place, word = self.buffer.before(self.buffer.range(rest[0]).start)
            start = self.buffer.before(place.start)[0].start if word == ":" else place.start
            branches.append(_Branch(start, None, rest))
        return branches

    def _follows_otherwise(self, node: syntax.Node) -> bool:
        start = self.buffer.range(node).start
        place, word = self.buffer.before(start)
        return word == "otherwise" and self.buffer.line_of(place.start) == node.span.line - 1

    def _otherwise(self, block: Nodes) -> None:
        """Rewrites the `otherwise` of a choice, which means something even if it does nothing."""
        first = block[0]
        if isinstance(first, syntax.If | syntax.LongIf) and self._follows_otherwise(first):
            if branches := self._branches(first):
                word = self.buffer.before(branches[0].start)[0]
                branches[0] = branches[0]._replace(start=word.start)
                if not self._chain(first, branches, after_choice=True):
                    self.buffer.replace(word.end, self.buffer.range(first).end, ": nothing")
        elif not self.lines(block):
            self._fill(block)

    def _chain(
        self, node: syntax.Node, branches: list[_Branch], after_choice: bool = False
    ) -> list[syntax.Node]:
        buffer, live = self.buffer, list[_Branch]()
        for branch in branches:
            if self._applies(branch) is not False:
                live.append(branch)
                if self._applies(branch):
                    break
        if live and self._applies(live[0]) and not after_choice and self._can_unwrap(live[0], node):
            left = self._unwrap(live[0].start, live[0].body)
        else:
            bodies = [self.lines(branch.body) for branch in live]
            while live and not bodies[-1] and self._is_pure(live[-1]):
                live.pop(), bodies.pop()
            for branch, body in zip(live, bodies, strict=True):
                if not body:
                    self._fill(branch.body)
                self._heading(branch, opens=branch is live[0] and not after_choice)
            left = [node] if live else []
        for branch in branches if left else ():
            if not any(branch is each for each in live):
                buffer.remove(branch.start, buffer.range(branch.body[-1]).end)
        return left

    def _applies(self, branch: _Branch) -> bool | None:
        return branch.test is None or self.known.truth(branch.test.condition)

    def _is_pure(self, branch: _Branch) -> bool:
        return branch.test is None or self.known.is_pure(branch.test.condition)

    def _heading(self, branch: _Branch, opens: bool) -> None:
        buffer, test = self.buffer, branch.test
        if test is None:
            if opens:
                buffer.replace(branch.start, branch.start + len("otherwise"), "if yes")
        elif self._applies(branch) and not opens:
            self._drop_clause(test.condition, test)
        else:
            if opens:
                buffer.replace(branch.start, buffer.range(test).start)
            self.expressions.rewrite(test.condition, test, is_test=True)

    def _can_unwrap(self, branch: _Branch, chain: syntax.Node) -> bool:
        """Whether its lines can stand in the block around it, and hide no name there."""
        buffer, whole = self.buffer, self.buffer.range(chain)
        if not buffer.starts_line(whole.start) and buffer.before(whole.start)[1] != ":":
            return False
        bound, index = set(_bound_by(branch.body)), self.known.index
        for name in syntax.walk(self._declaration) if bound else ():
            if isinstance(name, syntax.Name) and name.text in bound:
                start = buffer.range(name).start
                if start >= whole.end and buffer.before(start)[1] != ".":
                    places = index.declarations(self.known.symbols(name))
                    if not any(x.name.line > chain.span.end_line for x in places):
                        return False
                    if any(x.name.line > self._declaration.span.end_line for x in places):
                        return False
        return True

    def _unwrap(self, start: int, body: Nodes, texts: Nodes = ()) -> list[syntax.Node]:
        """Leaves the lines of a block without its heading, which starts at `start`."""
        buffer = self.buffer
        own = sorted(buffer.range(each) for each in (*texts, *body) if not each.span.file)
        first = own[0].start
        last_token, word = buffer.before(first)
        if word == ":" and buffer.line_of(last_token.start) == buffer.line_of(first):
            buffer.replace(start, first)
            return self.lines(body)
        left = self.lines(body)
        if left and buffer.starts_line(start):
            buffer.unwrap(Range(start, last_token.end), first, own[-1].end)
        elif left:
            buffer.replace(buffer.before(start)[0].start, last_token.end)
        return left

    # ---- Settings

    def _variant(self, variant: syntax.Variant) -> list[syntax.Node]:
        if variant.span not in self.plan.unwrapped:
            self._part(variant.condition, variant, "condition")
            for text in variant.description:
                self._description(text)
            if variant.declarations and not self.lines(variant.declarations):
                if not variant.description:
                    return []
                self._emptied(variant.declarations, variant)
            return [variant]
        if not variant.declarations:
            return []
        for text in variant.description:  # It has no declaration left to describe.
            start, end = self.buffer.range(text)
            self._description(text)
            if not self.known.truth(variant.condition):
                self._remove(text)
            elif self._is_left(text):
                closing = (
                    start + self.buffer.text[start:end].rfind(text.written) + len(text.written)
                )
                self.buffer.replace(start, start + 1, "# ")
                self.buffer.replace(closing, closing + 1)
        return self._unwrap(
            self.buffer.range(variant).start, variant.declarations, variant.description
        )

    def _sets_what_is_gone(self, setting: syntax.Node) -> bool:
        return isinstance(setting, syntax.Setting) and self.known.is_gone(setting.name)

    def _trim_tracks(self, settings: Nodes) -> None:
        """Takes the tracks that are removed out of a card's `with`, in an example."""
        places = [self.buffer.range(each) for each in settings]
        if any(kept := [not self._sets_what_is_gone(each) for each in settings]):
            self.buffer.drop_items(places, kept)
        else:
            self.buffer.drop_clause(places[0].start, places[-1].end)

    def _trim_settings(self, node: syntax.With | syntax.Preset) -> bool:
        """Takes the settled rulings out of its list. Returns whether anything is left."""
        buffer = self.buffer
        items = {buffer.range(x): x.name.text not in self.known.answers for x in node.settings}
        if isinstance(node, syntax.With) and node.preset:
            start, end = buffer.range(node.preset)
            word, sign = buffer.before(start)
            start = (buffer.before(word.start)[0] if sign == "=" else word).start
            items[Range(start, end)] = not self.known.is_gone(node.preset)
        if not any(items.values()):
            return False
        rows: list[list[Range]] = []
        for item in sorted(items):
            if buffer.before(item.start)[1] != ",":
                rows.append([])
            rows[-1].append(item)
        for row in rows:
            if any(kept := [items[item] for item in row]):
                buffer.drop_items(row, kept)
            else:
                buffer.remove(row[0].start, row[-1].end)
        for text in getattr(node, "description", ()):
            self._description(text)
        return True


def _is_line(node: syntax.Node) -> bool:
    is_switched = hasattr(node, "condition") and not isinstance(node, syntax.Expression)
    return is_switched or isinstance(node, (*_LINES, syntax.BeatsFaces))


def _bound_by(block: Nodes) -> Iterator[str]:
    """The names that a block's own lines declare, and those of any `if` in it."""
    for node in block:
        if isinstance(node, syntax.If):
            yield from _bound_by((*node.body, *(node.otherwise or ())))
        elif isinstance(node, syntax.Let | syntax.Aim):
            yield node.name.text
        else:
            yield from (pick.name.text for pick in getattr(node, "picks", ()))
