"""What one seat has learnt of the secrets of a game, gathered for its samples."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from attrs import define

from dsl import typed
from dsl.typed import Holder
from interpreter.compiler.passes.facts import locals_read
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.disclosure import Knowers, steps_behind
from interpreter.engine.tracing.secrets import (
    Secret,
    Slot,
    Source,
    Step,
    is_landing,
    replace_secrets,
    secrets_in,
)
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import open_asks, own_state
from interpreter.kernel.faults import Fault
from interpreter.kernel.plans import Asking
from interpreter.kernel.state import PLAYER, Ask, State, Values


@define(eq=False)
class Evidence:
    """Secrets that the seat has learnt, and the steps behind them, on which no others bear."""

    facts: list[Secret]
    steps: dict[Step, None]


class Learnt:
    """In its `state`, the seat also knows what its view and its open question show."""

    def __init__(self, machine: Machine, true: State, seat: int) -> None:
        self._machine, self._true, self.seat = machine, true, seat

    @cached_property
    def state(self) -> State:
        machine, state = self._machine, own_state(self._true, self.seat).clone()
        asks = [ask for _, ask in open_asks(self._true) if ask[PLAYER] == self.seat]
        shown: list[Secret | None] = [secret for ask in asks for secret in self._asked_about(ask)]
        tracks, provenance = machine.program.tracks, machine.traced.runtime.provenance
        if trace_of(state).secret_tracks or any(track.private for track in tracks):
            shown += [provenance.secret_result(state, *each) for each in self._displays(state)]
        if any(not tracks[number].private for number, _ in trace_of(state).secret_tracks):
            shown += [self._if_shown(state, *each) for each in self._card_readings(state)]
        for secret in shown:
            provenance.make_known(state, secret, 1 << self.seat)
        return state

    @cached_property
    def evidence(self) -> Mapping[Step, Evidence]:
        found: dict[Step, Evidence] = {}
        for secret, readers in trace_of(self.state).known.values():
            if (
                readers >> self.seat & 1
                and not self._knowers.could_work_out(secret) >> self.seat & 1
            ):
                steps = steps_behind([secret], lambda each: not self.knows(each), self.inputs)
                first, *others = [
                    *dict.fromkeys(found[s] for s in steps if s in found),
                    Evidence([secret], steps),
                ]
                for other in others:
                    first.facts += other.facts
                    first.steps |= other.steps
                for each in others or [first]:
                    found |= dict.fromkeys(each.steps, first)
        return found

    @cached_property
    def is_in_variables(self) -> bool:
        """Whether a secret lies anywhere but in tracks and branches, or a `together` is landing."""
        state, found = self._true.clone(), list[object]()
        state.branches = ()
        replace_secrets(state, found.append)
        return bool(found) or is_landing(self._true)

    def first_read_by_view(self, slot: Slot) -> Secret | None:
        """A private track gets a record when it is first read, which may be by a display."""
        secret = trace_of(self.state).secret_tracks.get(slot)
        return secret if secret and secret.step.source is Source.GUESS else None

    def knows(self, secret: Secret) -> bool:
        return bool(self._knowers.of(secret) >> self.seat & 1)

    def inputs(self, step: Step) -> tuple[Secret, ...]:
        """Those that this seat's samples work it out from."""
        return secrets_in(self.arguments(step)) if step.source is Source.EITHER else step.inputs

    def arguments(self, step: Step) -> Values:
        """What a secret region has set comes from its outline, unless the seat knows its test."""
        if step.source is Source.EITHER and not self.knows(step.action[0]):
            return (step.action[1],)
        return step.arguments

    def could_tell_cards(self, step: Step) -> bool:
        """Whether the seat knew all that the step read of cards, so that no deal can change it."""
        seen = trace_of(step.before).knowledge.seen if step.before else []
        return all(mask >> self.seat & 1 for mask in (step.sighted, *(seen[n] for n in step.cards)))

    @cached_property
    def _knowers(self) -> Knowers:
        return Knowers(self.state)

    def _asked_about(self, ask: Ask) -> tuple[Secret, ...]:
        """What the texts of a hook's question show. A `choose` has noted its own as it asked."""
        site, _, options, _, captured = ask
        asking = self._machine.compiled.tables.sites[site].asking
        if asking not in (Asking.MAY, Asking.ANSWER):
            return ()
        turns = [captured[0]] if asking is Asking.MAY else filter(None, options)
        hooks = [self._machine.program.hooks[number] for number, _, _ in turns]
        worded = (
            value
            for hook in hooks
            for local, value in zip(hook.parameters, captured[1], strict=True)
            if local.number in locals_read(hook.text)
        )
        return secrets_in(tuple(worded))

    def _seen(self, state: State) -> list[int]:
        return [n for n, seen in enumerate(trace_of(state).knowledge.seen) if seen >> self.seat & 1]

    def _displays(self, state: State) -> Iterator[tuple[str, Values, bool]]:
        """Each that the seat sees: its function, its arguments, and whether it is just a track."""
        machine, tables = self._machine, self._machine.compiled.tables
        for display, formula in zip(machine.program.displays, tables.displays, strict=True):
            is_copy = isinstance(display.value, typed.ReadTrack) and display.condition is None
            of_cards = display.holder is Holder.CARD
            for holder in (
                self._seen(state) if of_cards else machine.layout.holders_of(display.holder)
            ):
                holders = machine.visibility.holders(state, display.holder, holder)
                if not display.private or holders >> self.seat & 1:
                    yield tables.formulas[formula], ((holder,),), is_copy

    def _card_readings(self, state: State) -> Iterator[tuple[str, Values]]:
        """The columns and looks that a view works out for its cards."""
        compiled = self._machine.compiled
        for card in self._seen(state):
            for number in range(len(compiled.program.columns)):
                if number in compiled.facts.modified_columns:
                    yield f"column{number}", (card,)
            for formula in compiled.tables.looks:
                yield compiled.tables.formulas[formula], ((card,),)

    def _if_shown(self, state: State, function: str, arguments: Values) -> Secret | None:
        runtime = self._machine.traced.runtime
        secret: Secret | None = runtime.provenance.secret_result(state, function, arguments, False)
        if secret is None:
            return None
        copy = state.clone()
        with runtime.secrets.watching(copy, shows_quiet=True) as readers:
            try:
                runtime.run(function, copy, *arguments)
            except Fault:
                return None
        return secret if readers[0] >> self.seat & 1 else None


# A bot draws dozens of samples of one moment, whose traced state never changes.
learnt_by = lru_cache(maxsize=1)(Learnt)
