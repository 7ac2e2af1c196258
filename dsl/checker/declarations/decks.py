"""Checks `decks`: finds the cards that each list names, and holds it to the rules of a deck."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.declarations.descriptions import faults_set_aside, hole_text, value_text
from dsl.checker.declarations.folding import ConstantFolder, Locals, NotFoldedError
from dsl.checker.dispatch import expression, optional
from dsl.checker.scope import CheckScope
from dsl.checker.types import FACES
from dsl.diagnostics.catalogue import decks as deck_words
from dsl.diagnostics.faults import SourceFault
from dsl.languages import ENGLISH, speaking
from dsl.limits import MAX_DECK_CARDS, MAX_FAULTS
from dsl.text.span import Span
from dsl.text.spelling import closest, letters, plain_name, spelling

_N, _BY = r"(?P<count>\d{1,9})(?:\.0)?", r"[x×*ｘ]"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_N} ?{_BY} (?P<name>.+)",
        rf"(?P<name>.+?),? {_BY} ?{_N}",
        rf"{_BY}?{_N}(?: ?[,;|] ?| [-–] | |×)(?P<name>.+)",
        rf"(?P<name>.+?) ?\({_BY}? ?{_N}{_BY}?\)",
        rf"(?P<name>.+?)(?: ?[,;|:=] ?| [-–] | |×){_N}{_BY}?",
    )
]
BULLET = re.compile(r"^[-–*•] ")
_QUOTES = ' "“”«»'


class DeckChecker:
    """Turns lists into faces, under the settings of `context`."""

    def __init__(
        self, node: syntax.Decks, context: CheckContext, is_for_players: bool = False
    ) -> None:
        self._is_for_players = is_for_players
        self._context = context
        self._faces = [x for x in context.faces if x.table.node.of_cards and not x.example]
        self._by_letters = defaultdict[str, list[int]](list)
        for face in self._faces:
            self._by_letters[plain_card_name(face.name)].append(face.index)
        self._cards = context.local("cards", FACES)
        self._card = context.local("card", typed.FACE)
        self._copies = context.local("copies", typed.NUMBER)
        scope = CheckScope(context).seeing([self._cards, self._card, self._copies])
        self._rules = [
            (x, expression(x.condition, scope, typed.TRUTH), optional(x.reason, scope, typed.TEXT))
            for x in node.rules
        ]

    def read(self, deck: syntax.DeckList) -> tuple[tuple[int, ...], list[SourceFault]]:
        """The deck's faces, copies spelt out, and its faults. Only a whole deck meets the rules."""
        faces, faults = list[int](), list[SourceFault]()
        places: dict[int, Span] = {}
        for line in deck.lines:
            try:
                for face, count in self._entries(line):
                    if len(faces) + count > MAX_DECK_CARDS:
                        return (), [*faults, SourceFault("bad-deck.large", line.span)]
                    faces += [face] * count
                    places[face] = line.span
            except SourceFault as fault:
                faults.append(fault)
            if len(faults) >= MAX_FAULTS:
                break
        if not faces and not faults:
            faults.append(SourceFault("bad-deck.empty", deck.span, deck=deck.name))
        return tuple(faces), faults or list(self._breaches(deck, tuple(faces), places))

    def try_rules(self) -> None:
        """Reports a rule that reads play, which a rulebook with no deck would not show."""
        if self._faces:
            known = {self._cards: (self._faces[0].index,), self._card: self._faces[0].index}
            with faults_set_aside(self._context) as faults:
                for _, condition, _ in self._rules:
                    self._value(condition, known | {self._copies: 1})
            self._context.diagnostics |= {x for x in faults if x.code == "not-fixed"}

    def _entries(self, line: syntax.DeckLine) -> list[tuple[int, int]]:
        if line.count is not None:
            if (face := self._face(line.words)) is None:
                raise self._unknown([line.words], line.span, "unknown-card")
            return [(face, line.count)]
        words = BULLET.sub("", " ".join(line.words.split()))
        if entry := self._entry(words, line.span):
            return [entry]
        pieces = [piece.strip() for piece in re.split("[,;]", words)]
        entries = [self._entry(piece, line.span) for piece in pieces]
        if any(entries) and not all(entries):
            words = pieces[entries.index(None)]
        elif all(entries):
            return list(filter(None, entries))
        names = [name for name, _ in readings(words)]
        key = "unknown-card" if len(names) > 1 else "unknown-card.in-deck"
        raise self._unknown([*names[1:], words], line.span, key)

    def _entry(self, words: str, span: Span) -> tuple[int, int] | None:
        named = ((self._face(name), count) for name, count in readings(words))
        found = list(dict.fromkeys((face, count) for face, count in named if face is not None))
        if len(found) > 1:
            faces = self._context.faces
            first, second = (f"{count} x {faces[face].name}" for face, count in found[:2])
            raise SourceFault("bad-deck.two-ways", span, first=first, second=second)
        return found[0] if found else None

    def _face(self, name: str) -> int | None:
        """Capitals and accents matter only where they tell two cards apart."""
        alike = self._by_letters.get(plain_card_name(name), [])
        exact = [x for x in alike if spelling(self._context.faces[x].name) == spelling(name)]
        return next(iter(alike if len(alike) == 1 else exact), None)

    def _unknown(self, names: list[str], span: Span, key: str) -> SourceFault:
        known = [face.name for face in self._faces]
        likely = ((name, closest(name, known)) for name in names)
        name, meant = next((pair for pair in likely if pair[1]), (names[0], None))
        return SourceFault("unknown-card" if meant else key, span, name=name, suggestion=meant)

    def _breaches(
        self, deck: syntax.DeckList, faces: tuple[int, ...], places: dict[int, Span]
    ) -> Iterator[SourceFault]:
        whole: Locals = {self._cards: faces}
        each = [
            (places[face], whole | {self._card: face, self._copies: copies})
            for face, copies in Counter(faces).items()
        ]
        for rule, condition, reason in self._rules:
            read = {x.local for x in typed.walk(condition, reason) if isinstance(x, typed.Read)}
            is_of_card = bool(read & {self._card, self._copies})
            for span, known in each if is_of_card else [(deck.span, whole)]:
                if self._value(condition, known) is False:
                    yield SourceFault(
                        "illegal-deck" if reason else "illegal-deck.no-reason",
                        span,
                        deck=deck.name,
                        reason=self._words(reason, known) if reason else None,
                        size=len(faces),
                        line=rule.span.line,
                    )

    def _value(self, node: typed.Expression, known: Locals) -> object:
        """None after a fault of the rule itself, which is reported in the rulebook."""
        try:
            return ConstantFolder(self._context).value(node, known)
        except NotFoldedError:
            return None

    def _words(self, text: typed.Expression, known: Locals) -> str:
        value, wording = self._value(text, known), ConstantFolder(self._context).wording(text)
        words = self._context.document.translation if self._is_for_players else None
        return value_text(value, text.type, wording, words) if value else ""


