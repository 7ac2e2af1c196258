"""Plays the bots' moves, and keeps the clock and the autosave, between a person's turns."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from time import monotonic

from interpreter.api.autosave import Autosave
from interpreter.api.decisions import Decision
from interpreter.api.game import Game, Reader
from interpreter.bots import Bots
from interpreter.catalogue import saves as words
from interpreter.lab.invariants import check_invariants
from interpreter.players.clock import Stopwatch
from interpreter.players.terminal.describing import with_shown_names
from interpreter.records.saves import SaveError
from interpreter.records.views import Json

MAX_BATCH_MOVES = 200
"""How many moves bots make between two looks at the log. A view costs far more than a move."""
MAX_BATCH_SECONDS = 0.5
"""The longest batch when only bots play, so that the log keeps moving."""


class GameLoop:
    """Drives a terminal game. Moves raise PlayFault. A failed save is retried at the next move."""

    def __init__(
        self,
        game: Game,
        bots: Bots,
        stopwatch: Stopwatch | None = None,
        autosave: Autosave | None = None,
    ) -> None:
        self.game = game
        self.people = [seat for seat in range(game.settings.players) if seat not in bots]
        self.onlooker: Reader = "all" if not self.people else None
        """Whose view is shown between questions. Several people share a spectator's."""
        if len(self.people) == 1:
            self.onlooker = self.people[0]
        self._bots = bots
        self._stopwatch = stopwatch
        self._autosave = autosave
        self.save_failure: SaveError | None = None
        self._failure_reported = False

    def play_bots(
        self, thinking: Callable[[int], AbstractContextManager[object]] = nullcontext
    ) -> Decision | None:
        """Plays bots until a person is asked. Returns None at the end of the game or a batch.

        `thinking(seat)` is entered for as long as that seat's bot thinks.
        """
        start = monotonic()
        for _ in range(MAX_BATCH_MOVES):
            if not self.people:  # So that it shows what stopped this game in a playtest.
                check_invariants(self.game)
            decision = self.game.decision
            if decision is None or decision.player in self.people:
                self.save()
                return decision
            with thinking(decision.player):
                index = self._bots.choose(self.game, decision)
            self.answer(decision, index)
            if not self.people and monotonic() - start > MAX_BATCH_SECONDS:
                break
        return None

    def bot_task(self) -> Callable[[], int]:
        """A function that finds the waiting bot's answer on a copy, so any thread may call it."""
        clone = self.game.clone()
        assert clone.decision is not None
        return partial(self._bots.choose, clone, clone.decision)

    def answer(self, decision: Decision, index: int | None) -> None:
        """Makes the choice of that index, or with None undoes the last pick, and saves."""
        if index is None:
            self.game.undo(decision.player)
        else:
            self.game.choose(index, self._stopwatch.read() if self._stopwatch else None)
        if self._autosave:
            self._try_saving(partial(self._autosave.moved, decision.player in self.people))

    def save(self) -> None:
        if self._autosave:
            self._try_saving(self._autosave.catch_up)

    def save_notice(self) -> str | None:
        """A notice, given once when saving starts to fail and once when it works again."""
        failure = self.save_failure
        if (failure is not None) == self._failure_reported:
            return None
        self._failure_reported = failure is not None
        return words.PLAY_GOES_ON.format(failure=failure) if failure else words.SAVED_AGAIN

    def view(self, reader: Reader, log_from: int = 0) -> Json:
        view = self.game.view(reader, log_from)
        return with_shown_names(view, self.game.rulebook.document.translation)

    def with_current_clock(self, view: Json) -> Json:
        """The view with the time now, rather than at the last move."""
        return view | {"clock": self._stopwatch.read()} if self._stopwatch else view

    def _try_saving(self, save: Callable[[], None]) -> None:
        assert self._autosave is not None
        try:
            save()
        except SaveError as error:
            self.save_failure = error
        if self._autosave.is_up_to_date:
            self.save_failure = None
