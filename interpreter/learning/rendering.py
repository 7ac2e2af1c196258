"""Draws a view's log and table as the terminal player does."""

from dsl.text.printable import printable
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen, Style
from interpreter.players.terminal.table import show_table
from interpreter.records.views import Json


class _TextScreen(Screen):
    """A screen that collects its lines, with no styles."""

    def __init__(self) -> None:
        super().__init__(plain=True)
        self.lines: list[str] = []

    def line(self, text: str = "", style: Style = Style.PLAIN) -> None:
        self.lines.append(printable(text))


def render_view(view: Json, on_screen: bool) -> str | None:
    """Prints the view if `on_screen`, and otherwise returns it as text."""
    screen = Screen(plain=True) if on_screen else _TextScreen()
    for line in view["log"]:
        screen.paragraph(line)
    if view["result"] is None:
        show_table(screen, view)
    else:
        show_result(screen, view)
    return "\n".join(screen.lines) if isinstance(screen, _TextScreen) else None
