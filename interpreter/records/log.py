"""The lines of a game's log that one reader may read."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from interpreter.engine.tracing.messages import LogLine
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Trace
from interpreter.kernel.driver import own_state
from interpreter.kernel.state import State
from interpreter.records.story import Story
from interpreter.records.wording import MessageFormatter


class ReaderLog:
    """One reader's log. It follows a game as it goes on, and formats each line once.

    It counts the reader's own lines, since a gap in the numbers would tell of a secret one.
    """

    def __init__(self, formatter: MessageFormatter) -> None:
        self.formatter = formatter
        self.story = Story(formatter)
        self.zone_headings: dict[int, tuple[dict[str, Any], bool]] = {}
        """What this reader's views say of each fixed zone, which play cannot change."""
        self._lines: list[str] = []
        self._numbers: list[int] = []
        self._read = 0

    def since(self, state: State, start: int = 0) -> tuple[int, list[str]]:
        """The number of the first line, and the lines that are still open from `start` on."""
        first = self.first_open(state, start)
        return first, self._lines[first:]

    def first_open(self, state: State, start: int) -> int:
        trace = trace_of(state)
        for number, line in self._formatted(trace, self._read):
            self._numbers.append(number)
            self._lines.append(line)
        self._read = trace.log.length
        sees_all = self.formatter.reader is None and trace.inherited is None
        closed = 0 if sees_all or state.result is not None else trace.closed
        return min(max(start, bisect_left(self._numbers, closed)), len(self._lines))

    def text_of(self, line: LogLine) -> str:
        """One of the reader's lines, which is formatted only if it has not been read yet."""
        index = bisect_left(self._numbers, line.number)
        if index < len(self._numbers) and self._numbers[index] == line.number:
            return self._lines[index]
        return self.formatter.sentence(line.message)

    def rewind(self, state: State) -> None:
        """Goes back to an earlier state of the same game, and keeps the lines that it had."""
        self._read = min(self._read, trace_of(state).log.length)
        kept = bisect_left(self._numbers, self._read)
        del self._numbers[kept:], self._lines[kept:]
        self.story.rewind(trace_of(state))

    def pending(self, state: State) -> list[str]:
        """A seat's own lines in a `together`, which join the log only once all have chosen."""
        own = trace_of(own_state(state, self.formatter.reader))
        return [line for _, line in self._formatted(own, trace_of(state).log.length)]

    def _formatted(self, trace: Trace, start: int) -> Iterator[tuple[int, str]]:
        for line, reader in trace.readable(self.formatter.reader, start):
            yield line.number, self.formatter.for_reader(reader).sentence(line.message)
