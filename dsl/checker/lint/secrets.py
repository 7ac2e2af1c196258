"""Warns of texts, offers, displays and public tracks that give away a secret.

What rules do in the open is the game's own disclosure, so an `if` on a hidden card is fine, and so
are `tell` and the reason for the end of the game.
"""

from collections.abc import Iterator
from contextlib import suppress

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.exposure import Leak
from dsl.checker.lint.marks import ANSWER, Names, Seat, Seats, facts, secrets
from dsl.checker.lint.tour import Tour
from dsl.diagnostics.diagnostic import Diagnostic, diagnose

_PUBLIC = ("text", "display", "stored", "shown")


def leaks(book: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    tour = Tour(program)
    with suppress(RecursionError):  # A chain of calls too long to follow.
        tour.follow_all()
        in_sight = [rule for rule in program.modifiers if _alters_what_all_see(rule, program)]
        for state in tour.at_choices:
            tour.state = state
            for display in program.displays:
                _display(tour, display)
            for rule in in_sight:
                _column(tour, rule)
    for leak in sorted(tour.found, key=lambda leak: (leak.secret.place, leak.wording, leak.span)):
        secret, wording = leak.secret, leak.wording
        if secret.place == ANSWER:
            name, wording = tour.answer_names[secret.local], "answer"
        elif isinstance(place := tour.places[secret.place], typed.Track):
            name, wording = place.name, "track" if wording in _PUBLIC else "track-of-another"
        elif secret.place in tour.unknown or secret.local in tour.picked:
            name = place.name
        else:
            continue
        if not leak.span.file:
            file, key = book.document.source.name, f"hidden-cards.{wording}"
            yield diagnose(file, leak.span, key, name=name.replace(" ", "_"))


def _display(tour: Tour, node: typed.Display) -> None:
    """One with a condition may be waiting for the cards to be shown."""
    names: Names = {}
    reader: Seats = frozenset()
    if node.subject is not None and node.holder is typed.Holder.PLAYER:
        names[node.subject.number] = reader = frozenset({Seat(node.subject.number, other=False)})
    for part in filter(None, (node.value, node.condition)):
        for secret in secrets(facts(tour.marks(part, names))):
            if node.condition and (secret.place in tour.ever_shown or secret.place == ANSWER):
                continue
            if node.private:
                tour.tell(part, frozenset({secret}), reader, "private-display")
            elif not tour.state.shows(secret):
                tour.found.add(Leak(part.span, "display", secret))


def _column(tour: Tour, rule: typed.Modifier) -> None:
    for part in filter(None, (rule.value, rule.condition)):
        for secret in secrets(facts(tour.marks(part, {}))):
            if secret.place not in tour.ever_shown:
                tour.found.add(Leak(part.span, "shown", secret))


def _alters_what_all_see(rule: typed.Modifier, program: typed.Program) -> bool:
    """Whether it is a rule for a column, which is not confined to cards out of sight."""
    if rule.column is None:
        return False
    zones = (
        [] if rule.trait is None else [program.zones[x] for x in program.traits[rule.trait].zones]
    )
    zones = zones or [zone for zone in program.zones if zone.active and rule.trait is not None]
    for node in typed.walk(rule.condition):
        if isinstance(node, typed.Operation) and node.op in (typed.Op.CONTAINS, typed.Op.EQUAL):
            parts = list(typed.walk(*node.operands))
            if any(isinstance(x, typed.Read) and x.local in rule.parameters for x in parts):
                zones += [program.zones[x.zone] for x in parts if isinstance(x, typed.ZoneOf)]
    return all(zone.sight is typed.Sight.PUBLIC for zone in zones)
