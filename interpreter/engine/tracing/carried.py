"""What each reader knows of the tracks, given traits and spent uses of cards out of their sight.

A `Load` is noted when a reader loses sight of a card, or when a rule marks a hidden card in the
open. It is struck out when the card shows again. Only what the reader observes changes it, so a
sample can deal the loads afresh and never read what a hidden card really carries.
"""

from collections.abc import Callable, Collection
from typing import Any

from dsl.typed import Holder
from interpreter.engine.tracing.knowledge import Load
from interpreter.engine.tracing.secrets import Secret, replaced
from interpreter.engine.tracing.sight import Eyes, trace_of
from interpreter.kernel.state import Grant, State


def followers(eyes: Eyes, state: State, card: int) -> int:
    """The readers who can see what the card carries."""
    return eyes.holder_readers(state, Holder.CARD, card)


def note_loads(eyes: Eyes, state: State, card: int, readers: int) -> None:
    """These readers are losing sight of what the card carries."""
    if not readers:
        return
    layout, knowledge = eyes.layout, trace_of(state).knowledge
    tracks = [
        (number, value, _track_readers(eyes, state, number, card))
        for number, track in enumerate(layout.program.tracks)
        if track.holder is Holder.CARD
        and (type(value := _held(eyes, state, number, card)) is Secret or value != track.start)
    ]
    grants = tuple(grant for grant in state.grants if grant.card == card)
    spent = frozenset(
        (phase, once, key[1]) for phase, once, key in state.spent if key and key[0] == card
    )
    for reader in bits(readers) if tracks or grants or spent else ():
        values = {number: value for number, value, mask in tracks if mask >> reader & 1}
        if knowledge.seen[card] >> reader & 1:
            load = Load(1 << card, state.face[card], values, grants, spent)
        else:
            load = Load(1 << card, None, values, grants)
        knowledge.set_loads(reader, (*knowledge.loads[reader], load))


def _held(eyes: Eyes, state: State, number: int, card: int) -> Any:
    """A secret is noted with its record, so that a sample can draw it afresh."""
    value = state.track(eyes.layout, number, card)
    secret = trace_of(state).secret_tracks.get((number, card))
    return value if secret is None or secret.value != value else secret


def sort_key(load: Load) -> tuple[bool, str]:
    """Orders loads by what their reader knows of them, those with a face first."""
    tracks = replaced(tuple(sorted(load.tracks.items())), lambda _: "secret")
    traits = [grant.trait for grant in load.grants]
    return load.face is None, repr((load.face, tracks, traits, sorted(load.spent, key=repr)))


def _track_readers(eyes: Eyes, state: State, number: int, card: int) -> int:
    is_private = eyes.program.tracks[number].private
    return eyes.track_readers(state, number, card) if is_private else -1


def strike_out(eyes: Eyes, state: State, card: int) -> None:
    """Those who now see what the card carries look for that nowhere else."""
    knowledge, place = trace_of(state).knowledge, 1 << card
    for reader, loads in enumerate(knowledge.loads):
        here = [n for n, load in enumerate(loads) if load.places & place]
        if not here or not followers(eyes, state, card) >> reader & 1:
            continue
        face = state.face[card] if knowledge.seen[card] >> reader & 1 else None
        tracks = {
            number: state.track(eyes.layout, number, card)
            for n in here
            for number in loads[n].tracks
        }
        traits = [grant.trait for grant in state.grants if grant.card == card]
        after = list(loads)
        for n in sorted(here, key=lambda n: (loads[n].places.bit_count(), sort_key(loads[n]))):
            load = loads[n]
            is_found = face is None or load.face in (None, face)
            is_found = is_found and _take(eyes, load, tracks, traits)
            after[n] = load._replace(places=0 if is_found else load.places & ~place)
        knowledge.set_loads(reader, after)


