"""A room: one table and its connections. It handles messages, sends frames and plays the bots.

Work on the game is done in a thread, under this room's lock alone. So a rule that takes seconds
keeps only its own table waiting.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from dsl.languages import ENGLISH, speaking
from dsl.limits import MAX_GUESTS, MAX_REMARK_LENGTH
from interpreter.bots import BOTS, HUMAN
from interpreter.catalogue import server as words
from interpreter.players.suggestions import DEFAULT_BOT, decision_of
from interpreter.players.web import messages
from interpreter.players.web.messages import one_line, settings_json
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.players.web.storage.rows import ChatMessage
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables import review
from interpreter.players.web.tables.bot_pool import BotPool, Position
from interpreter.players.web.tables.connection import Connection
from interpreter.players.web.tables.game_record import Moment
from interpreter.players.web.tables.lobby import Lobby
from interpreter.players.web.tables.rulebooks import rules_json, table_names_json
from interpreter.players.web.tables.seat_payload import seat_payload
from interpreter.players.web.tables.suggestions import SuggestionQueue
from interpreter.players.web.tables.table import HostedTable
from interpreter.players.web.tables.talk import shown_name, talk_json
from interpreter.players.web.tables.tokens import HOST, Tokens
from interpreter.records.views import Json
from interpreter.support.json_output import to_json

Outcome = TypeVar("Outcome")

CHAT_LINES_ON_JOINING = 200
SECONDS_TO_RETRY = 5
"""After a bot's move could not be stored: the disk may have room again."""


