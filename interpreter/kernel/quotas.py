"""Mends a deal of faces until it keeps to what a seat has deduced.

A limit of none is a matter of matching, and is always met if it can be. Others are met by random
swaps, of which there is a bounded number.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from attrs import define

from interpreter.kernel.chance import Draw
from interpreter.wasm.bits import WORD

Words = Sequence[int]
"""A set of faces as `words_of` gives it, which can be passed into a module."""

FREE: Final = -1
MAX_SWAPS: Final = 300
TRIES: Final = 6
"""Of so many swaps, the first that helps is made, or else the last."""


class Quota(NamedTuple):
    """At most so many of these faces lie at these positions of `Unseen.places`."""

    positions: Sequence[int]
    faces: Words
    most: int


@define
class Placing:
    """By position: the clue whose face lies there, or FREE, and that face. `rooms` is by clue."""

    rooms: Sequence[Sequence[int]]
    clue_at: list[int]
    face_at: list[int]


def taken(items: list[Any], randrange: Draw) -> Any:
    """Takes an item out at random. The last fills its place."""
    index = randrange(len(items))
    item, items[index] = items[index], items[-1]
    items.pop()
    return item


def keep_to(quotas: Sequence[Quota], placing: Placing, randrange: Draw) -> None:
    nothing: Words = ()
    barred = [nothing] * len(placing.face_at)
    for quota in quotas:
        if quota.most == 0:
            for position in quota.positions:
                barred[position] = _joined(barred[position], quota.faces)
    clues, faces = placing.clue_at.copy(), placing.face_at.copy()
    vacant = [n for n, bar in enumerate(barred) if bar and _is_among(bar, faces[n])]
    waiting = vacant.copy()
    while waiting:
        origin = taken(waiting, randrange)
        if not _put_back(placing, barred, vacant, (clues[origin], faces[origin]), randrange):
            # Only a game that is itself a sample, and broke a limit, can have no such deal.
            placing.clue_at, placing.face_at = clues, faces
            return
    if others := [quota for quota in quotas if quota.most > 0]:
        _swap_until_kept(placing, barred, others, randrange)


def _is_among(faces: Words, face: int) -> bool:
    """A card made in secret has a negative face, and may lie anywhere."""
    return 0 <= face < WORD * len(faces) and faces[face // WORD] >> face % WORD & 1 == 1


def _joined(one: Words, other: Words) -> Words:
    short, long = (one, other) if len(one) < len(other) else (other, one)
    return (
        [word | short[n] if n < len(short) else word for n, word in enumerate(long)]
        if short
        else long
    )


def _may_go(placing: Placing, barred: Sequence[Words], origin: int, target: int) -> bool:
    room = placing.rooms[placing.clue_at[origin]]
    return not _is_among(barred[target], placing.face_at[origin]) and target in room


def _put_back(
    placing: Placing,
    barred: Sequence[Words],
    vacant: list[int],
    card: tuple[int, int],
    randrange: Draw,
) -> bool:
    """Finds a place for a clue's face, moving others along an augmenting path to a vacant one."""
    cards, places, parents = [card], [FREE], [FREE]
    for number, (clue, face) in enumerate(cards):  # grows as it goes
        untried = list(placing.rooms[clue])
        while untried:
            target = taken(untried, randrange)
            if _is_among(barred[target], face) or target in places:
                continue
            last = number
            if target not in vacant:
                cards.append((placing.clue_at[target], placing.face_at[target]))
                places.append(target)
                parents.append(number)
                ends = [end for end in vacant if _may_go(placing, barred, target, end)]
                if not ends:
                    continue
                last, target = len(cards) - 1, ends[randrange(len(ends))]
            vacant.pop(vacant.index(target))
            while last != FREE:
                placing.clue_at[target], placing.face_at[target] = cards[last]
                last, target = parents[last], places[last]
            return True
    return False


def _swap_until_kept(
    placing: Placing, barred: Sequence[Words], quotas: Sequence[Quota], randrange: Draw
) -> None:
    """A min-conflicts search. Each swap takes a card out of a quota that has too many."""
    faces = placing.face_at
    covering: list[list[int]] = [[] for _ in faces]
    excess = [-quota.most for quota in quotas]
    for number, quota in enumerate(quotas):
        for position in quota.positions:
            covering[position].append(number)
            excess[number] += int(_is_among(quota.faces, faces[position]))

    def swap(one: int, other: int) -> int:
        """Gives by how much the quotas are now further exceeded."""
        harm = 0
        for here, there in (one, other), (other, one):
            for number in covering[here]:
                among, before = quotas[number].faces, max(0, excess[number])
                excess[number] += _is_among(among, faces[there]) - _is_among(among, faces[here])
                harm += max(0, excess[number]) - before
        clues = placing.clue_at
        clues[one], clues[other] = clues[other], clues[one]
        faces[one], faces[other] = faces[other], faces[one]
        return harm

    for _ in range(MAX_SWAPS):
        broken = [number for number, extra in enumerate(excess) if extra > 0]
        if not broken:
            return
        quota = quotas[broken[randrange(len(broken))]]
        extras = [n for n in quota.positions if _is_among(quota.faces, faces[n])]
        room = placing.rooms[placing.clue_at[extras[randrange(len(extras))]]]
        wanted = [n for n in room if not _is_among(quota.faces, faces[n])]
        wanted = [n for n in wanted if n not in quota.positions] or list(room)
        for tries in reversed(range(TRIES)):
            one, other = extras[randrange(len(extras))], wanted[randrange(len(wanted))]
            if not tries and not _may_swap(placing, barred, one, other):
                # The card that should come in may first have to change places with a third.
                third = placing.rooms[placing.clue_at[other]]
                one = third[randrange(len(third))]
            if _may_swap(placing, barred, one, other):
                if swap(one, other) < 0 or not tries:
                    break
                swap(one, other)


def _may_swap(placing: Placing, barred: Sequence[Words], one: int, other: int) -> bool:
    return _may_go(placing, barred, one, other) and _may_go(placing, barred, other, one)
