"""Replays a finished game, to record what happened inside it.

The game is played once more in a copy of the fast build, some of whose functions report here. That
is several times quicker than the traced build, whose knowledge and log a playtest does not need.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from dsl import Span, typed
from interpreter.bots import RANDOM
from interpreter.compiler import Build
from interpreter.engine.drivers import FastDriver
from interpreter.engine.machine import Machine
from interpreter.engine.runtime import Runtime
from interpreter.kernel.chance import GAME, derive
from interpreter.kernel.driver import open_asks, seen_from
from interpreter.kernel.picking import ITEM
from interpreter.kernel.plans import Asking, Site
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE, Ask, Bearer, State, new_state
from interpreter.lab.matches import GameOutcome, ReplayedMoves
from interpreter.lab.metrics.effects import EffectTerms, Luck, compared
from interpreter.lab.playtest.dealing import Dealing
from interpreter.lab.playtest.leads import STAGES, LeaderFinder, Leaders
from interpreter.lab.playtest.report import Basis
from interpreter.lab.playtest.subjects import Kind, Subject, Subjects


class WatchedFacts(NamedTuple):
    """What happened in one game. `wins` has each seat's share of the win, which a draw splits.

    `met` are the cards that were made, the traits that were in play and the actions on offer.
    """

    wins: tuple[float, ...]
    choices: Counter[int]
    """How many decisions had each number of choices."""
    leaders: dict[str, Leaders]
    ending: Span | None
    met: set[Subject]
    uses: Counter[Subject]
    trials: dict[Basis, dict[Subject, EffectTerms]]


class Watcher:
    """Replays one game at a time, with its own functions hooked into the runtime."""

    def __init__(self, machine: Machine, subjects: Subjects) -> None:
        self._machine, self._subjects = machine, subjects
        self._runtime = runtime = Runtime(machine.compiled, Build.FAST)
        self._driver, self._leader_finder = FastDriver(runtime), LeaderFinder(runtime)
        for name in ("create", "put", "put_all", "deal"):
            runtime.names[name] = self._followed(runtime.names[name])
        self._arrange, self._begin_hook = runtime.names["arrange"], runtime.names["begin_hook"]
        runtime.names |= {
            "arrange": self._arranged,
            "begin_hook": self._hook_begins,
        }

    def watch(
        self, outcome: GameOutcome, seats: Sequence[str], recorded: Sequence[int] | None
    ) -> WatchedFacts:
        """Replays a game, which must be one that finished."""
        layout, moves = self._machine.layout, ReplayedMoves(outcome.seed, recorded)
        state = new_state(layout, derive(outcome.seed, GAME))
        self._game = game = _WatchedGame(self._subjects, self._machine.compiled.tables.sites, state)
        moments = Counter(outcome.decisions * part // STAGES for part in range(1, STAGES))
        leaders: dict[str, list[int | None]] = {by: [] for by in self._leader_finder.ways}
        self._driver.launch(state, "game")
        for number in range(outcome.decisions + 1):
            game.follow()
            game.dealing.pause(state)
            if number in moments:
                for by, sides in leaders.items():
                    sides += [self._leader_finder.leader(state, by)] * moments[number]
            if number < outcome.decisions:
                branch, ask = open_asks(state)[0]
                index = moves.answer(ask[PLAYER], len(ask[OPTIONS]))
                game.decide(seen_from(state, branch), ask, index, seats[ask[PLAYER]] == RANDOM)
                self._driver.answer(state, branch, index)
        winners = outcome.winners or ()
        sides_won = len(set(map(layout.team_of, winners)))
        wins = tuple(1 / sides_won if seat in winners else 0 for seat in layout.seats)
        endings = self._machine.compiled.tables.endings
        return game.seen(
            wins, dict(leaders), None if state.ending is None else endings[state.ending]
        )

    def _followed(self, change: Callable[..., Any]) -> Callable[..., Any]:
        def followed(state: State, *arguments: Any) -> Any:
            self._game.follow()
            result = change(state, *arguments)
            self._game.follow()
            return result

        return followed

    def _arranged(self, state: State, zone: int, order: Sequence[int], shuffle: bool) -> None:
        self._game.follow()
        self._arrange(state, zone, order, shuffle)
        if state is self._game.state:
            self._game.dealing.arranged(state, zone, shuffle)

    def _hook_begins(self, state: State, number: int, bearer: Bearer | None) -> None:
        self._begin_hook(state, number, bearer)
        if bearer is not None and state is self._game.state:  # Not in a branch's copy.
            self._game.use(bearer.player, Subject(Kind.TRAIT, bearer.trait[0]))


class _WatchedGame:
    """The counts of the game being watched."""

    def __init__(self, subjects: Subjects, sites: Sequence[Site], state: State) -> None:
        seats = subjects.program.players
        self.state, self.dealing = state, Dealing(subjects)
        self._subjects, self._sites = subjects, sites
        self._picks, self._plays = Luck[Subject](seats), Luck[Subject](seats)
        self._choices = Counter[int]()
        self._met: set[Subject] = set()
        self._uses = [Counter[Subject]() for _ in range(seats + 1)]
        """By seat, and then the table's own."""
        self._picked: set[int] = set()
        """Cards that a pick has counted, so that laying them does not count them again."""
        self._bearers = state.bearers
        self._standing: set[tuple[int, tuple[int, int]]] = set()

    def use(self, seat: int | None, subject: Subject) -> None:
        self._uses[-1 if seat is None else seat][subject] += 1

    def follow(self) -> None:
        state = self.state
        for seat, card in self.dealing.follow(state):
            if card in self._picked:
                self._picked.remove(card)
            else:
                self._use_card(seat, state.face[card])
        if state.bearers is not self._bearers:
            self._bearers = state.bearers
            self._follow_traits()

    def decide(self, state: State, ask: Ask, index: int, at_random: bool) -> None:
        site, seat, options, path = self._sites[ask[SITE]], ask[PLAYER], ask[OPTIONS], ask[PATH]
        self._choices[len(options)] += 1
        if site.asking is Asking.ITEM:
            options = tuple((0, ITEM, item) for item in options)
        elif site.asking is not Asking.FORMS:
            return
        form, step, card = options[index]
        if not path:
            self._take(seat, [site.forms[option[0]].action for option in options], index, at_random)
        depth = len(path[-1].values) if path else 0
        if step != ITEM:
            return
        pick = site.forms[form].picks[depth].node
        if (pick.local.type if pick.least is None else pick.local.type.item) == typed.CARD:
            self._pick(state, seat, card)
            if at_random:
                cards = [value for n, step, value in options if n == form and step == ITEM]
                self._try(state, seat, card, cards, pick.local.number in self._subjects.played)

    def seen(
        self, wins: tuple[float, ...], leaders: dict[str, Leaders], ending: Span | None
    ) -> WatchedFacts:
        uses = sum(self._uses, Counter[Subject]())
        met = self._met.union(uses, (Subject(Kind.CARD, face) for face in set(self.state.face)))
        trials = {
            Basis.DEAL: self.dealing.luck.trials(wins),
            Basis.PICK: self._picks.trials(wins),
            Basis.PLAY: self._plays.trials(wins),
            Basis.USE: compared(self._uses[:-1], wins),
        }
        return WatchedFacts(wins, self._choices, leaders, ending, met, uses, trials)

    def _follow_traits(self) -> None:
        """Notes the traits in play. One that is never triggered is used when it enters play."""
        working = set()
        for trait, bearers in enumerate(self._bearers):
            if bearers:
                self._met.add(Subject(Kind.TRAIT, trait))
            if trait in self._subjects.standing_traits:
                for bearer in bearers:
                    working.add((trait, bearer.key))
                    if (trait, bearer.key) not in self._standing:
                        self.use(bearer.player, Subject(Kind.TRAIT, trait))
        self._standing = working

    def _use_card(self, seat: int, face: int) -> None:
        card, *traits = self._subjects.of_face[face]
        self.use(seat, card)
        for trait in traits:
            if trait.number in self._subjects.marks:
                self.use(seat, trait)

    def _take(self, seat: int, actions: Sequence[int | None], index: int, at_random: bool) -> None:
        offered = Counter(Subject(Kind.ACTION, n) for n in actions if n is not None)
        self._met.update(offered)
        taken = {}
        if (action := actions[index]) is not None:
            taken[Subject(Kind.ACTION, action)] = 1
            self.use(seat, Subject(Kind.ACTION, action))
            if action in self._subjects.trait_of_action:
                self.use(seat, Subject(Kind.TRAIT, self._subjects.trait_of_action[action]))
        if at_random and offered and len(set(actions)) > 1:
            self._picks.add(seat, taken, offered, 1 / len(actions))

    def _pick(self, state: State, seat: int, card: int) -> None:
        """Counts a picked card as used, unless it is a rival's."""
        self.dealing.picked(state, card)
        if state.keepers[state.place[card]] in (seat, None):
            self._use_card(seat, state.face[card])
            self._picked.add(card)

    def _try(self, state: State, seat: int, card: int, cards: Sequence[int], plays: bool) -> None:
        """Records a random pick as a trial if it gains or plays the card. A discard does not."""
        keepers = {state.keepers[state.place[each]] for each in cards}
        if len(cards) > 1 and (keepers == {None} or (plays and keepers == {seat})):
            luck = self._picks if keepers == {None} else self._plays
            got, among = (self._subjects.counted(state, each) for each in ((card,), cards))
            luck.add(seat, got, among, 1 / len(cards))
