"""For a sample: deals new faces to the cards that a seat does not see, with what they carry.

Cards keep their ids and their zones. What a hidden card really carries is never read, since it
could tell what the card is. The loads that the seat has noted are dealt in its place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import define

from dsl.typed import Holder
from interpreter.kernel.chance import Draw
from interpreter.kernel.layout import Layout
from interpreter.kernel.quotas import FREE, Placing, Quota, keep_to, taken
from interpreter.kernel.state import Grant, State

Mark = tuple[int, Any, bool]
"""A card's track with its value, and whether that was added to what the card had."""

Lists = Sequence[Sequence[int]]
"""Lists of faces, one of which some unseen cards are taken to come from."""

DISGUISED = -(1 << 20)
"""In a clue, this less `n` stands for a card of the disguise of that number."""


class Clue(NamedTuple):
    """These faces lie among these positions of `Unseen.places`."""

    positions: Sequence[int]
    faces: Sequence[int]


class Carried(NamedTuple):
    """What one of `cards` carries, with its face if the seat knew that."""

    cards: Sequence[int]
    face: int | None
    tracks: tuple[Mark, ...]
    grants: tuple[Grant, ...]
    spent: tuple[tuple[int | None, int, int], ...]


class Unseen(NamedTuple):
    """What a seat knows of the cards that it does not see. It goes by places, never by ids."""

    places: Sequence[int]
    """Every card, in the order of the table."""
    clues: Sequence[Clue]
    hidden: Sequence[int]
    """The cards whose tracks and traits the seat cannot see."""
    loads: Sequence[Carried]
    """Those that the fewest cards may carry come first."""
    owners: Sequence[tuple[Sequence[int], Sequence[int | None]]]
    """The cards of each shuffled pile, and those who last held them, in no true order."""
    hands: Sequence[tuple[int, Sequence[int], Sequence[int]]]
    """Each hand with a shown card: its zone, its other cards, and those shown."""
    disguises: Sequence[Lists] = ()
    quotas: Sequence[Quota] = ()


@define
class Deal:
    """It serves both a game and the seat's own branch of a `together`."""

    faces: list[int]
    owners: list[tuple[int, int | None]]
    hands: list[tuple[int, list[int]]]
    loads: list[tuple[int, Carried]]


def deal_faces(
    clues: Sequence[Clue],
    places: Sequence[int],
    faces: Sequence[int],
    randrange: Draw,
    quotas: Sequence[Quota] = (),
) -> list[int]:
    """A face for each card: the true one outside the clues, and else one that may be there."""
    clue_at, face_at = [FREE] * len(places), [0] * len(places)
    for number, clue in enumerate(clues):
        free = [position for position in clue.positions if clue_at[position] == FREE]
        for face in clue.faces:
            position = (
                taken(free, randrange)
                if free
                else _room(clues, number, clue_at, face_at, randrange)
            )
            clue_at[position], face_at[position] = number, face
    if quotas:
        placing = Placing([clue.positions for clue in clues], clue_at, face_at)
        keep_to(quotas, placing, randrange)
        clue_at, face_at = placing.clue_at, placing.face_at
    dealt = list(faces)
    for position, card in enumerate(places):
        if clue_at[position] != FREE:
            dealt[card] = face_at[position]
    return dealt


def _room(
    clues: Sequence[Clue], crowded: int, clue_at: list[int], face_at: list[int], randrange: Draw
) -> int:
    """Vacates a position of a full clue, by moving faces along an augmenting path."""
    queue = [crowded]
    paths: list[tuple[int, ...]] = [()]
    vacant = FREE
    for index, clue in enumerate(queue):  # grows as it goes
        free = [position for position in clues[clue].positions if clue_at[position] == FREE]
        if free:
            vacant = free[randrange(len(free))]
            for position in reversed(paths[index]):
                clue_at[vacant], face_at[vacant] = clue_at[position], face_at[position]
                vacant = position
            break
        untried = list(clues[clue].positions)
        while untried:
            position = taken(untried, randrange)
            if clue_at[position] not in queue:
                queue.append(clue_at[position])
                paths.append((*paths[index], position))
    assert vacant != FREE, "the true deal satisfies the clues, so there is always room"
    return vacant


