"""Runs the steps of one example, and raises StepFailed at the first that does not hold."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from dsl import typed
from dsl.languages import ENGLISH, current_language, speaking
from dsl.limits import MAX_STEPS
from dsl.text.joining import joined
from dsl.typed import Claim
from interpreter.catalogue import examples as example_words
from interpreter.engine.machine import Machine
from interpreter.engine.session import empty_table
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Chain
from interpreter.kernel.chance import BOT, Stream, derive
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, Ask
from interpreter.lab.examples.questions import ExampleQuestion
from interpreter.lab.invariants import invariant_reason
from interpreter.lab.text_faults import faults_in_texts
from interpreter.records.log import ReaderLog
from interpreter.records.reader_state import ReaderState
from interpreter.records.views import view
from interpreter.records.wording import MessageFormatter, player_name

MAX_ANSWERS = 100_000
"""For one `play on`."""

MAX_FORCED_ANSWERS = 200
"""How many questions with a single answer may come before the one that an answer is for."""

_RUN_FIELDS = ("frame", "ask", "fork", "branches", "phases", "running", "busy")
"""The fields of a state that hold a run and its open questions."""


class StepFailed(Exception):
    """A step did not hold. The message says what happened instead."""

    def __init__(self, key: str, seat: int = 0, **details: object) -> None:
        super().__init__(key)
        self._key, self._seat, self._details = key, seat, details
        self.is_about_rules = key in ("invariant", "unworded")
        """Whether the rules misbehaved, rather than that the step could not be taken."""

    def __str__(self) -> str:
        """Worded only now, since the step was taken in English."""
        details = {k: joined(v) if isinstance(v, list) else v for k, v in self._details.items()}
        template = example_words.EXAMPLES[self._key]
        return template.format(player=player_name(self._seat), **details).strip()


class ExampleRunner:
    """Runs one example on its own state. `take` raises StepFailed, or a rule's Fault."""

    def __init__(self, machine: Machine, seed: int, max_answers: int | None = None) -> None:
        self.machine = machine
        self.answers = 0
        self._language = current_language()
        self._max_answers = MAX_ANSWERS if max_answers is None else max_answers
        self.state = empty_table(machine, seed)
        self._randrange = Stream(derive(seed, BOT)).randrange
        self._picking: int | None = None
        """The seat whose last answer was one of several items."""

        self._already_broken: set[int] = set()
        """Each `always` that the example's own position does not meet, until play has met it."""

        self._last_line = 0
        """The line of the latest step that began before the game was over."""

    @speaking(ENGLISH.code)
    def take(self, step: typed.Step) -> None:
        """An example quotes labels, reasons and the log in English, whoever runs it."""
        if self.state.result is None:
            self._last_line = step.span.line
        match step:
            case typed.Given():
                self._set_up(step)
                self._already_broken = self._broken()
            case typed.Run():
                trace_of(self.state).phases = Chain()
                self._already_broken = self._broken()
                self._launch(step)
                self._check_invariants()
            case typed.Chooses(seat, answers):
                for answer in answers:
                    self._choose(seat, answer)
            case typed.PlayOn():
                self._play_on()
            case typed.Expect(condition):
                self._finish_picks()
                if not self.value(condition):
                    raise StepFailed("untrue")
            case typed.Observe():
                self._observe(step)
        for fault in trace_of(self.state).text_faults.since():
            raise fault

    def value(self, node: typed.Expression) -> Any:
        return self._read(self.machine.compiled.tables.expressions[id(node)])

    def questions(self) -> list[ExampleQuestion]:
        return [
            ExampleQuestion(self.machine, self.state, branch) for branch, _ in open_asks(self.state)
        ]

    def log(self, reader: int | None) -> list[str]:
        log = ReaderLog(MessageFormatter(self.machine.program, reader))
        return [*log.since(self.state)[1], *log.pending(self.state)]

    def _read(self, formula: int) -> Any:
        runtime, state = self.machine.traced.runtime, self.state.clone()
        state.steps = MAX_STEPS
        return runtime.formulas[formula](state, ())

    def _broken(self) -> set[int]:
        """The number of each `always` that does not hold, or cannot be read."""
        broken = set()
        for number in range(len(self.machine.program.invariants)):
            with suppress(Fault):
                if self.machine.traced.runtime.scorer.invariant_holds(self.state, number):
                    continue
            broken.add(number)
        return broken

    def _check_invariants(self) -> None:
        machine, state = self.machine, self.state
        if state.result is None and not open_asks(state):
            return  # A run may stop at any point of a game, and `always` is about decisions.
        broken = self._broken()
        for number in sorted(broken - self._already_broken):
            reason = invariant_reason(machine, state, number)
            raise StepFailed(
                "invariant", line=machine.program.invariants[number].span.line, reason=reason
            )
        self._already_broken = broken

    def _answer(self, branch: int, index: int) -> None:
        self.answers += 1
        self.machine.traced.answer(self.state, branch, index)
        self._check_invariants()

    def _launch(self, step: typed.Given | typed.Run) -> None:
        if self.state.result is not None:
            raise self._over()
        self.machine.traced.launch(self.state, self.machine.compiled.tables.steps[id(step)])

    def _set_up(self, step: typed.Given) -> None:
        state = self.state
        waiting = {name: getattr(state, name) for name in _RUN_FIELDS} if open_asks(state) else None
        card_count, log = len(state.face), trace_of(state).log
        self._launch(step)
        if len(state.face) > card_count:
            trace_of(state).log = log
            self._conceal(range(card_count, len(state.face)))
        if waiting is None or state.result is not None:
            return
        if open_asks(state):
            raise StepFailed("two-questions")
        for name, value in waiting.items():
            setattr(state, name, value)

    def _conceal(self, cards: Sequence[int]) -> None:
        """Hides the cards that a `given` created. In play, everyone sees a card being created."""
        state, trace = self.state, trace_of(self.state)
        for card in cards:
            blind = trace.everyone & ~self.machine.visibility.card_readers(state, card)
            trace.knowledge.mix((card,), state.face, blind)

    def _question_for(self, seat: int) -> ExampleQuestion | None:
        for branch, ask in open_asks(self.state):
            if ask[PLAYER] == seat:
                question = ExampleQuestion(self.machine, self.state, branch)
                if question.has_faulty_text():
                    raise StepFailed("unworded", line=question.span.line)
                return question
        return None

    def _not_asked(self, seat: int) -> StepFailed:
        return StepFailed("not-asked", seat) if self.state.result is None else self._over()

    def _over(self) -> StepFailed:
        with speaking(self._language.code):
            return StepFailed("over", line=self._last_line, ending=" ".join(self.log(None)[-1:]))

    def _choose(self, seat: int, answer: str) -> None:
        was_picking, self._picking = self._picking == seat, None
        if was_picking and answer.casefold() == "done":
            question = self._question_for(seat)
            if question is None or not question.picked():
                return  # With nothing more to add, the pick closed by itself.
        question = self._advance_to(seat, answer, ExampleQuestion.matching)
        if not (found := question.matching(answer)):
            raise _not_on_offer(question, answer)
        if question.picked() is not None and question.options[found[0]].key != "done":
            self._picking = seat
        self._answer(question.branch, found[0])

    def _advance_to(
        self, seat: int, word: str, is_about: Callable[[ExampleQuestion, str], object]
    ) -> ExampleQuestion:
        """Gives forced answers until the seat is asked about `word`.

        If that never happens, returns the last question that the seat was asked.
        """
        before = self.state.clone()
        for _ in range(MAX_FORCED_ANSWERS):
            question = self._question_for(seat)
            if question is not None and is_about(question, word):
                return question
            if not self._answer_forced(lambda ask: ask[PLAYER] == seat or not self._is_asked(seat)):
                break
        # Where the single answers led nowhere, the failure is clearer from before them.
        if question is None or len(question.options) == 1:
            self.state = before
            question = self._question_for(seat)
        if question is None:
            raise self._not_asked(seat)
        return question

    def _is_asked(self, seat: int) -> bool:
        return any(ask[PLAYER] == seat for _, ask in open_asks(self.state))

    def _answer_forced(self, is_wanted: Callable[[Ask], bool]) -> bool:
        """Answers one of the wanted questions that has a single answer, if there is any."""
        for branch, ask in open_asks(self.state):
            if len(ask[OPTIONS]) == 1 and is_wanted(ask):
                self._answer(branch, 0)
                return True
        return False

    def _finish_picks(self) -> None:
        """Completes each begun choice that has only one way to go on."""
        while self._answer_forced(lambda ask: bool(ask[PATH])):
            pass

    def _play_on(self) -> None:
        for _ in range(self._max_answers):
            if not (asks := open_asks(self.state)):
                return
            branch, ask = asks[0]
            self._answer(branch, self._randrange(len(ask[OPTIONS])))
        raise StepFailed("unending", count=self._max_answers)

    def _observe(self, step: typed.Observe) -> None:
        seat, claim = step.seat, step.claim
        if claim in (Claim.READS, Claim.DOES_NOT_READ):
            self._check_log(seat, step.words, claim is Claim.READS)
        elif claim in (Claim.SEES, Claim.DOES_NOT_SEE):
            self._check_sight(seat, step.words, claim is Claim.SEES)
        elif claim in (Claim.OFFERED, Claim.OFFERED_ONLY, Claim.REFUSED):
            _check_question(self._advance_to(seat, step.words[0], _mentions), step)
        elif (question := self._question_for(seat)) is not None:
            _check_question(question, step)
            for fault in faults_in_texts(self.machine, self.state) if claim is Claim.ASKED else ():
                raise fault
        elif claim is Claim.ASKED:
            raise self._not_asked(seat)

    def _check_log(self, seat: int, words: Sequence[str], wanted: bool) -> None:
        lines = self.log(seat)
        for word in words:
            line = next((line for line in lines if contains(line, word)), None)
            if (line is not None) is not wanted:
                raise StepFailed("not-read" if wanted else "read", seat, word=word, line=line)

    def _check_sight(self, seat: int, words: Sequence[str], wanted: bool) -> None:
        program = self.machine.program
        reader_state = ReaderState(self.machine, self.state, MessageFormatter(program, seat))
        faces = enumerate(reader_state.state.face)
        seen = {program.faces[face].name for card, face in faces if reader_state.sees(card)}
        real = {face.name for face in program.faces if not face.stand_in}
        if set(words) - real - {program.faces[face].name for face in self.state.face}:
            seen |= self._displays(seat)
        for word in words:
            if (word in seen) is not wanted:
                raise StepFailed("not-seen" if wanted else "seen", seat, word=word)

    def _displays(self, seat: int) -> set[str]:
        """The displays of the seat, the table and the cards, with and without their values."""
        table = view(
            self.machine, self.state, ReaderLog(MessageFormatter(self.machine.program, seat))
        )
        cards = (card for zone in table["zones"] for card in zone["cards"])
        tracks = [track for track in table["tracks"] if track["owner"] in (seat, None)]
        tracks += (track for card in cards for track in card["tracks"])
        shown = [(track["name"], track["text"]) for track in tracks if track["display"]]
        return {label for label, _ in shown} | {f"{label}: {text}" for label, text in shown}


