"""Splits a text into logical lines, joined where they run on and nested by their indentation."""

from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from dsl.diagnostics.faults import SourceFault
from dsl.limits import MAX_BLOCK_DEPTH, MAX_RUN_ON_LENGTH
from dsl.parsing.cells import is_divider, split_comment
from dsl.parsing.tokens import Scan, Token, scan
from dsl.syntax import Comment
from dsl.text.span import Span, between

_BRACKETS = {"(": ")", "[": "]"}


class LogicalLine:
    """A line with its continuation lines. With a `fault`, its tokens may be incomplete."""

    __slots__ = ("children", "fault", "indent", "misalignment", "span", "text", "tokens")

    def __init__(self, text: str, whole: Span, indent: int, scanned: Scan) -> None:
        self.text = text
        self.indent = indent
        self.tokens = scanned.tokens
        self.fault = scanned.fault
        self.misalignment: SourceFault | None = None  # A fault that does not stop it being read.
        self.children: list[LogicalLine] = []
        self.span = whole if self.fault else between(self.tokens[0].span, self.tokens[-1].span)

    @property
    def keyword(self) -> str:
        """Its first word, if it starts with one."""
        return self.tokens[0].text if self.tokens and self.tokens[0].is_word else ""

    @property
    def is_unclosed(self) -> bool:
        return self.fault is not None and self.fault.key == "unclosed-bracket"

    def release_children(self, is_reported: bool) -> list["LogicalLine"]:
        """Removes the lines under this one, which belong beside it, and flags one of them."""
        released, self.children = self.children, []
        first = released[0]
        if is_reported or self.misalignment is not None:
            return released
        if self.indent % 2 > first.indent % 2:
            _misalign(self, first)
        else:
            first.misalignment = SourceFault(
                "bad-indentation.too-far", first.span, line=self.span.line
            )
        return released

    def subtree(self) -> Iterator["LogicalLine"]:
        """This line and all those under it, from top to bottom."""
        waiting = [self]
        while waiting:
            line = waiting.pop()
            yield line
            waiting.extend(reversed(line.children))


def lay_out(text: str, file: str) -> tuple[list[LogicalLine], list[Comment]]:
    """The top-level lines, and every comment."""
    rows = text.split("\n")
    tab = _tab_width(rows)
    lines, comments = [], []
    for number, row in enumerate(rows, 1):
        margin = margin_of(row)
        whole = Span(number, len(margin) + 1, number, len(row.rstrip()) + 1, file)
        scanned = _scan_row(row, whole) if row.startswith(margin + "|") else scan(row, number, file)
        if scanned.comment is not None:
            comments.append(Comment(scanned.comment.text, span=scanned.comment.span))
        if scanned.tokens or scanned.fault:
            lines.append(LogicalLine(row, whole, len(margin.expandtabs(tab)), scanned))
    return _nest(list(_join(lines))), comments


def margin_of(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]


def _tab_width(rows: list[str]) -> int:
    """Where tabs and spaces are mixed, the width of a tab that makes the steps most even."""
    margins = [margin_of(row) for row in rows if row.strip() and not row.lstrip().startswith("#")]
    step = min((len(margin) for margin in margins if margin and "\t" not in margin), default=4)

    def uneven_steps(tab: int) -> int:
        indents = [len(margin.expandtabs(tab)) for margin in margins]
        return sum(below - above > step or below % step > 0 for above, below in pairwise(indents))

    if not any("\t" in margin for margin in margins):
        return step
    # A tab that is too narrow never makes too long a step, so the widest even one is right.
    return min((8, 4, step), key=uneven_steps)


def _scan_row(row: str, whole: Span) -> Scan:
    cells, comment = split_comment(row.strip())
    token = Token(cells, evolve(whole, end_column=whole.column + len(cells)), ("ROW",))
    note = Token(comment, evolve(whole, column=whole.end_column - len(comment)), ())
    return Scan([] if is_divider(cells) else [token], note if comment else None, None)


