"""The full-screen player, a Textual app."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextvars import copy_context
from functools import partial
from threading import Thread
from time import monotonic
from typing import Any, ClassVar, TypeVar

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
from interpreter.api.story import tellings
from interpreter.catalogue import terminal as words
from interpreter.lab.causes import causes_of
from interpreter.players.suggestions import SuggestedPick, suggest_picks
from interpreter.players.terminal.describing import (
    cause_lines,
    heading,
    refusal_lines,
    rule_lines,
    suggestion,
)
from interpreter.players.terminal.fullscreen.pages import Curtain, TextPage
from interpreter.players.terminal.fullscreen.panels import PanelRenderer, trait_texts
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.players.terminal.score_sheet import outcome, sheet_lines
from interpreter.publish.text.passages import Passage
from interpreter.records.faults import PlayFault
from interpreter.records.story import Telling, told
from interpreter.records.views import Json

Outcome = TypeVar("Outcome")

LOG_LINES = 200
MIN_SIZE_FOR_BOXES = (120, 40)
"""The least width and height at which cards are drawn as boxes."""
QUICK_BOT_SECONDS = 0.1
"""Bots that are done within this time get no screen of their own."""
NOTICE_SECONDS = 20
LAST_DIGIT = 9
_TABLE_ACTIONS = ("suggest", "undo", "refusals", "rules", "traits", "number")


def play(game_loop: GameLoop, rules: Sequence[Passage]) -> None:
    """Runs the app until the players leave. Raises PlayFault once the terminal is restored."""
    failure = TableApp(game_loop, rules).run()
    game_loop.save()
    if failure is not None:
        raise failure


class TableApp(App[PlayFault | None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    #heading { text-style: bold; background: $panel; padding: 0 1; }
    #board { width: 3fr; scrollbar-size-vertical: 1; }
    #side { width: 2fr; max-width: 60; }
    #log { height: 1fr; max-height: 100%; min-height: 4; }
    #prompt { text-style: bold; padding: 0 1; }
    #suggestion { color: $text-success; text-style: bold; padding: 0 1; }
    #choices { height: auto; max-height: 50%; }
    OptionList { border: round $panel-lighten-3; padding: 0; scrollbar-size-vertical: 1; }
    OptionList:focus { border: heavy $accent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(str(number), f"number({number})", show=False) for number in range(1, LAST_DIGIT + 1)
    ]

    def __init__(self, game_loop: GameLoop, rules: Sequence[Passage]) -> None:
        super().__init__()
        bind = self._bindings.bind  # Not in BINDINGS, which is read before the language is known.
        bind("s", "suggest", words.SUGGEST_KEY)
        bind("u,backspace", "undo", words.UNDO_KEY)
        bind("w", "refusals", words.WHY_NOT_KEY)
        bind("r", "rules", words.RULES_KEY)
        bind("t", "traits", words.TRAITS_KEY)
        bind("tab", "focus_next", words.PANELS_KEY, priority=True)
        self._bindings.key_to_bindings.pop("ctrl+c", None)  # Textual's own only says how to quit.
        bind("q,ctrl+c", "quit", words.QUIT_KEY)
        self._game_loop = game_loop
        self._game = game_loop.game
        self._rules = rules
        self._reader: Reader = game_loop.onlooker
        self._decision: Decision | None = None
        self._view: Json = {}
        self._log_ends: dict[Reader, int] = {}
        self._heading = Static(id="heading")
        self._table = Static(id="table")
        self._board = VerticalScroll(self._table, id="board")
        self._story: list[Telling] = []
        self._lines = OptionList(id="log")
        self._prompt = Static(id="prompt")
        self._suggestion = Static(id="suggestion")
        self._pending_suggestion: Future[tuple[SuggestedPick, ...]] | None = None
        self._picks: tuple[SuggestedPick, ...] = ()
        self._choices = OptionList(id="choices")

    def compose(self) -> ComposeResult:
        yield self._heading
        side = Vertical(self._lines, self._prompt, self._suggestion, self._choices, id="side")
        yield Horizontal(self._board, side)
        yield Footer()

    def on_mount(self) -> None:
        self._lines.border_title = words.LOG_TITLE
        self._board.anchor()
        self.set_interval(1, self._show_heading)
        self._advance()

    def on_resize(self) -> None:
        if self._view:
            self._show_table()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disables the table's keys behind the curtain or a page, and those that do not apply."""
        if action in _TABLE_ACTIONS and len(self.screen_stack) > 1:
            return False
        if action == "suggest":
            return self._decision is not None
        return action != "undo" or (self._decision is not None and self._decision.can_undo)

    def action_number(self, number: int) -> None:
        """Picks by digit, among nine choices or fewer: with more, a number may be longer."""
        if number <= self._choices.option_count <= LAST_DIGIT:
            self._answer(number - 1)

    def action_suggest(self) -> None:
        if (decision := self._decision) is None:
            return
        if self._pending_suggestion is None:
            self._pending_suggestion = _in_background(
                partial(suggest_picks, self._game.clone(), decision.player)
            )
        self._suggestion.display = True
        self._suggestion.update(words.SUGGESTING)
        self._when_done(
            self._pending_suggestion, partial(self._show_suggestion, self._pending_suggestion)
        )

    def action_undo(self) -> None:
        self._answer(None)

    def action_refusals(self) -> None:
        self.push_screen(TextPage(words.WHY_NOT_KEY, refusal_lines(self._decision)))

    def action_rules(self) -> None:
        self.push_screen(TextPage(words.RULES_KEY, map(printable, rule_lines(self._rules))))

    def action_traits(self) -> None:
        self.push_screen(TextPage(words.TRAITS_KEY, trait_texts(self._view) or [words.NO_TRAITS]))

    @on(OptionList.OptionSelected, "#choices")
    def _chosen(self, event: OptionList.OptionSelected) -> None:
        # A second press may arrive for a list that has since been replaced.
        if any(event.option is option for option in self._choices.options):
            self._answer(event.option_index)

    @on(OptionList.OptionHighlighted, "#choices")
    def _highlighted(self) -> None:
        self._show_table()

    @on(OptionList.OptionSelected, "#log")
    def _explain(self, event: OptionList.OptionSelected) -> None:
        line, text, _ = self._story[event.option_index]
        causes = causes_of(self._game, self._reader, line)
        paragraphs = ["\n".join(cause_lines(cause)) for cause in causes]
        self.push_screen(TextPage(text, paragraphs or [words.NO_CAUSE]))

    def _answer(self, index: int | None) -> None:
        decision, self._decision, picks = self._decision, None, self._picks
        if decision is not None and self._attempt(lambda: self._game_loop.answer(decision, index)):
            self._advance()
            # Whoever takes the first pick of a suggestion is shown the rest of it.
            if len(picks) > 1 and index == decision.find(picks[0].key).index:
                self._highlight_picks(picks[1:])

    def _attempt(self, move: Callable[[], object]) -> bool:
        try:
            move()
        except PlayFault as failure:
            self.exit(failure)
            return False
        return True

    def _when_done(self, work: Future[Any], then: Callable[[], None]) -> None:
        """Runs `then` on the app's thread. Only `post_message` is safe from another."""
        work.add_done_callback(lambda _: self.post_message(Callback(then)))

    def _advance(self) -> None:
        deadline = monotonic() + QUICK_BOT_SECONDS
        while (decision := self._game.decision) and decision.player not in self._game_loop.people:
            bot_answer = _in_background(self._game_loop.bot_task())
            if (left := deadline - monotonic()) <= 0 or not wait([bot_answer], left).done:
                self._show(self._reader, None)
                self._when_done(bot_answer, partial(self._resume, decision, bot_answer))
                return
            if not self._play_bot(decision, bot_answer):
                return
        self._game_loop.save()
        if notice := self._game_loop.save_notice():
            self.notify(notice, severity="warning", timeout=NOTICE_SECONDS, markup=False)
        self._ask(decision)

    def _play_bot(self, decision: Decision, bot_answer: Future[int]) -> bool:
        return self._attempt(lambda: self._game_loop.answer(decision, bot_answer.result()))

    def _resume(self, decision: Decision, bot_answer: Future[int]) -> None:
        if self._play_bot(decision, bot_answer):
            self._advance()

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

    def _show_suggestion(self, future: Future[tuple[SuggestedPick, ...]]) -> None:
        if future is not self._pending_suggestion:  # Play has moved on, perhaps to another person.
            return
        try:
            self._highlight_picks(future.result())
        except PlayFault as fault:
            self._suggestion.update(Text(words.NO_SUGGESTION.format(fault=fault)))

    def _highlight_picks(self, picks: tuple[SuggestedPick, ...]) -> None:
        if self._decision is not None:
            self._picks, self._suggestion.display = picks, True
            self._suggestion.update(Text(suggestion(picks[0].label, picks)))
            self._choices.highlighted = self._decision.find(picks[0].key).index
            self._choices.focus()

    def _show(self, reader: Reader, decision: Decision | None) -> None:
        self._reader, self._decision = reader, decision
        self._pending_suggestion, self._picks, self._suggestion.display = None, (), False
        first = max(0, self._log_ends.get(reader, 0) - LOG_LINES)
        self._view = view = self._game_loop.view(reader, first)
        self._log_ends[reader] = view["log_end"]
        self._story = told(tellings(self._game, reader, first))
        self._lines.set_options([_story_line(each) for each in self._story])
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
            self._heading.update(Text(heading(self._game_loop.with_current_clock(self._view))))

    def _show_table(self) -> None:
        cards = [choice.card for choice in self._decision.choices] if self._decision else []
        index = self._choices.highlighted
        highlighted = cards[index] if index is not None and index < len(cards) else None
        as_boxes = (
            self.size.width >= MIN_SIZE_FOR_BOXES[0] and self.size.height >= MIN_SIZE_FOR_BOXES[1]
        )
        self._table.update(PanelRenderer(set(cards), highlighted, as_boxes).draw(self._view))


def _in_background(work: Callable[[], Outcome]) -> Future[Outcome]:
    """Runs work in a daemon thread. Quit would wait for Textual's workers or an executor."""
    future = Future[Outcome]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=(run,), daemon=True).start()
    return future


def _story_line(telling: Telling) -> Text:
    title = words.GROUP.format(heading=telling.heading) + "\n" if telling.heading else ""
    return Text.assemble((title, "dim"), telling.text)
