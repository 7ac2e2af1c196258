"""The pages that cover the table: the curtain between two people, and a page of text."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Footer, Static

from interpreter.catalogue import terminal as words
from interpreter.players.terminal.curtain import CurtainTimer


class Curtain(Screen[None]):
    DEFAULT_CSS = "Curtain { align: center middle; } Curtain Static { text-align: center; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "lift", show=False)]

    def __init__(self, player: str) -> None:
        super().__init__()
        self._player = player
        self._timer = CurtainTimer()

    def action_lift(self) -> None:
        if self._timer.accepts_press():
            self.dismiss()

    def compose(self) -> ComposeResult:
        yield Static(Text(words.CURTAIN.format(player=self._player), "bold"))
        yield Static(Text(words.LIFT_CURTAIN.format(player=self._player)))


class TextPage(ModalScreen[None]):
    DEFAULT_CSS = """
    TextPage { align: center middle; }
    TextPage VerticalScroll {
        width: 90%; height: auto; max-height: 85%; padding: 0 1; border: round $accent;
    }
    """

    def __init__(self, title: str, paragraphs: Iterable[str]) -> None:
        super().__init__()
        self._bindings.bind("escape,enter", "dismiss", words.CLOSE_KEY)
        self.text = Text("\n\n").join([Text(title, "bold"), *map(Text, paragraphs)])

    def compose(self) -> ComposeResult:
        yield VerticalScroll(Static(self.text))
        yield Footer()
