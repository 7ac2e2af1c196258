"""Gives the prompt, options and refusals of an open question, not yet worded.

A key names a place or a thing in the rulebook, never a card's identity or the words of a text.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from dsl import typed
from dsl.limits import MAX_STEPS
from dsl.typed import Sort
from dsl.typed.operations import without
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.disclosure import Knowers
from interpreter.engine.tracing.messages import ActionName, Message, Part, Phrase
from interpreter.engine.tracing.places import card_key, zone_key
from interpreter.engine.tracing.secrets import Secret
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import ask_of, seen_from
from interpreter.kernel.faults import Fault
from interpreter.kernel.picking import (
    DONE,
    ITEM,
    OPEN,
    Cursor,
    is_labelled,
    surroundings,
)
from interpreter.kernel.plans import Asking, Form, PickPlan
from interpreter.kernel.selections import still_to_pick
from interpreter.kernel.state import Bearer, State, Values

MAX_TRIED = 200
"""How many ways to complete a refused choice are tried in search of its reason."""


@frozen
class Option:
    """`card` or `zone` is the key of the place on the table that it points at, if any."""

    key: str
    label: Part
    card: str | None = None
    zone: str | None = None


class Question:
    """Reading it leaves the game as it was."""

    def __init__(self, machine: Machine, state: State, branch: int, is_brief: bool = False) -> None:
        """It `is_brief` if it is done with before the state changes, so it may need no copy."""
        self._machine = machine
        self._runtime = machine.traced.runtime
        self._copy: State | None = None
        self._game = seen_from(state, branch)
        if not is_brief:
            self._game = self._state
        site, self.seat, self._options, self._path, self._captured = ask_of(state, branch)
        self._site = machine.compiled.tables.sites[site]
        self.span = self._site.span
        self.can_undo = bool(self._path)

    @property
    def _state(self) -> State:
        """The copy that rules are evaluated on. The keys and labels of most options need none."""
        if self._copy is None:
            self._copy = self._game.clone()
            self._copy.steps = MAX_STEPS
        return self._copy

    def prompt(self) -> Message:
        site, state = self._site, self._state
        if site.asking is Asking.MAY:
            (hook, bearer, memory), arguments = self._captured
            own = self._text(
                self._machine.compiled.tables.hooks[hook].text, (bearer, arguments, memory)
            )
            return Message(Phrase.MAY, (*self._bearer_parts(bearer), own))
        if site.asking is Asking.ANSWER:
            program, (rules, arguments, *_) = self._machine.program, self._captured
            _, any_hook, _ = self._machine.compiled.tables.rule_lists[rules][0]
            routine = program.routines[program.hooks[any_hook].routine]
            parts = self._machine.visibility.declared_arguments(state, routine, arguments)
            knowers, given = Knowers(state), arguments[typed.SOURCE_PARAMETERS :]
            known = (
                part
                for part, value in zip(parts, given, strict=True)
                if type(value) is not Secret or knowers.of(value) >> self.seat & 1
            )
            return Message(Phrase.ANSWER, (routine.name, tuple(known)))
        own = self._text(site.prompt, self._captured)
        if not self._path and (len(site.forms) > 1 or is_labelled(site.forms, site.forms[0])):
            return own or Message(Phrase.MENU)
        cursor = self._cursor(0)
        return self._pick_prompt(cursor, own if len(site.forms) == 1 or not self._path else None)

    def options(self, first: int | None = None) -> list[Option]:
        """All, or the `first` so many, in the question's order. Equal keys get `#2`, `#3`…"""
        options, count = [], Counter[str]()
        for option in map(self._describe, self._options[:first]):
            count[option.key] += 1
            repeat = count[option.key]
            options.append(option if repeat == 1 else evolve(option, key=f"{option.key}#{repeat}"))
        return options

    def refusals(self) -> list[tuple[Option, Message]]:
        """What a player might try that is not on offer, each with the rule's own reason."""
        if self._site.asking in (Asking.MAY, Asking.ANSWER):
            return []
        offered = set(self._options)
        if self._site.asking is Asking.ITEM:
            offered = {(0, ITEM, item) for item in offered}
        refused = []
        try:
            for option in self._tried():
                if option not in offered:
                    refused.append((self._step(*option), self._reason(*option)))
        except Fault:
            pass  # Play never read these, since an earlier requirement ruled them out.
        return refused

    def text_faults(self) -> list[Fault]:
        """The faults met in working out its prompt, labels and refusals."""
        trace = trace_of(self._state)
        earlier = trace.text_faults.length
        self.prompt(), self.options(), self.refusals()
        return trace.text_faults.since(earlier)

    def _cursor(self, form: int) -> Cursor:
        cursor: Cursor = self._path[-1] if self._path else Cursor(form)
        return cursor

    def _at(self, cursor: Cursor) -> tuple[Form, Values]:
        form = self._site.forms[cursor.form]
        return form, (*surroundings(form, self._captured), *cursor.values)

    def _text(self, formula: int | None, captured: Values) -> Message | None:
        return self._runtime.narrator.text(self._state, (formula, captured))

    def _action_name(self, form: Form) -> str | None:
        return None if form.action is None else self._machine.program.routines[form.action].name

    def _bearer_parts(self, bearer: Bearer | None) -> tuple[Part, Part]:
        if bearer is None:
            return None, None
        visibility, state = self._machine.visibility, self._state
        whose = visibility.bearer(state, bearer.card, bearer.player)
        return whose, visibility.part(state, bearer.trait, typed.TRAIT)

    def _pick_prompt(self, cursor: Cursor, fallback: Message | None) -> Message:
        form, known = self._at(cursor)
        pick, state = form.picks[len(cursor.values)], self._state
        local = pick.node.local
        picked = self._machine.visibility.part(state, cursor.items, typed.list_of(pick.item_type))
        if cursor.needs_reading:
            return Message(Phrase.READING, (picked,))
        plain = Message(Phrase.PICK, (local.name.replace("_", " "), self._action_name(form)))
        prompt = self._text(pick.prompt, known) or fallback or plain
        if pick.node.least is None:
            return prompt
        bounds = self._runtime.picker.bounds(state, pick, known)
        most = None if pick.node.most is None else bounds.most
        return Message(Phrase.PICK_SEVERAL, (prompt, picked, bounds.least, most))

    def _describe(self, option: Any) -> Option:
        match self._site.asking:
            case Asking.ITEM:
                return self._step(0, ITEM, option)
            case Asking.FORMS:
                return self._step(*option)
            case Asking.MAY:
                return Option("yes" if option else "no", option)
        if option is None:
            return Option("pass", Message(Phrase.PASS))
        (hook, bearer, memory), (_, arguments, *_) = option, self._captured
        plan = self._machine.compiled.tables.hooks[hook]
        own = self._text(plan.text, (bearer, arguments, memory))
        trait = self._machine.program.traits[bearer.trait[0]].name
        label = Message(Phrase.USE, (*self._bearer_parts(bearer), own))
        if bearer.card is None:
            return Option(trait, label)
        place = card_key(self._machine.layout, self._state, bearer.card)
        return Option(f"{place} {trait}", label, card=place)

    def _step(self, index: int, step: int, value: Any) -> Option:
        cursor = self._cursor(index)
        form, known = self._at(cursor)
        if step == OPEN:
            if form.passes:
                return Option("pass", Message(Phrase.PASS))
            if name := self._action_name(form):
                return Option(name, ActionName(name))
            return Option(f"option {index + 1}", self._text(form.label, known))
        if step == DONE:
            option = Option("done", Message(Phrase.DONE))
        elif step == ITEM:
            option = self._item(value, form.picks[len(cursor.values)].item_type)
        else:
            program, state = self._machine.program, self._state
            number, meant = value
            pattern = program.patterns[number].shape.name
            faces = tuple(program.faces[f].name for card, f in meant if f != state.face[card])
            option = Option(
                ", ".join((pattern, *faces)), Message(Phrase.STANDS_FOR, (pattern, faces))
            )
        in_menu = not self._path and len(self._site.forms) > 1
        return evolve(option, key=f"option {index + 1}: {option.key}") if in_menu else option

    def _item(self, value: Any, type: typed.Type) -> Option:
        key, label = self._key(value, type), self._machine.visibility.part(self._game, value, type)
        is_card, is_zone = (value is not None and type.sort is s for s in (Sort.CARD, Sort.ZONE))
        return Option(key, label, key if is_card else None, key if is_zone else None)

    def _key(self, value: Any, type: typed.Type) -> str:
        layout, state = self._machine.layout, self._game
        if value is None:
            return "none"
        match type.sort:
            case Sort.CARD:
                return card_key(layout, state, value)
            case Sort.ZONE:
                return zone_key(layout, state, value)
            case Sort.PLAYER:
                return f"p{value + 1}"
            case Sort.TEAM:
                return f"team{value + 1}"
            case Sort.TRUTH:
                return "yes" if value else "no"
            case Sort.TRAIT:
                return layout.program.traits[int(value[0])].name
            case Sort.TEXT:
                return "text"
            case Sort.LIST:
                return ", ".join(self._key(item, type.item or typed.NOTHING) for item in value)
        return str(self._machine.visibility.part(state, value, type))

    def _tried(self) -> Iterator[tuple[int, int, Any]]:
        """Every step that the pools allow, before requirements and patterns."""
        picker, site = self._runtime.picker, self._site
        for index in [self._path[-1].form] if self._path else range(len(site.forms)):
            cursor = self._cursor(index)
            form, known = self._at(cursor)
            if not self._path and is_labelled(site.forms, form):
                yield index, OPEN, None
            elif not cursor.needs_reading:
                pick = form.picks[len(cursor.values)]
                for item in still_to_pick(picker.pool(self._state, pick, known), cursor.items):
                    yield index, ITEM, item

    def _reason(self, index: int, step: int, value: Any) -> Message:
        cursor = self._cursor(index)
        form, known = self._at(cursor)
        depth, picker = len(cursor.values), self._runtime.picker
        if step == OPEN or picker.check(self._state, form, known, depth) is not None:
            return self._first_reason(form, known, depth)
        pick = form.picks[depth]
        wanted = (*cursor.items, value)
        tried: list[Any] = []

        def holds_wanted(candidate: Any) -> bool:
            if pick.in_order:
                return bool(candidate[: len(wanted)] == wanted)
            return not without(wanted, candidate if pick.is_several else [candidate])

        def is_last(candidate: Any) -> bool:
            tried.append(candidate)
            return holds_wanted(candidate) or len(tried) == 50 * MAX_TRIED

        picker.find_candidate(self._state, pick, known, is_last)
        if tried and holds_wanted(tried[-1]):
            return self._first_reason(form, (*known, tried[-1]), depth + 1)
        return self._no_candidate(pick, known)

    def _first_reason(self, form: Form, known: Values, depth: int) -> Message:
        """The first reason that a rule gives, on the way to completing the choice."""
        picker, plain = self._runtime.picker, Message(Phrase.NOT_ALLOWED)
        if (refusal := picker.check(self._state, form, known, depth)) is not None:
            return self._text(*refusal) or plain
        if depth == len(form.picks):
            return plain
        self._state.spend(1)
        pick, reasons = form.picks[depth], list[Message]()

        def is_last(candidate: Any) -> bool:
            reasons.append(self._first_reason(form, (*known, candidate), depth + 1))
            return isinstance(reasons[-1].template, int) or len(reasons) == MAX_TRIED

        picker.find_candidate(self._state, pick, known, is_last)
        return reasons[-1] if reasons else self._no_candidate(pick, known)

    def _no_candidate(self, pick: PickPlan, known: Values) -> Message:
        picker = self._runtime.picker
        if pick.bounds is not None and picker.pool(self._state, pick, known):
            patterns = picker.bounds(self._state, pick, known).patterns
            if patterns:
                names = tuple(self._machine.program.patterns[n].shape.name for n in patterns)
                return Message(Phrase.NO_FIT, (names,))
        return Message(Phrase.NOTHING_TO_PICK, (pick.node.local.name.replace("_", " "),))
