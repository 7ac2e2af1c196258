"""Works out which cards to print, and how many copies of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from random import Random

from attrs import Factory, frozen

from dsl import typed
from dsl.imports.translations import UNTRANSLATED, Translation
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session, empty_table
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import OPTIONS
from interpreter.records.log import ReaderLog
from interpreter.records.views import Json, view
from interpreter.records.wording import MessageFormatter

TRIAL_GAMES, TRIAL_MOVES = 20, 400
MAX_SPARES = 60
"""Of one card. A rule that makes cards without end must not fill a ream."""


@frozen
class Deck:
    """The number of copies of each face, in the tables' order.

    `piles` are the declared decks among them. `left_out` names the cards that are not printed, and
    `multiplied` those that play makes more of than their rows say.
    """

    counts: dict[int, int]
    left_out: tuple[str, ...] = ()
    multiplied: tuple[str, ...] = ()
    piles: dict[str, tuple[int, ...]] = Factory(dict)

    @property
    def size(self) -> int:
        return sum(self.counts.values())


def listed_deck(machine: Machine) -> Deck:
    """Returns every row of every card table, counted by its `copies`."""
    faces, tables = machine.program.faces, machine.program.tables
    of_cards = (face for table in tables if table.of_cards for face in table.faces)
    return Deck({face: faces[face].copies for face in of_cards if faces[face].copies})


def one_deck(machine: Machine, faces: Iterable[int]) -> Deck:
    return Deck(_in_order(machine.program, Counter(faces)))


def playable_deck(machine: Machine, seed: int) -> Deck:
    """Returns enough cards to play: those at the first decision, and those that play makes.

    A card that play can make or that a deck can hold has at least its `copies`. Raises Fault.
    """
    program, listed = machine.program, listed_deck(machine).counts
    state, decks = Session.start(machine, seed).state, program.decks
    piles = dict(zip(decks.names, decks.lists, strict=True)) if decks else {}
    opening = Counter(state.face)
    if decks and piles:  # All of them, in place of those that chance handed out.
        for seat in machine.layout.seats:
            opening -= Counter(state.track(machine.layout, decks.track, seat))
        opening += Counter(chain(*decks.lists))

    makers = list(_creations_in_play(program))
    later = _made_in_trials(machine, seed) if makers else Counter[int]()
    begun, made = {program.faces[face].table for face in opening}, {*later, *_named(makers)}
    supply = Counter(
        {
            face: copies
            for face, copies in (dict.fromkeys(made, 1) | listed).items()
            if piles or face in made or program.faces[face].table not in begun
        }
    )
    counts = _in_order(program, (opening + later) | supply)
    return Deck(
        counts,
        tuple(program.faces[face].name for face in listed if face not in counts),
        tuple(program.faces[x].name for x in counts if counts[x] > max(opening[x], supply[x])),
        piles,
    )


def viewed(
    machine: Machine, faces: list[int], translation: Translation = UNTRANSLATED
) -> list[Json]:
    """Returns the view of a new card of each face, in an empty game. Raises Fault."""
    state = empty_table(machine, seed=0)
    if not state.zones:
        return []
    machine.traced.runtime.names["create"](state, faces, 0, False)
    log = ReaderLog(MessageFormatter(machine.program, None, (), translation))
    zones = view(machine, state, log)["zones"]
    return [card for zone in zones for card in zone["cards"]]


def _in_order(program: typed.Program, counts: Mapping[int, int]) -> dict[int, int]:
    faces = (face for table in program.tables if table.of_cards for face in table.faces)
    return {face: counts[face] for face in faces if face in counts}


def _creations_in_play(program: typed.Program) -> Iterator[typed.Create]:
    setups = {n for n, routine in enumerate(program.routines) if routine.name == "setup"}
    routines = (routine for n, routine in enumerate(program.routines) if n not in setups)
    hooks = (hook for hook in program.hooks if hook.routine not in setups)
    return (node for node in typed.walk(*routines, *hooks) if isinstance(node, typed.Create))


def _named(creations: Iterable[typed.Create]) -> Iterator[int]:
    """The faces that rules create by name, which a few random games may never come to."""
    for creation in creations:
        for node in typed.walk(creation.faces):
            match node:
                case typed.Constant(value=int(face), type=typed.FACE):
                    yield face
                case typed.Constant(value=(int(face),), type=typed.Type(item=typed.FACE)):
                    yield face


def _made_in_trials(machine: Machine, seed: int) -> Counter[int]:
    """The most cards of each face that one of some random games made after its first decision."""
    most, chance = Counter[int](), Random(seed)
    for game in range(TRIAL_GAMES):
        with suppress(Fault):  # It is for `check --deep` to report.
            session = Session.start(machine, seed + game)
            opening = Counter(session.state.face)
            for _ in range(TRIAL_MOVES):
                if not (asks := session.asks()):
                    break
                branch, ask = asks[0]
                session.answer(branch, chance.randrange(len(ask[OPTIONS])))
            most |= Counter(session.state.face) - opening
    return Counter({face: min(count, MAX_SPARES) for face, count in most.items()})
