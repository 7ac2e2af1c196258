"""Formats the engine's messages as the text that one reader may read."""

from collections.abc import Sequence
from typing import Any

from attrs import define

from dsl import typed
from dsl.text.joining import joined
from dsl.text.printable import printable
from interpreter.catalogue import quantities
from interpreter.catalogue.play import OPENERS, PHRASES, WORDS
from interpreter.engine.tracing.messages import (
    CardSeen,
    Message,
    Part,
    Phrase,
    Seat,
    Team,
    TraitSeen,
    ZoneSeen,
)

MAX_LISTED = 16
"""A longer list is cut short, and a move of more cards only counts them."""

MAX_CREATED = 6


def player_name(seat: int, names: Sequence[str] = ()) -> str:
    given = names[seat] if seat < len(names) else ""
    return printable(given) or WORDS["player"].format(number=seat + 1)


def detailed(name: str, details: Sequence[str]) -> str:
    """`name (a, b)`, or the bare name."""
    if not details:
        return name
    return WORDS["detailed"].format(name=name, details=WORDS["comma"].join(details))


def capitalised(line: str) -> str:
    return line[0].upper() + line[1:] if line.startswith(OPENERS) else line


@define(eq=False)
class MessageFormatter:
    """Formats for one reader: a seat, the spectator after the last seat, or None, who sees all.

    A rulebook's words only ever fill a template, and are made printable on their way in.
    """

    program: typed.Program
    reader: int | None
    names: Sequence[str] = ()

    def is_among(self, readers: int) -> bool:
        return self.reader is None or bool(readers >> self.reader & 1)

    def sentence(self, message: Message) -> str:
        """A log line, a prompt or a reason."""
        return capitalised(self.part(message))

    def part(self, part: Part) -> str:
        match part:
            case None:
                return WORDS["none"]
            case bool():
                return WORDS["yes" if part else "no"]
            case int() | str():
                return printable(str(part))
            case Seat(seat):
                return player_name(seat, self.names)
            case Team(team):
                return WORDS["team"].format(number=team + 1)
            case CardSeen():
                return self.face(part) or WORDS["face-down" if part.face_down else "unseen"]
            case ZoneSeen():
                return detailed(self.place(part), self.items(part.cards or ()))
            case TraitSeen(name, arguments):
                return self.call(name, arguments)
            case Message(Phrase() as phrase, arguments):
                return self._message(phrase, arguments)
            case Message(int() as text, arguments):
                return self._text(self.program.texts[text], arguments)
        assert isinstance(part, tuple)
        return joined(self.items(part))

    def face(self, card: CardSeen) -> str | None:
        """The card's name, if this reader knew it."""
        if not self.is_among(card.readers):
            return None
        return printable(self.program.faces[card.face].name)

    def items(self, parts: Sequence[Part]) -> list[str]:
        """The words of a list. Unseen cards are counted at its end, which hides where they lay."""
        unseen = [p for p in parts if isinstance(p, CardSeen) and self.face(p) is None]
        known = [p for p in parts if not isinstance(p, CardSeen) or self.face(p) is not None]
        words = [self.part(part) for part in known[:MAX_LISTED]]
        if len(known) > MAX_LISTED:
            words[-1] = quantities.MORE.format(count=len(parts) - MAX_LISTED + 1)
        elif unseen:
            plain = "other" if any(isinstance(part, CardSeen) for part in known) else "unseen"
            key = "face-down" if all(card.face_down for card in unseen) else plain
            words.append(WORDS[_counted(key, unseen)].format(count=len(unseen)))
        return words

    def place(self, zone: ZoneSeen) -> str:
        """A zone without its cards. A group goes by its pattern."""
        if zone.holder is None and any(x.cell and x.name == zone.name for x in self.program.zones):
            return printable(zone.name)  # "column 3" takes no article.
        return self.held(zone.holder, zone.pattern or zone.name)

    def held(self, holder: Part, name: str) -> str:
        """`the pot`, or `Player 1's health`."""
        if holder is None:
            return WORDS["of-table"].format(name=printable(name))
        return WORDS["of-holder"].format(holder=self.part(holder), name=printable(name))

    def call(self, name: str, arguments: Sequence[Part]) -> str:
        return detailed(printable(name), [self.part(argument) for argument in arguments])

    def phrase(self, key: str, *arguments: Part) -> str:
        return PHRASES[key].format(*map(self.part, arguments)).strip()

    def _text(self, text: typed.Text, arguments: Sequence[Part]) -> str:
        words = [printable(text.pieces[0])]
        for argument, piece in zip(arguments, text.pieces[1:], strict=True):
            if isinstance(argument, ZoneSeen) and argument.cards is not None:
                argument = argument.cards
            words += self.part(argument), printable(piece)
        return "".join(words)

    def _message(self, phrase: Phrase, arguments: Sequence[Any]) -> str:
        """A case for each phrase that has several wordings, or formats an argument specially."""
        message: Sequence[Any] = (phrase, *arguments)
        match message:
            case Phrase.MOVED, *_:
                return self._moved(*arguments)
            case Phrase.CREATED, cards, zone:
                made = self._cards_or_count(cards, MAX_CREATED)
                return self.phrase(_counted("created", cards), made, self.place(zone))
            case Phrase.REVEALED, cards, None:
                return self.phrase(_counted("revealed.ownerless", cards), cards, None)
            case Phrase.SHOWN, cards, players:
                return self.phrase(_counted("shown", cards), cards, players)
            case Phrase.TRACK_CHANGED | Phrase.TRACK_REVEALED, holder, name, *values:
                track = name[:1].upper() + name[1:] if holder is None else self.held(holder, name)
                return self.phrase(phrase.value, track, *values)
            case Phrase.TOOK, player, action, picks:
                # Cards that the reader cannot see add nothing to the move that follows.
                if all(isinstance(pick, CardSeen) and self.face(pick) is None for pick in picks):
                    return self.phrase("took.bare", player, action)
                return self.phrase("took", player, action, self._picks(picks))
            case Phrase.CHOSE, player, picks:
                return self.phrase("chose", player, self._picks(picks))
            case Phrase.USED | Phrase.GIVEN | Phrase.LAPSED | Phrase.NO_TARGET, None, trait:
                return self.phrase(f"{phrase.value}.table", None, trait)
            case Phrase.USED | Phrase.NO_TARGET, bearer, trait if self._is_own(bearer, trait):
                return self.phrase(f"{phrase.value}.table", None, bearer)
            case Phrase.FORBIDDEN, name, subjects, reason:
                call = self.call(_quoted(name), subjects)
                return self.phrase("forbidden", call, self._reason(reason))
            case Phrase.PHASE_ENDED, name, reason:
                return self.phrase("phase-ended", name, self._reason(reason))
            case Phrase.GAME_ENDED, winners, reason:
                key = _counted("game-ended", winners) if winners else "game-ended.nobody"
                return " ".join(self.phrase(key, winners, self._reason(reason)).split())
            case Phrase.PICK, name, action if action is not None:
                return self.phrase("pick.for-action", name, action)
            case Phrase.PICK_SEVERAL, prompt, picked, least, most:
                key = "pick-several.begun" if picked else "pick-several"
                return self.phrase(key, prompt, _amount(least, most), picked)
            case Phrase.MAY, *_:
                return self._may(*arguments)
            case Phrase.ANSWER, name, subjects:
                return self.phrase("answer", self.call(_quoted(name), subjects))
            case Phrase.READING, picked if not picked:
                return self.phrase("reading.unpicked", picked)
            case Phrase.STANDS_FOR, pattern, []:
                return self.part(pattern)
            case Phrase.STANDS_FOR, pattern, faces:
                return self.phrase(_counted("stands-for", faces), pattern, faces)
            case Phrase.USE, bearer, trait, text:
                is_alone = bearer is None or self._is_own(bearer, trait)
                name = self.part(trait) if is_alone else self.phrase("use", bearer, trait)
                if text is None:
                    return name
                return WORDS["worded-use"].format(name=name, text=self.part(text))
            case Phrase.NO_FIT, patterns:
                return self.phrase("no-fit", joined(patterns, "or"))
        return self.phrase(phrase.value, *arguments)

    def _moved(
        self, cards: Sequence[CardSeen], origin: ZoneSeen, destination: ZoneSeen, down: bool
    ) -> str:
        key = "moved.face-down" if down else "moved"
        if not down and origin == destination and origin.cards is None:
            key = "moved.within"
        target = self.place(destination)
        if isinstance(origin.holder, Seat) and origin.holder == destination.holder:
            target = WORDS["of-same-holder"].format(name=destination.pattern or destination.name)
        if destination.cards and len(destination.cards) > len(cards):
            target = detailed(target, self.items(destination.cards))
        moved = self._cards_or_count(
            [CardSeen(n.face, n.readers, False) for n in cards], MAX_LISTED
        )
        return self.phrase(_counted(key, cards), moved, self.place(origin), target)

    def _may(self, bearer: Part, trait: TraitSeen | None, prompt: Message | None) -> str:
        """The rule's own prompt, led by its trait unless it names that itself."""
        if prompt is not None and (trait is None or trait.name in self.part(prompt)):
            return self.part(prompt)
        if trait is None:
            return self.phrase("may.rule")
        key = "may" if prompt is None else "may.prompted"
        has_card = isinstance(bearer, CardSeen) and not self._is_own(bearer, trait)
        return self.phrase(key if has_card else f"{key}.table", bearer, trait, prompt)

    def _is_own(self, bearer: Part, trait: Part) -> bool:
        """Whether the trait has its card's name, as the rules of a `card` block do."""
        is_pair = isinstance(bearer, CardSeen) and isinstance(trait, TraitSeen)
        return is_pair and self.part(bearer) == self.part(trait)

    def _cards_or_count(self, cards: Sequence[CardSeen], most: int) -> str:
        if len(cards) > most:
            return WORDS["unseen.several"].format(count=len(cards))
        return self.part(tuple(cards))

    def _reason(self, reason: Message | None) -> str:
        """Formats a reason as a full sentence, so that the words after it do not run on."""
        words = "" if reason is None else self.sentence(reason)
        return WORDS["full-stop"].format(text=words) if words[-1:].isalnum() else words

    def _picks(self, picks: Sequence[Part]) -> str:
        texts = (_quoted(self.part(p)) if isinstance(p, Message) else self.part(p) for p in picks)
        return WORDS["comma"].join(texts)


def _counted(key: str, things: Sequence[Part]) -> str:
    return key if len(things) == 1 else f"{key}.several"


def _quoted(text: str) -> str:
    return WORDS["quoted"].format(text=text)


def _amount(least: int, most: int | None) -> str:
    if most is None:
        key = "at-least"
    elif least == most:
        key = "exactly"
    else:
        key = "between" if least else "up-to"
    return WORDS[key].format(least=least, most=most)