def plain_card_name(name: str) -> str:
    return plain_name(name.strip(_QUOTES))


def readings(words: str) -> Iterator[tuple[str, int]]:
    """Each name and count that a typed line may mean. The first is the whole line, once."""
    yield words, 1
    for form in _FORMS:
        if found := form.fullmatch(words):
            yield found["name"], int(found["count"])


def typed_decks(context: CheckContext) -> typed.Decks | None:
    node = next(context.each(syntax.Decks), None)
    if node is None or (track := context.decklist) is None:
        return None
    checker, lists = DeckChecker(node, context), dict[str, tuple[int, ...]]()
    checker.try_rules()
    seen: dict[str, syntax.DeckList] = {}
    for deck in () if context.lacks_rows() else node.lists:
        if context.is_full:
            break
        lists[deck.name], faults = checker.read(deck)
        if seen.setdefault(letters(deck.name), deck) is not deck:
            faults.append(SourceFault("bad-deck.twice", deck.span, deck=deck.name))
        for fault in faults:
            context.report(fault, fault.key, **fault.details)
    return typed.Decks(track, tuple(lists), tuple(lists.values()), **CheckScope(context).at(node))


def deck_claim(node: syntax.DeckClaim, scope: CheckScope) -> typed.Expect:
    """The verdict is known before play. The example reads the rule that refuses, for coverage."""
    context, reasons = scope.context, dict[str, int]()
    decks = next(context.each(syntax.Decks), None)
    if decks is None:
        scope.fault(node, "bad-setting.no-decks")
    else:
        line = syntax.DeckLine(hole_text(node.text, context) or "", None, span=node.text.span)
        for fault in DeckChecker(decks, context).read(syntax.DeckList("", (line,)))[1]:
            if not fault.key.startswith("illegal-deck"):
                context.report(node.text, fault.key, **fault.details)
            else:
                rule = int(fault.details["line"] or 0)
                with speaking(ENGLISH.code):  # The example may quote it.
                    reasons[
                        str(fault.details["reason"] or deck_words.NO_REASON.format(line=rule))
                    ] = rule
    wanted = node.because.shown.casefold() if node.because else None
    lines = [
        line for why, line in reasons.items() if wanted is not None and wanted in why.casefold()
    ]
    read = [rule for rule in (decks.rules if decks else ()) if rule.span.line in lines]
    holds = scope.constant(node, not reasons if wanted is None else bool(lines), typed.TRUTH)
    marks = (scope.constant(rule, True, typed.TRUTH) for rule in read)
    test = scope.op(node, typed.Op.AND, typed.TRUTH, holds, *marks) if read else holds
    verdict = context.text(
        [deck_words.REFUSED.format(reasons=" ".join(reasons)) if reasons else deck_words.ALLOWED]
    )
    shown = typed.MakeText(verdict, (), type=typed.TEXT, **scope.at(node.text))
    return typed.Expect(test, (shown,), **scope.at(node))
