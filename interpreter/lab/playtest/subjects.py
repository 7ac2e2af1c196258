"""Lists what a playtest can meet in a rulebook: its cards, traits, actions and endings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple, cast

from dsl import Span, typed
from interpreter.kernel.state import State, Values


class Kind(StrEnum):
    CARD = "cards"
    TRAIT = "traits"
    ACTION = "actions"


class Subject(NamedTuple):
    """A card, a trait or an action. `number` is that of its face, trait or routine."""

    kind: Kind
    number: int


class Subjects:
    """The subjects of a program. Rules that its settings turn off are left out."""

    def __init__(self, program: typed.Program) -> None:
        self.program = program
        in_play = list(_reached(program, [program.routines[typed.PLAY], *program.hooks]))
        in_setup = list(_reached(program, [program.routines[typed.SETUP]]))
        nodes = [*in_setup, *in_play, *program.endings]
        self.actions = sorted({n.routine for n in nodes if isinstance(n, typed.ActionOffer)})
        self.setup_questions = {n.span for n in in_setup if isinstance(n, typed.Choose)}
        self.setup_questions -= {n.span for n in in_play if isinstance(n, typed.Choose)}
        self.endings: dict[Span, typed.EndGame | typed.Ending] = {
            node.span: node for node in nodes if isinstance(node, typed.EndGame)
        }
        self.endings |= {ending.span: ending for ending in program.endings}
        self.played = _put_into_play(program, nodes)
        """The numbers of the locals whose cards a rule moves to an active zone."""
        self.of_face = [_card_and_traits(number, face) for number, face in enumerate(program.faces)]
        """The card, then each of its printed traits."""
        self.trait_of_action = {
            action: node.trait
            for action in self.actions
            for node in typed.walk(*program.routines[action].picks[:1])
            if isinstance(node, typed.Bearers)
        }
        acting = {hook.trait for hook in program.hooks if hook.moment is not typed.Moment.FORBID}
        acting |= set(self.trait_of_action.values())
        ruling = {rule.trait for rule in program.hooks} | {rule.trait for rule in program.modifiers}
        ruling |= {rule.trait for rule in program.ignores}
        self.standing_traits = frozenset(range(len(program.traits))) - acting
        """Those that are never set off: they change values, forbid, or are only tested for."""
        self.marks = self.standing_traits - ruling
        """Those with no rule of their own. Other rules test for them, in play or not."""

    def name(self, subject: Subject) -> str:
        program = self.program
        if subject.kind is Kind.CARD:
            return program.faces[subject.number].name
        named = program.traits if subject.kind is Kind.TRAIT else program.routines
        return named[subject.number].name

    def group(self, subject: Subject) -> str:
        if subject.kind is not Kind.CARD:
            return ""
        return self.program.tables[self.program.faces[subject.number].table].name

    def counted(self, state: State, cards: Iterable[int]) -> Counter[Subject]:
        """Counts the cards by face, and their printed traits."""
        of_face, face = self.of_face, state.face
        return Counter(chain.from_iterable([of_face[face[card]] for card in cards]))

    def all(self) -> Iterator[Subject]:
        program = self.program
        for table in program.tables:
            if table.of_cards:
                yield from (Subject(Kind.CARD, face) for face in table.faces)
        declared = (n for n, trait in enumerate(program.traits) if trait.span.is_written)
        yield from (Subject(Kind.TRAIT, number) for number in declared)
        yield from (Subject(Kind.ACTION, action) for action in self.actions)


def _reached(program: typed.Program, roots: Iterable[typed.Node]) -> Iterator[typed.Node]:
    """Yields every node under the roots, and under the routines that they call or offer."""
    waiting, met = list(roots), set[int]()
    while waiting:
        for node in typed.walk(waiting.pop()):
            yield node
            if isinstance(node, typed.Call | typed.ActionOffer) and node.routine not in met:
                met.add(node.routine)
                waiting.append(program.routines[node.routine])


def _put_into_play(program: typed.Program, nodes: Sequence[typed.Node]) -> set[int]:
    played, passed = set(), list[tuple[int, int]]()
    for node in nodes:
        if isinstance(node, typed.Move) and isinstance(node.cards, typed.Read):
            to = node.destination
            if isinstance(to, typed.ZoneOf) and program.zones[to.zone].active:
                played.add(node.cards.local.number)
        elif isinstance(node, typed.Call):
            pairs = zip(node.arguments, program.routines[node.routine].parameters, strict=True)
            passed += [(n.local.number, to.number) for n, to in pairs if isinstance(n, typed.Read)]
    while more := {given for given, taken in passed if taken in played} - played:
        played |= more
    return played


def _card_and_traits(number: int, face: typed.Face) -> tuple[Subject, ...]:
    traits = (Subject(Kind.TRAIT, trait[0]) for trait in cast(tuple[Values, ...], face.traits))
    return Subject(Kind.CARD, number), *dict.fromkeys(traits)