def new_deal(unseen: Unseen, faces: Sequence[int], randrange: Draw) -> Deal:
    """All but its loads. Who last held each card of a shuffled pile would tell the pile's order."""
    deal = Deal(
        deal_faces(unseen.clues, unseen.places, faces, randrange, unseen.quotas), [], [], []
    )
    for number, lists in enumerate(unseen.disguises):
        _deal_disguised(unseen.places, deal.faces, DISGUISED - number, lists, randrange)
    for cards, owners in unseen.owners:
        left = list(owners)
        deal.owners.extend([(card, taken(left, randrange)) for card in cards])
    for zone, others, shown in unseen.hands:
        order = list(others)
        for card in shown:
            order.insert(randrange(len(order) + 1), card)
        deal.hands.append((zone, order))
    return deal


def _deal_disguised(
    places: Sequence[int], faces: list[int], stand_in: int, lists: Lists, randrange: Draw
) -> None:
    chosen = lists[randrange(len(lists))]
    left: list[int] = []
    for card in places:
        if faces[card] == stand_in:
            left = left or list(chosen)
            faces[card] = taken(left, randrange)


def deal_load(unseen: Unseen, deal: Deal, load: Carried, randrange: Draw) -> bool:
    """Whether there was a card to put it on."""
    cards = load.cards
    if load.face is not None:  # The deal may have put another copy in this one's place.
        copies = [card for card in unseen.hidden if deal.faces[card] == load.face]
        cards = [card for card in cards if card in copies] or copies
    laden = [card for card, _ in deal.loads]
    cards = [card for card in cards if card not in laden] or cards
    if cards:
        deal.loads.append((cards[randrange(len(cards))], load))
    return len(cards) > 0


class Dealer:
    def __init__(self, layout: Layout) -> None:
        tracks = layout.program.tracks
        self._layout = layout
        self._marks = [
            layout.track_base[n] for n, t in enumerate(tracks) if t.holder is Holder.CARD
        ]
        self._tracks = [(track.start, track.while_in) for track in tracks]

    def apply(self, unseen: Unseen, deal: Deal, state: State) -> None:
        """Changes a copy of the true game."""
        faces, layout, hidden = tuple(deal.faces), self._layout, unseen.hidden
        if state.acts == state.face:
            state.acts = faces
        else:
            pairs = zip(state.face, state.acts, faces, strict=True)
            state.acts = tuple([acts if face == new else new for face, acts, new in pairs])
        state.face = faces
        for card, owner in deal.owners:
            if state.keepers[state.place[card]] is None:
                state.owner[card] = owner
        for zone, order in deal.hands:
            if len(order) == len(state.zones[zone]) and all(state.place[n] == zone for n in order):
                state.zones[zone] = order.copy()
        for mark in self._marks:
            for card in hidden:
                state.marks[card * layout.stride + mark] = layout.marks[mark]
        state.grants = tuple([grant for grant in state.grants if grant.card not in hidden])
        state.spent = tuple([n for n in state.spent if n[2] is None or n[2][0] not in hidden])
        for card, load in deal.loads:
            self._put_on(state, card, load)

    def _put_on(self, state: State, card: int, load: Carried) -> None:
        layout = self._layout
        for number, value, is_added in load.tracks:
            start, while_in = self._tracks[number]
            slot = card * layout.stride + layout.track_base[number]
            if not while_in or state.kinds[state.place[card]] in while_in:
                state.marks[slot] = value + state.marks[slot] - start if is_added else value
        for grant in load.grants:
            serial = grant.serial
            if any(other.serial == serial for other in state.grants):
                serial = state.serial = state.serial + 1
            grants = (*state.grants, grant._replace(serial=serial, card=card))
            state.grants = tuple(sorted(grants, key=lambda each: each.serial))
        state.spent = (*state.spent, *[(phase, once, (card, n)) for phase, once, n in load.spent])
