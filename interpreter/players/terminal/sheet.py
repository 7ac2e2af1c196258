"""The view of a finished game in, its score sheet and its winners out."""

from interpreter.players.terminal.layout import aligned
from interpreter.players.terminal.screen import Screen, Style
from interpreter.players.terminal.table import Json
from interpreter.records.catalogue import terminal as words


def show_result(screen: Screen, view: Json) -> None:
    screen.heading(words.GAME_OVER)
    result = view["result"]
    if result["sheet"]:
        counted = [_row(line) for line in result["sheet"] if not line["tie_break"]]
        tie_breaks = [_row(line) for line in result["sheet"] if line["tie_break"]]
        total = [[words.TOTAL, *map(str, result["scores"])]] if len(counted) > 1 else []
        names = ["", *(player["name"] for player in view["players"])]
        for line in aligned([names, *counted, *total, *tie_breaks], numbers_from=1):
            screen.line(line)
        screen.line()
    winners = [view["players"][seat] for seat in result["winners"]]
    screen.paragraph(f"{result['reason'] or ''} {_verdict(winners)}".lstrip(), Style.QUESTION)


def _row(line: Json) -> list[str]:
    label = words.TIE_BREAK.format(label=line["label"]) if line["tie_break"] else line["label"]
    return [label, *("-" if value is None else str(value) for value in line["values"])]


def _verdict(winners: list[Json]) -> str:
    if not winners:
        return words.NOBODY_WINS
    *others, last = (player["name"] for player in winners)
    if not others:
        return words.WINS.format(players=last)
    teams = {player["team"] for player in winners}
    wording = words.WIN if len(teams) == 1 and None not in teams else words.DRAW
    return wording.format(players=words.AND.format(first=", ".join(others), last=last))
