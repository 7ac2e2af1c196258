"""A table's game with its moves, and what each seat has done in it."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from dsl import Deck
from interpreter.api.decisions import Choice, Decision, RefusedChoice
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import HUMAN
from interpreter.catalogue import saves as words
from interpreter.lab.examples.positions import Origin
from interpreter.players.suggestions import decision_of
from interpreter.players.web.storage.rows import Playtest, Setup, StoredMove

CHOICES_KEPT = 8
"""A person's take-backs replay nothing, up to so many in a row."""
MOVES_PER_CHECKPOINT = 200
"""Any other replays fewer than this."""


class Moment(NamedTuple):
    """The position after `made` of a record's `moves`. It stays so through play and take-backs."""

    moves: list[StoredMove]
    made: int


class Pick(NamedTuple):
    """One step of a half-made choice. `before` is the seat's last choice before that step."""

    before: int | None
    move: int
    key: str
    card: str | None
    zone: str | None


def start(
    rulebook: Rulebook,
    seats: int,
    preset: str | None,
    options: Mapping[str, object],
    seed: int | None,
    playtest: Playtest | None,
    decks: Sequence[Deck | None],
) -> Game:
    if playtest is None or playtest.example is None:
        return rulebook.start(seats, preset, options, seed, decks=decks if any(decks) else ())
    settings = rulebook.outline.settle(seats, preset, options)
    return Origin(rulebook, settings, seed or 0, playtest.example).start()


def play(game: Game, move: StoredMove, timed: bool) -> tuple[Decision, Choice | None]:
    """Makes a stored move. Returns the decision that it answered, and its choice unless an undo."""
    decision = decision_of(game, move.seat)
    if decision is None:
        raise RefusedChoice(words.NOT_ASKED)
    if move.key is None:
        game.undo(move.seat)
        return decision, None
    choice = decision.find(move.key)
    game.choose(choice, move.seconds if timed else None)
    return decision, choice


def shared_moves(one: Sequence[StoredMove], other: Sequence[StoredMove], most: int) -> int:
    """How many moves two lists of one record have in common, up to `most`.

    A rewind keeps the very objects, so only those that were taken back are looked at.
    """
    count = min(most, len(one), len(other))
    while count and one[count - 1] is not other[count - 1]:
        count -= 1
    return count


class Checkpoint(NamedTuple):
    """A record after so many `moves`."""

    moves: int
    game: Game
    made: list[int]
    picks: list[list[Pick]]
    last_choice: list[int | None]


class GameRecord:
    """A game from its start. Whatever raises RefusedChoice or PlayFault leaves it as it was."""

    def __init__(self, rulebook: Rulebook, setup: Setup) -> None:
        seats = len(setup.kinds)
        settings = seats, setup.preset, setup.options
        self.game = start(rulebook, *settings, setup.seed, setup.playtest, setup.decks)
        self.moves: list[StoredMove] = []
        self.made = [0] * seats
        """How many moves each seat has made."""
        self._timed = setup.timed
        self._picks: list[list[Pick]] = [[] for _ in range(seats)]
        self._last_choice: list[int | None] = [None] * seats
        self._spaced = [self._checkpoint()]
        people = (seat for seat, kind in enumerate(setup.kinds) if kind == HUMAN)
        self._choices = {seat: deque[Checkpoint](maxlen=CHOICES_KEPT) for seat in people}
        """For each person, the starts of their latest choices, which a take-back goes to."""
        self._begun: dict[int, Checkpoint] = {}

    def rewind(self, count: int) -> None:
        """Goes back to after so many moves. `moves` becomes a new list, so the old one holds."""
        later, moves = self.game, self.moves
        del self._spaced[count // MOVES_PER_CHECKPOINT + 1 :]
        for kept in self._choices.values():
            while kept and kept[-1].moves > count:
                kept.pop()
        self._begun = {seat: each for seat, each in self._begun.items() if each.moves <= count}
        nearest = max(chain(self._spaced[-1:], *self._choices.values()), key=attrgetter("moves"))
        self.game, self.moves = nearest.game.clone(), moves[: nearest.moves]
        self.made, self._picks = nearest.made.copy(), nearest.picks.copy()
        self._last_choice = nearest.last_choice.copy()
        for move in moves[nearest.moves : count]:
            self.make(move)
        self.moves = moves[:count]
        self.game._take_over(later)

    def _checkpoint(self) -> Checkpoint:
        lists = self.made.copy(), self._picks.copy(), self._last_choice.copy()
        return Checkpoint(len(self.moves), self.game.clone(), *lists)

    def make(self, move: StoredMove, on_played: Callable[[], None] = lambda: None) -> StoredMove:
        """Plays a move, and returns it as it is stored: by key, with the chance that followed.

        `on_played` is called before anything has read the game after the move.
        """
        seat, number = move.seat, len(self.moves)
        before = self._checkpoint() if seat in self._choices else None
        decision, choice = play(self.game, move, self._timed)
        on_played()
        picks = self.picks(decision)
        if before is not None and not picks:
            self._begun[seat] = before
        if choice is None:
            self._last_choice[seat], picks = picks[-1].before, picks[:-1]
        else:
            pick = Pick(self._last_choice[seat], number, choice.key, choice.card, choice.zone)
            picks = [*picks, pick]
            if len(decision.choices) > 1:
                self._last_choice[seat] = picks[0].move
                self._keep_choice(seat)
        self._picks[seat] = picks
        self.made[seat] += 1
        [played] = self.game.moves(number)
        self.moves.append(move._replace(key=played.key, chances=played.chances))
        if len(self.moves) == len(self._spaced) * MOVES_PER_CHECKPOINT:
            self._spaced.append(self._checkpoint())
        return self.moves[-1]

    def _keep_choice(self, seat: int) -> None:
        begun, kept = self._begun.pop(seat, None), self._choices.get(seat)
        if begun is not None and kept is not None and not (kept and kept[-1].moves == begun.moves):
            kept.append(begun)

    def picks(self, decision: Decision) -> list[Pick]:
        return self._picks[decision.player] if decision.can_undo else []

    def before_last_choice(self, seat: int) -> int | None:
        """How many moves came before the seat's last choice that could have gone another way."""
        return self._last_choice[seat]
