"""A question about a table in; a step of the finished game, or the reasons for something, out."""

from attrs import asdict

from dsl.text.printable import printable
from interpreter.api.game import Game
from interpreter.lab.reasons import step_of_line, why
from interpreter.players.web.messages import Explain, Reasons
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.game_record import GameRecord, Mark
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.players.web.tables.table import HostedTable
from interpreter.records.views import Json

MOVES_A_BOOKMARK = 25


class Reviewer:
    """Steps through a finished game, in either direction, from the nearest bookmark."""

    def __init__(self, table: HostedTable) -> None:
        self._table = table
        self._bookmarks: list[Mark] = []

    def review(self, step: int) -> Json:
        table = self._table
        table.require_over()
        steps = len(table.record.moves)
        if not 0 <= step <= steps:
            raise Refused("bad-number", name="step", most=steps)
        game = self._game_at(step)
        game.names = table.seating.names
        move = game.moves(step - 1)[0] if step else None
        return {
            "step": step,
            "steps": steps,
            "move": move and {"seat": move.seat, "label": move.label},
            "view": table.pictures.link(game.view("all")),
        }

    def _game_at(self, step: int) -> Game:
        table, (bookmark, rest) = self._table, divmod(step, MOVES_A_BOOKMARK)
        if not self._bookmarks:
            record = GameRecord(table.game.rulebook, table.setup)
            for number, move in enumerate(table.record.moves):
                if number % MOVES_A_BOOKMARK == 0:
                    self._bookmarks.append(record.mark())
                record.make(move)
            self._bookmarks.append(record.mark())
        record = table.record.copy_at(self._bookmarks[bookmark])
        for move in table.record.moves[step - rest : step]:
            record.make(move)
        return record.game


def explanation(table: HostedTable, seat: int | None, asked: Explain) -> Json:
    with as_refusals():
        try:
            explained = table.game.explain(table.reader(seat), asked.name, *asked.subjects, me=seat)
        except ValueError as error:
            raise Refused("bad-question", reason=printable(str(error))) from None
    return {"name": printable(asked.name), **asdict(explained)}


def reasons(table: HostedTable, seat: int | None, asked: Reasons) -> Json:
    """The rules behind a line of the seat's own log, as far as that seat may know them."""
    line, reader = asked.line, table.reader(seat)
    if asked.in_review:  # That log has everybody's secret lines too, so its numbers differ.
        table.require_over()
        reader = "all"
    view = table.game.view(reader)
    if not view["log_start"] <= line < view["log_end"]:
        raise Refused("unknown-line")
    with as_refusals():
        causes = why(table.game, step_of_line(table.game, reader, line), reader).causes
    return {"line": line, "steps": [asdict(cause) for cause in causes]}
