"""Finds the faults in the texts that a traced state would show to its players."""

from dsl.typed import Holder
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import State


def faults_in_texts(machine: Machine, state: State) -> list[Fault]:
    """The faults in prompts, labels, refusals, and the displays of players and the table."""
    faults: list[Fault] = []
    for branch, _ in open_asks(state):
        faults += Question(machine, state, branch).text_faults()
    displays = zip(machine.program.displays, machine.compiled.tables.displays, strict=True)
    copy = state.clone()
    for display, formula in displays:
        if display.holder is not Holder.CARD:
            for holder in machine.layout.holders_of(display.holder):
                machine.traced.runtime.attempt(copy, formula, (holder,))
    return faults + trace_of(copy).text_faults.since(trace_of(state).text_faults.length)
