"""A rulebook's text under edit. Places are offsets into the text as it was, whatever has changed.

Each character has a cell that holds what will be written for it, so edits may come in any order,
and one that covers another wins.
"""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from dsl import syntax
from dsl.parsing.indentation import lay_out, margin_of
from dsl.parsing.tokens import Hole, Token
from dsl.text.source import LINE_END, Source, clean
from dsl.text.span import Span


class Range(NamedTuple):
    start: int
    end: int


class Buffer:
    def __init__(self, source: Source) -> None:
        self.text = source.text
        self._lines = self.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]
        typed = LINE_END.sub("\n", source.typed).split("\n")
        self._cells = [
            cell for pair in zip(typed, self._lines, strict=True) for cell in _cells(*pair)
        ]
        self._removed: set[int] = set()
        lines, comments = lay_out(self.text, "")
        self._comments = {each.span.line - 1: each for each in comments}
        self._top_lines = lines
        self.holes: list[Range] = []
        found = self._with_holes(x for top in lines for line in top.subtree() for x in line.tokens)
        self._tokens = [(self.range(token.span), token) for token in found]
        self._closing = self._match_brackets()

    def copy(self) -> "Buffer":
        """One with the same edits so far. It is far quicker than reading the text again."""
        twin = copy(self)
        twin._cells, twin._removed = self._cells[:], set(self._removed)
        return twin

    def _with_holes(self, tokens: Iterable[Token]) -> Iterator[Token]:
        for token in tokens:
            yield token
            for hole in (part for part in token.parts if isinstance(part, Hole)):
                self.holes.append(self.range(hole.span))
                yield from self._with_holes(hole.tokens)

    def _match_brackets(self) -> dict[int, int]:
        closing, opened = {}, []
        for place, token in self._tokens:
            if token.says("("):
                opened.append(place.start)
            elif token.says(")") and opened:  # A broken example may have one too many.
                closing[opened.pop()] = place.end
        return closing

    # ---- Reading the text as it was

    def range(self, place: syntax.Node | Span) -> Range:
        span = place if isinstance(place, Span) else place.span
        start = self._starts[span.line - 1] + span.column - 1
        return Range(start, self._starts[span.end_line - 1] + span.end_column - 1)

    def before(self, offset: int) -> tuple[Range, str]:
        """The last token that starts before `offset`, and its word or sign."""
        index = bisect_left(self._tokens, offset, key=lambda each: each[0].start)
        if not index:
            return Range(0, 0), ""
        place, token = self._tokens[index - 1]
        return place, "" if token.is_text else token.text

    def with_brackets(self, node: syntax.Node, parent: syntax.Node) -> Range:
        """An expression with the brackets around it, but for those of a call."""
        start, end = self.range(node)
        limit = self.range(parent).end if hasattr(parent, "arguments") else None
        while True:
            opening, sign = self.before(start)
            closing = self._closing.get(opening.start, 0) if sign == "(" else 0
            if closing in (0, limit) or self.before(closing - 1)[0].start >= end:
                return Range(start, end)
            start, end = opening.start, closing

    def line_of(self, offset: int) -> int:
        """Counting from 0."""
        return bisect_left(self._starts, offset + 1) - 1

    def margin(self, offset: int) -> str:
        return margin_of(self._lines[self.line_of(offset)])

    def end_of_line(self, offset: int) -> int:
        return self._starts[self.line_of(offset) + 1] - 1

    def end_of_imports(self) -> int:
        """The end of the last declaration that holds a `use` or an `extends`."""
        blocks = (list(top.subtree()) for top in reversed(self._top_lines))
        last = next(x for x in blocks if any(line.keyword in ("use", "extends") for line in x))
        return self.end_of_line(self.range(last[-1].span).end)

    # ---- Reading the text as it now is

    def is_kept(self, offset: int) -> bool:
        return bool(self._cells[offset])

    def is_unchanged(self, start: int, end: int) -> bool:
        return self.text[start:end] in clean("".join(self._cells[start:end]))

    def starts_line(self, offset: int) -> bool:
        return not "".join(self._cells[self._starts[self.line_of(offset)] : offset]).strip()

    def lines_left(self) -> dict[int, str]:
        """The edited lines that are not blank, each under the number of the line where it began."""
        found, first, text = {}, 1, ""
        for number, (start, end) in enumerate(pairwise(self._starts), 1):
            first = first if text else number
            text += "".join(self._cells[start:end])
            if text.endswith("\n"):
                found[first], text = text.rstrip(), ""
        return {number: text for number, text in found.items() if text}

    def result(self) -> str:
        """The edited text. The blank lines around what was removed close up."""
        lines = ["".join(self._cells[start:end]) for start, end in pairwise(self._starts)]
        numbers = range(len(lines) - (not self._lines[-1]))

        def is_gap(number: int) -> bool:
            return number in self._removed or not self._lines[number].strip()

        for gap, group in groupby(numbers, is_gap):
            run = list(group)
            if gap and self._removed.intersection(run):
                blanks = groupby(run, self._removed.__contains__)
                widest = max((list(x) for gone, x in blanks if not gone), key=len, default=[])
                above, below = run[0] - 1, run[-1] + 1
                is_edge = above < 0 or below not in numbers
                if is_edge or (run[0] in self._removed and self._opens(lines, above, below)):
                    widest = []
                for number in set(run) - set(widest):
                    lines[number] = ""
        return "".join(lines[:-1]) + lines[-1].removesuffix("\n")

    @staticmethod
    def _opens(lines: list[str], above: int, below: int) -> bool:
        return len(margin_of(lines[above])) < len(margin_of(lines[below]))

    # ---- Editing

    def replace(self, start: int, end: int, new: str = "") -> None:
        if start < end:
            self._cells[start:end] = [new, *[""] * (end - start - 1)]
            self._removed -= set(range(self.line_of(start), self.line_of(end - 1) + 1))

    def insert(self, offset: int, new: str) -> None:
        self._cells[offset] = new + self._cells[offset]

    def drop_items(self, items: Sequence[Range], kept: Sequence[bool]) -> None:
        """Drops some items of a list, with what stands between them. One at least is kept."""
        last = max(at for at, is_kept in enumerate(kept) if is_kept)
        for at in range(last):
            if not kept[at]:
                self.replace(items[at].start, items[at + 1].start)
        self.replace(items[last].end, items[-1].end)

    def drop_clause(self, start: int, end: int) -> None:
        """Drops part of a line, with the word that leads to it."""
        self.replace(len(self.text[: self.before(start)[0].start].rstrip()), end)

    def remove(self, start: int, end: int) -> None:
        """Removes whole lines with their comments, or else what follows the colon of a line."""
        if not self.starts_line(start):
            self.replace(self.before(start)[0].start, end)
            return
        first, margin = self.line_of(start), self.margin(start)
        last = self._last_line_of_block(end, margin)
        # A sentence just above a whole paragraph is about it. A heading has no full stop.
        below = "".join(self._lines[last + 1 : last + 2])
        if not below.strip() or len(self._line_margin(last + 1)) < len(margin):
            while self._is_comment(first - 1) and self._line_margin(first - 1) == margin:
                if first == self.line_of(start) and not self._lines[first - 1].endswith("."):
                    break
                if self._lines[first - 1].lstrip("# \t").startswith(("--", "==")):
                    break
                first -= 1
        self._remove_lines(first, last)

    def unwrap(self, heading: Range, first: int, end: int) -> None:
        """Removes the heading of a block, and moves the lines from `first` to `end` out to it."""
        top, bottom = self.line_of(heading.start), self.line_of(heading.end)
        margin = self.margin(heading.start)
        steps = len(self.margin(first)) - len(margin)
        if bottom in self._comments:
            self.replace(heading.start, self.range(self._comments[bottom]).start)
        else:
            self._remove_lines(top, bottom)
        last = self._last_line_of_block(end, margin)
        for number in range(bottom + 1, last + 1):
            start = self._starts[number]
            spaces = range(start, start + len(self._line_margin(number)))
            for offset in [each for each in spaces if self._cells[each]][:steps]:
                self._cells[offset] = self._cells[offset][:-1]

    def _last_line_of_block(self, end: int, margin: str) -> int:
        """The line of `end`, or the last comment after it that is indented past `margin`."""
        last = self.line_of(end)
        while self._is_comment(last + 1) and len(self._line_margin(last + 1)) > len(margin):
            last += 1
        return last

    def _remove_lines(self, first: int, last: int) -> None:
        self.replace(self._starts[first], self._starts[last + 1])
        self._removed.update(range(first, last + 1))

    def _line_margin(self, number: int) -> str:
        return self.margin(self._starts[number])

    def _is_comment(self, number: int) -> bool:
        return number in self._comments and self._lines[number].lstrip().startswith("#")


def _cells(typed: str, cleaned: str) -> list[str]:
    """For each character of a cleaned line, and for its end, what was typed there."""
    if typed == cleaned:
        return [*typed, "\n"]
    cells, unseen = list[str](), ""
    for character in typed:
        if not clean(character):
            unseen += character
        elif cells and unicodedata.combining(character) and len(clean(cells[-1] + character)) == 1:
            cells[-1] += character
        else:
            cells.append(unseen + character)
            unseen = ""
    return [*cells, unseen + "\n"] if len(cells) == len(cleaned) else [*cleaned, "\n"]
