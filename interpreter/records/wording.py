"""Formats the engine's messages as the text that one reader may read."""

from collections.abc import Callable, Sequence

from attrs import evolve

from dsl import typed
from dsl.text.joining import joined
from dsl.text.printable import printable
from interpreter.catalogue.formats import MORE
from interpreter.catalogue.play import OPENERS, PHRASES, WORDS
from interpreter.model.messages import (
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


class MessageFormatter:
    """Formats for one reader: a seat, the spectator after the last seat, or None, who sees all.

    A rulebook's words only ever fill a template, and are made printable on their way in.
    """

    def __init__(
        self, program: typed.Program, reader: int | None, names: Sequence[str] = ()
    ) -> None:
        self.program = program
        self.reader = reader
        self.names = names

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
                return detailed(printable(name), [self.part(each) for each in arguments])
            case Message(Phrase() as phrase, arguments):
                if phrase in _PHRASE_FORMATTERS:
                    return _PHRASE_FORMATTERS[phrase](self, *arguments)
                return self.phrase(phrase.value, *arguments)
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
            words[-1] = MORE.format(count=len(parts) - MAX_LISTED + 1)
        elif unseen:
            plain = "other" if any(isinstance(part, CardSeen) for part in known) else "unseen"
            key = "face-down" if all(card.face_down for card in unseen) else plain
            words.append(WORDS[_counted(key, unseen)].format(count=len(unseen)))
        return words

    def place(self, zone: ZoneSeen) -> str:
        """A zone without its cards. A group goes by its pattern."""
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


def _counted(key: str, things: Sequence[Part]) -> str:
    return key if len(things) == 1 else f"{key}.several"


def _cards_or_count(formatter: MessageFormatter, cards: Sequence[CardSeen], most: int) -> str:
    if len(cards) > most:
        return WORDS["unseen.several"].format(count=len(cards))
    return formatter.part(tuple(cards))


def _reason(formatter: MessageFormatter, reason: Message | None) -> str:
    """Formats a reason as a full sentence, so that the words after it do not run on."""
    words = "" if reason is None else formatter.sentence(reason)
    return WORDS["full-stop"].format(text=words) if words[-1:].isalnum() else words


def _created(formatter: MessageFormatter, cards: Sequence[CardSeen], zone: ZoneSeen) -> str:
    made = _cards_or_count(formatter, cards, MAX_CREATED)
    return formatter.phrase(_counted("created", cards), made, formatter.place(zone))


def _moved(
    formatter: MessageFormatter,
    cards: Sequence[CardSeen],
    origin: ZoneSeen,
    destination: ZoneSeen,
    down: bool,
) -> str:
    key = "moved.face-down" if down else "moved"
    if not down and origin == destination and origin.cards is None:
        key = "moved.within"
    target = formatter.place(destination)
    if isinstance(origin.holder, Seat) and origin.holder == destination.holder:
        target = WORDS["of-same-holder"].format(name=destination.pattern or destination.name)
    if destination.cards and len(destination.cards) > len(cards):
        target = detailed(target, formatter.items(destination.cards))
    moved = _cards_or_count(
        formatter, [evolve(card, face_down=False) for card in cards], MAX_LISTED
    )
    return formatter.phrase(_counted(key, cards), moved, formatter.place(origin), target)


def _revealed(formatter: MessageFormatter, cards: tuple[CardSeen, ...], owner: Seat | None) -> str:
    return formatter.phrase(
        "revealed" if owner else _counted("revealed.ownerless", cards), cards, owner
    )


def _shown(formatter: MessageFormatter, cards: tuple[CardSeen, ...], players: Part) -> str:
    return formatter.phrase(_counted("shown", cards), cards, players)


def _about_track(key: str) -> Callable[..., str]:
    def format_one(formatter: MessageFormatter, holder: Part, name: str, *values: Part) -> str:
        track = name[:1].upper() + name[1:] if holder is None else formatter.held(holder, name)
        return formatter.phrase(key, track, *values)

    return format_one


def _about_trait(key: str) -> Callable[..., str]:
    def format_one(formatter: MessageFormatter, bearer: Part, trait: Part) -> str:
        return formatter.phrase(f"{key}.table" if bearer is None else key, bearer, trait)

    return format_one


def _picks(formatter: MessageFormatter, picks: Sequence[Part]) -> str:
    def format_one(pick: Part) -> str:
        words = formatter.part(pick)
        return WORDS["quoted"].format(text=words) if isinstance(pick, Message) else words

    return WORDS["comma"].join(map(format_one, picks))


def _took(formatter: MessageFormatter, player: Seat, action: str, picks: Sequence[Part]) -> str:
    """Formats an action that was taken. Picks that the reader cannot see are left out."""
    if all(isinstance(pick, CardSeen) and formatter.face(pick) is None for pick in picks):
        return formatter.phrase("took.bare", player, action)
    return formatter.phrase("took", player, action, _picks(formatter, picks))


def _chose(formatter: MessageFormatter, player: Seat, picks: Sequence[Part]) -> str:
    return formatter.phrase("chose", player, _picks(formatter, picks))


def _forbidden(
    formatter: MessageFormatter, name: str, arguments: Sequence[Part], reason: Message | None
) -> str:
    call = formatter.call(WORDS["quoted"].format(text=name), arguments)
    return formatter.phrase("forbidden", call, _reason(formatter, reason))


def _phase_ended(formatter: MessageFormatter, name: str, reason: Message | None) -> str:
    return formatter.phrase("phase-ended", name, _reason(formatter, reason))


def _game_ended(
    formatter: MessageFormatter, winners: tuple[Seat, ...], reason: Message | None
) -> str:
    key = _counted("game-ended", winners) if winners else "game-ended.nobody"
    return " ".join(formatter.phrase(key, winners, _reason(formatter, reason)).split())


def _pick(formatter: MessageFormatter, name: str, action: str | None) -> str:
    return formatter.phrase("pick" if action is None else "pick.for-action", name, action)


def _pick_several(
    formatter: MessageFormatter, prompt: Message, picked: Part, least: int, most: int | None
) -> str:
    if most is None:
        key = "at-least"
    elif least == most:
        key = "exactly"
    else:
        key = "between" if least else "up-to"
    amount = WORDS[key].format(least=least, most=most)
    return formatter.phrase(
        "pick-several.begun" if picked else "pick-several", prompt, amount, picked
    )


def _may(
    formatter: MessageFormatter, bearer: Part, trait: TraitSeen | None, prompt: Message | None
) -> str:
    """The rule's own prompt, led by its trait unless it names that itself."""
    if prompt is not None and (trait is None or trait.name in formatter.part(prompt)):
        return formatter.part(prompt)
    if trait is None:
        return formatter.phrase("may.rule")
    key = "may" if prompt is None else "may.prompted"
    wording = key if isinstance(bearer, CardSeen) else f"{key}.table"
    return formatter.phrase(wording, bearer, trait, prompt)


def _answer(formatter: MessageFormatter, name: str, arguments: Sequence[Part]) -> str:
    return formatter.phrase("answer", formatter.call(WORDS["quoted"].format(text=name), arguments))


def _reading(formatter: MessageFormatter, picked: Part) -> str:
    return formatter.phrase("reading" if picked else "reading.unpicked", picked)


def _stands_for(formatter: MessageFormatter, pattern: str, faces: tuple[str, ...]) -> str:
    if not faces:
        return formatter.part(pattern)
    return formatter.phrase(_counted("stands-for", faces), pattern, faces)


def _use(formatter: MessageFormatter, bearer: Part, trait: Part, text: Message | None) -> str:
    name = formatter.part(trait) if bearer is None else formatter.phrase("use", bearer, trait)
    return (
        name if text is None else WORDS["worded-use"].format(name=name, text=formatter.part(text))
    )


def _no_fit(formatter: MessageFormatter, patterns: Sequence[str]) -> str:
    return formatter.phrase("no-fit", joined(patterns, "or"))


# The phrases that have several wordings, or that format an argument in a way of their own.
_PHRASE_FORMATTERS: dict[Phrase, Callable[..., str]] = {
    Phrase.CREATED: _created,
    Phrase.MOVED: _moved,
    Phrase.REVEALED: _revealed,
    Phrase.SHOWN: _shown,
    Phrase.TRACK_CHANGED: _about_track("track-changed"),
    Phrase.TRACK_REVEALED: _about_track("track-revealed"),
    Phrase.TOOK: _took,
    Phrase.CHOSE: _chose,
    Phrase.USED: _about_trait("used"),
    Phrase.GIVEN: _about_trait("given"),
    Phrase.LAPSED: _about_trait("lapsed"),
    Phrase.NO_TARGET: _about_trait("no-target"),
    Phrase.FORBIDDEN: _forbidden,
    Phrase.PHASE_ENDED: _phase_ended,
    Phrase.GAME_ENDED: _game_ended,
    Phrase.PICK: _pick,
    Phrase.PICK_SEVERAL: _pick_several,
    Phrase.MAY: _may,
    Phrase.ANSWER: _answer,
    Phrase.READING: _reading,
    Phrase.STANDS_FOR: _stands_for,
    Phrase.USE: _use,
    Phrase.NO_FIT: _no_fit,
}
