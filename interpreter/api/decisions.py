"""Decisions, with their choices and refusals. Their text is built only when it is read.

Counting the choices and taking one by its index never leave the fast build. Members that start
with `_` are shared inside `api`, and are no part of the public interface.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from attrs import frozen

from dsl import Document
from dsl.languages import current_language
from dsl.text.printable import printable
from interpreter.catalogue import play as words
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.session import Session
from interpreter.kernel.driver import MAIN, seen_from
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, Ask, State
from interpreter.records.choice_effects import Effect, effects_of
from interpreter.records.labels import distinct_labels
from interpreter.records.wording import MessageFormatter


class RefusedChoice(ValueError):
    """A move that cannot be made. The game is as it was, and `str()` gives the reason."""

    @property
    def reason(self) -> str:
        return str(self)


@frozen
class Refusal:
    """Something that a player might try, with the rule's own reason against it."""

    label: str
    key: str
    reason: str


class Decision:
    """A question to `player`, worded for that seat. It reads the same after play has moved on."""

    __slots__ = (
        "_ask",
        "_branch",
        "_cached_text",
        "_document",
        "_machine",
        "_moment",
        "_names",
        "_part",
        "player",
    )

    def __init__(
        self, session: Session, branch: int, ask: Ask, names: tuple[str, ...], document: Document
    ) -> None:
        self.player = ask[PLAYER]
        self._ask = ask
        self._branch = branch
        self._part = None if branch == MAIN else session.state.branches[branch]
        self._machine = session.machine
        self._moment = session.moment
        self._names = names
        self._document = document
        self._cached_text: _DecisionText | None = None

    def __repr__(self) -> str:
        return f"<Decision of seat {self.player}: {self.prompt!r}>"

    @property
    def prompt(self) -> str:
        return self._text().prompt

    @property
    def choices(self) -> Choices:
        return Choices(self)

    @property
    def refusals(self) -> tuple[Refusal, ...]:
        return self._text().refusals

    @property
    def can_undo(self) -> bool:
        """Whether a pick has been made that `Game.undo` can take back."""
        return bool(self._ask[PATH])

    def find(self, wanted: str) -> Choice:
        """The choice with that key, or else that label. Raises RefusedChoice if there is none."""
        text = self._text()
        for names in (text.keys, text.labels):
            if wanted in names:
                return Choice(self, names.index(wanted))
        for refusal in text.refusals:
            if wanted in (refusal.key, refusal.label):
                raise RefusedChoice(refusal.reason)
        raise RefusedChoice(words.MISUSE["unknown-choice"].format(wanted=printable(str(wanted))))

    def _text(self) -> _DecisionText:
        if self._cached_text is None or self._cached_text.language is not current_language():
            state, translation = self._moment.traced(self._machine), self._document.translation
            formatter = MessageFormatter(
                self._machine.program, self.player, self._names, translation
            )
            self._cached_text = _DecisionText(self._machine, state, self._branch, formatter)
        return self._cached_text

    def _is_open_in(self, session: Session) -> bool:
        """Whether it is still open. Clones share a moment, and a branch until it is answered."""
        if self._moment is session.moment:
            return True
        return any(part is self._part for part in session.state.branches)


def choice_effects(decision: Decision) -> list[Effect]:
    """What each choice will do, as far as the rulebook and the seat's knowledge tell."""
    machine = decision._machine
    return effects_of(machine, decision._moment.traced(machine), decision._ask)


class Choice:
    """One answer to a decision. `index` counts from 0."""

    __slots__ = ("decision", "index")

    def __init__(self, decision: Decision, index: int) -> None:
        self.decision = decision
        self.index = index

    def __repr__(self) -> str:
        return f"<Choice {self.key!r}: {self.label!r}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choice) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    @property
    def key(self) -> str:
        """The identifier that saves store. It does not change with the wording."""
        return self.decision._text().keys[self.index]

    @property
    def label(self) -> str:
        """The text shown to the player. It is unique in its decision."""
        return self.decision._text().labels[self.index]

    @property
    def card(self) -> str | None:
        """The key, in a view, of the card that it points at."""
        return self.decision._text().options[self.index].card

    @property
    def zone(self) -> str | None:
        """The key, in a view, of the zone or group that it points at."""
        return self.decision._text().options[self.index].zone

    def _identity(self) -> tuple[int, int, int]:
        return id(self.decision._part or self.decision._moment), self.decision.player, self.index


class Choices(Sequence[Choice]):
    __slots__ = ("_decision",)

    def __init__(self, decision: Decision) -> None:
        self._decision = decision

    def __repr__(self) -> str:
        return repr(list(self))

    def __len__(self) -> int:
        return len(self._decision._ask[OPTIONS])

    def __iter__(self) -> Iterator[Choice]:
        return (Choice(self._decision, index) for index in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Choice: ...
    @overload
    def __getitem__(self, index: slice) -> list[Choice]: ...
    def __getitem__(self, index: int | slice) -> Choice | list[Choice]:
        if isinstance(index, slice):
            return list(self)[index]
        return Choice(self._decision, range(len(self))[index])


class _DecisionText:
    def __init__(
        self, machine: Machine, state: State, branch: int, formatter: MessageFormatter
    ) -> None:
        self.language = current_language()
        self._machine = machine
        self._state = seen_from(state, branch)
        self._question = Question(machine, state, branch)
        self._formatter = formatter
        self.options = self._question.options()
        self.keys = [option.key for option in self.options]

    @cached_property
    def prompt(self) -> str:
        return self._formatter.sentence(self._question.prompt())

    @cached_property
    def labels(self) -> list[str]:
        return distinct_labels(self._machine, self._state, self._formatter, self.options)

    @cached_property
    def refusals(self) -> tuple[Refusal, ...]:
        refused = self._question.refusals()
        everything = [*self.options, *(option for option, _ in refused)]
        labels = distinct_labels(self._machine, self._state, self._formatter, everything)
        return tuple(
            Refusal(label, option.key, self._formatter.sentence(reason))
            for label, (option, reason) in zip(labels[len(self.options) :], refused, strict=True)
        )
