"""For the leak lint: follows the control flow in the order of play, each loop twice."""

from collections.abc import Callable, Sequence
from functools import partial

from dsl import typed
from dsl.checker.lint.leak_effects import LeakEffects
from dsl.checker.lint.leak_state import LeakState, merged_state
from dsl.checker.lint.taints import (
    ANSWER,
    CLEAN,
    LocalTaints,
    Seats,
    SeatTaint,
    SecretTaint,
    Taints,
    are_same,
    bound,
    faces_of,
    facts,
    named,
    seat_of,
    seats,
    secrets,
)
from dsl.checker.lint.walks import conjuncts, locals_read
from dsl.typed import Moment, Op

_AnyOffer = typed.Offer | typed.ActionOffer | typed.PassOffer
_Branch = Callable[[LocalTaints], bool]
"""Follows one way through the rules, and tells whether play goes on after it."""


class LeakFinder(LeakEffects):
    def __init__(self, program: typed.Program) -> None:
        super().__init__(program)
        self.answer_names: dict[int | None, str] = {}
        self.hooks: dict[int, list[typed.Hook]] = {}
        for hook in program.hooks:
            self.hooks.setdefault(hook.routine, []).append(hook)
        self.outcomes: dict[object, tuple[LeakState, Taints]] = {}
        self.visited: set[int] = set()
        self.running: set[int] = set()
        self.at_choices: set[LeakState] = set()
        """What lies hidden whenever the players look at the table."""
        self.stops: list[LeakState] = []
        self.returns: list[tuple[LeakState, Taints]] = []
        self.in_together = False

    def follow_all(self) -> None:
        for start in (typed.SETUP, typed.PLAY):
            self.run(start, (CLEAN,) * len(self.program.routines[start].parameters))
        self._record_hidden()
        self.settle()
        for event in (typed.MOVE, typed.USE):
            self.state = LeakState(shown=frozenset((x, frozenset()) for x in self.ever_shown))
            self.run(event, (CLEAN,) * len(self.program.routines[event].parameters))
            self.settle()

    # ---- Routines and hooks

    def run(self, index: int, arguments: tuple[Taints, ...]) -> Taints:
        """Follows a routine with its hooks, and gives the taints of what it returns."""
        if index in self.running or (self.budget.is_spent and index in self.visited):
            # It is not followed again, and it may well show the cards that it is given.
            cards = (x.local for taints in arguments for x in secrets(taints))
            self.state = self.state.showing(frozenset(), cards)
            return CLEAN
        key = index, arguments, self.state, self.in_together
        if key not in self.outcomes:
            self.visited.add(index)
            self.running.add(index)
            routine = self.program.routines[index]
            given = [*arguments]
            result = self._hooks(index, given, Moment.BEFORE, Moment.INSTEAD)
            names = bound(routine.parameters, given)
            for local in routine.parameters:
                self._name(local, names[local.number], names)
            result |= self._body(routine.body, names)
            for ending in routine.endings:
                self.say(ending.reason, names)
            self._hooks(index, given, Moment.AFTER)
            self.running.remove(index)
            self.outcomes[key] = self.state, result
        self.state, result = self.outcomes[key]
        return result

    def _body(self, block: typed.Block, names: LocalTaints) -> Taints:
        entry, outer, self.returns = self.state, self.returns, []
        exits = [self.state] if self._block(block, names) else []
        returns, self.returns = self.returns, outer
        exits += [state for state, _ in returns]
        self.state = merged_state(exits).assuming_shown() if len(exits) > 1 else [*exits, entry][0]
        return CLEAN.union(*(taints for _, taints in returns))

    def _hooks(self, index: int, arguments: list[Taints], *moments: Moment) -> Taints:
        hooks = [hook for hook in self.hooks.get(index, ()) if hook.moment in moments]
        return CLEAN.union(*(self._hook(hook, arguments) for hook in hooks))

    def _hook(self, hook: typed.Hook, arguments: list[Taints]) -> Taints:
        """Follows a hook, and adds to `arguments` the facts that it puts in its parameters."""
        before, names = self.state, bound(hook.parameters, arguments)
        reader = seats(arguments[0])
        if hook.trait is not None:
            me = self.program.traits[hook.trait].me.number
            names[me] = reader = seat_of(me)
        self.say(hook.text, names, reader)
        result = self._body(hook.body, names)
        self.state = merged_state([before, self.state]).assuming_shown()
        for at, local in enumerate(hook.parameters):
            arguments[at] |= facts(names[local.number])
        return result

    def _hooked_move(self, node: typed.Move | typed.Deal, names: LocalTaints) -> None:
        """Follows the `after move` hooks for a card that has arrived unseen."""
        cards, _ = self.route(node, names)
        self.act(node, names)
        origins = {x.place for x in secrets(cards) if x.local not in self.state.shown_locals}
        _, target = self.route(node, names)
        if not origins or typed.MOVE in self.running or self.budget.is_spent:
            return
        self.running.add(typed.MOVE)
        for card in secrets(self.cards_in(target) if node.face_down else target):
            for hook in self.hooks[typed.MOVE]:
                if hook.moment is Moment.AFTER and _can_run_for(hook, origins, card.place):
                    arguments = [CLEAN] * len(hook.parameters)
                    arguments[typed.SOURCE_PARAMETERS] = frozenset({card})
                    self._hook(hook, arguments)
        self.running.remove(typed.MOVE)

    # ---- Blocks

    def _block(self, block: typed.Block, names: LocalTaints) -> bool:
        """Follows a block, and returns whether play goes on after it."""
        for node in block:
            self.budget.left -= 1
            before = self.state
            if not self._statement(node, names):
                return False
            if (before.shown, before.shown_locals) != (self.state.shown, self.state.shown_locals):
                names.update({n: self.state.less_shown(taints) for n, taints in names.items()})
        return True

    def _statement(self, node: typed.Statement, names: LocalTaints) -> bool:
        match node:
            case typed.Let():
                self._name(node.local, self.taints(node.value, names), names)
            case typed.If():
                return self._if(node, names)
            case typed.Loop() | typed.ForEach():
                self._loop(node, names)
            case typed.Acting():
                return self._as(node, node.player, names)
            case typed.Together():
                outer, self.in_together = self.in_together, True
                self._as(node, None, names)
                self.in_together = outer
            case typed.Call():
                result = self.run(node.routine, self.each(node.arguments, names))
                if node.result is not None:
                    self._name(node.result, result, names)
            case typed.Choose():
                return self._choose(node, names)
            case typed.Stop():
                self.stops.append(self.state)
                return False
            case typed.Return():
                self.returns.append((self.state, self.taints(node.value, names)))
                return False
            case typed.EndGame():
                self.settle()
                return False
            case typed.Move() | typed.Deal() if typed.MOVE in self.hooks:
                self._hooked_move(node, names)
            case _:
                self.act(node, names)
        return True

    def _name(self, local: typed.Local, taints: Taints, names: LocalTaints) -> None:
        taints = self.state.less_shown(taints)
        if any(secret.local is None for secret in secrets(taints)):
            self.state = self.state.renaming(local.number)
        names[local.number] = self.state.less_shown(named(taints, local.number, local.type))

    def _either(self, branches: Sequence[_Branch], names: LocalTaints) -> bool:
        entry, outer, exits = self.state, dict(names), []
        names.clear()
        for branch in branches:
            self.state, own = entry, dict(outer)
            if branch(own):
                exits.append(self.state)
            for number, taints in own.items():  # All secrets stay, and the seats that both have.
                other = names.get(number, taints)
                names[number] = (other | taints) - (seats(other) ^ seats(taints))
        self.state = merged_state(exits or [entry])
        return bool(exits)

    def _if(self, node: typed.If, names: LocalTaints) -> bool:
        doubtful, left = self.state.maybe_shown, len(self.stops) + len(self.returns)
        self.state = self.state.assuming_shown()
        if self.tests_a_flag(node.condition):
            names.update({n: self.maybe_face_up(taints) for n, taints in names.items()})
        branches = [partial(self._block, block) for block in (node.then, node.otherwise)]
        goes_on = self._either(branches, names)
        if left == len(self.stops) + len(self.returns):
            doubtful &= self.state.shown
            shown, maybe_shown = self.state.shown - doubtful, self.state.maybe_shown | doubtful
            self.state = self.state._replace(shown=shown, maybe_shown=maybe_shown)
        return goes_on

    def _loop(self, node: typed.Loop | typed.ForEach, names: LocalTaints) -> None:
        entry, outer, self.stops = self.state, self.stops, []
        items = self.taints(node.items, names) if isinstance(node, typed.ForEach) else CLEAN
        for _ in range(2):
            before = self.state, dict(names)
            if isinstance(node, typed.ForEach):
                self.looped.add(node.item.number)
                self._name(node.item, items, names)
            goes_on = self._block(node.body, names)
            if not goes_on or before == (self.state, names) or self.budget.is_spent:
                break
        exits, self.stops = [*self.stops, *[self.state] * goes_on], outer
        self.state = (
            merged_state(exits or [entry]).assuming_shown()._replace(unanswered=frozenset())
        )

    def _as(
        self,
        node: typed.Acting | typed.Together,
        player: typed.Expression | None,
        names: LocalTaints,
    ) -> bool:
        me = node.me.number
        names[me] = seats(self.taints(player, names)) | seat_of(me)
        if isinstance(player, typed.Read) and player.local.name != "me":
            names[player.local.number] = names[me]
        goes_on = self._block(node.body, names)
        self.state = self.state.leaving(me)
        own = {SeatTaint(me, other) for other in (False, True)}
        names.update({number: taints - own for number, taints in names.items()})
        return goes_on

    # ---- Choices

    def _choose(self, node: typed.Choose, names: LocalTaints) -> bool:
        chooser = seats(self.taints(node.player, names))
        self.settle(chooser)
        self._record_hidden()
        self.say(node.prompt, names, chooser)
        branches = [partial(self._answer, x, chooser, node.secret) for x in node.offers]
        if node.otherwise is not None:
            branches.append(partial(self._block, node.otherwise))
        return self._either(branches, names) if branches else True

    def _record_hidden(self) -> None:
        """Records what is hidden at this point, for the check of the displays."""
        state = self.state
        public = frozenset(x for x in state.shown if self.is_public_zone(x[0]))
        self.at_choices.add(
            LeakState(
                shown=public,
                partly_shown=state.partly_shown,
                peeked_places=state.peeked_places,
                face_down=state.face_down,
                mixed=state.mixed,
                top_up=state.top_up,
                stored=state.stored,
            )
        )

    def _answer(self, offer: _AnyOffer, chooser: Seats, secret: bool, names: LocalTaints) -> bool:
        own = frozenset(x for x in self.state.unanswered if are_same(x.holder, chooser))
        is_first = own == self.state.unanswered and not self.in_together
        self.state = self.state._replace(unanswered=own)
        if isinstance(offer, typed.PassOffer):
            return True
        if isinstance(offer, typed.Offer):
            self._offer(offer, chooser, names, secret, is_first)
            self.say(offer.label, names, chooser if secret else None)
            return self._block(offer.body, names)
        action = self.program.routines[offer.routine]
        me = action.parameters[0].number
        chooser |= seat_of(me)
        inner: LocalTaints = {me: chooser}
        self._offer(action, chooser, inner, secret, is_first)
        arguments = tuple(inner.get(local.number, CLEAN) for local in action.parameters)
        self._forbids(offer.routine, arguments, chooser)
        self.run(offer.routine, arguments)
        return True

    def _offer(
        self,
        offer: typed.Offer | typed.Routine,
        chooser: Seats,
        names: LocalTaints,
        secret: bool,
        is_first: bool,
    ) -> None:
        for pick in offer.picks:
            pool, number = self.taints(pick.pool, names), pick.local.number
            matched = pick.forming or pick.joining
            self.tell(pick.pool, faces_of(pool) if matched else pool, chooser, "offer")
            self._gives_away(pick.least, chooser, names, "offer")
            self._gives_away(pick.most, chooser, names, "offer")
            self.say(pick.prompt, names, chooser)
            self.picked.add(number)
            self._name(pick.local, pool - facts(pool), names)  # The choice tells which it is.
            if secret and not secrets(names[number]):
                answer = SecretTaint(ANSWER, chooser, is_fact=True, local=number)
                self.answer_names[number] = pick.local.name
                names[number] |= {answer}
                unanswered = self.state.unanswered.union([answer] * is_first)
                self.state = self.state.renaming(number)._replace(unanswered=unanswered)
        for requirement in offer.requirements:
            test = requirement.condition
            if isinstance(test, typed.Allowed):
                self._forbids(test.routine, self.each(test.arguments, names), chooser)
            self._gives_away(test, chooser, names, "offer")
            self._gives_away(requirement.reason, chooser, names, "refusal")

    def _forbids(self, index: int, arguments: tuple[Taints, ...], chooser: Seats) -> None:
        for hook in self.hooks.get(index, ()):
            if hook.moment is Moment.FORBID:
                names = bound(hook.parameters, arguments)
                self._gives_away(hook.condition, chooser, names, "offer")
                self._gives_away(hook.text, chooser, names, "refusal")

    def _gives_away(
        self, part: typed.Expression | None, chooser: Seats, names: LocalTaints, wording: str
    ) -> None:
        if part is not None:
            self.tell(part, self.taints(part, names), chooser, wording)


def _can_run_for(hook: typed.Hook, origins: set[int], destination: int) -> bool:
    """Whether a hook on `move` runs for any card that goes between these zones."""
    card, origin, target = hook.parameters[typed.SOURCE_PARAMETERS :]
    zones = {origin: origins, target: {destination}}
    tests = [x.condition for x in typed.walk(*hook.body) if isinstance(x, typed.If)]
    for test in conjuncts(hook.condition):
        match test:
            case typed.Operation(Op.EQUAL, (typed.Read(local), typed.ZoneOf(zone))):
                if zone not in zones.get(local, {zone}):
                    return False
            case _:
                tests.append(test)
    return not locals_read(*tests) & {card, origin, target}
