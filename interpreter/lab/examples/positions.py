"""Starts a game from its seed or from the position that an example sets up."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve, frozen

import dsl
from dsl import typed
from dsl.checker import build
from dsl.diagnostics.catalogue import wording as shared_words
from dsl.settings.outline import ExampleOutline
from dsl.text.printable import printable
from dsl.text.spelling import closest
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game
from interpreter.api.results import Move as PlayedMove
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import exploring as words
from interpreter.catalogue import play
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.session import Move, Session, empty_table
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import PATH, PLAYER, State
from interpreter.lab.examples.runner import ExampleRunner, StepFailed, contains
from interpreter.records.faults import word_fault
from interpreter.records.saves import SavedMove

MAX_SUGGESTED = 8


class PositionError(ValueError):
    """There is no such example, or it sets up no position to play from."""


RecordedMove = PlayedMove | SavedMove
"""A move in a game's history or in a save."""


@frozen
class Origin:
    """Everything that decides how a game starts.

    `example` is the line of the example whose position it starts from, if any.
    """

    rulebook: Rulebook
    settings: dsl.Settings
    seed: int
    example: int | None = None

    @classmethod
    def of(cls, game: Game) -> Origin:
        if game.seed is None:
            raise ValueError(words.OF_A_SAMPLE)
        return cls(game.rulebook, game.settings, game.seed, game.example)

    def machine(self, explain: bool = False) -> Machine:
        if self.example is None and not explain:
            return self.rulebook.machine(self.settings)
        settings, rulebook = self.settings, self.rulebook
        machine = _machine(rulebook, evolve(settings, decks=()), self.example, explain)
        lists = [rulebook.deck_faces(settings, deck) for deck in settings.decks]
        return machine.with_decks(lists) if lists else machine

    def initial_state(self, machine: Machine) -> State:
        """The traced state before the opening, or in the example's position. Raises Fault."""
        if self.example is None:
            return empty_table(machine, self.seed)
        runner = ExampleRunner(machine, self.seed)
        for step in machine.program.examples[0].steps:
            try:
                runner.take(step)
            except StepFailed as failed:
                raise PositionError(
                    words.STEP_FAILS.format(line=step.span.line, why=failed)
                ) from None
        return runner.state

    def open(self, machine: Machine, state: State) -> None:
        """Plays the initial state up to its first decision. Raises Fault."""
        if self.example is None:
            machine.traced.launch(state, "game")

    def start(self, names: Sequence[str] = ()) -> Game:
        """Starts the game. Raises PlayFault or PositionError."""
        rulebook, machine = self.rulebook, self.machine()
        try:
            if self.example is None:
                session = Session.start(machine, self.seed)
            else:
                session = Session.resume(machine, self.initial_state(machine))
        except Fault as fault:
            raise word_fault(fault, rulebook.document) from None
        return Game(rulebook, self.settings, self.seed, session, tuple(names), self.example)


def start_example(
    rulebook: Rulebook, example: str | int, seed: int | None = None, names: Sequence[str] = ()
) -> Game:
    """A game from the position of the example of that name, or that starts on that line.

    It ends, and is scored, when the example's run is over. `seed` replaces the example's own.
    Raises PositionError, SettingsError, RulebookError or PlayFault.
    """
    found = find_example(rulebook, example)
    document = rulebook.document
    if faults := [x for x in document.diagnostics if found.line in x.examples]:
        errors = (evolve(fault, severity="error") for fault in faults)
        raise document.error(errors)
    settings = rulebook.outline.settle_example(found)
    seed = (found.seed or 0) if seed is None else seed
    return Origin(rulebook, settings, seed, found.line).start(names)


def find_example(rulebook: Rulebook, wanted: str | int) -> ExampleOutline:
    """Finds an example by its whole name, its line, or words that only its name contains."""
    outline, typed_name = rulebook.outline, str(wanted)
    examples = (*outline.examples, *outline.broken_examples)
    found = (
        [each for each in examples if each.name == wanted][:1]
        or [each for each in examples if str(each.line) == typed_name]
        or [each for each in examples if isinstance(wanted, str) and contains(each.name, wanted)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        listed = [words.EXAMPLE_AT.format(line=e.line, name=printable(e.name)) for e in found]
        heading = words.SEVERAL_EXAMPLES.format(count=len(found), name=printable(typed_name))
        raise PositionError("\n".join([heading, *listed[:MAX_SUGGESTED]]))
    meant = closest(typed_name, [each.name for each in examples])
    hint = shared_words.DID_YOU_MEAN.format(name=meant) if meant else ""
    raise PositionError(printable(f"{words.NO_EXAMPLE.format(name=typed_name)} {hint}".rstrip()))


def find_move(machine: Machine, state: State, move: RecordedMove) -> Move:
    """A recorded move in the engine's form. Raises RefusedChoice if it is not on offer."""
    for branch, ask in open_asks(state):
        if ask[PLAYER] != move.seat:
            continue
        if move.key is None and ask[PATH]:
            return branch, None, move.clock
        keys = [option.key for option in Question(machine, state, branch).options()]
        if move.key in keys:
            return branch, keys.index(move.key), move.clock
    raise RefusedChoice(play.MISUSE["unknown-choice"].format(wanted=printable(str(move.key))))


def runs_routine(step: typed.Step, routine: int) -> bool:
    """Whether the step is a `run` that calls the routine."""
    nodes = typed.walk(*step.body) if isinstance(step, typed.Run) else ()
    return any(isinstance(node, typed.Call) and node.routine == routine for node in nodes)


def is_past_setup(machine: Machine, state: State) -> bool:
    trace, play = trace_of(state), machine.program.routines[typed.PLAY]
    entered = any(routine == typed.PLAY for routine, _ in trace.phases.since())
    return entered or any(fired.rule is play for fired in trace.fired.since())


@lru_cache(8)
def _machine(
    rulebook: Rulebook, settings: dsl.Settings, example: int | None, explain: bool
) -> Machine:
    program = build(rulebook.document, settings, [] if example is None else [example])
    positions = tuple(evolve(each, steps=_position(each)) for each in program.examples)
    machine = Machine(evolve(program, examples=positions), not explain, explain=explain)
    for position in machine.program.examples:
        last = [step for step in position.steps if isinstance(step, typed.Run)][-1]
        if runs_routine(last, typed.SETUP):  # Play follows it, as in any game.
            machine.compiled.tables.steps[id(last)] = "game"
    return machine


def _position(example: typed.Example) -> tuple[typed.Step, ...]:
    """The steps up to the first `run`, changed so that the game ends after that run.

    An example that opens with `run setup` tells how a game reached a position, so all its steps
    up to the first claim are kept.
    """
    steps: list[typed.Step] = []
    last_run: int | None = None
    for step in example.steps:
        if isinstance(step, typed.Expect | typed.Observe | typed.PlayOn):
            if last_run is None:
                continue
            break
        steps.append(step)
        if isinstance(step, typed.Run):
            is_first, last_run = last_run is None, len(steps) - 1
            if is_first and not runs_routine(step, typed.SETUP):
                break
    if last_run is None:
        raise PositionError(words.NO_RUN.format(name=printable(example.name)))
    run = steps[last_run]
    assert isinstance(run, typed.Run)
    if not runs_routine(run, typed.PLAY):
        ending = typed.EndGame(None, None, id=run.id, span=run.span)
        steps[last_run] = evolve(run, body=(*run.body, ending))
    return tuple(steps)
