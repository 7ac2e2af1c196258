"""`Game`: a game in progress, with its decisions, views, history and samples."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

import dsl
from dsl.languages import ENGLISH, current_language, speaking
from dsl.limits import MAX_NUMBER
from interpreter.api.decisions import Choice, Decision, RefusedChoice
from interpreter.api.results import Move, Result
from interpreter.catalogue import play as words
from interpreter.engine.rewinding import rewound_samples
from interpreter.engine.sampling import sample
from interpreter.engine.session import Session
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import MAIN
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import OPTIONS
from interpreter.records.explanations import Explainer, Explanation
from interpreter.records.faults import word_fault
from interpreter.records.log import ReaderLog
from interpreter.records.views import view
from interpreter.records.wording import MessageFormatter, player_name

if TYPE_CHECKING:
    from interpreter.api.rulebook import Rulebook

Reader: TypeAlias = int | Literal["all"] | None
"""A seat; None for a spectator; or "all", from whom nothing is hidden."""

_LOOK_BACK = 200
"""Lines of the log."""
_WHOLE_NUMBERS = (int, SupportsIndex)
"""`int` comes first because testing for a protocol is slow."""


def checked_seed(seed: object) -> int:
    if not isinstance(seed, _WHOLE_NUMBERS):
        raise TypeError(words.MISUSE["bad-seed"].format(given=repr(seed)))
    return seed.__index__()


def checked_names(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, Iterable) and not isinstance(names, str):
        listed = tuple(names)
        if all(isinstance(name, str) for name in listed):
            return listed
    raise TypeError(words.MISUSE["bad-names"].format(given=repr(names)))


class Game:
    """A game in progress, made by `Rulebook.start`. Reading it never changes it.

    A sample has no `seed`.
    """

    __slots__ = (
        "_first",
        "_names",
        "_reader_logs",
        "_session",
        "example",
        "rulebook",
        "seed",
        "settings",
    )

    def __init__(
        self,
        rulebook: Rulebook,
        settings: dsl.Settings,
        seed: int | None,
        session: Session,
        names: tuple[str, ...] = (),
        example: int | None = None,
    ) -> None:
        self.example = example
        """The line of the example from whose position it started, if any."""
        self.rulebook = rulebook
        self.settings = settings
        self.seed = seed
        self._session = session
        self._names = names
        self._first: Decision | None = None
        self._reader_logs: dict[tuple[str, int | None], ReaderLog] | None = None

    def __repr__(self) -> str:
        return f"<Game of {self.rulebook.outline.title!r} for {self.settings.players}>"

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    @property
    def is_sample(self) -> bool:
        return self.seed is None

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat is called in views, prompts and labels."""
        return tuple(player_name(seat, self._names) for seat in range(self.settings.players))

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        self._names, self._first, self._reader_logs = checked_names(names), None, None

    @property
    def decision(self) -> Decision | None:
        """The open decision of the lowest seat, or None once the game is over."""
        if self._first is None:
            session = self._session
            state, document = session.state, self.rulebook.document
            if state.branches:
                self._first = Decision(session, *session.asks()[0], self._names, document)
            elif state.ask is not None:
                self._first = Decision(session, MAIN, state.ask, self._names, document)
        return self._first

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """Every open decision, lowest seat first. There are several only in a `together`."""
        first, session = self.decision, self._session
        if first is None:
            return ()
        others, document = session.asks()[1:], self.rulebook.document
        return first, *(Decision(session, *each, self._names, document) for each in others)

    @property
    def result(self) -> Result | None:
        if self._session.state.result is None:
            return None
        return Result(self._session, self._names, self.rulebook.document)

    def choose(self, choice: SupportsIndex | Choice, clock: int | None = None) -> None:
        """Takes a choice of any open decision, or by its index, one of `decision`.

        `clock` is the number of seconds since the game began, if people are playing against it.
        Raises RefusedChoice or PlayFault, and then leaves the game as it was.
        """
        decision = self._first or self.decision
        if decision is None:
            raise RefusedChoice(words.MISUSE["over"])
        # This is the whole cost of a move outside the engine, so a good index is tested first.
        if type(choice) is not int or not 0 <= choice < len(decision._ask[OPTIONS]):
            decision, choice = self._accept(decision, choice)
        if clock is not None and not (type(clock) is int and 0 <= clock <= MAX_NUMBER):
            raise RefusedChoice(
                words.MISUSE["bad-clock"].format(most=MAX_NUMBER, given=repr(clock))
            )
        self._answer(decision._branch, choice, clock)

    def undo(self, seat: int) -> None:
        """Takes back the last pick of a half-made choice. Raises RefusedChoice if there is none."""
        player = player_name(self._seat(seat), self._names)
        for decision in self.decisions:
            if decision.player == seat and decision.can_undo:
                self._answer(decision._branch, None, None)
                return
        raise RefusedChoice(words.MISUSE["nothing-to-undo"].format(player=player))

    def clone(self) -> Game:
        """An exact copy, future chance included, that plays on by itself."""
        session = self._session.clone()
        return Game(self.rulebook, self.settings, self.seed, session, self._names, self.example)

    def sample(self, seat: int, seed: int) -> Game:
        """A playable copy in which all that `seat` does not know is drawn afresh."""
        machine, given = self._session.machine, (self._session.traced(), self._seat(seat))

        def game_of(session: Session) -> Game:
            return Game(self.rulebook, self.settings, None, session, self._names)

        try:
            for drawn in rewound_samples(machine, *given, checked_seed(seed)):
                game = game_of(Session.resume(machine, drawn))
                recent = max(0, self.view(seat, sys.maxsize)["log_end"] - _LOOK_BACK)
                if game._look(seat, recent) == self._look(seat, recent):
                    return game
            return game_of(Session.of_sample(machine, sample(machine, *given, seed)))
        except Fault as fault:
            raise word_fault(fault, self.rulebook.document) from None

    @speaking(ENGLISH.code)  # Or a bot's move could depend on the language.
    def _look(self, seat: int, log_from: int) -> object:
        """What tells a seat one game from another. A sample knows its own phases."""
        asked = [
            (n.prompt, [c.label for c in n.choices]) for n in self.decisions if n.player == seat
        ]
        return {**self.view(seat, log_from), "phase": None, "turn": None}, asked

    def view(self, reader: Reader, log_from: int = 0) -> dict[str, Any]:
        """All that the reader knows, ready for JSON.

        For only the new lines of the log, pass the `log_end` of their last view as `log_from`.
        """
        session, reader_log = self._session, self._reader_log(reader)
        return {"reader": reader, **view(session.machine, session.traced(), reader_log, log_from)}

    def explain(
        self, reader: Reader, name: str, *subjects: object, me: int | None = None
    ) -> Explanation:
        """How "score", or the value, column or comparison of that name, comes out now.

        A player is given by seat, a card by its key or name, and a zone by its key. `me` is the
        reader's seat unless given. The answer is withheld if it reads what the reader cannot.
        """
        formatter, session = self._formatter(reader), self._session
        if me is None and isinstance(reader, int):
            me = reader
        explainer = Explainer(
            session.machine.plain, session.traced(), formatter, self.rulebook.document
        )
        return explainer.explain(name, subjects, None if me is None else self._seat(me))

    @property
    def opening(self) -> tuple[int, ...]:
        """The chance outcomes that were drawn before the first move."""
        return trace_of(self._session.traced()).opening

    @property
    def history(self) -> tuple[Move, ...]:
        """Every move so far. A sample has only those that were made in it."""
        return self.moves(0)

    def moves(self, start: int) -> tuple[Move, ...]:
        """`history[start:]`, at the cost of those moves alone."""
        format_part = self._formatter("all").part
        played = trace_of(self._session.traced()).history.since(max(start, 0))
        return tuple(
            Move(seat, key, "" if key is None else format_part(label), clock, chances)
            for seat, key, label, clock, chances in played
        )

    def _take_over(self, later: Game) -> None:
        """Takes the names and the formatted logs of a later moment of the same game."""
        self._names, self._first = later._names, None
        self._reader_logs, later._reader_logs = later._reader_logs, None
        for (language, _), reader_log in (self._reader_logs or {}).items():
            with speaking(language):
                reader_log.rewind(self._session.traced())

    def _accept(self, first: Decision, choice: object) -> tuple[Decision, int]:
        if isinstance(choice, Choice):
            if not choice.decision._is_open_in(self._session):
                raise RefusedChoice(words.MISUSE["stale"])
            decision, index = choice.decision, choice.index
        elif isinstance(choice, _WHOLE_NUMBERS) and not isinstance(choice, bool):
            decision, index = first, choice.__index__()
        else:
            raise RefusedChoice(words.MISUSE["not-a-choice"].format(given=repr(choice)))
        if index not in range(count := len(decision.choices)):
            raise RefusedChoice(words.MISUSE["out-of-range"].format(index=index, last=count - 1))
        return decision, index

    def _answer(self, branch: int, index: int | None, clock: int | None) -> None:
        session = self._session
        branches = session.state.branches
        try:
            session.answer(branch, index, clock)
        except Fault as fault:
            session.state.branches = branches  # The choices that are still open know these.
            raise word_fault(fault, self.rulebook.document) from None
        self._first = None

    def _seat(self, seat: object) -> int:
        count = self.settings.players
        if isinstance(seat, _WHOLE_NUMBERS) and 0 <= seat.__index__() < count:
            return seat.__index__()
        raise ValueError(words.MISUSE["bad-seat"].format(given=repr(seat), last=count - 1))

    def _reader_log(self, reader: Reader) -> ReaderLog:
        key = current_language().code, self._eyes_of(reader)
        if self._reader_logs is None:
            self._reader_logs = {}
        if key not in self._reader_logs:
            self._reader_logs[key] = ReaderLog(self._formatter(reader))
        return self._reader_logs[key]

    def _eyes_of(self, reader: Reader) -> int | None:
        """The reader as a formatter has it."""
        if reader is None:
            return self._session.machine.program.players
        return None if reader == "all" else self._seat(reader)

    def _formatter(self, reader: Reader) -> MessageFormatter:
        program, seat = self._session.machine.program, self._eyes_of(reader)
        return MessageFormatter(program, seat, self._names, self.rulebook.document.translation)
