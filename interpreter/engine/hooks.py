"""Which hooks apply, and in what order. Generated code calls these methods by name."""

from collections.abc import Iterator, Sequence

from dsl import typed
from dsl.limits import MAX_HOOK_DEPTH
from dsl.typed import Sight, Sort
from interpreter.compiler import Compiled
from interpreter.compiler.tables import APPLIES, PASSED_OVER, RuleList
from interpreter.model.bearers import Bearers
from interpreter.model.durations import Formula
from interpreter.model.faults import Cause, Fault
from interpreter.model.places import place_of
from interpreter.model.state import GIVEN, Bearer, State, Values

Turn = tuple[int, Bearer | None, Values | None]
"""A rule about to be tried: its number, its bearer, and what that bearer had in play if gone."""

Refusal = tuple[int | None, Values]
"""Why not: the formula of the rule's own reason, if it gives one, and what that formula reads."""

_READING_FAULTS = (Fault, TypeError, IndexError, ZeroDivisionError)
_GAME_RULE = (-1, (-1, -1))
"""An arrival and a key that come before those of any bearer."""


class Hooks:
    def __init__(self, compiled: Compiled, formulas: Sequence[Formula]) -> None:
        self._program = program = compiled.program
        self._tables = compiled.tables
        self._forbids = compiled.forbids
        self._bearers = Bearers(compiled.layout)
        self._formulas = formulas
        # For each list of rules, the last `State.bearers` that it was put in order for, and that
        # order. Bearers change far less often than they are read, and never in place.
        self._ordered: list[tuple[object, tuple[Turn, ...]]] = [
            (None, ()) for _ in compiled.tables.rule_lists
        ]
        self._ignoring: list[RuleList] = [
            tuple((0, n, rule.trait) for n, rule in enumerate(program.ignores) if t in rule.traits)
            for t in range(len(program.traits))
        ]

    def working(self, state: State, rules: int) -> tuple[Turn, ...]:
        bearers, turns = self._ordered[rules]
        if bearers is not state.bearers:
            turns = _in_turn(state, self._tables.rule_lists[rules])
            self._ordered[rules] = state.bearers, turns
        state.steps -= len(turns)
        return turns

    def recalling(self, state: State, rules: int) -> tuple[Turn, ...]:
        """The `after` hooks that work as an event begins, each with its bearer's values."""
        turns = self.working(state, rules)
        return turns and tuple(
            (hook, bearer, self._memory(state, hook, bearer))
            for hook, bearer, _ in turns
            if bearer is None or not self.ignored(state, bearer, (), ())
        )

    def turns_of(self, state: State, rules: int, early: Sequence[Turn]) -> tuple[Turn, ...]:
        """The hooks that work now, and those of `early` whose bearers have since left."""
        turns = self.working(state, rules)
        if not early or early == turns:
            return turns
        present = {(hook, bearer and bearer.key) for hook, bearer, _ in turns}
        gone = [
            (hook, bearer, memory or ())
            for hook, bearer, memory in early
            if bearer is not None and (hook, bearer.key) not in present
        ]
        return tuple(sorted((*turns, *gone), key=self._rank)) if gone else turns

    def applies(self, state: State, turn: Turn, arguments: Values) -> int:
        hook, bearer, memory = turn
        if (
            bearer is not None
            and self._program.hooks[hook].moment is not typed.Moment.AFTER
            and bearer not in state.bearers.get(bearer.trait[0], ())
        ):
            return PASSED_OVER
        verdict: int = self._formulas[self._tables.hooks[hook].applies](
            state, (bearer, arguments, memory)
        )
        return verdict

    def ready(self, state: State, number: int, bearer: Bearer | None, me: int | None) -> bool:
        """Whether a hook whose condition holds may run: unspent, not running, not forbidden."""
        hook = self._program.hooks[number]
        key = bearer and bearer.key
        if (number, key) in state.running:
            return False
        if hook.once and (hook.once.phase, hook.once.number, key) in state.spent:
            return False
        if bearer is None:
            return not hook.may or me in state.alive
        if bearer.player is None:
            if hook.may and me not in state.alive:
                return False
        elif bearer.player not in state.alive:
            return False
        return hook.routine == typed.USE or self._usable(state, bearer)

    def begin_hook(self, state: State, number: int, bearer: Bearer | None) -> None:
        hook = self._program.hooks[number]
        key = bearer and bearer.key
        state.running += ((number, key),)
        if hook.once:
            state.spent |= {(hook.once.phase, hook.once.number, key)}
        if len(state.running) > MAX_HOOK_DEPTH:
            trait = None if hook.trait is None else self._program.traits[hook.trait].name
            fault = Fault(Cause.HOOK_LOOP, trait)
            fault.spans = (hook.span,)
            raise fault

    @staticmethod
    def hook_player(turn: Turn, arguments: Values) -> int:
        """Who answers a `may`: the bearer's holder, or else whoever is acting."""
        _, bearer, _ = turn
        player: int = arguments[0] if bearer is None or bearer.player is None else bearer.player
        return player

    @staticmethod
    def use_of(bearer: Bearer) -> Values:
        """The arguments of the `use` event: its source, then the trait and the card."""
        return bearer.player, bearer.card, bearer.trait, bearer.trait, bearer.card

    def refusal(self, state: State, routine: int, arguments: Values) -> Refusal | None:
        if routine in self._forbids:
            for hook, bearer, _ in self.working(state, self._forbids[routine]):
                plan, given = self._tables.hooks[hook], (bearer, arguments, None)
                if self._formulas[plan.applies](state, given):
                    return plan.text, given
        return None

    def answers(self, state: State, player: int, captured: Values) -> tuple[Turn | None, ...]:
        """The hidden cards with which a player may answer, then None to pass.

        Whether they are asked at all depends only on what everyone can see.
        """
        rules, arguments, used, held = captured
        own = tuple((card, zone) for card, zone, owner in held if owner == player)
        turns = self.working(state, rules)
        usable = [
            (hook, bearer, memory)
            for hook, bearer, memory in (*turns, *self._departed(state, rules, player, own, turns))
            if bearer is not None
            and bearer.player == player
            and (hook, bearer.key) not in used
            and self.applies(state, (hook, bearer, memory), arguments) == APPLIES
        ]
        # By place, since the order of arrival could tell one card of a hand from another.
        usable.sort(key=lambda turn: (_place(state, turn[1]), turn[0]))
        hooks = [hook for _, hook, _ in self._tables.rule_lists[rules]]
        could = usable or any(self._could_answer(state, n, player, arguments, own) for n in hooks)
        return (*usable, None) if could else ()

    def concealed(self, state: State, rules: int) -> Values:
        """(card, zone, owner) for each card that lies where these hooks would work out of sight.

        It leaves out what the cards bear, so that it holds in any sample of the game.
        """
        plans = [self._tables.hooks[hook] for _, hook, _ in self._tables.rule_lists[rules]]
        if not (kinds := {kind for plan in plans for kind in plan.concealed_in}):
            return ()
        state.spend(len(state.face) // 10)
        return tuple(
            (card, zone, state.owner[card])
            for card, zone in enumerate(state.place)
            if state.kinds[zone] in kinds
        )

    def _departed(
        self, state: State, rules: int, player: int, held: Values, turns: Sequence[Turn]
    ) -> Iterator[Turn]:
        """The hooks of the player's `held` cards, each with its zone, that are not in `turns`."""
        present = {(hook, bearer and bearer.key) for hook, bearer, _ in turns}
        for card, zone in held:
            for key, trait in self._bearers.copies(state, card):
                for _, hook, of_trait in self._tables.rule_lists[rules]:
                    worked = state.kinds[zone] in self._tables.hooks[hook].concealed_in
                    if of_trait == trait[0] and worked and (hook, key) not in present:
                        yield hook, Bearer(0, key, card, player, trait), None

    def out_of_sight(self, state: State, card: int | None) -> bool:
        if card is None:
            return False
        return self._program.zones[state.kinds[state.place[card]]].sight is not Sight.PUBLIC

    def usable_cards(self, state: State, trait: int, player: int) -> list[int]:
        bearers = [
            bearer
            for bearer in state.bearers.get(trait, ())
            if bearer.player == player
            and not self.ignored(state, bearer, (), ())
            and self._usable(state, bearer)
        ]
        bearers.sort(key=lambda bearer: _place(state, bearer))
        return list(dict.fromkeys(bearer.card for bearer in bearers if bearer.card is not None))

    def ignored(
        self, state: State, bearer: Bearer, cards: Values, players: Values, weighing: Values = ()
    ) -> bool:
        """Whether a trait's rule passes over these subjects. An `ignore` can itself be ignored."""
        own = ((bearer.card,), ()) if bearer.card is not None else ((), (bearer.player,))
        for number, other, _ in _in_turn(state, self._ignoring[bearer.trait[0]]):
            rule, mark = self._program.ignores[number], (number, other and other.key)
            if mark in weighing:
                continue
            state.spend(1)
            of_cards = (rule.whom.type.item or typed.CARD).sort is Sort.CARD
            subjects = (own if rule.borne else (cards, players))[not of_cards]
            covered = self._formulas[self._tables.ignores[number]](state, (other,))
            for subject in subjects:
                if subject in covered:
                    card, player = ((subject,), ()) if of_cards else ((), (subject,))
                    if other is None or not self.ignored(
                        state, other, card, player, (*weighing, mark)
                    ):
                        return True
        return False

    def _usable(self, state: State, bearer: Bearer) -> bool:
        return self.refusal(state, typed.USE, self.use_of(bearer)) is None

    def _could_answer(
        self, state: State, hook: int, player: int, arguments: Values, held: Values
    ) -> bool:
        plan, trait = self._tables.hooks[hook], self._program.hooks[hook].trait
        assert plan.gate is not None and trait is not None
        holds_any = any(
            cards and state.keepers[zone] == player and state.kinds[zone] in plan.concealed_in
            for zone, cards in enumerate(state.zones)
        ) or any(state.kinds[zone] in plan.concealed_in for _, zone in held)
        unknown = (trait, *(None for _ in self._program.traits[trait].parameters))
        anyone = Bearer(*_GAME_RULE, None, player, unknown)
        return holds_any and bool(self._formulas[plan.gate](state, (anyone, arguments, None)))

    def _memory(self, state: State, hook: int, bearer: Bearer | None) -> Values | None:
        recall = self._tables.hooks[hook].recall
        if recall is None or bearer is None or bearer.card is None:
            return None
        try:
            memory: Values = self._formulas[recall](state, (bearer.card, bearer.player))
        except _READING_FAULTS:
            # The hook may never read this value. If it does, the fault comes then.
            return None
        return memory

    def _rank(self, turn: Turn) -> Values:
        hook, _, _ = turn
        return _precedence((-self._program.hooks[hook].priority, turn))


def _in_turn(state: State, rules: RuleList) -> tuple[Turn, ...]:
    """By rank; then the game's rules in file order; then bearers as they came into play."""
    found: list[tuple[int, Turn]] = []
    bearers = state.bearers
    for rank, number, trait in rules:
        if trait is None:
            found.append((rank, (number, None, None)))
        elif trait in bearers:
            for bearer in bearers[trait]:
                found.append((rank, (number, bearer, None)))
    if len(found) < 2:
        return (found[0][1],) if found else ()
    found.sort(key=_precedence)
    return tuple([turn for _, turn in found])


def _precedence(ranked: tuple[int, Turn]) -> Values:
    rank, (number, bearer, _) = ranked
    return rank, *_seniority(bearer), number


def _seniority(bearer: Bearer | None) -> Values:
    """On one card, printed traits come before given ones."""
    if bearer is None:
        return _GAME_RULE
    card, order = bearer.key
    return bearer.arrival, (card == GIVEN, order)


def _place(state: State, bearer: Bearer | None) -> tuple[int, int]:
    if bearer is None or bearer.card is None:
        return -1, 0
    return place_of(state, bearer.card)
