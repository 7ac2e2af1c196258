"""Plays two versions side by side on the same seed and choices, until their games differ.

Games differ in what a player would notice: a fault, the result, a track that is not `quiet`, the
cards of a zone or who sees them, or the choices on offer. Of a hidden zone only the size counts.
The order of cards is not compared, nor is any text, or what only one version declares.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple, TypeVar

from dsl import Document, Outline, Settings, typed
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.languages import ENGLISH, current_language, speaking
from dsl.text.joining import joined
from interpreter.catalogue import changes as words
from interpreter.catalogue.formats import counted
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Option, Question
from interpreter.engine.session import empty_table
from interpreter.engine.tracing.places import card_key, zone_key
from interpreter.kernel.driver import open_asks, seen_from
from interpreter.kernel.faults import Fault
from interpreter.lab.budget import Deadline
from interpreter.lab.diff.trees import Renames
from interpreter.records.faults import word_fault
from interpreter.records.labels import distinct_labels
from interpreter.records.wording import MessageFormatter, player_name

Settle = Callable[[Outline], Settings]
Chooser = Callable[[int, Sequence[str]], str | None]
"""Takes a seat and the keys on offer, and returns one of them, or None to stop."""

Shown = TypeVar("Shown")

_HIDDEN = typed.Sight.HIDDEN.value
_TABLE = attrgetter("zones", "face", "tracks", "marks")


class Version(NamedTuple):
    document: Document
    machine: Machine


class Difference(NamedTuple):
    """What differs, in words. `kind` is `fault`, `result`, `track`, `zone` or `choices`."""

    kind: str
    subject: str
    old: str
    new: str


class SharedMove(NamedTuple):
    """A move, by its key and label in the new version."""

    seat: int
    key: str
    label: str


class Divergence(NamedTuple):
    """A game in which the versions differ. `keys` are the same in both, despite renames."""

    seed: int
    keys: tuple[str, ...]
    steps: tuple[SharedMove, ...]
    difference: Difference


class LockstepGame:
    def __init__(
        self,
        version: Version,
        seed: int,
        common: Callable[[str], str],
        translation: Translation = UNTRANSLATED,
    ) -> None:
        self.document, self.machine = version
        self.common = common
        self.formatter = MessageFormatter(self.machine.program, None, (), translation)
        self.state = empty_table(self.machine, seed)
        self.fault: Fault | None = None
        self.branch = 0
        self.seat: int | None = None
        self.options: dict[str, Option] = {}
        self._advance(lambda: self.machine.traced.launch(self.state, "game"))

    def choose(self, key: str) -> None:
        index = list(self.options).index(key)
        self._advance(lambda: self.machine.traced.answer(self.state, self.branch, index))

    def _advance(self, play: Callable[[], None]) -> None:
        self.seat, self.options = None, {}
        try:
            play()
        except Fault as fault:
            self.fault = fault
            return
        if asks := open_asks(self.state):
            self.branch = asks[0][0]
            question = Question(self.machine, self.state, self.branch)
            self.seat = question.seat
            for option in question.options():
                key = self.common(option.key)
                self.options[option.key if key in self.options else key] = option

    def labels(self) -> dict[str, str]:
        state, options = seen_from(self.state, self.branch), list(self.options.values())
        labels = distinct_labels(self.machine, state, self.formatter, options)
        return dict(zip(self.options, labels, strict=True))

    def offer(self, other: "LockstepGame") -> str:
        """Describes the choices that this game offers and the other does not."""
        if self.seat is None:
            return words.NOBODY_ASKED
        player = player_name(self.seat)
        if self.seat != other.seat:
            prompt = Question(self.machine, self.state, self.branch).prompt()
            return words.ASKED.format(player=player, prompt=self.formatter.sentence(prompt))
        own = [label for key, label in self.labels().items() if key not in other.options]
        if own:
            return words.OFFERED.format(player=player, choices=joined(own))
        lacking = [label for key, label in other.labels().items() if key not in self.options]
        return words.NOT_OFFERED.format(player=player, choices=joined(lacking, "or"))

    def ending(self) -> str:
        if self.fault is not None:
            return word_fault(self.fault, self.document).message
        if (result := self.state.result) is None:
            return words.GOES_ON
        winners = joined([*map(player_name, result.winners)]) if result.winners else words.NOBODY
        return words.ENDED.format(winners=winners, scores=", ".join(map(str, result.scores)))

    def tracks(self) -> Iterator[tuple[str, str]]:
        machine, state = self.machine, self.state
        for number, track in enumerate(machine.program.tracks):
            if track.quiet or typed.TEXT in (track.type, track.type.item):
                continue
            for holder in machine.layout.holders_of(track.holder, len(state.face)):
                value = state.track(machine.layout, number, holder)
                shown = self.formatter.part(machine.visibility.part(state, value, track.type))
                yield self._held(track, holder), shown

    def _held(self, track: typed.Track, holder: int | None) -> str:
        name = track.name.replace(" ", "_")
        if holder is None:
            return name
        if track.holder is typed.Holder.CARD:
            return f"{card_key(self.machine.layout, self.state, holder)}.{name}"
        return f"{'p' if track.holder is typed.Holder.PLAYER else 'team'}{holder + 1}.{name}"

    def zones(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Yields each zone's key, with its cards or their number, and then who sees them."""
        program, state = self.machine.program, self.state
        for zone, cards in enumerate(state.zones):
            declared = program.zones[state.kinds[zone]]
            if cards or not declared.groups:
                faces = (program.faces[state.face[card]] for card in reversed(cards))
                names = [self.formatter.translation.name(face.name, "card") for face in faces]
                if names and declared.sight is typed.Sight.HIDDEN:
                    names = [counted(len(names), "card")]
                sight = [declared.sight.value] if cards else []
                yield zone_key(self.machine.layout, state, zone), (*names, *sight)


