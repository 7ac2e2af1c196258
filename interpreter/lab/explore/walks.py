"""Plays one game by a policy, and checks it for faults at every decision."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple

from dsl import Diagnostic, Document
from interpreter.catalogue import exploring as words
from interpreter.engine.drivers import FastDriver
from interpreter.engine.machine import Machine
from interpreter.engine.session import empty_table
from interpreter.engine.tracing.secrets import untraced
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import OPTIONS, SITE, Ask
from interpreter.lab.invariants import broken_invariant
from interpreter.lab.text_faults import faults_in_texts
from interpreter.records.faults import word_fault

ENDLESS_GAME = "endless-game"

Policy = Callable[[Ask], int]
"""Gives the index of the answer to a question."""


class WalkFault(NamedTuple):
    """The fault that stopped a walk. `shown` is its full text.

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
    """One game, given by its seed and `answers`. Each answer is for the lowest seat asked.

    With `checks_texts`, it also evaluates every prompt, label, refusal and display.
    """

    def __init__(
        self, document: Document, machine: Machine, seed: int, *, traced: bool = False
    ) -> None:
        self.machine = machine
        self.seed = seed
        self.answers: list[int] = []
        self.fault: WalkFault | None = None
        self.checks_texts = traced
        self.state = empty_table(machine, seed)
        self._document = document
        if not traced:
            self.state.trace = None

    @property
    def is_open(self) -> bool:
        return self.fault is None and self.state.result is None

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

    def play(self, policy: Policy, max_answers: int) -> Walk:
        """Plays until the game ends, meets a fault or has had `max_answers` answers in all."""
        state, answers, answer = self.state, self.answers, self._driver().answer
        try:
            while self.fault is None and state.result is None and len(answers) < max_answers:
                branch, ask = open_asks(state)[0]
                answers.append(policy(ask))
                answer(state, branch, answers[-1])
                self.inspect()
        except Fault as fault:
            self._stop(fault)
        return self

    def follow(self, answers: Sequence[int]) -> Walk:
        """Plays the answers, each modulo the number of options, so that any list can be played."""
        waiting = iter(answers)
        return self.play(
            lambda ask: next(waiting) % len(ask[OPTIONS]), len(self.answers) + len(answers)
        )

    def fork(self, *, traced: bool) -> Walk:
        """A copy that plays on by itself. Only a traced walk has a traced copy."""
        forked = copy(self)
        forked.answers, forked.state = self.answers.copy(), self.state.clone()
        if not traced and forked.state.trace is not None:
            forked.state = untraced(forked.state)
        return forked

    def inspect(self) -> None:
        """Checks the invariants and texts of the present position, and records any fault."""
        state, machine = self.state, self.machine
        for number in range(len(machine.program.invariants)):
            try:
                if self._driver().runtime.scorer.invariant_holds(state, number):
                    continue
                found = broken_invariant(self._document, machine, state, number)
                self.fault = WalkFault(found.diagnostic, str(found), invariant=number)
            except Fault as fault:
                self._stop(fault, invariant=number)
            return
        if state.trace is not None:
            faults = trace_of(state).text_faults.since()
            if not faults and self.checks_texts and state.result is None:
                faults = faults_in_texts(machine, state)
            if faults:
                self._stop(faults[0], in_text=True)

    def _driver(self) -> FastDriver:
        return self.machine.fast if self.state.trace is None else self.machine.traced

    def _stop(self, fault: Fault, in_text: bool = False, invariant: int | None = None) -> None:
        worded = word_fault(fault, self._document)
        self.fault = WalkFault(worded.diagnostic, str(worded), in_text, invariant)

    def give_up(self, decisions: int) -> None:
        """Records an endless game, as a fault of the open question."""
        document, wording = self._document, words.ENDLESS_GAME
        span = self.machine.compiled.tables.sites[self.question[SITE]].span
        message = wording.message.format(decisions=decisions)
        found = Diagnostic(
            document.file_on_disk(span), span, "error", ENDLESS_GAME, message, wording.hint
        )
        self.fault = WalkFault(found, document.render(found))


def at_random(randrange: Callable[[int], int]) -> Policy:
    return lambda ask: randrange(len(ask[OPTIONS]))
