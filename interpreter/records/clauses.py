"""Words one line of the log for the story, and notes what it names.

A clause holds only text that its reader may read, so nothing that is done with it can leak.
This holds for any language. It takes whole sentences from the rulebook's translation, and where
that has none, it uses forms that need no grammar. `english_clauses` knows more of English.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from dsl.languages import current_language
from dsl.text.printable import printable
from dsl.text.spelling import titled
from dsl.typed import Sight
from interpreter.catalogue import play
from interpreter.catalogue import story as words
from interpreter.engine.tracing.messages import (
    HOLE,
    CardSeen,
    LogLine,
    Message,
    Part,
    Phrase,
    Question,
    Seat,
    TraitSeen,
    ZoneSeen,
)
from interpreter.records import grammar
from interpreter.records.english import Deed
from interpreter.records.wording import (
    MAX_LISTED,
    MessageFormatter,
    capitalised,
    detailed,
    quoted,
)


class Series(NamedTuple):
    """A way to tell several like clauses as one: a key of STORY, its other fields, the items."""

    key: str
    fields: dict[str, str]
    items: tuple[str, ...]


@frozen
class Clause:
    """`kind` is None for the rulebook's own words. `subject` is who acts, or whose track it is."""

    kind: Phrase | None
    head: str
    subject: str = ""
    names: tuple[str, ...] = ()
    """What was picked or moved, as far as the reader saw; or the trait, or the track."""
    notes: tuple[str, ...] = ()
    """Small consequences, told in brackets."""
    series: tuple[Series, ...] = ()
    deed: Deed | None = None
    """Only in English."""
    retell: Callable[[str], str] | None = None
    """In another language, its sentence again, with these words for the picked cards."""
    picks_cards: bool = False
    has_object: bool = True
    """Whether its verb can take the cards that move, as `lay` can and `lay off` cannot."""
    route: "Route | None" = None
    as_note: str = ""
    """How it reads in the brackets of a clause about the same subject."""
    as_other_note: str = ""
    """The same, in a clause about another."""
    is_number: bool = False
    """Whether it tells of a number that rose or fell."""

    @property
    def text(self) -> str:
        head = capitalised(self.head)
        if not self.notes:
            return head if self.kind is None or head.endswith((".", "!", "?")) else f"{head}."
        head = head.removesuffix(".")
        if head.endswith(")"):
            notes = play.WORDS["comma"].join(self.notes)
            return words.STORY["so"].format(first=head, second=notes) + "."
        return f"{detailed(head, self.notes)}."


class Route(NamedTuple):
    """The words of a move. A zone's player is empty unless it has one."""

    cards: str
    origin: str
    destination: str
    from_player: str
    to_player: str
    is_to_hand: bool
    arrival: str
    """`to column 3` or `as Suite`, where the zone is one of several."""
    is_face_down: bool
    pile: str
    """The bare name of the origin."""
    host: str
    """The card that holds the destination, if one does."""

    def ends(self, player: str, needs_place: bool = False) -> list[str]:
        """Where the cards come from and go, if the player's verb does not stand for that."""
        ends = [] if self.from_player == player else [words.STORY["from"].format(zone=self.origin)]
        if self.arrival or needs_place or self.to_player not in ("", player):
            ends.append(self.arrival or words.STORY["to"].format(zone=self.destination))
        return ends

    def added_to(self, sentence: str, player: str) -> str:
        """A sentence that names the cards, with what it leaves out of their move."""
        ends = self.ends(player)
        if self.from_player != player and grammar.mentions(sentence, self.pile):
            del ends[0]
        if grammar.mentions(sentence, self.host):
            del ends[-1]
        for end in ends:
            # Its first word is a preposition, and its second may be an article that has merged.
            # A group's cards, in brackets, are no longer those that the sentence lists.
            if not grammar.mentions(sentence, end.partition(" (")[0].split(" ", 2)[-1]):
                sentence = words.STORY["further"].format(text=sentence, more=end)
        face_down = words.STORY["face-down"].format(text="")
        is_told = face_down.strip(", ") in sentence
        return sentence + face_down if self.is_face_down and not is_told else sentence


