"""Steps through a finished game, and explains log lines and values to a seat."""

from dsl.text.printable import printable
from interpreter.api.conceding import conceded_story, conceded_view
from interpreter.api.game import Game, Reader
from interpreter.api.story import tellings
from interpreter.catalogue import server as words
from interpreter.lab.causes import causes_of
from interpreter.players.web.messages import Explain, Reasons
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.rows import Note
from interpreter.players.web.tables.game_record import GameRecord, play
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.players.web.tables.table import HostedTable
from interpreter.players.web.tables.talk import shown_name
from interpreter.records.views import Json
from interpreter.support.json_output import to_json

MOVES_PER_CHECKPOINT = 25


class Reviewer:
    """Steps through a finished game, in either direction, from the nearest checkpoint."""

    def __init__(self, table: HostedTable) -> None:
        self._table = table
        self._checkpoints: list[Game] = []

    def review(self, step: int) -> Json:
        table = self._table
        table.require_over()
        steps = len(table.record.moves)
        if not 0 <= step <= steps:
            raise Refused("bad-number", name=words.STEP, most=steps)
        game = self._game_at(step)
        game.names = table.seating.names
        move = game.moves(step - 1)[0] if step else None
        return {
            "step": step,
            "steps": steps,
            "move": move and {"seat": move.seat, "label": move.label},
            **self._shown(game, "all", step == steps),
        }

    def noted(self, note: Note) -> Json:
        """The position of a note. Until the game is over, it is what the writer could see."""
        table = self._table
        record = GameRecord(table.game.rulebook, table.setup)
        with as_refusals():
            for move in (*table.record.moves[: note.step], *note.taken_back):
                record.make(move)
        record.game.names = table.seating.names
        is_last = note.step == len(table.record.moves) and not note.taken_back
        reader: Reader = "all" if table.is_over else note.seat
        return note_json(note) | self._shown(record.game, reader, is_last)

    def _shown(self, game: Game, reader: Reader, is_last: bool) -> Json:
        plain = self._table.pictures.link(game.view(reader))
        view = conceded_view(game, plain, self._table.seating.concession if is_last else None)
        return {"view": view, "story": conceded_story(tellings(game, reader), plain, view)}

    def _game_at(self, step: int) -> Game:
        table, index = self._table, step // MOVES_PER_CHECKPOINT
        if not self._checkpoints:
            record = GameRecord(table.game.rulebook, table.setup)
            for number, stored in enumerate(table.record.moves):
                if number % MOVES_PER_CHECKPOINT == 0:
                    self._checkpoints.append(record.game.clone())
                record.make(stored)
            self._checkpoints.append(record.game)
        game = self._checkpoints[index].clone()
        for move in table.record.moves[index * MOVES_PER_CHECKPOINT : step]:
            play(game, move, table.setup.timed)
        return game


def note_json(note: Note) -> Json:
    fields = {"name": shown_name(note.name), "text": note.text, "step": note.step}
    return fields | {"taken_back": bool(note.taken_back)}


def explanation(table: HostedTable, seat: int | None, request: Explain) -> Json:
    with as_refusals():
        try:
            explained = table.game.explain(
                table.reader(seat), request.name, *request.subjects, me=seat
            )
        except ValueError as error:
            raise Refused("bad-question", reason=printable(str(error))) from None
    return {"name": printable(request.name), **to_json(explained)}


def reasons(table: HostedTable, seat: int | None, request: Reasons) -> Json:
    """The rules behind a line of the seat's own log, as far as that seat may know them."""
    line, reader = request.line, table.reader(seat)
    if request.in_review:  # That log has everybody's secret lines too, so its numbers differ.
        table.require_over()
        reader = "all"
    with as_refusals():
        try:
            causes = causes_of(table.game, reader, line)
        except ValueError:
            raise Refused("unknown-line") from None
    return {"line": line, "steps": to_json(causes)}
