"""A machine, a seed and a way to choose in; a game that is checked at every decision out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple

from dsl import Diagnostic, Document
from interpreter.catalogue import exploring as words
from interpreter.engine.driver import Driver, open_asks
from interpreter.engine.invariants import invariant_holds
from interpreter.engine.machine import Machine
from interpreter.engine.session import empty_table
from interpreter.lab.invariants import broken_invariant
from interpreter.lab.text_faults import faults_on_screen
from interpreter.model.faults import Fault
from interpreter.model.secrets import untraced
from interpreter.model.state import OPTIONS, SITE, Ask
from interpreter.records.faults import word_fault

ENDLESS_GAME = "endless-game"

Policy = Callable[[Ask], int]
"""Gives the index of the answer to a question."""


class Trouble(NamedTuple):
    """What stopped a walk. `shown` has the diagnostic with its lines, as a terminal shows it.

    Only a traced walk can meet one that is `in_text`. `invariant` is the number of an `always`.
    """

    diagnostic: Diagnostic
    shown: str
    in_text: bool = False
    invariant: int | None = None

    @property
    def identity(self) -> object:
        return self.diagnostic.code, self.diagnostic.span


class Walk:
    """Its seed and `answers` are the whole game: each answer is for the lowest seat that is asked.

    With `reads_screens`, it also works out every prompt, label, refusal and display.
    """

    def __init__(
        self, document: Document, machine: Machine, seed: int, *, traced: bool = False
    ) -> None:
        self.machine = machine
        self.seed = seed
        self.answers: list[int] = []
        self.trouble: Trouble | None = None
        self.reads_screens = traced
        self.state = empty_table(machine, seed)
        self._document = document
        if not traced:
            self.state.trace = None

    @property
    def is_open(self) -> bool:
        return self.trouble is None and self.state.result is None

    @property
    def question(self) -> Ask:
        return open_asks(self.state)[0][1]

    def begin(self) -> Walk:
        try:
            self._driver().launch(self.state, "game")
            self.inspect()
        except Fault as fault:
            self._stop(fault)
        return self

    def play(self, policy: Policy, most: int) -> Walk:
        """Until the game ends, meets trouble or has had `most` answers in all."""
        state, answers, answer = self.state, self.answers, self._driver().answer
        try:
            while self.trouble is None and state.result is None and len(answers) < most:
                branch, ask = open_asks(state)[0]
                answers.append(policy(ask))
                answer(state, branch, answers[-1])
                self.inspect()
        except Fault as fault:
            self._stop(fault)
        return self

    def follow(self, answers: Sequence[int]) -> Walk:
        """An answer past the end of its question counts round, so that any list can be played."""
        waiting = iter(answers)
        return self.play(
            lambda ask: next(waiting) % len(ask[OPTIONS]), len(self.answers) + len(answers)
        )

    def fork(self, *, traced: bool) -> Walk:
        """A copy that plays on by itself. Only a traced walk has a traced copy."""
        twin = copy(self)
        twin.answers, twin.state = self.answers.copy(), self.state.clone()
        if not traced and twin.state.trace is not None:
            twin.state = untraced(twin.state)
        return twin

    def inspect(self) -> None:
        """Notes any trouble with the present position."""
        state, machine = self.state, self.machine
        for number in range(len(machine.program.invariants)):
            try:
                if invariant_holds(self._driver().runtime, state, number):
                    continue
                found = broken_invariant(self._document, machine, state, number)
                self.trouble = Trouble(found.diagnostic, str(found), invariant=number)
            except Fault as fault:
                self._stop(fault, invariant=number)
            return
        if state.trace is not None:
            slips = state.trace.slips.since()
            if not slips and self.reads_screens and state.result is None:
                slips = faults_on_screen(machine, state)
            if slips:
                self._stop(slips[0], in_text=True)

    def _driver(self) -> Driver:
        return self.machine.fast if self.state.trace is None else self.machine.traced

    def _stop(self, fault: Fault, in_text: bool = False, invariant: int | None = None) -> None:
        worded = word_fault(fault, self._document)
        self.trouble = Trouble(worded.diagnostic, str(worded), in_text, invariant)

    def give_up(self, decisions: int) -> None:
        """Puts the blame on the open question, from which no game has found its end."""
        document, wording = self._document, words.ENDLESS_GAME
        span = self.machine.compiled.tables.sites[self.question[SITE]].span
        message = wording.message.format(decisions=decisions)
        found = Diagnostic(
            document.file_of(span), span, "error", ENDLESS_GAME, message, wording.hint
        )
        self.trouble = Trouble(found, document.render(found))


def at_random(below: Callable[[int], int]) -> Policy:
    return lambda ask: below(len(ask[OPTIONS]))
