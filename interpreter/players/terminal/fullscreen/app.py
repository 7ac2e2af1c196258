"""A game and its seats in; the game played on a full screen, until the players leave."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from time import monotonic
from typing import Any, ClassVar

from rich.text import Text
from textual import on
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.events import Callback
from textual.widgets import Footer, OptionList, Static

from dsl.text.printable import printable
from interpreter.api.decisions import Decision
from interpreter.api.game import Reader
from interpreter.catalogue import terminal as words
from interpreter.lab.reasons import step_of_line, why
from interpreter.players.suggestions import SuggestedPick, suggest_picks
from interpreter.players.terminal.describing import heading, refusal_lines, rule_lines, suggestion
from interpreter.players.terminal.fullscreen.background import in_background
from interpreter.players.terminal.fullscreen.pages import Curtain, Reading
from interpreter.players.terminal.fullscreen.panels import table_panels, trait_texts
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.players.terminal.score_sheet import outcome, sheet_lines
from interpreter.publish.text.how_to_play import Explained
from interpreter.records.faults import PlayFault
from interpreter.records.views import Json

LOG_LINES = 200
ROOMY = (120, 40)
"""The least width and height at which cards are drawn as boxes."""
SECONDS_UNSEEN = 0.1
"""Bots that are done within this time get no screen of their own."""
SECONDS_OF_NEWS = 20
LAST_DIGIT = 9
_AT_TABLE = ("suggest", "undo", "refusals", "rules", "traits", "number")


def play(game_loop: GameLoop, rules: Sequence[Explained]) -> None:
    """Raises PlayFault, once the terminal is back to normal."""
    failure = TableApp(game_loop, rules).run()
    game_loop.save()
    if failure is not None:
        raise failure


class TableApp(App[PlayFault | None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #heading { text-style: bold; background: $panel; padding: 0 1; }
    #felt { width: 3fr; scrollbar-size-vertical: 1; }
    #side { width: 2fr; max-width: 60; }
    #log { height: 1fr; max-height: 100%; min-height: 4; }
    #prompt { text-style: bold; padding: 0 1; }
    #advice { color: $text-success; text-style: bold; padding: 0 1; }
    #choices { height: auto; max-height: 50%; }
    OptionList { border: round $panel-lighten-3; padding: 0; scrollbar-size-vertical: 1; }
    OptionList:focus { border: heavy $accent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "suggest", words.SUGGEST_KEY),
        Binding("u,backspace", "undo", words.UNDO_KEY),
        Binding("w", "refusals", words.WHY_NOT_KEY),
        Binding("r", "rules", words.RULES_KEY),
        Binding("t", "traits", words.TRAITS_KEY),
        Binding("tab", "focus_next", words.PANELS_KEY, priority=True),
        Binding("q,ctrl+c", "quit", words.QUIT_KEY),
        *(
            Binding(str(number), f"number({number})", show=False)
            for number in range(1, LAST_DIGIT + 1)
        ),
    ]

    def __init__(self, game_loop: GameLoop, rules: Sequence[Explained]) -> None:
        super().__init__()
        self._game_loop = game_loop
        self._game = game_loop.game
        self._rules = rules
        self._reader: Reader = game_loop.onlooker
        self._decision: Decision | None = None
        self._view: Json = {}
        self._log_ends: dict[Reader, int] = {}
        self._heading = Static(id="heading")
        self._table = Static(id="table")
        self._felt = VerticalScroll(self._table, id="felt")
        self._lines = OptionList(id="log")
        self._prompt = Static(id="prompt")
        self._advice = Static(id="advice")
        self._advised: Future[tuple[SuggestedPick, ...]] | None = None
        self._picks: tuple[SuggestedPick, ...] = ()
        self._choices = OptionList(id="choices")

    def compose(self) -> ComposeResult:
        yield self._heading
        side = Vertical(self._lines, self._prompt, self._advice, self._choices, id="side")
        yield Horizontal(self._felt, side)
        yield Footer()

    def on_mount(self) -> None:
        self._lines.border_title = words.LOG_TITLE
        self._felt.anchor()
        self.set_interval(1, self._show_heading)
        self._go_on()

    def on_resize(self) -> None:
        if self._view:
            self._show_table()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Nothing shows through the curtain, and nothing is played from behind a page."""
        if action in _AT_TABLE and len(self.screen_stack) > 1:
            return False
        if action == "suggest":
            return self._decision is not None
        return action != "undo" or (self._decision is not None and self._decision.can_undo)

    def action_number(self, number: int) -> None:
        """Among more than nine choices, a digit may be the start of a longer number."""
        if number <= self._choices.option_count <= LAST_DIGIT:
            self._answer(number - 1)

    def action_suggest(self) -> None:
        if (decision := self._decision) is None:
            return
        if self._advised is None:
            self._advised = in_background(
                partial(suggest_picks, self._game.clone(), decision.player)
            )
        self._advice.display = True
        self._advice.update(words.SUGGESTING)
        self._when_done(self._advised, partial(self._show_advice, self._advised))

    def action_undo(self) -> None:
        self._answer(None)

    def action_refusals(self) -> None:
        self.push_screen(Reading(words.WHY_NOT_KEY, refusal_lines(self._decision)))

    def action_rules(self) -> None:
        self.push_screen(Reading(words.RULES_KEY, map(printable, rule_lines(self._rules))))

    def action_traits(self) -> None:
        self.push_screen(Reading(words.TRAITS_KEY, trait_texts(self._view) or [words.NO_TRAITS]))

    @on(OptionList.OptionSelected, "#choices")
    def _chosen(self, event: OptionList.OptionSelected) -> None:
        # A second press may arrive for a list that has since been replaced.
        if any(event.option is option for option in self._choices.options):
            self._answer(event.option_index)

    @on(OptionList.OptionHighlighted, "#choices")
    def _pointed(self) -> None:
        self._show_table()

    @on(OptionList.OptionSelected, "#log")
    def _explain(self, event: OptionList.OptionSelected) -> None:
        step = step_of_line(self._game, self._reader, self._view["log_start"] + event.option_index)
        causes = why(self._game, step, self._reader).causes
        lines = [words.CAUSE.format(line=cause.line, text=cause.text) for cause in causes]
        title = self._view["log"][event.option_index]
        self.push_screen(Reading(title, ["\n".join(lines) or words.NO_CAUSE]))

    def _answer(self, index: int | None) -> None:
        decision, self._decision, picks = self._decision, None, self._picks
        if decision is not None and self._attempt(lambda: self._game_loop.answer(decision, index)):
            self._go_on()
            # Whoever takes the first pick of a suggestion is shown the rest of it.
            if len(picks) > 1 and index == decision.find(picks[0].key).index:
                self._point_at(picks[1:])

    def _attempt(self, move: Callable[[], object]) -> bool:
        try:
            move()
        except PlayFault as failure:
            self.exit(failure)
            return False
        return True

    def _when_done(self, work: Future[Any], then: Callable[[], None]) -> None:
        """Only `post_message` may be called from another thread."""
        work.add_done_callback(lambda _: self.post_message(Callback(then)))

    def _go_on(self) -> None:
        patience = monotonic() + SECONDS_UNSEEN
        while (decision := self._game.decision) and decision.player not in self._game_loop.people:
            thought = in_background(self._game_loop.thought())
            if (left := patience - monotonic()) <= 0 or not wait([thought], left).done:
                self._show(self._reader, None)
                self._when_done(thought, partial(self._resume, decision, thought))
                return
            if not self._play_bot(decision, thought):
                return
        self._game_loop.save()
        if news := self._game_loop.news_of_saving():
            self.notify(news, severity="warning", timeout=SECONDS_OF_NEWS, markup=False)
        self._ask(decision)

    def _play_bot(self, decision: Decision, thought: Future[int]) -> bool:
        return self._attempt(lambda: self._game_loop.answer(decision, thought.result()))

    def _resume(self, decision: Decision, thought: Future[int]) -> None:
        if self._play_bot(decision, thought):
            self._go_on()

    def _ask(self, decision: Decision | None) -> None:
        if decision is None:
            self._show(self._game_loop.onlooker, None)
        elif decision.player == self._reader:
            self._show(decision.player, decision)
        else:
            self._show(self._game_loop.onlooker, None)
            while len(self.screen_stack) > 1:  # A page that the last player was reading.
                self.pop_screen()
            curtain = Curtain(self._game.names[decision.player])
            self.push_screen(curtain, lambda _: self._show(decision.player, decision))

    def _show_advice(self, advised: Future[tuple[SuggestedPick, ...]]) -> None:
        if advised is not self._advised:  # Play has moved on, perhaps to another person.
            return
        try:
            self._point_at(advised.result())
        except PlayFault as fault:
            self._advice.update(Text(words.NO_SUGGESTION.format(fault=fault)))

    def _point_at(self, picks: tuple[SuggestedPick, ...]) -> None:
        if self._decision is not None:
            self._picks, self._advice.display = picks, True
            self._advice.update(Text(suggestion(picks[0].label, picks)))
            self._choices.highlighted = self._decision.find(picks[0].key).index
            self._choices.focus()

    def _show(self, reader: Reader, decision: Decision | None) -> None:
        self._reader, self._decision = reader, decision
        self._advised, self._picks, self._advice.display = None, (), False
        first = max(0, self._log_ends.get(reader, 0) - LOG_LINES)
        self._view = view = self._game.view(reader, first)
        self._log_ends[reader] = view["log_end"]
        self._lines.set_options([Text(line) for line in view["log"]])
        self._lines.call_after_refresh(self._lines.scroll_end, animate=False)
        labels = [choice.label for choice in decision.choices] if decision else []
        self._choices.set_options(
            [
                Text(f"{n}. {label}" if len(labels) <= LAST_DIGIT else label)
                for n, label in enumerate(labels, 1)
            ]
        )
        self._choices.display = decision is not None
        if decision is not None:
            self._prompt.update(Text("\n".join([*view["pending"], decision.prompt])))
            self._choices.highlighted = 0
            self._choices.focus()
        elif view["result"] is not None:
            self._prompt.update(Text("\n".join([*sheet_lines(view), outcome(view)])))
        elif (asked := self._game.decision) and asked.player not in self._game_loop.people:
            self._prompt.update(Text(words.THINKING.format(player=self._game.names[asked.player])))
        else:
            self._prompt.update("")
        self._show_heading()
        self._show_table()
        self.refresh_bindings()

    def _show_heading(self) -> None:
        if self._view:
            self._heading.update(Text(heading(self._game_loop.on_the_clock(self._view))))

    def _show_table(self) -> None:
        cards = [choice.card for choice in self._decision.choices] if self._decision else []
        index = self._choices.highlighted
        pointed = cards[index] if index is not None and index < len(cards) else None
        roomy = self.size.width >= ROOMY[0] and self.size.height >= ROOMY[1]
        self._table.update(table_panels(self._view, set(cards), pointed, roomy))
