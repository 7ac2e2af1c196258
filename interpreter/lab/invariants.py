"""Reports a broken `always` as a fault. Only tests do that: people's games play on."""

from dsl import Document
from interpreter.api.game import Game
from interpreter.engine.machine import Machine
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.state import State
from interpreter.records.faults import PlayFault, word_fault
from interpreter.records.wording import MessageFormatter


def check_invariants(game: Game) -> None:
    """Raises PlayFault for the first `always` that does not hold now, or cannot be read."""
    session, document = game._session, game.rulebook.document
    machine = session.machine
    for number in range(len(machine.program.invariants)):
        try:
            if not machine.fast.runtime.scorer.invariant_holds(session.state, number):
                raise broken_invariant(document, machine, session.traced().clone(), number)
        except Fault as fault:
            raise word_fault(fault, document) from None


def broken_invariant(document: Document, machine: Machine, state: State, number: int) -> PlayFault:
    fault = Fault(Cause.BROKEN_ALWAYS, (invariant_reason(machine, state, number),))
    fault.spans = (machine.program.invariants[number].span,)
    return word_fault(fault, document)


def invariant_reason(machine: Machine, state: State, number: int) -> str:
    """The text of a broken `always`. It is empty if there is none, or the state is untraced."""
    if state.trace is None:
        return ""
    _, formula = machine.compiled.tables.invariants[number]
    text = machine.traced.runtime.narrator.text(state, (formula, ()))
    return "" if text is None else MessageFormatter(machine.program, None).sentence(text)