def _join(lines: list[LogicalLine]) -> Iterator[LogicalLine]:
    """Joins continuation lines: those inside brackets, and those indented after a comma."""
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        for more in _run_on(line, lines, index):
            line.tokens = line.tokens + more.tokens
            line.text += "\n" + more.text
            line.span = between(line.span, more.span)
            line.fault = line.fault or more.fault
            index += 1
        yield line


def _run_on(line: LogicalLine, lines: list[LogicalLine], start: int) -> list[LogicalLine]:
    """The lines from `start` that continue `line`. Notes a bracket that is never closed."""
    brackets: list[Token] = []
    last, end = line, start
    while True:
        mismatch = _match_brackets(last.tokens, brackets)
        if last.fault is not None:
            break
        if mismatch is not None:
            line.fault = mismatch
            break
        following = lines[end] if end < len(lines) else None
        if following is None or not _continues(line, last, following, bool(brackets)):
            break
        if end - start == MAX_RUN_ON_LENGTH:
            line.fault = SourceFault("too-large.statement", line.span)
            break
        last, end = following, end + 1
    if brackets and line.fault is None and last.fault is None:
        bracket = brackets[-1] if brackets[-1].span.line == line.span.line else brackets[0]
        line.fault = _unclosed(bracket)
        return []
    return lines[start:end]


def _continues(
    line: LogicalLine, last: LogicalLine, following: LogicalLine, in_brackets: bool
) -> bool:
    if not in_brackets:
        return last.tokens[-1].says(",") and following.indent > line.indent
    closes = bool(following.tokens) and following.tokens[0].says(*_BRACKETS.values())
    broken_off = last.tokens[-1].says(",", *_BRACKETS)
    return following.indent > line.indent or closes or (broken_off and following.indent > 0)


def _match_brackets(tokens: list[Token], brackets: list[Token]) -> SourceFault | None:
    """Matches the brackets of a line, and leaves in `brackets` those that are still open."""
    for token in tokens:
        if token.says("(", "["):
            brackets.append(token)
        elif token.says(")", "]"):
            if not brackets:
                return SourceFault("stray-bracket", token.span, closing=token.text)
            opening = brackets.pop()
            if token.text != _BRACKETS[opening.text]:
                return _unclosed(opening)
    return None


def _unclosed(bracket: Token) -> SourceFault:
    closing = _BRACKETS[bracket.text]
    return SourceFault("unclosed-bracket", bracket.span, opening=bracket.text, closing=closing)


def _nest(lines: list[LogicalLine]) -> list[LogicalLine]:
    top: list[LogicalLine] = []
    above: list[LogicalLine] = []  # The last line at each depth.
    outermost = min(lines, key=lambda line: line.indent, default=None)
    if outermost is not None and lines[0].indent > outermost.indent:
        _misalign(lines[0], outermost)
        lines[0].indent = outermost.indent
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        left = None
        while above and above[-1].indent >= line.indent:
            left = above.pop()
        siblings = above[-1].children if above else top
        # Under an open bracket, some lines may be the rest of the line above.
        is_sure = not (above and above[-1].is_unclosed)
        if is_sure and left is not None and line.indent not in (left.indent, siblings[0].indent):
            _blame_ragged(line, siblings, following)
        if len(above) > MAX_BLOCK_DEPTH:
            above[0].fault = above[0].fault or SourceFault("too-deep.blocks", line.span)
        siblings.append(line)
        above.append(line)
    return top


def _blame_ragged(
    line: LogicalLine, siblings: list[LogicalLine], following: LogicalLine | None
) -> None:
    """Flags `line`, which stands between two depths, or the lone line before it."""
    last = siblings[-1]
    if len(siblings) == 1 and line.indent % 2 == 0:
        _misalign(last, line)
        return
    _misalign(line, last)
    if following is not None and following.indent > last.indent:
        line.indent = last.indent  # Or the rest of the block would count as under it.


def _misalign(line: LogicalLine, model: LogicalLine) -> None:
    line.misalignment = SourceFault("bad-indentation.ragged", line.span, line=model.span.line)
