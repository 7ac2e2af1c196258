"""One reader's log as a story: a line for each thing that happened, under the turn it was in."""

from bisect import bisect_left
from typing import NamedTuple

from dsl import typed
from dsl.text.spelling import titled
from interpreter.catalogue import story as words
from interpreter.engine.tracing.messages import LogLine, PhaseRun, Seat
from interpreter.engine.tracing.trace import Trace
from interpreter.records.clauses import Clause, ClauseWriter
from interpreter.records.english_clauses import EnglishWriter
from interpreter.records.grammar import is_english
from interpreter.records.joining import join
from interpreter.records.wording import MessageFormatter

MAX_JOINED = 12
"""The most lines of the log in one line of the story."""


class Telling(NamedTuple):
    """The story's line as it reads after one more line of the log.

    `line` is the reader's number of the log line that began it: a later telling with the same
    `line` takes this one's place. `heading` opens a group. An empty one only ends the last.
    """

    line: int
    text: str
    heading: str | None


class Story:
    """One reader's story. It follows a game, and reads each line once, with no look ahead."""

    def __init__(self, formatter: MessageFormatter) -> None:
        self.tellings: list[Telling] = []
        """One for each of the reader's lines of the log, closed or not."""
        self.numbers: list[int] = []
        """The number of each among everybody's lines, which is not for the reader to know."""
        self._formatter = formatter
        self._writers: dict[int | None, ClauseWriter] = {}
        self._read = 0
        self._last: tuple[LogLine, Clause, PhaseRun | None] | None = None

    def follow(self, trace: Trace) -> None:
        formatter = self._formatter
        for line, viewer in trace.readable(formatter.reader, self._read):
            if viewer not in self._writers:
                writer = EnglishWriter if is_english() else ClauseWriter
                self._writers[viewer] = writer(formatter.for_reader(viewer))
            self._add(line, self._writers[viewer])
        self._read = max(self._read, trace.log.length)

    def rewind(self, trace: Trace) -> None:
        """Goes back to an earlier point of the game, at the cost of its last two lines."""
        kept, tellings = bisect_left(self.numbers, trace.log.length), self.tellings
        start = kept and tellings[kept - 1].line
        start = start and tellings[start - 1].line
        # They are read again only to know what the next line may join.
        retold = tellings[start:kept]
        self._read, self._last = self.numbers[start] if kept else 0, None
        del tellings[start:], self.numbers[start:]
        self.follow(trace)
        tellings[start:kept] = retold

    def end_of(self, index: int) -> int:
        """One past the last telling of the same line of the story."""
        tellings, end = self.tellings, index + 1
        while end < len(tellings) and tellings[end].line == tellings[index].line:
            end += 1
        return end

    def _add(self, line: LogLine, writer: ClauseWriter) -> None:
        count, group = len(self.tellings), self._group(line)
        before, earlier, last_group = self._last or (None, None, None)
        if before is not None and line.closed > before.number:
            before = earlier = last_group = None  # No word of a closed line may live on.
        clause = writer.clause(line, earlier.deed.verb if earlier and earlier.deed else "")
        telling = Telling(count, clause.text, None)
        if group is not last_group:
            has_begun = before is not None and any(group is run for run in before.phases)
            heading = "" if group is None or has_begun else self._heading(group)
            telling = telling._replace(heading=heading)
        elif before and earlier and _is_same_phase(before, line):
            begun = self.tellings[-1]
            if count - begun.line < MAX_JOINED and (both := join(earlier, clause)):
                clause, telling = both, begun._replace(text=both.text)
        self.tellings.append(telling)
        self.numbers.append(line.number)
        self._last = line, clause, group

    def _group(self, line: LogLine) -> PhaseRun | None:
        """The turn; or else the table's innermost phase; or else a player's outermost."""
        routines = self._formatter.program.routines
        runs = [run for run in line.phases if run[0] != typed.PLAY]
        own = [run for run in runs if run[1] is not None]
        turns = [run for run in own if _is_turn(routines[run[0]].name)]
        shared = [run for run in runs if run[1] is None]
        return next(iter(turns or shared[::-1] or own), None)

    def _heading(self, run: PhaseRun) -> str:
        routine, me = run
        written = self._formatter.program.routines[routine].name
        name = self._formatter.name(written, "phase")
        if me is None:
            return titled(name)
        key = "turn" if written == "turn" or name == words.TURN else "phase-of"
        return words.STORY[key].format(player=self._formatter.part(Seat(me)), phase=name)


def _is_turn(phase: str) -> bool:
    return phase.split()[-1:] == ["turn"] or phase == words.TURN


def _is_same_phase(one: LogLine, other: LogLine) -> bool:
    """Whether the other was written in the same run of a phase, or in one that it began."""
    return len(one.phases) <= len(other.phases) and all(
        a is b for a, b in zip(one.phases, other.phases, strict=False)
    )


def told(tellings: list[Telling]) -> list[Telling]:
    """Each line of the story as it reads in the end."""
    return list({each.line: each for each in tellings}.values())