class Lockstep:
    def __init__(self, old: Version, new: Version, renames: Renames) -> None:
        self.old, self.new, self.renames = old, new, renames
        self.common = _translator(old.machine.program, new.machine.program, renames)
        self._is_aligned = self._layout(old.machine.program) == self._layout(new.machine.program)

    @speaking(ENGLISH.code)
    def play(self, seed: int, choose: Chooser) -> Divergence | None:
        """Plays one game in both. Returns None if they end alike, or the chooser stops first.

        It compares untranslated English, so that it finds the same for every reader.
        """
        old, new = (LockstepGame(each, seed, self.common) for each in (self.old, self.new))
        made: list[tuple[str, int, Option]] = []
        while (difference := self._difference(old, new)) is None:
            if old.seat is None or (key := choose(old.seat, list(old.options))) is None:
                return None
            made.append((key, old.seat, new.options[key]))
            old.choose(key)
            new.choose(key)
        steps = (SharedMove(seat, n.key, new.formatter.part(n.label)) for _, seat, n in made)
        return Divergence(seed, tuple(key for key, _, _ in made), tuple(steps), difference)

    def worded(self, found: Divergence) -> Divergence:
        """The same divergence, in the reader's language."""
        translation = self.new.document.translation
        if current_language() is ENGLISH and not translation:
            return found
        old, new = (
            LockstepGame(each, found.seed, self.common, translation)
            for each in (self.old, self.new)
        )
        steps = []
        for key, step in zip(found.keys, found.steps, strict=True):
            steps.append(step._replace(label=new.formatter.part(new.options[key].label)))
            old.choose(key)
            new.choose(key)
        kind, subject = found.difference[:2]
        if kind == "track":
            difference = Difference(kind, subject, *self._both(subject, old.tracks(), new.tracks()))
        elif kind == "zone":
            was, cards = self._both(subject, old.zones(), new.zones())
            difference = Difference(kind, subject, _pile(was, cards), _pile(cards, was))
        elif kind == "choices":
            difference = Difference(kind, words.THE_CHOICES, old.offer(new), new.offer(old))
        else:
            difference = Difference(kind, words.THE_GAME, old.ending(), new.ending())
        return found._replace(steps=tuple(steps), difference=difference)

    def _both(self, key: str, *versions: Iterator[tuple[str, Shown]]) -> list[Shown]:
        """What each version has under a key of the new one."""
        return [{self.common(n): shown for n, shown in each}[self.common(key)] for each in versions]

    def _layout(self, program: typed.Program) -> object:
        """The layout of a state. Versions that share it can compare their states directly."""
        return (
            [self.common(face.name) for face in program.faces],
            [(self.common(z.name), z.holder, z.sight, z.groups) for z in program.zones],
            [(self.common(t.name), t.holder, t.type) for t in program.tracks],
        )

    def _difference(self, old: LockstepGame, new: LockstepGame) -> Difference | None:
        if old.fault or new.fault:
            if old.fault and new.fault and old.fault.cause is new.fault.cause:
                return None
            return Difference("fault", words.THE_GAME, old.ending(), new.ending())
        if old.ending() != new.ending():
            return Difference("result", words.THE_GAME, old.ending(), new.ending())
        # Wording the whole table costs several times the move, so it is kept for when in doubt.
        in_doubt = not self._is_aligned or _TABLE(old.state) != _TABLE(new.state)
        if in_doubt and (difference := self._in_tracks(old, new) or self._in_zones(old, new)):
            return difference
        if (old.seat, old.options.keys()) != (new.seat, new.options.keys()):
            return Difference("choices", words.THE_CHOICES, old.offer(new), new.offer(old))
        return None

    def _in_tracks(self, old: LockstepGame, new: LockstepGame) -> Difference | None:
        common = self.common
        before = {common(key): value for key, value in old.tracks()}
        for key, value in new.tracks():
            if common(was := before.get(common(key), value)) != common(value):
                return Difference("track", key, was, value)
        return None

    def _in_zones(self, old: LockstepGame, new: LockstepGame) -> Difference | None:
        common = self.common
        before = {common(key): cards for key, cards in old.zones()}
        unlike = [
            (key, was, cards)
            for key, cards in new.zones()
            if (was := before.get(common(key), cards)) != cards
            and sorted(map(common, was)) != sorted(map(common, cards))
        ]
        if not unlike:
            return None
        # The smallest says it best: a hand, before the pile that it was drawn from.
        key, was, cards = min(
            unlike, key=lambda each: (_HIDDEN in each[2][-1:], len(each[1]) + len(each[2]))
        )
        return Difference("zone", key, _pile(was, cards), _pile(cards, was))


