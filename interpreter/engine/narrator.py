"""What the traced build calls to write the log, keep knowledge, and note the rules that fire."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import Any, TypeVar

from dsl import typed
from dsl.limits import MAX_STEPS
from dsl.typed import Sort
from interpreter.compiler import Compiled
from interpreter.compiler.passes.walks import statements
from interpreter.engine.secrets import Secrets
from interpreter.engine.tracing.disclosure import readers_of
from interpreter.engine.tracing.messages import CardSeen, Message, Part, Phrase, Question, Seat
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.engine.tracing.trace import Chain, Entry, Fired, Purpose, Reason
from interpreter.kernel.knowing.durations import knowers
from interpreter.kernel.knowing.visibility import mask_of
from interpreter.kernel.knowing.witness import Witness
from interpreter.kernel.picking import surroundings
from interpreter.kernel.plans import APPLIES, Form, Site
from interpreter.kernel.state import Bearer, State, Turn, Values

Result = TypeVar("Result")

Attempt = Callable[[State, int, Values], Any]
"""Reads a formula on the trace's own budget. A fault is noted in the trace, and gives None."""


def cards_among(values: Values, locals: Sequence[typed.Local]) -> Iterator[int]:
    for value, local in zip(values, locals, strict=True):
        if local.type.sort is Sort.CARD and value is not None:
            yield value
        elif local.type.item == typed.CARD:
            yield from (card for card in value if card is not None)


def argument_readers(state: State, rule: typed.Routine | typed.Hook, arguments: Values) -> int:
    """Those who know every argument. Cards do not count: each is named only to who knows it."""
    readers = trace_of(state).everyone
    for value, local in zip(arguments, rule.parameters, strict=True):
        if typed.CARD not in (local.type, local.type.item):
            readers &= readers_of(state, value)
    return readers


