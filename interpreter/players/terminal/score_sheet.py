"""Shows the score sheet and the winners of a finished game."""

from dsl.text.joining import joined
from interpreter.catalogue import terminal as words
from interpreter.players.terminal.screen import Screen, Style
from interpreter.publish.text.layout import aligned
from interpreter.records.views import Json


def show_result(screen: Screen, view: Json) -> None:
    screen.heading(words.GAME_OVER)
    if lines := sheet_lines(view):
        for line in (*lines, ""):
            screen.line(line)
    screen.paragraph(outcome(view), Style.QUESTION)


def sheet_lines(view: Json) -> list[str]:
    result = view["result"]
    counted = [_row(line) for line in result["sheet"] if not line["tie_break"]]
    tie_breaks = [_row(line) for line in result["sheet"] if line["tie_break"]]
    total = [[words.TOTAL, *map(str, result["scores"])]] if len(counted) > 1 else []
    names = ["", *(player["name"] for player in view["players"])]
    return (
        aligned([names, *counted, *total, *tie_breaks], numbers_from=1) if result["sheet"] else []
    )


def outcome(view: Json) -> str:
    winners = [view["players"][seat] for seat in view["result"]["winners"]]
    return f"{view['result']['reason'] or ''} {_verdict(winners)}".lstrip()


def _row(line: Json) -> list[str]:
    label = words.TIE_BREAK.format(label=line["label"]) if line["tie_break"] else line["label"]
    return [label, *("-" if value is None else str(value) for value in line["values"])]


def _verdict(winners: list[Json]) -> str:
    if not winners:
        return words.NOBODY_WINS
    names = joined(player["name"] for player in winners)
    if len(winners) == 1:
        return words.WINS.format(players=names)
    teams = {player["team"] for player in winners}
    wording = words.WIN if len(teams) == 1 and None not in teams else words.DRAW
    return wording.format(players=names)
