"""One table of the server. Each request either changes it and is stored, or is refused.

Nothing here waits or sends. A room calls it from a thread, one request at a time.
"""

import secrets
from collections.abc import Collection
from contextlib import suppress
from typing import Self

from attrs import evolve

from dsl import Source
from dsl.settings.values import written
from interpreter.api.autosave import saved_game
from interpreter.api.conceding import winners_of
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game, Reader
from interpreter.api.playback import Playback, snapshots_of
from interpreter.bots import HUMAN
from interpreter.catalogue import server as words
from interpreter.engine.snapshots import Snapshot
from interpreter.kernel.chance import MASK
from interpreter.lab.setups import described
from interpreter.players.clock import Stopwatch, reads_clock
from interpreter.players.suggestions import decision_of
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.history import with_talk
from interpreter.players.web.storage.rows import (
    ChatMessage,
    Listing,
    Note,
    Playtest,
    Setup,
    StoredMove,
)
from interpreter.players.web.storage.seating import TableSeating
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.game_record import GameRecord, Moment, shared_moves, start
from interpreter.players.web.tables.pictures import Pictures, Report
from interpreter.players.web.tables.rulebooks import as_refusals, load_with_attachments, rulebook_of
from interpreter.players.web.tables.talk import event_message
from interpreter.players.web.tables.tokens import Tokens
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame
from interpreter.records.versions import version_of

MAX_PACE = 10_000