class Narrator(Witness):
    _visibility: TracedVisibility

    def __init__(self, compiled: Compiled, attempt: Attempt) -> None:
        super().__init__(TracedVisibility(compiled.layout), compiled.tables)
        self._program = compiled.program
        self._tables = compiled.tables
        self._attempt = attempt
        self._secrets = Secrets(compiled.layout)
        called = (self._program.routines[number] for number in self._tables.secret_calls)
        events = (each for each in called if each.role is typed.Role.EVENT)
        self._secret_sites = {n.span for n in statements(*events) if isinstance(n, typed.Choose)}

    def text(self, state: State, reason: tuple[int | None, Values] | None) -> Message | None:
        """The message of a text's formula, with what it reads."""
        formula, captured = reason or (None, ())
        if formula is None:
            return None
        return self._message(state, self._attempt(state, formula, captured))

    def say(self, state: State, text: Values | None) -> None:
        trace_of(state).write(self._message(state, text))

    def tell(self, state: State, text: Values | None, audience: Sequence[int] | None) -> None:
        trace_of(state).write(self._message(state, text), mask_of(audience or ()))

    def close_log(self, state: State) -> None:
        trace = trace_of(state)
        trace.closed = trace.log.length

    def reveal(self, state: State, revealed: Any) -> Sequence[int]:
        news = super().reveal(state, revealed)
        by_owner: dict[int | None, list[int]] = {}
        for card in news:
            # Not the card's own owner: who last held a card on the table may be a secret.
            by_owner.setdefault(state.keepers[state.place[card]], []).append(card)
        for owner, own in by_owner.items():
            parts = self._visibility.cards(state, own), self._visibility.bearer(state, None, owner)
            trace_of(state).write(Message(Phrase.REVEALED, parts))
        return news

    def reveal_track(self, state: State, number: int, holder: int | None) -> None:
        trace, visibility, track = trace_of(state), self._visibility, self._program.tracks[number]
        if holder is None and track.holder is not typed.Holder.TABLE:
            return  # Play does not read the holder, so `none` is passed over.
        trace.revealed_tracks |= {(number, holder)}
        value = visibility.kept(state, state.track(visibility.layout, number, holder), track.type)
        whose = visibility.holder(state, track.holder, holder)
        trace.write(Message(Phrase.TRACK_REVEALED, (whose, track.name, value)))

    def track_changes(
        self, state: State, number: int, holder: int | None, old: Any, new: Any
    ) -> None:
        trace, visibility, track = trace_of(state), self._visibility, self._program.tracks[number]
        trace.revealed_tracks -= {(number, holder)}
        if old != new and not track.quiet:
            change = self._change(state, track, holder, old, new)
            trace.write(change, visibility.track_readers(state, number, holder))

    def chose(
        self, state: State, number: int, captured: Values, answer: Values, in_branch: bool
    ) -> None:
        super().chose(state, number, captured, answer, in_branch)
        if in_branch:
            return
        site, player = self._tables.sites[number], captured[0]
        index, values = answer
        form = site.forms[index]
        picks = [(pick.node, value) for pick, value in zip(form.picks, values, strict=True)]
        trace, own = trace_of(state), 1 << player
        told = [(pick, value) for pick, value in picks if not pick.secret]
        is_open = not site.secret and len(told) == len(picks)
        if line := self._choice_line(state, form, captured, picks):
            trace.write(line, None if is_open else own, self._questions(state, site, form, picks))
        elif is_open and len(picks) == 1:
            trace.unsaid = player, self._questions(state, site, form, picks)[0]
        if not (is_open or site.secret) and (
            line := self._choice_line(state, form, captured, told)
        ):
            trace.write(line, trace.everyone & ~own, self._questions(state, site, form, told))

    def _questions(
        self, state: State, site: Site, form: Form, picked: Sequence[tuple[typed.Pick, Any]]
    ) -> tuple[Question, ...]:
        """They are left blank where a secret may have decided which question is put."""
        is_decided = trace_of(state).outlines or site.span in self._secret_sites
        is_open = not is_decided and not self._runs_hidden_trait(state)

        def question(prompt: typed.Expression | None, name: str) -> Question:
            if not is_open:
                return Question()
            if not isinstance(prompt, typed.MakeText):
                return Question((), name)
            return Question(self._program.texts[prompt.text].pieces, name)

        shared = site.written_prompt if form.action is None and form.label is None else None
        own = [question(pick.prompt or shared, pick.local.name) for pick, _ in picked]
        is_labelled = form.action is None and form.label is not None
        return (question(site.written_prompt, ""), *own) if is_labelled else tuple(own)

    def _runs_hidden_trait(self, state: State) -> bool:
        everyone = trace_of(state).everyone
        for number, key in state.running:
            hook = self._program.hooks[number]
            if hook.trait is not None and not hook.may:
                bearers = (each for each in state.bearers[hook.trait] if each.key == key)
                if next((knowers(state, each) for each in bearers), 0) != everyone:
                    return True
        return False

    def _choice_line(
        self, state: State, form: Form, captured: Values, picked: Sequence[tuple[typed.Pick, Any]]
    ) -> Message | None:
        trace, player = trace_of(state), Seat(captured[0])
        values, locals = tuple(v for _, v in picked), [pick.local for pick, _ in picked]
        picks = tuple(self._picked(state, player.seat, pick.local.type, v) for pick, v in picked)
        if form.passes:
            return Message(Phrase.PASSED, (player,))
        if form.action is not None:
            return Message(Phrase.TOOK, (player, self._program.routines[form.action].name, picks))
        if form.label is not None:
            label = self.text(state, (form.label, surroundings(form, captured)))
            return Message(Phrase.CHOSE, (player, (label, *picks)))
        is_unseen = any(
            trace.knowledge.seen[c] != trace.everyone for c in cards_among(values, locals)
        )
        if not picks or (len(picks) == 1 and is_unseen):
            return None  # "chooses a card" says less than the move that follows
        return Message(Phrase.CHOSE, (player, picks))

    def _picked(self, state: State, player: int, type: typed.Type, value: Any) -> Part:
        """A card picked from a hand is not named to those who were only shown it there.

        Otherwise the line would tell them whether the hand has a second copy.
        """
        visibility, trace = self._visibility, trace_of(state)
        if value is None or not trace.knowledge.showings or typed.CARD not in (type, type.item):
            return visibility.part(state, value, type)
        if type.item is not None:
            return tuple(self._picked(state, player, type.item, card) for card in value)
        seen, zone = visibility.card(state, value), state.place[value]
        if not visibility.is_hand(state, zone):
            return seen
        whole = reduce(and_, (trace.knowledge.seen[card] for card in state.zones[zone]))
        readers = whole | visibility.zone_readers(state, zone) | 1 << player
        return CardSeen(seen.face, seen.readers & readers, seen.face_down)

    def pause(self, state: State) -> None:
        super().pause(state)
        trace = trace_of(state)
        trace.steps, trace.unsaid, trace.phases_shown = MAX_STEPS, None, None

    def routine_runs(self, state: State, number: int, arguments: Values) -> None:
        routine = self._program.routines[number]
        self._fire(state, routine, arguments, self._visibility.bearer(state, None, arguments[0]))

    def hook_fires(
        self, state: State, number: int, bearer: Bearer | None, arguments: Values
    ) -> None:
        hook = self._program.hooks[number]
        whose = bearer and self._visibility.bearer(state, bearer.card, bearer.player)
        self._fire(state, hook, arguments, whose)
        if bearer is not None:
            self._about_trait(state, Phrase.USED, bearer, openly=hook.may)

    def note_if_skipped(self, state: State, turn: Turn, arguments: Values) -> None:
        """Notes a hook that was passed over only because it was already running."""
        number, bearer, memory = turn
        running, mark = state.running, (number, bearer and bearer.key)
        if mark not in running or self._program.hooks[number].repeatedly:
            return
        trace, hook = trace_of(state), self._program.hooks[number]
        applies = self._tables.hooks[number].applies
        explanation_log, text_faults = trace.explanation_log, trace.text_faults
        if explanation_log is not None:
            explanation_log.reading = knowers(state, bearer)
        state.running = tuple(each for each in running if each != mark)
        with self._secrets.watching(state) as watched:
            verdict = self._attempt(state, applies, (bearer, arguments, memory))
        state.running, trace.text_faults = running, text_faults
        if verdict != APPLIES:
            return
        whose = bearer and self._visibility.bearer(state, bearer.card, bearer.player)
        parts = self._visibility.declared_arguments(state, hook, arguments)
        skipped = Fired(hook, parts, whose, skipped=True)
        trace.fired = trace.fired.plus(skipped)
        if explanation_log is not None:
            # Only those who know all that its condition read may learn that it held.
            readers = watched[0] & explanation_log.reading
            explanation_log.write(Entry(Purpose.RULE, hook.span, skipped, readers), state)

    def note_all_skipped(self, state: State, hooks: Sequence[int], arguments: Values) -> None:
        """The same for the hooks of hidden cards, which are not tried one by one."""
        for number, key in state.running:
            if number in hooks and (trait := self._program.hooks[number].trait) is not None:
                for bearer in state.bearers[trait]:
                    if bearer.key == key:
                        self.note_if_skipped(state, (number, bearer, None), arguments)

    def no_target(self, state: State, bearer: Bearer) -> None:
        self._about_trait(state, Phrase.NO_TARGET, bearer, openly=False)

    def forbidden(
        self, state: State, number: int, arguments: Values, reason: tuple[int | None, Values]
    ) -> None:
        routine = self._program.routines[number]
        parts = self._visibility.declared_arguments(state, routine, arguments)
        trace, why = trace_of(state), self.text(state, reason)
        readers = argument_readers(state, routine, arguments)
        trace.write(Message(Phrase.FORBIDDEN, (routine.name, parts, why)), readers)
        if others := trace.everyone & ~readers:
            trace.write(Message(Phrase.FORBIDDEN, (routine.name, (), why)), others)

    def enter_phase(self, state: State, routine: int, me: int | None) -> None:
        trace = trace_of(state)
        if routine in self._tables.secret_calls and trace.phases_shown is None:
            trace.phases_shown = trace.phases.length
        trace.phases = trace.phases.plus((routine, me))

    def leave_phase(self, state: State) -> None:
        trace = trace_of(state)
        trace.phases = trace.phases.without_last()
        if trace.phases_shown == trace.phases.length:
            trace.phases_shown = None

    def phase_ends(self, state: State, routine: int, reason: tuple[int, Values] | None) -> None:
        if reason is not None:
            name = self._program.routines[routine].name
            trace_of(state).write(Message(Phrase.PHASE_ENDED, (name, self.text(state, reason))))

    def game_ends(self, state: State, reason: tuple[int, Values] | None) -> None:
        assert state.result is not None
        trace = trace_of(state)
        winners = tuple(Seat(seat) for seat in state.result.winners)
        trace.ending = self.text(state, reason)
        trace.write(Message(Phrase.GAME_ENDED, (winners, trace.ending)))
        trace.phases, trace.steps = Chain(), MAX_STEPS

    def explained(self, state: State, number: int, subjects: Values, value: Result) -> Result:
        reasons = trace_of(state).reasons
        if reasons is not None:
            note = self._tables.notes[number]
            parts = tuple(
                map(self._visibility.part, [state] * len(subjects), subjects, note.subjects)
            )
            given = self._visibility.part(state, value, note.result)
            reasons.append(Reason(note.node, note.name, parts, given))
        return value

    def _message(self, state: State, text: Values | None) -> Message:
        message = self._visibility.part(state, text, typed.TEXT)
        return message if isinstance(message, Message) else Message(Phrase.UNWORDED)

    def _change(
        self, state: State, track: typed.Track, holder: int | None, old: Any, new: Any
    ) -> Message:
        whose = self._visibility.holder(state, track.holder, holder)
        values = (self._visibility.kept(state, value, track.type) for value in (old, new))
        return Message(Phrase.TRACK_CHANGED, (whose, track.name, *values))

    def _fire(
        self, state: State, rule: typed.Routine | typed.Hook, arguments: Values, whose: Part
    ) -> None:
        trace, parts = trace_of(state), self._visibility.declared_arguments(state, rule, arguments)
        trace.fired = trace.fired.plus(Fired(rule, parts, whose))

    def _about_trait(self, state: State, phrase: Phrase, bearer: Bearer, openly: bool) -> None:
        """A trait's name would give its card away, unless its owner chose to use it."""
        trace, visibility = trace_of(state), self._visibility
        whose = visibility.bearer(state, bearer.card, bearer.player)
        audience = None if openly else knowers(state, bearer)
        trace.write(
            Message(phrase, (whose, visibility.part(state, bearer.trait, typed.TRAIT))), audience
        )
