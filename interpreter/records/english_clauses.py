"""Words a line of the log in English, whose grammar makes sentences of a rulebook's names."""

from collections.abc import Sequence

from attrs import evolve

from dsl.text.spelling import titled
from interpreter.catalogue import play
from interpreter.catalogue import story as words
from interpreter.engine.tracing.messages import Message, Part, Phrase, Question, TraitSeen, ZoneSeen
from interpreter.records import english
from interpreter.records.clauses import Clause, ClauseWriter, Route, has_cards
from interpreter.records.english import Deed
from interpreter.records.wording import quoted


class EnglishWriter(ClauseWriter):
    def _action(
        self, player: str, action: str, picks: Sequence[Part], questions: Sequence[Question]
    ) -> Clause:
        action = self._formatter.name(action, "action")
        deed, names = english.deed_named(action), self._names(picks)
        answers = [self._part(pick) for pick in picks]
        has_object = False
        listed = play.WORDS["comma"].join(answers) if names else ""
        if deed is None:
            head = words.STORY["chooses"].format(player=player, answer=quoted(action))
        else:
            asked = [
                english.deed_asked(self._asked(q), a)
                for q, a in zip(questions, answers, strict=True)
            ]
            if deed.rest == "turn":
                deed = Deed(deed.verb, "their turn")
            if picks and deed.rest in ("card", "cards"):
                deed = Deed(deed.verb)
            is_asked = bool(asked and asked[0] and asked[0].verb == deed.verb)
            has_object = (is_asked or not deed.rest) and has_cards(picks[:1])
            if picks and all(each and each.verb in ("", deed.verb) for each in asked):
                deed, listed = Deed(deed.verb, " ".join(n.rest for n in asked if n)), ""
            elif len(picks) == 1 and not deed.rest:
                deed, listed = Deed(deed.verb, answers[0]), ""
            head = words.STORY["does"].format(player=player, deed=deed)
        head = words.STORY["so"].format(first=head, second=listed) if listed else head
        return Clause(
            Phrase.TOOK,
            head,
            player,
            names,
            deed=deed,
            picks_cards=has_cards(picks),
            has_object=has_object,
        )

    def _choice(
        self, player: str, picks: Sequence[Part], questions: Sequence[Question], verb_so_far: str
    ) -> Clause:
        first, question = picks[0], self._asked(questions[0])
        answer = play.WORDS["comma"].join(map(self._part, picks))
        is_worded = isinstance(first, Message) and not self._names_one_thing(first)
        deed = english.deed_named(" ".join(map(self._part, picks))) if is_worded else None
        if not is_worded:
            deed = english.deed_asked(question, answer, verb_so_far)
        if deed is not None and not deed.verb:
            deed = None
        if is_worded:
            answer = play.WORDS["comma"].join(
                (quoted(self._part(first)), *map(self._part, picks[1:]))
            )
        if deed is not None:
            head = words.STORY["does"].format(player=player, deed=deed)
        elif not is_worded and (outcome := english.outcome_asked(question, answer)):
            is_own = answer == player
            head = outcome if is_own else f"{player} decides that {outcome}"
        else:
            head = self._plain_choice(player, picks, questions[0])
        return Clause(
            Phrase.CHOSE,
            head,
            player,
            self._names(picks),
            deed=deed,
            picks_cards=not isinstance(first, Message) and has_cards(picks),
        )

    def _as_answer(self, move: Clause, route: Route, question: Question) -> Clause:
        """A move that answers `Discard which card?` is a discard."""
        deed = english.deed_asked(self._asked(question), "")
        if deed is None or not deed.verb or deed.rest.startswith("with"):
            return move
        return evolve(move, head=done_by(route, route.from_player, deed.verb), series=())

    def _reworded(self, zone: ZoneSeen) -> ZoneSeen:
        """Zones called `buried` and `on offer` read as `buried cards` and `cards on offer`."""
        name = self._formatter.name(zone.name, "zone")
        if english.is_phrase(name):
            return evolve(zone, name=f"cards {name}")
        return evolve(zone, name=f"{name} cards") if english.is_participle(name) else zone

    def _track(self, holder: Part, name: str, old: Part, new: Part) -> Clause:
        clause = super()._track(holder, name, old, new)
        [shown], whose = clause.names, clause.subject
        if isinstance(new, bool):
            if not (whose and shown.startswith(english.AUXILIARIES)):
                return clause
            head = f"{whose} {shown}" if new else f"No longer: {whose} {shown}"
        elif english.is_phrase(shown):
            key, value = "all-now" if whose else "now.table", self._part(new)
            head = words.STORY[key].format(name=titled(shown), items=whose, value=value)
            return self._noted(
                Clause(Phrase.TRACK_CHANGED, head, whose, (shown,)), "change", new=value
            )
        else:
            return clause
        return Clause(Phrase.TRACK_CHANGED, head, whose, (shown,))

    def _is_plural(self, name: str) -> bool:
        return english.is_plural(self._formatter.name(name, "track"))

    def _amount(self, count: int, name: str) -> str:
        return english.counted(count, self._formatter.name(name, "track"))

    def _trait(self, message: Message, bearer: Part, trait: TraitSeen) -> Clause:
        clause = super()._trait(message, bearer, trait)
        [name], kind = clause.names, clause.kind
        match trait.arguments:
            case (TraitSeen() as marked,) if clause.subject and english.is_participle(name):
                # Such as `Spent(Duel)`, which says something of another trait.
                if kind is not Phrase.USED:
                    held, mark = self._formatter.borne(bearer, self._part(marked)), name.lower()
                    head = f"{held} is {'no longer ' * (kind is Phrase.LAPSED)}{mark}"
                    return evolve(clause, head=head, as_note=f"now {mark}", series=())
        return clause


def done_by(route: Route, player: str, verb: str) -> str:
    """The verb stands for the player's own zones, and for a zone of the table as a target."""
    is_taken = route.is_to_hand and route.to_player == player
    needs_place = verb in english.NEED_A_PLACE and not is_taken
    rest = " ".join((route.cards, *route.ends(player, needs_place)))
    rest = rest.replace(f" {player}'s ", " their ")
    rest = words.STORY["face-down"].format(text=rest) if route.is_face_down else rest
    return words.STORY["does"].format(player=player, deed=Deed(verb, rest))
