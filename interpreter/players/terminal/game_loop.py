"""A game and its seats in; the bots' moves, the clock and the save kept up between questions."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from time import monotonic

from interpreter.api.decisions import Decision
from interpreter.api.game import Game, Reader
from interpreter.bots import Bots
from interpreter.catalogue import saves as words
from interpreter.lab.invariants import check_invariants
from interpreter.lab.replay import Autosave
from interpreter.players.clock import Stopwatch
from interpreter.records.saves import SaveError
from interpreter.records.views import Json

BOT_MOVES_A_BATCH = 200
"""How many moves bots make between two looks at the log. A view costs far more than a move."""
SECONDS_A_BATCH = 0.5
"""Where nobody plays, so that the log of a game between slow bots keeps moving."""


class GameLoop:
    """Its moves raise PlayFault. A save that fails stops nothing: the next move tries again."""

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
        """Whose eyes the screen has between questions: several people share a spectator's."""
        if len(self.people) == 1:
            self.onlooker = self.people[0]
        self._bots = bots
        self._stopwatch = stopwatch
        self._autosave = autosave
        self.save_failure: SaveError | None = None
        self._told_of_failure = False

    def play_bots(
        self, thinking: Callable[[int], AbstractContextManager[object]] = nullcontext
    ) -> Decision | None:
        """The next question for a person; or None at the end of the game, or of a batch.

        `thinking(seat)` is entered for as long as that seat's bot thinks.
        """
        start = monotonic()
        for _ in range(BOT_MOVES_A_BATCH):
            if not self.people:  # So that it shows what stopped this game in a playtest.
                check_invariants(self.game)
            decision = self.game.decision
            if decision is None or decision.player in self.people:
                self.save()
                return decision
            with thinking(decision.player):
                index = self._bots.choose(self.game, decision)
            self.answer(decision, index)
            if not self.people and monotonic() - start > SECONDS_A_BATCH:
                break
        return None

    def thought(self) -> Callable[[], int]:
        """Works out the answer of the bot that is asked, on a copy, so any thread may call it."""
        twin = self.game.clone()
        assert twin.decision is not None
        return partial(self._bots.choose, twin, twin.decision)

    def answer(self, decision: Decision, index: int | None) -> None:
        """None takes the last pick back."""
        if index is None:
            self.game.undo(decision.player)
        else:
            self.game.choose(index, self._stopwatch.read() if self._stopwatch else None)
        if self._autosave:
            self._try_saving(partial(self._autosave.moved, decision.player in self.people))

    def save(self) -> None:
        if self._autosave:
            self._try_saving(self._autosave.catch_up)

    def news_of_saving(self) -> str | None:
        """Given once when saving starts to fail, and once when it works again."""
        failure = self.save_failure
        if (failure is not None) == self._told_of_failure:
            return None
        self._told_of_failure = failure is not None
        return words.PLAY_GOES_ON.format(failure=failure) if failure else words.SAVED_AGAIN

    def on_the_clock(self, view: Json) -> Json:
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
