"""Notes, among the rules that fired, each hook that was skipped because it was already running."""

from collections.abc import Sequence

from interpreter.compiler import Compiled
from interpreter.compiler.tables import APPLIES
from interpreter.engine.hooks import Turn
from interpreter.engine.narrator import Attempt
from interpreter.engine.secrets import Secrets
from interpreter.model.sight import Eyes, trace_of
from interpreter.model.state import State, Values
from interpreter.model.trace import Entry, Fired, Purpose


class SkippedHooks:
    def __init__(self, compiled: Compiled, attempt: Attempt, secrets: Secrets) -> None:
        self._hooks = compiled.program.hooks
        self._plans = compiled.tables.hooks
        self._eyes = Eyes(compiled.layout)
        self._attempt = attempt
        self._secrets = secrets

    def note_if_skipped(self, state: State, turn: Turn, arguments: Values) -> None:
        """For a hook that was passed over: tries it again as if it were not running."""
        number, bearer, memory = turn
        running, mark = state.running, (number, bearer and bearer.key)
        if mark not in running:
            return
        trace, hook = trace_of(state), self._hooks[number]
        account, slips = trace.account, trace.slips
        if account is not None:
            card = bearer and bearer.card
            account.reading = trace.everyone if card is None else trace.knowledge.seen[card]
        state.running = tuple(each for each in running if each != mark)
        with self._secrets.watching(state) as watched:
            verdict = self._attempt(state, self._plans[number].applies, (bearer, arguments, memory))
        state.running, trace.slips = running, slips
        if verdict != APPLIES:
            return
        whose = bearer and self._eyes.bearer(state, bearer.card, bearer.player)
        parts = self._eyes.declared_arguments(state, hook, arguments)
        skipped = Fired(hook, parts, whose, skipped=True)
        trace.fired = trace.fired.plus(skipped)
        if account is not None:
            # Only those who know all that its condition read may learn that it held.
            readers = watched[0] & account.reading
            account.write(Entry(Purpose.RULE, hook.span, skipped, readers), state)

    def note_all_skipped(self, state: State, hooks: Sequence[int], arguments: Values) -> None:
        """The same for the hooks of hidden cards, which are not tried one by one."""
        for number, key in state.running:
            if number in hooks and (trait := self._hooks[number].trait) is not None:
                for bearer in state.bearers.get(trait, ()):
                    if bearer.key == key:
                        self.note_if_skipped(state, (number, bearer, None), arguments)
