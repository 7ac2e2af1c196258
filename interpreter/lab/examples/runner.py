"""The steps of one example in, taken one by one; `Unmet` out at the first that does not hold."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from dsl import typed
from dsl.limits import MAX_STEPS
from dsl.text.joining import joined
from dsl.typed import Claim
from interpreter.catalogue.examples import EXAMPLES
from interpreter.engine.driver import open_asks
from interpreter.engine.invariants import invariant_holds
from interpreter.engine.machine import Machine
from interpreter.engine.session import empty_table
from interpreter.lab.examples.answers import Offer
from interpreter.lab.invariants import invariant_reason
from interpreter.lab.text_faults import faults_on_screen
from interpreter.model.chance import BOT, Stream, derive
from interpreter.model.faults import PLAY_ERRORS, Fault
from interpreter.model.sight import trace_of
from interpreter.model.state import OPTIONS, PATH, PLAYER, Ask
from interpreter.model.trace import Chain
from interpreter.records.log import ReaderLog
from interpreter.records.reader_state import ReaderState
from interpreter.records.views import view
from interpreter.records.wording import MessageFormatter, player_name

MAX_ANSWERS = 100_000
"""For one `play on`."""

MAX_LEFT_OUT = 200
"""How many questions with a single answer may come before the one that an answer is for."""

_WAITING = ("frame", "ask", "fork", "branches", "phases", "running", "busy")
"""The fields of a state that hold a run and its open questions."""


class Unmet(Exception):
    """Says what happened in place of what the step wanted."""

    def __init__(self, key: str, seat: int = 0, **details: object) -> None:
        super().__init__(EXAMPLES[key].format(player=player_name(seat), **details).strip())


class ExampleRunner:
    """An example's table. `take` raises Unmet, or the Fault of a rule or of one of its texts."""

    def __init__(self, machine: Machine, seed: int, most_answers: int | None = None) -> None:
        self.machine = machine
        self.answers = 0
        self._most_answers = MAX_ANSWERS if most_answers is None else most_answers
        self.state = empty_table(machine, seed)
        self._below = Stream(derive(seed, BOT)).below
        self._picking: int | None = None
        """The seat whose last answer was one of several items."""

        self._excused: set[int] = set()
        """Each `always` that the example's own position does not meet, until play has met it."""

    def take(self, step: typed.Step) -> None:
        match step:
            case typed.Given():
                self._give(step)
                self._excused = self._broken()
            case typed.Run():
                trace_of(self.state).phases = Chain()
                self._excused = self._broken()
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
                    raise Unmet("untrue")
            case typed.Observe():
                self._observe(step)
        for slip in trace_of(self.state).slips.since():
            raise slip

    def value(self, node: typed.Expression) -> Any:
        return self._read(self.machine.compiled.tables.expressions[id(node)])

    def offers(self) -> list[Offer]:
        return [Offer(self.machine, self.state, branch) for branch, _ in open_asks(self.state)]

    def log(self, reader: int | None) -> list[str]:
        transcript = ReaderLog(MessageFormatter(self.machine.program, reader))
        return [*transcript.since(self.state)[1], *transcript.pending(self.state)]

    def _read(self, formula: int) -> Any:
        runtime, state = self.machine.traced.runtime, self.state.clone()
        state.steps = MAX_STEPS
        try:
            return runtime.formulas[formula](state, ())
        except PLAY_ERRORS as error:
            raise runtime.fault(error) from None

    def _broken(self) -> set[int]:
        """The number of each `always` that does not hold, or cannot be read."""
        broken = set()
        for number in range(len(self.machine.program.invariants)):
            with suppress(Fault):
                if invariant_holds(self.machine.traced.runtime, self.state, number):
                    continue
            broken.add(number)
        return broken

    def _check_invariants(self) -> None:
        machine, state = self.machine, self.state
        if state.result is None and not open_asks(state):
            return  # A run may stop at any point of a game, and `always` is about decisions.
        broken = self._broken()
        for number in sorted(broken - self._excused):
            reason = invariant_reason(machine, state, number)
            raise Unmet(
                "invariant", line=machine.program.invariants[number].span.line, reason=reason
            )
        self._excused = broken

    def _answer(self, branch: int, index: int) -> None:
        self.answers += 1
        self.machine.traced.answer(self.state, branch, index)
        self._check_invariants()

    def _launch(self, step: typed.Given | typed.Run) -> None:
        if self.state.result is not None:
            raise Unmet("over")
        self.machine.traced.launch(self.state, self.machine.compiled.tables.steps[id(step)])

    def _give(self, step: typed.Given) -> None:
        state = self.state
        waiting = {name: getattr(state, name) for name in _WAITING} if open_asks(state) else None
        made, log = len(state.face), trace_of(state).log
        self._launch(step)
        if len(state.face) > made:
            trace_of(state).log = log
            self._conceal(range(made, len(state.face)))
        if waiting is None or state.result is not None:
            return
        if open_asks(state):
            raise Unmet("two-questions")
        for name, value in waiting.items():
            setattr(state, name, value)

    def _conceal(self, cards: Sequence[int]) -> None:
        """Everyone sees what a game makes, but an example's cards are already where they lie."""
        state, trace = self.state, trace_of(self.state)
        for card in cards:
            blind = trace.everyone & ~self.machine.eyes.card_readers(state, card)
            trace.knowledge.mix((card,), state.face, blind)

    def _offer(self, seat: int) -> Offer | None:
        for branch, ask in open_asks(self.state):
            if ask[PLAYER] == seat:
                offer = Offer(self.machine, self.state, branch)
                if offer.is_unworded():
                    raise Unmet("unworded", line=offer.question.span.line)
                return offer
        return None

    def _not_asked(self, seat: int) -> Unmet:
        return Unmet("not-asked" if self.state.result is None else "over", seat)

    def _choose(self, seat: int, answer: str) -> None:
        was_picking, self._picking = self._picking == seat, None
        if was_picking and answer.casefold() == "done":
            offer = self._offer(seat)
            if offer is None or not offer.picked():
                return  # With nothing more to add, the pick closed by itself.
        offer = self._reach(seat, answer, Offer.matching)
        if not (found := offer.matching(answer)):
            raise _missing(offer, answer)
        if offer.picked() is not None and offer.options[found[0]].key != "done":
            self._picking = seat
        self._answer(offer.branch, found[0])

    def _reach(self, seat: int, word: str, is_about: Callable[[Offer, str], object]) -> Offer:
        """The seat's question about `word`, past any that have one answer; or else its last."""
        before = self.state.clone()
        for _ in range(MAX_LEFT_OUT):
            offer = self._offer(seat)
            if offer is not None and is_about(offer, word):
                return offer
            if not self._answer_alone(lambda ask: ask[PLAYER] == seat or not self._is_asked(seat)):
                break
        # Where the single answers led nowhere, the failure is clearer from before them.
        if offer is None or len(offer.options) == 1:
            self.state = before
            offer = self._offer(seat)
        if offer is None:
            raise self._not_asked(seat)
        return offer

    def _is_asked(self, seat: int) -> bool:
        return any(ask[PLAYER] == seat for _, ask in open_asks(self.state))

    def _answer_alone(self, is_wanted: Callable[[Ask], bool]) -> bool:
        """Answers one of the wanted questions that has a single answer, if there is any."""
        for branch, ask in open_asks(self.state):
            if len(ask[OPTIONS]) == 1 and is_wanted(ask):
                self._answer(branch, 0)
                return True
        return False

    def _finish_picks(self) -> None:
        """A choice that has been begun, and has one way to go on, goes on that way."""
        while self._answer_alone(lambda ask: bool(ask[PATH])):
            pass

    def _play_on(self) -> None:
        for _ in range(self._most_answers):
            if not (asks := open_asks(self.state)):
                return
            branch, ask = asks[0]
            self._answer(branch, self._below(len(ask[OPTIONS])))
        raise Unmet("unending", count=self._most_answers)

    def _observe(self, step: typed.Observe) -> None:
        seat, claim = step.seat, step.claim
        if claim in (Claim.READS, Claim.DOES_NOT_READ):
            self._check_log(seat, step.words, claim is Claim.READS)
        elif claim in (Claim.SEES, Claim.DOES_NOT_SEE):
            self._check_sight(seat, step.words, claim is Claim.SEES)
        elif claim in (Claim.OFFERED, Claim.OFFERED_ONLY, Claim.REFUSED):
            _check_offer(self._reach(seat, step.words[0], _mentions), step)
        elif (offer := self._offer(seat)) is not None:
            _check_offer(offer, step)
            for fault in faults_on_screen(self.machine, self.state) if claim is Claim.ASKED else ():
                raise fault
        elif claim is Claim.ASKED:
            raise self._not_asked(seat)

    def _check_log(self, seat: int, words: Sequence[str], wanted: bool) -> None:
        lines = self.log(seat)
        for word in words:
            line = next((line for line in lines if holds(line, word)), None)
            if (line is not None) is not wanted:
                raise Unmet("not-read" if wanted else "read", seat, word=word, line=line)

    def _check_sight(self, seat: int, words: Sequence[str], wanted: bool) -> None:
        program = self.machine.program
        vantage = ReaderState(self.machine, self.state, MessageFormatter(program, seat))
        faces = enumerate(vantage.state.face)
        seen = {program.faces[face].name for card, face in faces if vantage.sees(card)}
        if set(words) - {face.name for face in program.faces}:
            seen |= self._displays(seat)
        for word in words:
            if (word in seen) is not wanted:
                raise Unmet("not-seen" if wanted else "seen", seat, word=word)

    def _displays(self, seat: int) -> set[str]:
        """The seat's own, the table's and the cards': each as its label, and with its value."""
        table = view(
            self.machine, self.state, ReaderLog(MessageFormatter(self.machine.program, seat))
        )
        cards = (card for zone in table["zones"] for card in zone["cards"])
        tracks = [track for track in table["tracks"] if track["owner"] in (seat, None)]
        tracks += (track for card in cards for track in card["tracks"])
        shown = [(track["name"], track["text"]) for track in tracks if track["display"]]
        return {label for label, _ in shown} | {f"{label}: {text}" for label, text in shown}