class Room:
    def __init__(
        self,
        table: HostedTable,
        store: Store,
        bot_pool: BotPool,
        free_space: Callable[[], Awaitable[None]],
        lobby: Lobby,
    ) -> None:
        self.table = table
        self._store = store
        self._bot_pool = bot_pool
        self._free_space = free_space
        self._lobby = lobby
        self._reviewer = review.Reviewer(table)
        self._lock = asyncio.Lock()
        self._suggestions = SuggestionQueue(table, bot_pool, self._lock)
        self._connections: list[Connection] = []
        self._payloads: dict[tuple[int | None, str], Json] = {}
        """By seat and language."""
        self._payloads_version = table.version
        self._rematch: Tokens | None = None
        self._bots: asyncio.Task[None] | None = None

    async def read(self, reader: Callable[[HostedTable], Outcome]) -> Outcome:
        async with self._lock:
            return await asyncio.to_thread(reader, self.table)

    async def noted(self, number: int) -> Json:
        """The note of that number, with its position."""

        def find(table: HostedTable) -> Json:
            if (note := self._store.notes(table.id).get(number)) is None:
                raise Refused("not-found")
            return self._reviewer.noted(note)

        return await self.read(find)

    async def join(self, connection: Connection, address: str | None = None) -> None:
        """`address` is where other people reach the server, if it was told."""
        async with self._lock:
            if sum(other.role == connection.role for other in self._connections) >= MAX_GUESTS:
                raise over_limit("table-full", MAX_GUESTS)
            chat = await asyncio.to_thread(self._store.chat, self.table.id, CHAT_LINES_ON_JOINING)
            welcome = await asyncio.to_thread(self._welcome, connection)
            connection.send("welcome", welcome | {"address": address})
            for other in self._connections:
                if set(other.seats) & set(connection.seats):
                    with speaking(other.language):
                        other.send("notice", {"text": words.OPENED_ELSEWHERE})
            self._connections.append(connection)
            await self._change()
            connection.send("talk", {"lines": list(map(talk_json, chat))})

    async def leave(self, connection: Connection) -> None:
        async with self._lock:
            if connection in self._connections:
                self._connections.remove(connection)
                await self._change()

    async def handle(self, connection: Connection, message: object) -> None:
        """Handles one message. Raises Refused, having changed nothing."""
        table = self.table
        async with self._lock:
            seat = connection.seat
            match message:
                case messages.Suggest(decision):
                    self._suggestions.ask(connection, decision)
                case messages.Say(text) | messages.AddNote(text) if len(text) > MAX_REMARK_LENGTH:
                    raise over_limit("long-remark", MAX_REMARK_LENGTH)
                case messages.Say(text):
                    await self._say(connection, one_line(text, MAX_REMARK_LENGTH))
                case messages.Mark():
                    connection.marked = Moment(table.record.moves, len(table.record.moves))
                case messages.AddNote():
                    await asyncio.to_thread(self._add_note, connection, message)
                case messages.Review(step):
                    connection.send("review", await asyncio.to_thread(self._reviewer.review, step))
                case messages.Reasons():
                    found = await asyncio.to_thread(review.reasons, table, seat, message)
                    connection.send("reasons", found)
                case messages.Explain():
                    found = await asyncio.to_thread(review.explanation, table, seat, message)
                    connection.send("explanation", found)
                case messages.Rematch(same_rules):
                    if not (connection.seats or connection.is_host):
                        raise Refused("no-seat")
                    table.require_over()
                    if table.seating.rematch is None:
                        await self._free_space()
                    await self._change(partial(self._open_rematch, same_rules))
                case _:
                    await self._change(partial(self._apply, connection, message))

    def close(self) -> None:
        self._suggestions.close()
        if self._bots is not None:
            self._bots.cancel()

    def _apply(self, connection: Connection, message: object) -> None:
        table = self.table
        match message:
            case messages.Choose(decision, key):
                table.play(connection.playing_seat(), decision, key)
            case messages.Undo(decision):
                table.play(connection.playing_seat(), decision, None)
            case messages.Lift(seat):
                connection.lift_curtain(seat)
            case messages.Rename(name):
                table.rename(connection.playing_seat(), name)
            case messages.TakeBack() if not connection.seats:
                raise Refused("no-seat")
            case messages.TakeBack():
                # People who share a screen take back the latest choice, whoever is looking.
                seat = table.last_to_choose(connection.seats)
                table.ask_take_back(connection.seats[0] if seat is None else seat)
            case messages.Consent(agree):
                table.consent(connection.seats, agree)
            case messages.Concede():
                table.concede(connection.playing_seat())
            case messages.GiveSeat(seat, kind):
                is_own = kind == HUMAN and seat in connection.seats
                is_absent = kind == DEFAULT_BOT and seat in self._replaceable(connection)
                if not (connection.is_host or is_own or is_absent):
                    raise Refused("host-only")
                table.give_seat(seat, kind, self._name_of(connection))
            case _:
                raise Refused("bad-message", why=words.HELLO_FIRST)

    def _replaceable(self, connection: Connection) -> list[int]:
        """The absent people for whom it may call a bot. While the host is here, only they may."""
        people, others = self.table.seating.people, self._connections
        is_playing = any(seat in people for seat in connection.seats)
        if not (connection.is_host or (is_playing and not any(each.is_host for each in others))):
            return []
        return [seat for seat in people if not any(seat in each.seats for each in others)]

    @speaking(ENGLISH.code)
    def _name_of(self, connection: Connection) -> str:
        """The name to store. One that nobody chose is in English, for `shown_name` to word."""
        if connection.seat is not None:
            return self.table.seating.names[connection.seat]
        return words.HOST if connection.is_host else words.SPECTATOR

    def _open_rematch(self, same_rules: bool) -> None:
        table = self.table
        is_fixed = same_rules or table.setup.playtest or table.seating.rematch
        table.open_rematch(None if is_fixed else self._lobby.current(table.rules))

    def _add_note(self, connection: Connection, note: messages.AddNote) -> None:
        table, moves = self.table, self.table.record.moves
        moment = connection.marked or Moment(moves, len(moves))
        if note.step is not None:
            table.require_over()
            if not 0 <= note.step <= len(moves):
                raise Refused("bad-number", name=words.STEP, most=len(moves))
            moment = Moment(moves, note.step)
        text = one_line(note.text, MAX_REMARK_LENGTH)
        table.add_note(connection.seat, self._name_of(connection), text, moment)
        connection.marked = None

    async def _say(self, connection: Connection, text: str) -> None:
        message = ChatMessage(connection.seat, self._name_of(connection), text)
        await asyncio.to_thread(self._store.add_chat_message, self.table.id, message)
        self._broadcast("talk", lambda: {"lines": [talk_json(message)]})

    async def _change(self, change: Callable[[], None] = lambda: None) -> None:
        """Makes a change, shows it to every connection, and wakes the bots. Needs the lock."""

        def work() -> None:
            change()
            self._build_payloads()

        await asyncio.to_thread(work)
        table = self.table
        present = {seat for connection in self._connections for seat in connection.seats}
        table.stopwatch.run(bool(present) and not table.is_over)
        statuses = self._in_each_language(partial(self._status, present))
        for connection in self._connections:
            own = {
                "rematch": self._invitation(connection),
                "replaceable": self._replaceable(connection),
            }
            connection.send_status(statuses[connection.language] | own, table.stopwatch.read())
            taking_back = {"can_take_back": table.last_to_choose(connection.seats) is not None}
            connection.send_payload(
                self._payloads[connection.seat, connection.language] | taking_back,
                table.log_version,
            )
        if table.events:
            self._broadcast("talk", lambda: {"lines": list(map(talk_json, table.events))})
            table.events.clear()
        if (self._bots is None or self._bots.done()) and table.waiting_bot() is not None:
            self._bots = asyncio.create_task(self._play_bots())

    def _build_payloads(self) -> None:
        """Builds each seat's payload once in a language, however many connections share it."""
        table = self.table
        if self._payloads_version != table.version:
            self._payloads, self._payloads_version = {}, table.version
        if table.setup.open_hands:
            for connection in self._connections:
                connection.follow([decision.player for decision in table.game.decisions])
        elif table.seating.request is not None:  # Everybody at a shared screen is asked.
            for connection in self._connections:
                connection.lower_curtain()
        wanted = {(each.seat, each.language) for each in self._connections}
        for seat, language in wanted - self._payloads.keys():
            with speaking(language):
                self._payloads[seat, language] = seat_payload(table, seat)
        if self._rematch is None and table.seating.rematch is not None:
            with suppress(Refused):  # The other table's damage is no fault of this one.
                listing = self._store.listing(table.seating.rematch)
                self._rematch = Tokens(listing.setup) if listing else None

    async def _play_bots(self) -> None:
        """Plays until a person is asked or all have left. After a fault, a change tries again."""
        is_wanted = True
        while is_wanted:
            try:
                is_wanted = await self._play_bot()
            except Refused as refusal:
                self._broadcast("fault", partial(_fault_json, refusal))
                if is_wanted := refusal.code == "not-stored":
                    await asyncio.sleep(SECONDS_TO_RETRY)

    async def _play_bot(self) -> bool:
        table = self.table
        async with self._lock:
            if not self._connections or (seat := table.waiting_bot()) is None:
                return False
            decision, kind = decision_of(table.game, seat), table.seating.kinds[seat]
            assert decision is not None
            asked, position = table.decision_id(seat), Position.of(table)
            key = decision.choices[0].key if len(decision.choices) == 1 else None
        # The pause runs beside the thinking, so a forced move takes as long as an easy one.
        pause = asyncio.create_task(
            asyncio.sleep(0 if decision.can_undo else table.setup.pace / 1e3)
        )
        if key is None:
            key = await self._bot_pool.choose(position, seat, kind)
        await pause
        async with self._lock:
            is_still_asked = (table.decision_id(seat), table.seating.kinds[seat]) == (asked, kind)
            if is_still_asked and table.waiting_bot() is not None:
                await self._change(partial(table.play, seat, asked, key, kind))
        return True

    def _broadcast(self, kind: str, fields: Callable[[], Json]) -> None:
        frames = self._in_each_language(fields)
        for connection in self._connections:
            connection.send(kind, frames[connection.language])

    def _in_each_language(self, worded: Callable[[], Json]) -> dict[str, Json]:
        found = {}
        for language in {connection.language for connection in self._connections}:
            with speaking(language):
                found[language] = worded()
        return found

    def _welcome(self, connection: Connection) -> Json:
        table, game = self.table, self.table.game
        settings = game.settings
        described = rules_json(game.rulebook.document, settings)
        return {
            "id": table.id,
            "title": game.rulebook.document.translation.plain(table.setup.title),
            "description": described["description"],
            "rules": described["rules"],
            "settings": settings_json(settings),
            "names": table_names_json(game),
            "bots": list(BOTS),
            "rival": DEFAULT_BOT,
            "seats": connection.seats,
            "tokens": table.tokens.as_json() if connection.is_host else None,
        }

    def _status(self, present: set[int]) -> Json:
        table, seating = self.table, self.table.seating
        return {
            "seats": [
                to_json(seat) | {"name": shown_name(seat.name), "present": number in present}
                for number, seat in enumerate(seating.seats)
            ],
            "over": table.is_over,
            "steps": len(table.record.moves) if table.is_over else None,
            "seeded": table.setup.seeded,
            "clock": {"running": table.stopwatch.running, "timed": table.setup.timed},
            "take_back": to_json(seating.request),
        }

    def _invitation(self, connection: Connection) -> Json | None:
        if self._rematch is None:
            return None
        return {
            "id": self.table.seating.rematch,
            "token": self._rematch.of(connection.role),
            "host": self._rematch.of(HOST) if connection.is_host else None,
        }


def _fault_json(refusal: Refused) -> Json:
    return {"code": refusal.code, "text": str(refusal)}
