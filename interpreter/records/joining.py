"""Decides when two clauses in a row tell of one thing, and words them as one."""

import re

from attrs import evolve

from dsl.text.joining import joined
from interpreter.catalogue import story as words
from interpreter.engine.tracing.messages import Phrase
from interpreter.records.clauses import Clause, Route
from interpreter.records.english import DRAW, TAKE_CARDS, Deed, is_phrase, third_person
from interpreter.records.english_clauses import done_by
from interpreter.records.grammar import is_english, mentions

_CHOICES = (Phrase.TOOK, Phrase.CHOSE)


def join(first: Clause, second: Clause) -> Clause | None:
    """None if they are two things."""
    if series := _in_series(first, second):
        return series
    match first.kind, second.kind:
        case _, Phrase.TRACK_CHANGED:
            return _with_change(first, second)
        case Phrase.TOOK | Phrase.CHOSE, Phrase.MOVED if first.route is None and second.route:
            with_move = _with_move_in_english if is_english() else _with_move
            return with_move(first, second, second.route)
        case Phrase.TOOK | Phrase.CHOSE, Phrase.CHOSE if first.subject == second.subject:
            return _with_choice(first, second)
        case Phrase.TOOK | Phrase.CHOSE, None if _is_retold(first, second.head):
            return evolve(second, notes=first.notes)
        case Phrase.USED, Phrase.GIVEN if first.subject and first.subject == second.subject:
            note = second.as_note.removeprefix(
                words.STORY["so"].format(first=first.names[0], second="")
            )
            return evolve(first, notes=(*first.notes, note))
        case Phrase.CREATED, Phrase.SHUFFLED if first.subject == second.subject:
            return Clause(Phrase.SHUFFLED, words.STORY["and-shuffled"].format(text=first.head))
    return None


def _in_series(first: Clause, second: Clause) -> Clause | None:
    for one in first.series:
        for other in second.series:
            if one[:2] == other[:2]:
                items = one.items + other.items
                head = words.STORY[one.key].format(items=joined(items), **one.fields)
                return Clause(second.kind, head, series=(one._replace(items=items),))
    return None


def _with_change(first: Clause, change: Clause) -> Clause | None:
    """A track goes in the brackets of a choice or a text that names its holder."""
    holder, [name], note = change.subject, change.names, change.as_note
    if first.kind is Phrase.TRACK_CHANGED:
        is_related = bool(holder) and holder == first.subject and first.is_number
    elif first.kind not in (None, *_CHOICES):
        is_related = False
    elif holder:
        is_related = mentions(first.head, holder)
    else:
        is_related = mentions(first.head, name) or (change.is_number and bool(first.notes))
    if not (is_related and note):
        return None
    if holder == first.subject and first.deed and re.fullmatch(f"{first.deed.verb}e?d", name):
        return first if note == words.STORY["change.holds"].format(name=name) else None
    if holder and holder != first.subject:
        note = change.as_other_note
    return evolve(first, notes=(*first.notes, note), series=())


def _with_move(choice: Clause, move: Clause, route: Route) -> Clause | None:
    """A choice, and the cards that it moves. The move's words go only if all of it is told."""
    player = choice.subject
    is_own = player in (route.from_player, route.to_player)
    if _is_picked(choice, move, is_own):
        head = move.head
        if choice.retell:
            head = route.added_to(choice.retell(route.cards), player)
        elif route.is_to_hand and route.to_player == player != route.from_player:
            head = words.STORY["takes"].format(player=player, cards=route.cards, zone=route.origin)
        named = (*choice.names, *move.names, player)
        if not all(mentions(head, name) for name in named) or not (
            move.names or route.cards in head
        ):
            return None
    elif choice.names or not is_own:
        return None
    elif move.head.startswith(f"{choice.head} "):
        head = move.head
    elif route.is_to_hand and route.to_player == player and mentions(choice.head, route.pile):
        head = route.added_to(
            words.STORY["so"].format(first=choice.head, second=route.cards), player
        )
    else:
        return None
    return evolve(choice, head=head, route=route, names=(*choice.names, *move.names))


def _is_picked(choice: Clause, move: Clause, is_own: bool) -> bool:
    is_shared = bool(set(move.names) & set(choice.names))
    return choice.picks_cards and (is_shared or (is_own and not choice.names))


def _with_move_in_english(choice: Clause, move: Clause, route: Route) -> Clause | None:
    player, deed = choice.subject, choice.deed
    is_own = player in (route.from_player, route.to_player)
    is_picked = _is_picked(choice, move, is_own)
    is_drawn = route.is_to_hand and route.to_player == player
    is_bare = deed is not None and not deed.rest and not choice.names
    if is_picked and deed is not None and is_phrase(deed.rest):
        is_picked = False  # `attacks with Ant` does not say where Ant then goes.
    if is_picked or (is_own and is_bare and deed and deed.verb in TAKE_CARDS):
        if choice.kind is Phrase.TOOK and (deed is None or (is_picked and not choice.has_object)):
            head = words.STORY["so"].format(
                first=choice.head.partition(": ")[0], second=_lowered(move)
            )
        else:
            verb = deed.verb if deed else "take" if route.to_player == player else "move"
            head = done_by(route, player, verb)
        if any(not mentions(head, name) for name in choice.names):
            return None
    elif deed and deed.verb in DRAW and not choice.picks_cards and is_drawn:
        head = done_by(route, player, deed.verb)  # Such as `Take upcard`.
    elif choice.names and choice.names[0].lower() == route.origin.lower() and is_own:
        head = move.head  # The choice was of a pile, which the move names.
    elif choice.kind is Phrase.TOOK and not choice.names and _is_about(choice, route):
        head = words.STORY["so"].format(first=choice.head, second=_lowered(move))
    else:
        return None
    return evolve(choice, head=head, route=route, names=(*choice.names, *move.names))


def _is_about(action: Clause, route: Route) -> bool:
    """Whether the action's name has that of the pile, as `turn stock` has."""
    return mentions(action.head, route.origin.rpartition(" ")[2])


def _lowered(move: Clause) -> str:
    head, cards = move.head, move.route.cards if move.route else ""
    return cards + head[len(cards) :] if head.lower().startswith(cards.lower()) else head


def _with_choice(first: Clause, second: Clause) -> Clause | None:
    """`attacks with Ant` and `attacks Bee` are one attack."""
    one, other = first.deed, second.deed
    if first.route or not (one and other and one.verb == other.verb):
        return None
    if not one.rest.startswith("with ") or other.rest.startswith("with "):
        return None
    deed = Deed(one.verb, f"{other.rest} {one.rest}")
    head = words.STORY["does"].format(player=first.subject, deed=deed)
    return evolve(first, head=head, deed=deed, names=first.names + second.names)


def _is_retold(choice: Clause, text: str) -> bool:
    """Whether the rulebook's own words say all that the choice did."""
    if choice.route or not all(mentions(text, name) for name in choice.names):
        return False
    if not is_english():
        verb = choice.head.removeprefix(f"{choice.subject} ").partition(" ")[0]
        if f"{text} ".replace(".", " ").startswith(f"{choice.subject} {verb} "):
            return bool(choice.names) or text.startswith(choice.head)
    if choice.deed is None:
        return choice.kind is Phrase.CHOSE and choice.picks_cards and bool(choice.names)
    verb = choice.deed.verb
    is_named = bool(choice.names) or text.startswith(f"{choice.subject} ")
    return is_named and (mentions(text, verb) or mentions(text, third_person(verb)))