def following(keys: Sequence[str], deadline: Deadline | None = None) -> Chooser:
    """A chooser that takes the keys in order until the deadline, and skips any not on offer."""
    waiting = takewhile(lambda _: deadline is None or deadline.left, keys)
    return lambda _, offered: next((key for key in waiting if key in offered), None)


def _pile(own: Sequence[str], other: Sequence[str]) -> str:
    if not own:
        return words.EMPTY
    pile = ", ".join(own[:-1])
    if other and own[-1] != other[-1]:
        return words.SEEN.format(cards=pile, sight=words.SIGHTS[own[-1]])
    return pile


def _translator(old: typed.Program, new: typed.Program, renames: Renames) -> Callable[[str], str]:
    """A function that spells a key or a name as the new version does, with spaces for `_`."""
    names = dict(renames)
    # A thing that took another's place is the same thing, even if it changed as well.
    for part in ("faces", "zones", "tracks", "routines", "traits"):
        before, after = ([each.name for each in getattr(side, part)] for side in (old, new))
        if len(before) == len(after):
            gone, come = set(before) - set(after), set(after) - set(before)
            names |= {a: b for a, b in zip(before, after, strict=True) if a in gone and b in come}
    spaced = {was.replace("_", " "): now.replace("_", " ") for was, now in names.items()}
    # A new name may hold an old one, and must then be left as it is.
    spaced = {now: now for now in spaced.values()} | spaced
    longest_first = "|".join(map(re.escape, sorted(spaced, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first or '(?!)'})(?!\w)")
    return cache(lambda key: pattern.sub(lambda found: spaced[found[0]], key.replace("_", " ")))