class ClauseWriter:
    """Makes a clause of each line of one reader's log."""

    def __init__(self, formatter: MessageFormatter) -> None:
        self._formatter, self._part = formatter, formatter.part
        self._zones = {(zone.name, zone.holder): zone for zone in formatter.program.zones}

    def clause(self, line: LogLine, verb_so_far: str) -> Clause:
        phrase = line.message.template if isinstance(line.message.template, Phrase) else None
        message: Sequence[Any] = (phrase, *line.message.arguments)
        match message:
            case Phrase.TOOK, player, action, picks:
                return self._action(self._part(player), action, picks, line.questions)
            case Phrase.CHOSE, player, picks:
                return self._choice(self._part(player), picks, line.questions, verb_so_far)
            case Phrase.MOVED, cards, origin, destination, down:
                move = self._move(cards, self._reworded(origin), self._reworded(destination), down)
                if line.questions and move.route:
                    return self._as_answer(move, move.route, line.questions[0])
                return move
            case Phrase.TRACK_CHANGED, holder, name, old, new:
                return self._track(holder, name, old, new)
            case Phrase.USED | Phrase.GIVEN | Phrase.LAPSED, bearer, trait:
                return self._trait(line.message, bearer, trait)
            case (Phrase.CREATED, _, zone) | (Phrase.SHUFFLED, zone):
                return Clause(phrase, self._said(line.message), self._formatter.place(zone))
            case None, *_:
                text = self._formatter.sentence(line.message)
                return Clause(None, text, self._only_player(text))
        return Clause(phrase, self._formatter.sentence(line.message))

    def _only_player(self, text: str) -> str:
        """The player whom a text is about: the one that it begins with, or names alone."""
        players = (self._part(Seat(seat)) for seat in range(self._formatter.program.players))
        named = [name for name in players if name in text and grammar.mentions(text, name)]
        first = [name for name in named if text.startswith(f"{name} ")]
        return (first or named)[0] if first or len(named) == 1 else ""

    def _said(self, message: Message) -> str:
        return self._formatter.sentence(message).removesuffix(".")

    def _names(self, parts: Sequence[Part]) -> tuple[str, ...]:
        names: list[str] = []
        for part in parts:
            if isinstance(part, tuple):
                names += self._names(part)
            elif isinstance(part, ZoneSeen):
                names.append(self._formatter.place(part))
            elif not isinstance(part, CardSeen) or self._formatter.face(part) is not None:
                names.append(self._part(part))
        return tuple(names)

    def _asked(self, question: Question) -> str:
        """A question with a hole for each of its values."""
        pieces = question.pieces
        return (
            printable(self._formatter.translation.text(pieces, [HOLE] * (len(pieces) - 1)))
            if pieces
            else ""
        )

    def _action(
        self, player: str, action: str, picks: Sequence[Part], questions: Sequence[Question]
    ) -> Clause:
        formatter, names = self._formatter, self._names(picks)
        shown = formatter.name(action, "action")
        deed = grammar.third_person(shown)

        def sentence(answers: Sequence[str], is_moved: bool = False) -> str:
            if told := formatter.translation.form("action", "does", action, player, *answers):
                return told
            listed = play.WORDS["comma"].join(answers) if names or is_moved else ""
            if deed is None:
                head = words.STORY["chooses"].format(player=player, answer=quoted(shown))
            elif is_moved and len(answers) == 1 and " " not in shown:
                return words.STORY["does"].format(player=player, deed=f"{deed} {listed}")
            else:
                head = words.STORY["does"].format(player=player, deed=deed)
            return words.STORY["so"].format(first=head, second=listed) if listed else head

        answers = [self._part(pick) for pick in picks]
        with_cards = [at for at, pick in enumerate(picks) if has_cards([pick])]

        def retell(cards: str) -> str:
            filled = [cards if [at] == with_cards else each for at, each in enumerate(answers)]
            return sentence(filled, is_moved=True)

        head, picks_cards = sentence(answers), bool(with_cards)
        return Clause(Phrase.TOOK, head, player, names, retell=retell, picks_cards=picks_cards)

    def _choice(
        self, player: str, picks: Sequence[Part], questions: Sequence[Question], verb_so_far: str
    ) -> Clause:
        first, head, retell = picks[0], None, None
        if isinstance(first, Message) and not self._names_one_thing(first):
            if deed := grammar.third_person(self._part(first)):
                head = words.STORY["does"].format(player=player, deed=deed)
                if rest := play.WORDS["comma"].join(map(self._part, picks[1:])):
                    head = words.STORY["so"].format(first=head, second=rest)
        elif len(picks) == 1 and (head := self._answered(questions[0], player, self._part(first))):
            retell = lambda cards: self._answered(questions[0], player, cards) or ""  # noqa: E731
        return Clause(
            Phrase.CHOSE,
            head or self._plain_choice(player, picks, questions[0]),
            player,
            self._names(picks[1:] if head and not retell else picks),
            retell=retell,
            picks_cards=not isinstance(first, Message) and has_cards(picks),
        )

    def _answered(self, question: Question, player: str, answer: str) -> str | None:
        return self._formatter.translation.form("prompt", "does", question.text, player, answer)

    def _plain_choice(self, player: str, picks: Sequence[Part], question: Question) -> str:
        first, answers = picks[0], [self._part(pick) for pick in picks]
        is_number = isinstance(first, int)
        needs_question = is_number or answers[0].lower() in (play.WORDS["yes"], play.WORDS["no"])
        if isinstance(first, Message) and not self._names_one_thing(first):
            answers[0] = quoted(answers[0])
        answer = play.WORDS["comma"].join(answers)
        if needs_question and (asked := self._asked(question)):
            return words.STORY["answers"].format(player=player, question=asked, answer=answer)
        if is_number and len(question.name) > 1:
            name = self._formatter.name(question.name.replace("_", " "), "parameter")
            return words.STORY["chooses.named"].format(player=player, answer=answer, name=name)
        return words.STORY["chooses"].format(player=player, answer=answer)

    def _as_answer(self, move: Clause, route: Route, question: Question) -> Clause:
        """A move that stands for the choice of its cards."""
        if told := self._answered(question, route.from_player, route.cards):
            return evolve(move, head=route.added_to(told, route.from_player), series=())
        return move

    def _reworded(self, zone: ZoneSeen) -> ZoneSeen:
        """The zone under a name that fits in a sentence. Only English needs another."""
        return zone

    def _names_one_thing(self, label: Message) -> bool:
        """Whether the label is only a player's or a card's name."""
        things = (each for each in label.arguments if isinstance(each, Seat | CardSeen))
        return self._part(label) in map(self._part, things)

    def _move(
        self, cards: Sequence[CardSeen], origin: ZoneSeen, destination: ZoneSeen, down: bool
    ) -> Clause:
        formatter, upright = self._formatter, [evolve(card, face_down=False) for card in cards]
        is_long = len(cards) > MAX_LISTED
        names = () if is_long else self._names(upright)
        count = play.WORDS["unseen.several"].format(count=len(cards))
        source, target = (self._zones.get((z.name, z.sort)) for z in (origin, destination))
        route = Route(
            count if is_long else self._part(tuple(upright)),
            formatter.place(origin),
            formatter.place(destination),
            self._player(origin),
            self._player(destination),
            target is not None and target.sight is Sight.PRIVATE,
            self._arrival(destination, len(cards), bool(target and target.cell)),
            down,
            formatter.name(origin.name, "zone"),
            self._part(destination.holder) if isinstance(destination.holder, CardSeen) else "",
        )
        head = self._said(Message(Phrase.MOVED, (tuple(cards), origin, destination, down)))
        series, is_plain = [], destination.cards is None
        if route.origin == route.destination:
            key = "within" if len(cards) == 1 else "within.several"
            head = words.STORY[key].format(cards=route.cards, zone=self._part(destination))
            head = words.STORY["face-down"].format(text=head) if down else head
        elif route.is_to_hand and route.to_player and source and source.sight is Sight.HIDDEN:
            drawn = route.cards
            verb = words.STORY["draws"].format(player="", cards="")
            if route.from_player != route.to_player and (
                grammar.is_english() or not grammar.mentions(verb, route.pile)
            ):
                drawn += " " + words.STORY["from"].format(zone=route.origin)
            if not down and route.from_player in ("", route.to_player):
                head = words.STORY["draws"].format(player=route.to_player, cards=drawn)
                series.append(Series("each-draws", {"cards": drawn}, (route.to_player,)))
        elif is_plain and not names:
            share = words.STORY["dealt.share"].format(count=len(cards), zone=route.destination)
            key = "dealt.face-down" if down else "dealt"
            series.append(Series(key, {"origin": route.origin}, (share,)))
        elif is_plain and len(names) == len(cards) and not down:
            ends = {"origin": route.origin, "destination": route.destination}
            if route.from_player and route.from_player == route.to_player:
                ends["destination"] = formatter.own_place(destination)
            series.append(Series("moved", ends, names))
        return Clause(Phrase.MOVED, head, names=names, series=tuple(series), route=route)

    def _player(self, zone: ZoneSeen) -> str:
        return self._part(zone.holder) if isinstance(zone.holder, Seat) else ""

    def _arrival(self, zone: ZoneSeen, count: int, is_cell: bool) -> str:
        if zone.pattern is not None and len(zone.cards or ()) == count:
            return words.STORY["as"].format(pattern=self._formatter.name(zone.pattern, "pattern"))
        is_one_of_several = is_cell or zone.cards is not None or isinstance(zone.holder, CardSeen)
        return words.STORY["to"].format(zone=self._part(zone)) if is_one_of_several else ""

    def _track(self, holder: Part, name: str, old: Part, new: Part) -> Clause:
        whose = "" if holder is None else self._part(holder)
        shown = self._formatter.name(name, "track")
        clause = Clause(Phrase.TRACK_CHANGED, "", whose, (shown,))
        if isinstance(new, bool):
            return self._flag(clause, name, new)
        track, value = self._formatter.held(holder, name, "track"), self._part(new)
        several = ".several" if self._is_plural(name) else ""
        if not (isinstance(old, int) and isinstance(new, int)):
            head = words.STORY[f"is-now{several}"].format(track=track, value=value)
            return self._noted(evolve(clause, head=head), "change", new=value)
        key = "change.down" if new < old else "change.up" if old else "change.up-from-0"
        clause = self._noted(evolve(clause, is_number=True), key, by=abs(new - old), new=new)
        if holder is None:
            key = "rises" if new > old else "falls"
            return evolve(
                clause, head=words.STORY[key + several].format(track=track, old=old, new=new)
            )
        amount = self._amount(abs(new - old), name)
        head = words.STORY["gains" if new > old else "loses"].format(holder=whose, amount=amount)
        alike = Series("all-now", {"name": titled(shown), "value": value}, (whose,))
        return evolve(
            clause, head=head, notes=(words.STORY["now"].format(value=new),), series=(alike,)
        )

    def _noted(self, change: Clause, key: str, **values: object) -> Clause:
        """Adds how a track's change reads in brackets."""
        [track], wording = change.names, words.STORY[key]
        held = play.WORDS["of-holder"].format(holder=change.subject, name=track)
        own, other = (wording.format(track=each, **values) for each in (track, held))
        return evolve(change, as_note=own, as_other_note=other)

    def _is_plural(self, name: str) -> bool:
        return grammar.is_plural(self._formatter.the("track", name))

    def _amount(self, count: int, name: str) -> str:
        if given := self._formatter.translation.form("track", "amount", name, str(count)):
            return given
        shown = self._formatter.name(name, "track")
        if (one := grammar.usual_noun(shown, "one")) is None:
            return words.STORY["amount"].format(count=count, name=shown)
        noun = shown if current_language().form_for(count) else one
        return words.STORY["amount.counted"].format(count=count, name=noun)

    def _flag(self, clause: Clause, name: str, holds: bool) -> Clause:
        """A track of yes or no."""
        key, whose, [shown] = "holds" if holds else "ceases", clause.subject, clause.names
        if told := self._formatter.translation.form("track", key, name, *filter(None, [whose])):
            return evolve(clause, head=told)
        if not whose:
            return evolve(clause, head=words.STORY[f"{key}.table"].format(name=shown))
        note = words.STORY[f"change.{key}"].format(name=shown)
        return evolve(
            clause,
            head=words.STORY[key].format(items=whose, name=shown),
            as_note=note,
            as_other_note=words.STORY["change.held"].format(holder=whose, change=note),
            series=(Series(f"{key}.several", {"name": shown}, (whose,)),),
        )

    def _trait(self, message: Message, bearer: Part, trait: TraitSeen) -> Clause:
        kind, name = message.template, self._formatter.trait_name(trait.name)
        assert isinstance(kind, Phrase)
        whose = "" if bearer is None else self._part(bearer)
        label = " ".join((name, *map(self._part, trait.arguments)))
        clause = Clause(kind, self._said(message), whose, (name,), as_note=label)
        if kind is Phrase.LAPSED:
            held = self._formatter.borne(bearer, self._part(trait))
            return evolve(clause, series=(Series("lapsed", {}, (held,)),))
        return clause


def has_cards(picks: Sequence[Part]) -> bool:
    return any(has_cards(n) if isinstance(n, tuple) else isinstance(n, CardSeen) for n in picks)
