"""For a sample: works each secret that a seat does not know out again, from new draws and faces.

Each step runs once in a sample, so all the places that hold one secret, or what follows from it,
agree. Draws are searched for that also give what the seat has learnt of them. If none is found
the nearest is kept, and never the true one, which would give away more than the seat has learnt.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any

from dsl.limits import MAX_STEPS
from interpreter.engine.guessing import guess, guess_answer
from interpreter.engine.learnt import Evidence, Learnt
from interpreter.engine.machine import Machine
from interpreter.engine.redealing import Redeal
from interpreter.engine.redirecting import Redirection, Whereabouts
from interpreter.engine.tracing.references import redirected
from interpreter.engine.tracing.secrets import Output, Secret, Slot, Source, Step, replaced
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.trials import told, trial_copy
from interpreter.kernel.chance import MASK, Draw, Stream
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.unseen import cards_by_place
from interpreter.kernel.outcome import GameOver
from interpreter.kernel.state import State, Values

MAX_RUNS = 400
"""About how many steps are run in one search for draws that fit what the seat has learnt."""

_FAILED = object()
"""The key in `_found` of how many secrets had no value, as when a list has become too short."""


class _Needs(Exception):
    """A step reads a secret that is yet to be worked out. Chains are too long for recursion."""


def drawing(seed: int) -> Draw:
    return Stream(seed).randrange


class Redraw:
    """It is not `plausible` if another deal would fit better."""

    def __init__(
        self,
        machine: Machine,
        learnt: Learnt,
        deal: Redeal,
        randrange: Draw,
    ) -> None:
        self._machine, self._runtime = machine, machine.traced.runtime
        self._learnt, self._seat, self._knows = learnt, learnt.seat, learnt.knows
        self._faces, self._places = deal.deal.faces, deal.unseen.places
        self._redirect, self._randrange = deal.redirect, randrange
        self._seeds: dict[Step, int] = {}
        self._found: dict[Hashable, Any] = {}
        self._guesses: dict[Slot, Any] = {}
        self._unshuffled: dict[int, list[int]] = {}
        self._searched: set[Evidence] = set()
        self._fits = True

    @property
    def plausible(self) -> bool:
        return self._fits and _FAILED not in self._found

    def value(self, secret: Secret) -> Any:
        return secret.value if self._knows(secret) else self._complete(self._work_out, secret)

    def guess(self, state: State, slot: Slot, true: Any) -> Any:
        """For a private track with no record. It is the same in a game and in a branch of it."""
        if slot not in self._guesses:
            self._guesses[slot] = self._guess(state, slot, true, self._randrange)
        return self._guesses[slot]

    def game_as_it_was(self, before: State) -> State:
        """An earlier state, as this sample has it."""
        state = self._game(before, self.value)
        for name in "tracks", "marks":
            values = getattr(state, name)
            setattr(state, name, [values[index] for index in range(len(values))])
        return state

    def _complete(self, work: Callable[[Secret], Any], secret: Secret) -> Any:
        waiting: list[Secret] = []
        while True:
            try:
                if not waiting:
                    return work(secret)
                self._work_out(waiting[-1])
                waiting.pop()
            except _Needs as needs:
                waiting += needs.args

    def _ready(self, secret: Secret) -> Any:
        if self._knows(secret):
            return secret.value
        if secret.origin not in self._found:
            raise _Needs(secret)
        return self._found[secret.origin]

    def _work_out(self, secret: Secret) -> Any:
        evidence = self._learnt.evidence.get(secret.step)
        if evidence is not None and evidence not in self._searched:
            self._search(evidence)
        if secret.origin not in self._found:
            self._found[secret.origin] = self._output(secret)
        return self._found[secret.origin]

    def _search(self, evidence: Evidence) -> None:
        """Tries all its draws afresh together, and failing that, one at a time."""
        self._searched.add(evidence)
        found, draws = self._found, [step for step in evidence.steps if step.draws]
        is_blind = not all(map(self._learnt.could_tell_cards, evidence.steps))
        tries = MAX_RUNS // len(evidence.steps) // (10 if is_blind else 1)

        def misses(steps: Iterable[Step]) -> int:
            self._seeds |= {step: self._randrange(MASK + 1) for step in steps}
            self._found = {**found, _FAILED: 0}
            wrong = sum(self._complete(self._output, each) != each.value for each in evidence.facts)
            return wrong + int(self._found[_FAILED])

        fewest, best = misses(draws), dict(self._seeds)
        singly = [[step] for step in draws] if len(draws) > 1 else []
        for steps in [draws] * (tries if draws else 0) + singly * (tries // (len(draws) or 1)):
            if not fewest:
                break
            self._seeds |= best
            if (missed := misses(steps)) < fewest:
                fewest, best = missed, dict(self._seeds)
        self._seeds |= best
        self._found = found
        self._fits &= not (fewest and is_blind)

    def _output(self, secret: Secret) -> Any:
        step = secret.step
        try:
            if step not in self._found:
                inputs = (
                    each for each in self._learnt.inputs(step) if each.origin not in self._found
                )
                if needed := [each for each in inputs if not self._knows(each)]:
                    raise _Needs(*reversed(needed))
                self._found[step] = self._run(step)
            return self._found[step](secret.key)
        except (Fault, GameOver):
            self._found[_FAILED] = self._found.get(_FAILED, 0) + 1
            return self._stand_in(secret)

    def _stand_in(self, secret: Secret) -> Any:
        """For a secret that has no value in this sample. Only its sort comes from the true one."""
        match secret.key, secret.value:
            case (int(number), _), _:
                return self._machine.program.tracks[number].start
            case _, bool():
                return False
            case _, int():
                return 0
            case _, tuple() if secret.step.gives_cards:
                return ()
        return secret.value

    def _run(self, step: Step) -> Callable[[Any], Any]:
        """Gives the step's outputs, by key."""
        arguments = replaced(self._learnt.arguments(step), self._ready)
        if (step.draws or step.lost) and step not in self._seeds:
            self._seeds[step] = self._randrange(MASK + 1)
        seed = self._seeds.get(step, 0)
        if step.before is None:
            (given,) = arguments
            if step.source is Source.EITHER:
                return lambda _: given
            if step.source is Source.ITEM:
                return lambda _: given[step.action]
            value = self._guess(self._learnt.state, step.action, given, drawing(seed))
            return lambda _: value
        state = self._game(step.before, self._ready, step.sets, step.gives_cards)
        state.seed, state.drawn = seed, 0
        if step.lost:
            arguments = self._redirected(step, state, arguments, seed)
        if step.source is Source.ANSWER:
            answer = guess_answer(
                self._machine, self._learnt, step, state, arguments, drawing(seed)
            )
            return lambda key: answer if key is None else answer[1][key]
        values = self._runtime.run(step.action, state, *arguments) or ()
        return partial(self._read_off, step.before, state, values)

    def _redirected(self, step: Step, state: State, arguments: Values, seed: int) -> Values:
        """Points the step's names at where the seat then thought that their cards might be."""
        before, redirect = step.before, self._redirect
        assert before is not None
        if trace_of(before).mixes.length != trace_of(self._learnt.state).mixes.length:
            known = Whereabouts(self._machine, before, self._seat)
            places = cards_by_place(self._machine.visibility, before, before.zones)
            redirect = Redirection(known, places, state.face, drawing(seed ^ 1))

        def moved(values: Any) -> Any:
            return redirected(values, lambda card: redirect(card) if card in step.lost else card)

        for values in state.tracks, state.marks:
            list.__init__(values, [moved(value) for value in values])  # They are still unwritten.
        found: Values = moved(arguments)
        return found

    def _read_off(self, before: State, after: State, values: Any, key: Any) -> Any:
        match key:
            case None:
                return values
            case int():
                return values[key]
            case Output.EFFECTS:
                return tuple(after.effects)
            case (Output.TOLD, seat):
                return told(after, trace_of(before).log.length, seat)
        return after.track(self._machine.layout, *key)

    def _guess(self, state: State, slot: Slot, true: Any, randrange: Draw) -> Any:
        track = self._machine.program.tracks[slot[0]]
        return guess(self._machine.layout, state, self._places, track, true, randrange)

    def _game(
        self,
        before: State,
        value: Callable[[Secret], Any],
        sets: Iterable[int] = (),
        follows_cards: bool = False,
    ) -> State:
        """A copy of `before` in which all that the seat did not know is as in this sample."""
        machine, state = self._machine, trial_copy(before)
        state.script, state.steps = (), MAX_STEPS

        def read(slot: Slot, true: Any) -> Any:
            if (secret := self._runtime.provenance.secret_in(before, slot)) is not None:
                return value(secret)
            track = machine.program.tracks[slot[0]]
            if machine.visibility.track_readers(before, *slot) >> self._seat & 1:
                return true
            if not track.private:
                return track.start
            return true if slot[0] in sets else self.guess(before, slot, true)

        follows = partial(machine.visibility.followers, before)
        grants = [n for n in before.grants if n.card is None or follows(n.card) >> self._seat & 1]
        state.grants = tuple(grants)
        dealt = self._faces if follows_cards else self._before_shuffles(before)
        seen = trace_of(before).knowledge.seen
        faces = zip(before.face, seen, dealt, strict=False)
        state.face = tuple([true if mask >> self._seat & 1 else new for true, mask, new in faces])
        is_stale = state.grants != before.grants
        if state.face != before.face:
            pairs = zip(before.face, before.acts, state.face, strict=True)
            state.acts = tuple([acts if face == new else new for face, acts, new in pairs])
            changed = (n for n, face in enumerate(before.face) if face != state.face[n])
            kinds = {state.kinds[state.place[card]] for card in changed}
            is_stale |= not all(map(kinds.isdisjoint, self._runtime.bearers.works_in))
        if is_stale:
            self._runtime.bearers.rebuild(state)
        self._runtime.provenance.slots.watch(state, read)
        return state

    def _before_shuffles(self, before: State) -> Sequence[int]:
        """A card's id outlasts a shuffle, so the face that it has now would tell the one it had."""
        start, now = trace_of(before).shuffles.length, trace_of(self._learnt.state).shuffles
        if start >= now.length:
            return self._faces
        if start not in self._unshuffled:
            piles: list[set[int]] = []
            for shuffled in map(set, now.since(start)):
                joined = shuffled.union(*(pile for pile in piles if pile & shuffled))
                piles = [*(pile for pile in piles if not pile & shuffled), joined]
            self._unshuffled[start] = faces = list(self._faces)
            # A stream of its own, since how many numbers it draws depends on hidden moves.
            randrange = drawing(self._randrange(MASK + 1))
            for pile in piles:
                left = sorted(faces[card] for card in pile)
                for card in (card for zone in before.zones for card in zone if card in pile):
                    faces[card] = left.pop(randrange(len(left)))
        return self._unshuffled[start]