def contains(line: str, words: str) -> bool:
    """Whether `line` contains `words`, ignoring case."""
    return words.casefold() in line.casefold()


def _mentions(question: ExampleQuestion, word: str) -> bool:
    return bool(question.matching(word) or question.reasons_against(word))


def _not_on_offer(question: ExampleQuestion, word: str) -> StepFailed:
    for reason in question.reasons_against(word):
        return StepFailed("refused-choice", word=word, reason=reason)
    return StepFailed("not-offered", question.seat, word=word)


def _check_question(question: ExampleQuestion, step: typed.Observe) -> None:
    if step.claim is Claim.NOT_ASKED:
        raise StepFailed("asked", question.seat, prompt=question.prompt())
    wanted, named = step.claim in (Claim.OFFERED, Claim.OFFERED_ONLY), set[int]()
    for word in step.words:
        found = question.matching(word)
        if wanted and not found:
            raise _not_on_offer(question, word)
        if found and not wanted:
            raise StepFailed("offered", question.seat, word=word)
        if step.because is not None:
            reasons = question.reasons_against(word)
            if not any(contains(reason, step.because) for reason in reasons):
                raise (
                    _not_on_offer(question, word)
                    if reasons
                    else StepFailed("no-reason", question.seat, word=word)
                )
        named.update(found)
    others = [label for index, label in enumerate(question.labels) if index not in named]
    if step.claim is Claim.OFFERED_ONLY and others:
        raise StepFailed("also-offered", question.seat, others=others)
