"""The line-by-line player, for plain terminals and pipes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from interpreter.api.decisions import Decision
from interpreter.api.game import Reader
from interpreter.api.story import tellings
from interpreter.catalogue import terminal as words
from interpreter.players.suggestions import suggest_picks
from interpreter.players.terminal import answers
from interpreter.players.terminal.answers import PROMPT, BadAnswer, Menu, command_help, command_in
from interpreter.players.terminal.curtain import CurtainTimer
from interpreter.players.terminal.describing import refusal_lines, rule_lines, suggestion
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen, Style
from interpreter.players.terminal.table import show_story, show_table, show_trait_texts
from interpreter.publish.text.layout import aligned
from interpreter.publish.text.passages import Passage
from interpreter.records.faults import PlayFault
from interpreter.records.views import Json

LINES_ON_RESUMING = 20


class LinePlayer:
    """Prints the table and reads answers. `rules` starts with the game's own description."""

    def __init__(self, screen: Screen, game_loop: GameLoop, rules: Sequence[Passage]) -> None:
        self._screen = screen
        self._game_loop = game_loop
        self._game = game_loop.game
        self._rules = rules
        self._onlooker = game_loop.onlooker
        self._current_reader: Reader = self._onlooker
        self._lines_read: dict[Reader, int] = {}
        self._table_shown: object = None
        self._traits_known: dict[int, set[str]] = {}

    def play(self) -> None:
        """Plays until the game ends or the players leave. Raises PlayFault."""
        self._welcome()
        try:
            self._take_turns()
        except PlayFault:
            self._show_running_log()
            raise
        finally:
            self._game_loop.save()
        if self._game.result is not None:
            show_result(self._screen, self._show_running_log())

    def _welcome(self) -> None:
        rulebook = self._game.rulebook
        self._screen.heading(rulebook.document.translation.plain(rulebook.outline.title))
        self._screen.paragraph(self._rules[0].text)
        if self._game_loop.people:
            self._screen.paragraph(words.HOW_TO_ANSWER, Style.FAINT)
        if self._game.history:
            for reader in {self._onlooker, *self._game_loop.people}:
                lines = self._game.view(reader)["log_end"]
                self._lines_read[reader] = max(0, lines - LINES_ON_RESUMING)

    def _take_turns(self) -> None:
        game_loop = self._game_loop
        while self._game.result is None:
            if (decision := game_loop.play_bots(self._thinking)) is None:
                if self._game.result is None:
                    self._show_running_log()
            elif (answer := self._ask(decision)) == answers.QUIT:
                return
            else:
                game_loop.answer(decision, answer if isinstance(answer, int) else None)

    def _thinking(self, seat: int) -> AbstractContextManager[None]:
        return self._screen.status(words.THINKING.format(player=self._game.names[seat]))

    def _ask(self, decision: Decision) -> int | str:
        """The index of the player's choice, or else the command UNDO or QUIT."""
        if decision.player != self._current_reader and not self._draw_curtain(decision.player):
            return answers.QUIT
        view = self._next_view(decision.player)
        # What has just happened goes next to the question, where a long table cannot push it away.
        if self._show_table(view, decision) and view["log"]:
            self._screen.line()
        show_story(self._screen, view["story"])
        if notice := self._game_loop.save_notice():
            self._screen.paragraph(notice, Style.WARNING)
        menu = Menu(self._screen, [choice.label for choice in decision.choices])
        prompt = f"{decision.prompt} {words.CAN_UNDO}" if decision.can_undo else decision.prompt
        menu.show(prompt)
        while (typed := self._screen.read(PROMPT)) is not None:
            if menu.exact_match(typed) is None and command_in(typed) == answers.SUGGEST:
                self._suggest(menu, decision)
                continue
            try:
                answer = self._interpret(typed, menu, decision)
            except BadAnswer as bad:
                self._screen.paragraph(str(bad), Style.WARNING)
                continue
            if answer is not None:
                return answer
            menu.show(prompt)
        return answers.QUIT

    def _interpret(self, typed: str, menu: Menu, decision: Decision) -> int | str | None:
        """Interprets a typed line. None is a command that only shows text. Raises BadAnswer."""
        if (index := menu.exact_match(typed)) is not None:
            return index
        match command := command_in(typed):
            case None:
                return menu.prefix_match(typed, [(no.label, no.reason) for no in decision.refusals])
            case answers.QUIT:
                return answers.QUIT
            case answers.UNDO if decision.can_undo:
                return answers.UNDO
            case answers.UNDO:
                raise BadAnswer(words.NOTHING_TO_UNDO)
        self._show(command, decision)
        return None

    def _suggest(self, menu: Menu, decision: Decision) -> None:
        try:
            with self._screen.status(words.SUGGESTING):
                picks = suggest_picks(self._game, decision.player)
        except PlayFault as fault:
            self._show_lines(words.NO_SUGGESTION.format(fault=fault).splitlines())
            return
        first = menu.named(decision.find(picks[0].key).index)
        self._screen.paragraph(suggestion(first, picks), Style.STRONG)

    def _show(self, command: str, decision: Decision) -> None:
        screen, lines = self._screen, list[str]()
        match command:
            case "table":
                view = self._game_loop.view(decision.player)
                show_trait_texts(screen, show_table(screen, view, in_full=True))
            case "log":
                show_story(self._screen, tellings(self._game, decision.player))
            case "rules":
                lines = rule_lines(self._rules)
            case "why":
                lines = refusal_lines(decision)
            case "help":
                lines = [words.ABOUT_ANSWERS, *aligned(command_help())]
        self._show_lines(lines)

    def _draw_curtain(self, seat: int) -> bool:
        """Hides one person's cards before the next looks. False if the input ends meanwhile."""
        screen, player = self._screen, self._game.names[seat]
        if self._current_reader is not None:
            screen.clear()
        self._current_reader, self._table_shown = seat, None
        screen.heading(words.CURTAIN.format(player=player))
        if not screen.is_interactive:
            return True
        timer, prompt = CurtainTimer(), words.LIFT_CURTAIN.format(player=player)
        while (typed := screen.read(prompt)) is not None and command_in(typed) != answers.QUIT:
            if timer.accepts_press():
                return True
        return False

    def _next_view(self, reader: Reader) -> Json:
        """The reader's view, with the lines of the log that they have not had yet."""
        if reader != self._onlooker:
            self._next_view(self._onlooker)  # Their own lines hold the public ones.
        start = self._lines_read.get(reader, 0)
        view = self._game_loop.view(reader, start)
        view["story"] = tellings(self._game, reader, start)
        self._lines_read[reader] = view["log_end"]
        return view

    def _show_running_log(self) -> Json:
        if self._current_reader != self._onlooker:
            self._screen.clear()
            self._current_reader = self._onlooker
        view = self._next_view(self._onlooker)
        show_story(self._screen, view["story"])
        return view

    def _show_lines(self, lines: Sequence[str]) -> None:
        for line in lines:
            self._screen.paragraph(line)

    def _show_table(self, view: Json, decision: Decision) -> bool:
        """Shows the table if it has changed, so that the picks of one choice stay together."""
        table = [view[part] for part in ("players", "traits", "tracks", "zones", "pending")]
        if table == self._table_shown:
            return False
        self._table_shown = table
        view = self._game_loop.with_current_clock(view)
        texts = show_table(self._screen, view, {choice.card for choice in decision.choices})
        known = self._traits_known.setdefault(decision.player, set())
        show_trait_texts(self._screen, texts, known)
        known.update(texts)
        for line in view["pending"]:
            self._screen.paragraph(line, Style.FAINT)
        return True
