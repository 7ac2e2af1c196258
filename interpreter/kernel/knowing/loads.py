"""What each reader knows of the tracks, given traits and spent uses of cards out of their sight.

A `Load` is noted when a reader loses sight of a card, or when a rule marks a hidden card in the
open. It is struck out when the card shows again. Only what the reader observes changes it, so a
sample can deal the loads afresh and never read what a hidden card really carries.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final

from interpreter.kernel.dealing import Mark
from interpreter.kernel.knowing.knowledge import Knowledge, Load, Use
from interpreter.kernel.knowing.visibility import Visibility, readers_in
from interpreter.kernel.state import Grant, State
from interpreter.wasm.bits import bits_of, has, less, only, size

Change = Callable[[Load], Load]

_NONE: Final = -(1 << 40)
"""Below every number of a game."""


def note_loads(visibility: Visibility, state: State, card: int, readers: int) -> None:
    """These readers are losing sight of what the card carries."""
    if not readers:
        return
    known: Knowledge = state.knowledge
    marks = visibility.marks_of(state, card)
    grants = tuple([grant for grant in state.grants if grant.card == card])
    spent: list[Use] = [
        (phase, n, key[1]) for phase, n, key in state.spent if key and key[0] == card
    ]
    if not (marks or grants or spent):
        return
    spent.sort(key=lambda use: use[1:])
    for reader in readers_in(readers):
        tracks = tuple([(n, value, False) for n, value, mask in marks if mask >> reader & 1])
        load = Load(only(card), None, tracks, grants)
        if known.seen[card] >> reader & 1:
            load = Load(only(card), state.face[card], tracks, grants, tuple(spent))
        known.set_loads(reader, (*known.loads[reader], load))


def sort_key(visibility: Visibility, load: Load) -> list[int]:
    """Orders loads by what their reader knows of them, those with a face first."""
    face = [1] if load.face is None else [0, load.face]
    uses = [number for use in load.spent for number in (use[1], use[2])]
    return [*face, *public_marks(visibility, load.tracks, load.grants, True), _NONE, *uses]


def public_marks(
    visibility: Visibility, tracks: Sequence[Mark], grants: Sequence[Grant], names_quiet: bool
) -> list[int]:
    """Tracks and traits as numbers that can be compared, with no value that may be a secret."""
    found: list[int] = []
    for number, value, _ in tracks:
        if visibility.is_logged[number]:
            _spell((number, value), found)
        elif names_quiet:
            found.append(number)
    for grant in grants:
        _spell(grant.trait, found)
    return found


def _spell(value: Any, numbers: list[int]) -> None:
    if isinstance(value, tuple):
        numbers.append(len(value))
        for item in value:
            _spell(item, numbers)
    else:
        numbers.append(value if isinstance(value, int) else _NONE)


def strike_out(visibility: Visibility, state: State, card: int) -> None:
    """Those who now see what the card carries look for that nowhere else."""
    known: Knowledge = state.knowledge
    for reader in readers_in(visibility.followers(state, card)):
        loads = known.loads[reader]
        here = [n for n, load in enumerate(loads) if has(load.places, card)]
        if not here:
            continue
        face = state.face[card] if known.seen[card] >> reader & 1 else None
        marks = state.marks[card * visibility.layout.stride : (card + 1) * visibility.layout.stride]
        traits = [grant.trait for grant in state.grants if grant.card == card]
        after = list(loads)
        for n in sorted(
            here, key=lambda n: (size(loads[n].places), sort_key(visibility, loads[n]))
        ):
            load = loads[n]
            may_be_it = face is None or load.face is None or load.face == face
            is_found = may_be_it and _take(visibility, load, marks, traits)
            after[n] = load._replace(
                places=less(load.places, load.places if is_found else only(card))
            )
        known.set_loads(reader, after)


def _take(visibility: Visibility, load: Load, marks: list[Any], traits: list[Any]) -> bool:
    """Whether the load is part of these marks and traits. If so, it is taken out of them."""
    left: list[tuple[int, Any]] = []
    for number, value, is_added in load.tracks:
        if not visibility.is_logged[number]:  # The reader may have no way to compare these.
            continue
        mark = visibility.layout.track_base[number]
        found, start = marks[mark], visibility.layout.marks[mark]
        if found == value:
            left.append((mark, start))
        elif is_added and (found - value) * (value - start) > 0:
            left.append((mark, found - value + start))
        else:
            return False
    wanted = [grant.trait for grant in load.grants]
    if any(wanted.count(trait) > traits.count(trait) for trait in wanted):
        return False
    for mark, value in left:
        marks[mark] = value
    for trait in wanted:
        traits.remove(trait)
    return True


def change_unseen(
    visibility: Visibility, state: State, card: int, readers: int, by_place: bool, change: Change
) -> None:
    """These readers know that a card changes: the one at its place, or else one of its zone."""
    known: Knowledge = state.knowledge
    place = only(card)
    for reader in readers_in(readers & visibility.everyone & ~visibility.followers(state, card)):
        loads = list(known.loads[reader])
        if by_place:
            # A load that the change would undo is taken to be elsewhere, for as long as it can be.
            for index, load in enumerate(known.loads[reader]):
                if load.places != place and _is_undone(load, change(load)):
                    loads[index] = load._replace(places=less(load.places, place))
            own = [index for index, load in enumerate(loads) if load.places == place]
            if own:
                loads[own[0]] = change(loads[own[0]])
            else:
                loads.append(change(Load(place, None)))
        else:
            pile = state.zones[state.place[card]]
            unseen = [each for each in pile if not visibility.followers(state, each) >> reader & 1]
            loads.append(change(Load(bits_of(unseen), None)))
        known.set_loads(reader, loads)


def _is_undone(load: Load, changed: Load) -> bool:
    return len(changed.grants) < len(load.grants) or any(
        not any(n == number and (is_added or new == old) for n, new, is_added in changed.tracks)
        for number, old, _ in load.tracks
    )


def with_track(load: Load, number: int, start: Any, value: Any, adds: bool) -> Load:
    held = [old for n, old, _ in load.tracks if n == number]
    if adds:
        value += held[0] if held else start
    tracks = [mark for mark in load.tracks if mark[0] != number]
    if value != start:
        tracks.append((number, value, adds))
    return load._replace(tracks=tuple(sorted(tracks, key=lambda mark: mark[0])))


def without_tracks(load: Load, tracks: Sequence[int]) -> Load:
    return load._replace(tracks=tuple([mark for mark in load.tracks if mark[0] not in tracks]))


def leave_zones(visibility: Visibility, state: State) -> None:
    """Drops each track that lasts only in zones where its card can no longer be."""

    def after(load: Load) -> Load:
        bound = [mark[0] for mark in load.tracks if visibility.while_in[mark[0]]]
        if not bound:
            return load
        kinds = [state.kinds[zone] for n, zone in enumerate(state.place) if has(load.places, n)]
        left = [n for n in bound if not any(kind in kinds for kind in visibility.while_in[n])]
        return without_tracks(load, left)

    change_all(state, after)


def change_all(state: State, change: Change) -> None:
    known: Knowledge = state.knowledge
    for reader, loads in enumerate(known.loads):
        if loads:
            known.set_loads(reader, [change(load) for load in loads])
