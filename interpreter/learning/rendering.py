"""A view in, its log and table out, drawn as the terminal player draws them."""

from dsl.text.printable import printable
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen, Style
from interpreter.players.terminal.table import show_table
from interpreter.records.views import Json


class _Page(Screen):
    """Keeps its lines, with no styles."""

    def __init__(self) -> None:
        super().__init__(plain=True)
        self.lines: list[str] = []

    def line(self, text: str = "", style: Style = Style.PLAIN) -> None:
        self.lines.append(printable(text))


def drawn(view: Json, on_screen: bool) -> str | None:
    """The text, unless it has gone to the screen."""
    screen = Screen(plain=True) if on_screen else _Page()
    for line in view["log"]:
        screen.paragraph(line)
    if view["result"] is None:
        show_table(screen, view)
    else:
        show_result(screen, view)
    return "\n".join(screen.lines) if isinstance(screen, _Page) else None