def _take(eyes: Eyes, load: Load, tracks: dict[int, Any], traits: list[Any]) -> bool:
    """Whether the load is part of these tracks and traits. If so, it is taken out of them."""
    left = {}
    for number, value in load.tracks.items():
        track, found = eyes.program.tracks[number], tracks[number]
        if track.quiet or track.private:  # The reader may have no way to compare these.
            continue
        start = track.start
        if found == value:
            left[number] = start
        elif number in load.added and (found - value) * (value - start) > 0:
            left[number] = found - value + start
        else:
            return False
    wanted = [grant.trait for grant in load.grants]
    if any(wanted.count(trait) > traits.count(trait) for trait in wanted):
        return False
    tracks |= left
    for trait in wanted:
        traits.remove(trait)
    return True


def change_unseen(
    eyes: Eyes,
    state: State,
    card: int,
    readers: int,
    by_place: bool,
    change: Callable[[Load], Load],
) -> None:
    """These readers know that a card changes: the one at its place, or else one of its zone."""
    knowledge, place = trace_of(state).knowledge, 1 << card
    for reader in bits(readers & trace_of(state).everyone & ~followers(eyes, state, card)):
        loads = list(knowledge.loads[reader])
        if not by_place:
            pile = state.zones[state.place[card]]
            unseen = [each for each in pile if not followers(eyes, state, each) >> reader & 1]
            loads.append(change(Load(sum(1 << each for each in unseen), None, {})))
        else:
            # A load that the change would undo is taken to be elsewhere, for as long as it can be.
            loads = [
                load._replace(places=load.places & ~place)
                if load.places != place and _is_undone(load, change(load))
                else load
                for load in loads
            ]
            own = next((n for n, load in enumerate(loads) if load.places == place), len(loads))
            loads[own : own + 1] = [
                change(loads[own] if own < len(loads) else Load(place, None, {}))
            ]
        knowledge.set_loads(reader, loads)


def _is_undone(load: Load, changed: Load) -> bool:
    is_set = (n not in changed.added and changed.tracks.get(n) != v for n, v in load.tracks.items())
    return len(changed.grants) < len(load.grants) or any(is_set)


def with_track(load: Load, number: int, start: Any, value: Any, adds: bool) -> Load:
    if adds:
        value += load.tracks.get(number, start)
    tracks = {n: v for n, v in {**load.tracks, number: value}.items() if n != number or v != start}
    return load._replace(
        tracks=tracks, added=load.added | {number} if adds else load.added - {number}
    )


def without(load: Load, grants: Callable[[Grant], bool], tracks: Collection[int]) -> Load:
    return load._replace(
        tracks={number: value for number, value in load.tracks.items() if number not in tracks},
        grants=tuple(grant for grant in load.grants if not grants(grant)),
    )


def drop(state: State, grants: Callable[[Grant], bool], tracks: Collection[int]) -> None:
    _change_all(state, lambda load: without(load, grants, tracks))


def begin_phase(state: State, phase: int) -> None:
    def begun(grant: Grant) -> Grant:
        is_due = grant.term.phase == phase
        return grant._replace(term=grant.term._replace(waiting=False)) if is_due else grant

    _change_all(state, lambda load: load._replace(grants=tuple(map(begun, load.grants))))


def renew_uses(state: State, phase: int) -> None:
    def renewed(load: Load) -> Load:
        return load._replace(spent=frozenset(use for use in load.spent if use[0] != phase))

    _change_all(state, renewed)


def leave_zones(eyes: Eyes, state: State) -> None:
    """Drops each track that lasts only in zones where its card can no longer be."""
    tracks = eyes.program.tracks

    def after(load: Load) -> Load:
        if not (bound := [number for number in load.tracks if tracks[number].while_in]):
            return load
        kinds = {state.kinds[state.place[card]] for card in bits(load.places)}
        return without(
            load, lambda _: False, [n for n in bound if kinds.isdisjoint(tracks[n].while_in)]
        )

    _change_all(state, after)


def _change_all(state: State, change: Callable[[Load], Load]) -> None:
    knowledge = trace_of(state).knowledge
    for reader, loads in enumerate(knowledge.loads):
        if loads:
            knowledge.set_loads(reader, map(change, loads))


def bits(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]