def holds(line: str, words: str) -> bool:
    return words.casefold() in line.casefold()


def _mentions(offer: Offer, word: str) -> bool:
    return bool(offer.matching(word) or offer.reasons_against(word))


def _missing(offer: Offer, word: str) -> Unmet:
    for reason in offer.reasons_against(word):
        return Unmet("refused-choice", word=word, reason=reason)
    return Unmet("not-offered", offer.seat, word=word)


def _check_offer(offer: Offer, step: typed.Observe) -> None:
    if step.claim is Claim.NOT_ASKED:
        raise Unmet("asked", offer.seat, prompt=offer.prompt())
    wanted, named = step.claim in (Claim.OFFERED, Claim.OFFERED_ONLY), set[int]()
    for word in step.words:
        found = offer.matching(word)
        if wanted and not found:
            raise _missing(offer, word)
        if found and not wanted:
            raise Unmet("offered", offer.seat, word=word)
        if step.because is not None:
            reasons = offer.reasons_against(word)
            if not any(holds(reason, step.because) for reason in reasons):
                raise (
                    _missing(offer, word) if reasons else Unmet("no-reason", offer.seat, word=word)
                )
        named.update(found)
    others = [label for index, label in enumerate(offer.labels) if index not in named]
    if step.claim is Claim.OFFERED_ONLY and others:
        raise Unmet("also-offered", offer.seat, others=joined(others))
