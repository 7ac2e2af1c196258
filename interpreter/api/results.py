"""The result of a finished game, and the record of one move."""

from typing import NamedTuple

from attrs import frozen

from dsl import Document
from interpreter.engine.measures import Measured, named_measures
from interpreter.engine.session import Session
from interpreter.records.views import ending, score_sheet
from interpreter.records.wording import MessageFormatter


@frozen
class Move:
    """A choice by its key, or with None, an undo; and the chance outcomes that followed it.

    Its label hides nothing, so it is not for the players of an unfinished game.
    """

    seat: int
    key: str | None
    label: str
    clock: int | None
    chances: tuple[int, ...]


class SheetLine(NamedTuple):
    """A line of the scoring, with its value for each seat: None where it does not apply."""

    label: str
    values: tuple[int | None, ...]
    tie_break: bool


class Result:
    """How a game ended. `winners` are seats, and `scores` are indexed by seat."""

    __slots__ = ("_document", "_names", "_session", "scores", "winners")

    def __init__(self, session: Session, names: tuple[str, ...], document: Document) -> None:
        assert session.state.result is not None
        self.winners, self.scores, _ = session.state.result
        self._session = session
        self._names = names
        self._document = document

    def __repr__(self) -> str:
        return f"Result(winners={self.winners}, scores={self.scores})"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Result) and self._session.state.result == other._session.state.result
        )

    def __hash__(self) -> int:
        return hash(self._session.state.result)

    @property
    def sheet(self) -> tuple[SheetLine, ...]:
        lines = score_sheet(
            self._session.machine.program, self._session.state, self._document.translation
        )
        return tuple(SheetLine(*line) for line in lines)

    @property
    def measures(self) -> tuple[Measured, ...]:
        """The rulebook's `measure` lines, each as (name, seat or None, value)."""
        machine, state = self._session.machine, self._session.state
        return named_measures(machine.program, machine.fast.runtime.scorer.measures(state))

    @property
    def reason(self) -> str | None:
        """Why the game ended, as a spectator reads it, if the rulebook says."""
        program = self._session.machine.program
        formatter = MessageFormatter(
            program, program.players, self._names, self._document.translation
        )
        return ending(self._session.traced(), formatter)
