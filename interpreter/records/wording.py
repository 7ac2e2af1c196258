"""Formats the engine's messages as the text that one reader may read."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from attrs import define, evolve, field

from dsl import typed
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.languages import ENGLISH, speaking
from dsl.text.joining import joined
from dsl.text.printable import printable
from dsl.text.spelling import titled
from interpreter.catalogue import play as words
from interpreter.catalogue import quantities
from interpreter.engine.tracing.messages import (
    ActionName,
    CardSeen,
    Message,
    Part,
    Phrase,
    Seat,
    Team,
    TraitSeen,
    ZoneSeen,
)
from interpreter.records import grammar
from interpreter.records.made_names import made_pieces, made_trait_name

MAX_LISTED = 16
"""A longer list is cut short, and a move of more cards only counts them."""

MAX_CREATED = 6
"""A line about more new cards than this only counts them."""

_RULES = ("action", "event", "phase", "value", "comparison", "column")


def player_name(seat: int, names: Sequence[str] = ()) -> str:
    """A seat's name. If nobody named it, that is `Player 2` in the reader's language."""
    given = names[seat] if seat < len(names) else ""
    if given and given != stored_name(seat):
        return printable(given)
    return words.WORDS["player"].format(number=seat + 1)


@cache
def stored_name(seat: int) -> str:
    """What a save or a table calls a seat that nobody named."""
    with speaking(ENGLISH.code):
        return player_name(seat)


def detailed(name: str, details: Sequence[str]) -> str:
    """`name (a, b)`, or the bare name."""
    if not details:
        return name
    return words.WORDS["detailed"].format(name=name, details=words.WORDS["comma"].join(details))


def capitalised(line: str) -> str:
    return titled(line) if line.startswith(_openers(words.OPENERS)) else line


@cache
def _openers(listed: str) -> tuple[str, ...]:
    return tuple(listed.split("|"))


def quoted(text: str) -> str:
    return words.WORDS["quoted"].format(text=text)


def game_over(winners: Sequence[str], reason: str) -> str:
    key = _counted("game-ended", winners) if winners else "game-ended.nobody"
    return re.sub(" +", " ", words.PHRASES[key].format(joined(winners), reason)).strip()


@define(eq=False)
class MessageFormatter:
    """Formats for one reader: a seat, the spectator after the last seat, or None, who sees all.

    A rulebook's words only ever fill a template, and are made printable on their way in.
    `translation` is the rulebook's, into the language that is current while it is used.
    """

    program: typed.Program
    reader: int | None
    names: Sequence[str] = ()
    translation: Translation = UNTRANSLATED
    _faces: dict[int, str] = field(factory=dict, init=False)
    _places: dict[tuple[object, ...], str] = field(factory=dict, init=False)

    def for_reader(self, reader: int | None) -> "MessageFormatter":
        return self if reader == self.reader else evolve(self, reader=reader)

    def is_among(self, readers: int) -> bool:
        return self.reader is None or bool(readers >> self.reader & 1)

    def sentence(self, message: Message) -> str:
        """A log line, a prompt or a reason."""
        return capitalised(self.part(message))

    def part(self, part: Part) -> str:
        # The commonest come first, since each case of a `match` costs as much as a call.
        if isinstance(part, CardSeen):
            return self.face(part) or words.WORDS["face-down" if part.face_down else "unseen"]
        if isinstance(part, Message):
            if isinstance(part.template, Phrase):
                return self._message(part.template, part.arguments)
            return self._text(self.program.texts[part.template], part.arguments)
        if isinstance(part, Seat):
            return player_name(part.seat, self.names)
        if isinstance(part, tuple):
            return joined(self.items(part))
        match part:
            case None:
                return words.WORDS["none"]
            case bool():
                return words.WORDS["yes" if part else "no"]
            case int():
                return str(part)
            case ActionName():
                return self.name(str(part), "action")
            case str():
                return self.name(part)
            case Team(team):
                return words.WORDS["team"].format(number=team + 1)
            case ZoneSeen():
                return detailed(self.place(part), self.items(part.cards or ()))
            case TraitSeen(name, arguments):
                return self._called(self.trait_name(name), arguments)

    def name(self, name: str, *sorts: str) -> str:
        """One of the rulebook's names, such as that of a "zone"."""
        shown = self.translation.name(name, *sorts)
        if shown == name and self.program.direction is not None:
            shown = words.DIRECTIONS.get(name, name)
        if shown == name and "phase" in sorts:
            shown = words.BUILT_IN.get(name, name)
        return printable(shown)

    def trait_name(self, name: str) -> str:
        made = made_trait_name(self.program, name, self.name)
        return made or self.name(name, "trait", "card")

    def face(self, card: CardSeen) -> str | None:
        """The card's name, if this reader knew it."""
        if not self.is_among(card.readers):
            return None
        if card.face not in self._faces:
            self._faces[card.face] = self.name(self.program.faces[card.face].name, "card")
        return self._faces[card.face]

    def items(self, parts: Sequence[Part]) -> list[str]:
        """The words of a list. Unseen cards are counted at its end, which hides where they lay."""
        unseen = [p for p in parts if isinstance(p, CardSeen) and not self.is_among(p.readers)]
        known = [p for p in parts if not isinstance(p, CardSeen) or self.is_among(p.readers)]
        listed = [self.part(part) for part in known[:MAX_LISTED]]
        if len(known) > MAX_LISTED:
            listed[-1] = quantities.MORE.format(count=len(parts) - MAX_LISTED + 1)
        elif unseen:
            plain = "other" if any(isinstance(part, CardSeen) for part in known) else "unseen"
            key = "face-down" if all(card.face_down for card in unseen) else plain
            listed.append(words.WORDS[_counted(key, unseen)].format(count=len(unseen)))
        return listed

    def place(self, zone: ZoneSeen) -> str:
        """A zone without its cards. A group goes by its pattern."""
        key = zone.name, zone.pattern, zone.holder
        return self._places.get(key) or self._places.setdefault(key, self._place(zone))

    def _place(self, zone: ZoneSeen) -> str:
        if zone.holder is None and any(x.cell and x.name == zone.name for x in self.program.zones):
            return self.the("zone.cell", zone.name)
        sort = "pattern" if zone.pattern else "zone"
        return self.held(zone.holder, zone.pattern or zone.name, sort)

    def own_place(self, zone: ZoneSeen) -> str:
        """`their hand`."""
        sort, name = ("pattern", zone.pattern) if zone.pattern else ("zone", zone.name)
        own = self._with_article(sort, "their", name)
        return own or words.NAMED[f"{sort}.own"].format(name=self.name(name, sort))

    def the(self, key: str, name: str) -> str:
        """`the pot`. `key` is one of NAMED, and begins with the sort of the name."""
        sort = key.partition(".")[0]
        return self._with_article(sort, "the", name) or words.NAMED[key].format(
            name=self.name(name, sort)
        )

    def held(self, holder: Part, name: str, sort: str) -> str:
        """`the pot`, or `Player 1's health`."""
        if holder is None:
            return self.the(sort, name)
        if the := self._with_article(sort, "the", name):
            return words.WORDS["of-holder.with-article"].format(holder=self.part(holder), name=the)
        return words.NAMED[f"{sort}.held"].format(
            holder=self.part(holder), name=self.name(name, sort)
        )

    def borne(self, bearer: Part, trait: str) -> str:
        """`Ant's Duel`, for a trait that is already worded."""
        if bearer is None:
            return trait
        return words.WORDS["of-holder"].format(holder=self.part(bearer), name=trait)

    def call(self, name: str, arguments: Sequence[Part]) -> str:
        """A rule by its name, with what it was given."""
        return self._called(self.name(name, *_RULES), arguments)

    def phrase(self, key: str, *arguments: Part) -> str:
        """A `str` among the arguments is already worded."""
        worded = (each if isinstance(each, str) else self.part(each) for each in arguments)
        return words.PHRASES[key].format(*worded).strip()

    def _called(self, name: str, arguments: Sequence[Part]) -> str:
        return detailed(name, [self.part(argument) for argument in arguments])

    def _with_article(self, sort: str, form: str, name: str) -> str | None:
        if grammar.is_english():
            return None
        given = self.translation.form(sort, form, name)
        return given or grammar.usual_noun(self.name(name, sort), form)

    def _text(self, text: typed.Text, arguments: Sequence[Part]) -> str:
        values = [
            self.part(each.cards if isinstance(each, ZoneSeen) and each.cards is not None else each)
            for each in arguments
        ]
        return printable(self.translation.text(made_pieces(text.pieces), values))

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
                if holder is None:
                    track = titled(self.the("track.title", name))
                else:
                    track = self.held(holder, name, "track")
                return self.phrase(phrase.value, track, *map(self.part, values))
            case Phrase.TOOK, player, name, picks:
                action = self.name(name, "action")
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
                call = self._called(quoted(self.name(name, *_RULES)), subjects)
                return self.phrase("forbidden", call, self._reason(reason))
            case Phrase.PHASE_ENDED, name, reason:
                return self.phrase(
                    "phase-ended", self.the("phase.title", name), self._reason(reason)
                )
            case Phrase.OUT_UNTIL, player, name:
                return self.phrase("out-until", player, self.the("phase", name))
            case Phrase.GAME_ENDED, winners, reason:
                return game_over(self.items(winners), self._reason(reason))
            case Phrase.PICK, name, action if action is not None:
                pick = self.name(name, "parameter")
                return self.phrase("pick.for-action", pick, self.name(action, "action"))
            case Phrase.PICK | Phrase.NOTHING_TO_PICK, name, *_:
                return self.phrase(phrase.value, self.name(name, "parameter"))
            case Phrase.PICK_SEVERAL, prompt, picked, least, most:
                key = "pick-several.begun" if picked else "pick-several"
                return self.phrase(key, prompt, _amount(least, most), picked)
            case Phrase.MAY, *_:
                return self._may(*arguments)
            case Phrase.ANSWER, name, subjects:
                return self.phrase(
                    "answer", self._called(quoted(self.name(name, *_RULES)), subjects)
                )
            case Phrase.READING, picked if not picked:
                return self.phrase("reading.unpicked", picked)
            case Phrase.STANDS_FOR, pattern, []:
                return self.name(pattern, "pattern")
            case Phrase.STANDS_FOR, pattern, faces:
                return self.phrase(
                    _counted("stands-for", faces), self.name(pattern, "pattern"), faces
                )
            case Phrase.USE, bearer, trait, text:
                is_alone = bearer is None or self._is_own(bearer, trait)
                name = self.part(trait) if is_alone else self.phrase("use", bearer, trait)
                if text is None:
                    return name
                return words.WORDS["worded-use"].format(name=name, text=self.part(text))
            case Phrase.NO_FIT, patterns:
                return self.phrase(
                    "no-fit", joined((self.name(n, "pattern") for n in patterns), "or")
                )
        return self.phrase(phrase.value, *map(self.part, arguments))

    def _moved(
        self, cards: Sequence[CardSeen], origin: ZoneSeen, destination: ZoneSeen, down: bool
    ) -> str:
        key = "moved.face-down" if down else "moved"
        if not down and origin == destination and origin.cards is None:
            key = "moved.within"
        target = self.place(destination)
        if isinstance(origin.holder, Seat) and origin.holder == destination.holder:
            target = self.own_place(destination)
        if destination.cards and len(destination.cards) > len(cards):
            target = detailed(target, self.items(destination.cards))
        moved = self._cards_or_count(
            [CardSeen(n.face, n.readers, False) for n in cards], MAX_LISTED
        )
        return self.phrase(_counted(key, cards), moved, self.place(origin), target)

    def _may(self, bearer: Part, trait: TraitSeen | None, prompt: Message | None) -> str:
        """The rule's own prompt, led by its trait unless it names that itself."""
        if prompt is not None and (
            trait is None or self.trait_name(trait.name) in self.part(prompt)
        ):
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
            return words.WORDS["unseen.several"].format(count=len(cards))
        return self.part(tuple(cards))

    def _reason(self, reason: Message | None) -> str:
        """Formats a reason as a full sentence, so that the words after it do not run on."""
        text = "" if reason is None else self.sentence(reason)
        return words.WORDS["full-stop"].format(text=text) if text[-1:].isalnum() else text

    def _picks(self, picks: Sequence[Part]) -> str:
        texts = (quoted(self.part(p)) if isinstance(p, Message) else self.part(p) for p in picks)
        return words.WORDS["comma"].join(texts)


def _counted(key: str, things: Sequence[Part]) -> str:
    return key if len(things) == 1 else f"{key}.several"


def _amount(least: int, most: int | None) -> str:
    if most is None:
        key = "at-least"
    elif least == most:
        key = "exactly"
    else:
        key = "between" if least else "up-to"
    return words.WORDS[key].format(least=least, most=most)