class HostedTable:
    """A stored game. `version` grows at each change, and `log_version` when old lines change."""

    def __init__(
        self,
        store: Store,
        id: str,
        setup: Setup,
        seating: TableSeating,
        record: GameRecord,
        report: Report = lambda notice: None,
    ) -> None:
        self.id = id
        self.setup = setup
        self.seating = seating
        self.record = record
        self.rules = record.game.rulebook.source
        self.tokens = Tokens(setup)
        self.pictures = Pictures(store, id, setup, self.rules.folder, report)
        self.playback = Playback(self.pictures.link)
        self.stopwatch = Stopwatch(0, running=False)
        self.version = self.log_version = 0
        self.events: list[ChatMessage] = []
        """What has happened that the room has yet to send."""
        self._store = store
        self.game.names = seating.names

    @classmethod
    def open(
        cls, store: Store, source: Source, request: TableRequest, playtest: Playtest | None = None
    ) -> Self:
        """A new table, whose rules need not be on disk."""
        if not 0 <= request.pace <= MAX_PACE:
            raise Refused("bad-number", name=words.PACE, most=MAX_PACE)
        if not 0 <= (request.seed or 0) <= MASK:
            raise Refused("bad-number", name=words.SEED, most=MASK)
        seating = TableSeating.of(request.seats)
        with as_refusals():
            rulebook = load_with_attachments(source)
            game = start(
                rulebook,
                len(request.seats),
                request.preset,
                request.options,
                request.seed,
                playtest,
                [each.chosen_deck(seat) for seat, each in enumerate(request.seats)],
            )
        assert game.seed is not None
        # An example sets its own clock, which the real one would turn back.
        is_live = HUMAN in seating.kinds and game.example is None
        setup = Setup(
            title=rulebook.outline.title,
            kinds=seating.kinds,
            preset=game.settings.preset,
            options={name: written(value) for name, value in game.settings.values},
            pace=request.pace,
            timed=is_live and reads_clock(rulebook.machine(game.settings).program),
            seeded=request.seed is not None,
            seed=game.seed,
            opening=game.opening,
            secret=secrets.token_urlsafe(32),
            playtest=playtest,
            one_screen=request.one_screen,
            decks=game.settings.decks,
        )
        table = cls(store, secrets.token_urlsafe(9), setup, seating, GameRecord(rulebook, setup))
        store.add_table(table.id, table.rules, setup, seating, table.winners)
        table.pictures.keep_deck(rulebook.machine(game.settings))
        return table

    @classmethod
    def resume(cls, store: Store, listing: Listing, rules: Source, report: Report) -> Self:
        """Refuses a table whose moves no longer give the game that was played."""
        try:
            with as_refusals():
                record = GameRecord(rulebook_of(rules), listing.setup)
        except Refused as refusal:
            raise Refused("cannot-resume", reason=refusal) from None
        if record.game.opening != listing.setup.opening:
            raise Refused("cannot-resume", reason=words.OPENING_DIFFERS)
        table = cls(store, listing.id, listing.setup, listing.seating, record, report)
        for number, move in enumerate(store.moves(listing.id), 1):
            before = record.game.clone()
            try:
                problem = None if record.make(move) == move else words.MOVE_DIFFERS
            except (RefusedChoice, PlayFault):  # Its words could name another seat's secret choice.
                problem = words.MOVE_DOES_NOT_FIT
            if problem:
                reason = problem.format(number=number, player=move.seat + 1)
                raise Refused("cannot-resume", reason=reason)
            table.playback.add(before, record.game, move.seat)
        table.stopwatch = Stopwatch(record.moves[-1].seconds if record.moves else 0, running=False)
        if listing.winners is None and table.winners is not None:  # Format 1 did not store them.
            with suppress(Refused):
                store.set_winners(table.id, table.winners)
        return table

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def is_over(self) -> bool:
        return self.game.result is not None or self.seating.winners is not None

    @property
    def winners(self) -> tuple[int, ...] | None:
        return winners_of(self.game, self.seating.concession)

    def reader(self, seat: int | None) -> Reader:
        """Whose view the seat is sent."""
        return "all" if self.setup.open_hands else seat

    def decision_id(self, seat: int) -> str:
        """Identifies a seat's decision by its own moves alone, so others' answers never show."""
        return f"{seat}.{self.seating.take_backs}.{self.record.made[seat]}"

    def waiting_bot(self) -> int | None:
        if self.is_over or self.seating.request is not None:
            return None
        seats = (decision.player for decision in self.game.decisions)
        return next((seat for seat in seats if self.seating.kinds[seat] != HUMAN), None)

    def play(self, seat: int, decision: str, key: str | None, by: str = HUMAN) -> None:
        """Takes the choice of that key, or with None, undoes a pick. `by` is the seat's kind."""
        self.require_asked(seat, decision, by)
        self.make(StoredMove(seat, key, self.stopwatch.read()))

    def require_asked(self, seat: int, decision: str, by: str = HUMAN) -> None:
        self._require_playing(seat, by)
        if not decision.startswith(f"{seat}."):
            raise Refused("not-your-seat")
        if decision != self.decision_id(seat) or decision_of(self.game, seat) is None:
            raise Refused("closed")
        if self.seating.request is not None:
            raise Refused("take-back-open")

    def make(self, move: StoredMove) -> None:
        """Plays and stores a move, whoever holds the seat."""
        number = len(self.record.moves)
        before, taken = self.game.clone(), list[Snapshot]()
        with as_refusals():
            move = self.record.make(move, lambda: taken.extend(snapshots_of(before, self.game)))
        try:
            self._store.add_move(self.id, number, move, self.winners)
        except Refused:
            self.record.rewind(number)
            raise
        self.playback.add(before, self.game, move.seat, taken)
        self.version += 1

    def rename(self, seat: int, name: str) -> None:
        self._set_seating(self.seating.renamed(seat, name))
        self.game.names = self.seating.names
        self.playback.forget()
        self.log_version += 1

    def can_take_back(self, seat: int) -> bool:
        is_playing = not self.is_over and self.seating.kinds[seat] == HUMAN
        return is_playing and self.record.before_last_choice(seat) is not None

    def last_to_choose(self, seats: Collection[int]) -> int | None:
        """Of these seats, the one with the latest choice that can be taken back."""
        able = filter(self.can_take_back, seats)
        return max(able, key=lambda seat: self.record.before_last_choice(seat) or 0, default=None)

    def ask_take_back(self, seat: int) -> None:
        self._require_playing(seat)
        if not self.can_take_back(seat):
            raise Refused("nothing-to-take-back")
        self._resolve_take_back(self.seating.asking(seat))

    def consent(self, seats: Collection[int], agree: bool) -> None:
        playing = [seat for seat in seats if seat in self.seating.people]
        if not playing:
            raise Refused("no-seat")
        request = self.seating.request
        self._resolve_take_back(self.seating.answered(playing, agree))
        if request is not None and not agree:
            wording = "WITHDREW" if request.seat in playing else "REFUSED_TAKE_BACK"
            self._tell(
                wording, name=self.seating.names[playing[0]], asker=self.seating.names[request.seat]
            )

    def concede(self, seat: int) -> None:
        self._require_playing(seat)
        sides = {
            player["seat"]: player["seat"] if player["team"] is None else player["team"]
            for player in self.game.view(None)["players"]
            if not player["eliminated"]
        }
        self._set_seating(self.seating.conceded(seat, sides))
        self._tell("CONCEDES" if self.is_over else "BOT_PLAYS_ON", name=self.seating.names[seat])

    def give_seat(self, seat: int, kind: str, by: str) -> None:
        """`by` is the name of whoever does it."""
        if self.is_over:
            raise Refused("over")
        if not 0 <= seat < len(self.setup.kinds):
            raise Refused("unknown-seat")
        if kind == HUMAN and self.setup.kinds[seat] != HUMAN:
            raise Refused("bot-seat")
        self._set_seating(self.seating.given(seat, kind))
        wording = "SEAT_RETURNED" if kind == HUMAN else "SEAT_GIVEN"
        self._tell(wording, name=self.seating.names[seat], bot=kind, by=by)

    def add_note(self, seat: int | None, name: str, text: str, moment: Moment) -> None:
        """Notes a moment, even one that has been taken back since."""
        moves, count = moment
        step = shared_moves(moves, self.record.moves, count)
        self._store.add_note(self.id, Note(seat, name, text, step, tuple(moves[step:count])))

    def open_rematch(self, current: Source | None = None) -> None:
        """Opens the rematch, once, so that all meet at the same table.

        It has the `current` rules, if those have been edited, with the settings that people chose.
        """
        self.require_over()
        if self.seating.rematch is not None:
            return
        setup, rules, options = self.setup, self.rules, self.setup.options
        if current is not None:
            with as_refusals():
                edited = load_with_attachments(current)
            if len({version_of(n.text, n.attachments) for n in (rules, edited.source)}) > 1:
                chosen = described(self.game.rulebook.outline, self.game.settings, ()).changed
                asked = {question.name for question in edited.outline.questions}
                rules, options = current, {name: value for name, value in chosen if name in asked}
            else:
                rules = evolve(rules, translations=edited.source.translations)
        seats = list(map(SeatRequest, setup.kinds, self.seating.names))
        seats = list(map(SeatRequest.with_deck, seats, setup.decks)) or seats
        request = TableRequest("", seats, setup.preset, dict(options), setup.pace)
        request = evolve(request, one_screen=setup.one_screen)
        rematch = self.open(self._store, rules, request, setup.playtest)
        if rules is current:
            rematch._tell("RULES_EDITED")
        self._set_seating(evolve(self.seating, rematch=rematch.id))

    def saved(self) -> SavedGame:
        self.require_over()
        saved = saved_game(self.game, self.seating.kinds)
        return with_talk(evolve(saved, concession=self.seating.concession), self._store, self.id)

    def require_over(self) -> None:
        if not self.is_over:
            raise Refused("not-over")

    def _require_playing(self, seat: int, by: str = HUMAN) -> None:
        if self.is_over:
            raise Refused("over")
        if self.seating.kinds[seat] != by:
            raise Refused("conceded" if self.seating.seats[seat].conceded else "bot-seat")

    def _resolve_take_back(self, seating: TableSeating) -> None:
        """Stores the seating, and takes the move back if everybody has agreed."""
        if seating.request is None or seating.request.waiting:
            self._set_seating(seating)
            return
        kept = self.record.before_last_choice(seating.request.seat)
        assert kept is not None
        self._set_seating(seating.taken_back(), kept)
        self.record.rewind(kept)
        self.playback.forget()
        if len(seating.people) > 1:
            self._tell("TOOK_BACK", name=seating.names[seating.request.seat])

    def _set_seating(self, seating: TableSeating, moves_kept: int | None = None) -> None:
        moves = self.record.moves
        kept = len(moves) if moves_kept is None else moves_kept
        notes = {
            number: evolve(note, step=kept, taken_back=(*moves[kept : note.step], *note.taken_back))
            for number, note in self._store.notes(self.id).items()
            if note.step > kept
        }
        self._store.set_seating(self.id, seating, kept, notes)
        self.seating = seating
        self.version += 1

    def _tell(self, wording: str, **details: str) -> None:
        """Adds a line to the talk. What it tells of is done, even if there is no room for it."""
        self.events.append(event := event_message(wording, **details))
        with suppress(Refused):
            self._store.add_chat_message(self.id, event)
