"""Warns of texts, offers, displays and public tracks that give away a secret.

What rules do in the open is the game's own disclosure, so an `if` on a hidden card is fine, and so
are `tell` and the reason for the end of the game.
"""

from collections.abc import Iterator
from contextlib import suppress

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.leak_flow import LeakFinder
from dsl.checker.lint.leak_state import Leak
from dsl.checker.lint.taints import ANSWER, LocalTaints, Seats, facts, seat_of
from dsl.diagnostics.diagnostic import Diagnostic

_PUBLIC = ("text", "display", "stored", "shown")


def leaked_secrets(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    finder = LeakFinder(program)
    with suppress(RecursionError):  # A chain of calls too long to follow.
        finder.follow_all()
        rules = (rule for rule in program.modifiers if _alters_what_all_see(rule, program))
        in_sight = [part for rule in rules for part in (rule.value, rule.condition) if part]
        for state in finder.at_choices:
            finder.state = state
            for display in program.displays:
                _display(finder, display)
            for part in in_sight:
                for secret in facts(finder.taints(part, {})):
                    if secret.place not in finder.ever_shown:
                        finder.found.add(Leak(part.span, "shown", secret))
    for leak in sorted(finder.found, key=lambda leak: (leak.secret.place, leak.wording, leak.span)):
        secret, wording = leak.secret, leak.wording
        if secret.place == ANSWER:
            name, wording = finder.answer_names[secret.local], "answer"
        elif isinstance(place := finder.places[secret.place], typed.Track):
            name, wording = place.name, "track" if wording in _PUBLIC else "track-of-another"
        elif secret.place in finder.unknown or secret.local in finder.picked:
            name = place.name
        else:
            continue
        if not leak.span.file:
            yield context.warning(leak.span, f"hidden-cards.{wording}", name=name.replace(" ", "_"))


def _display(finder: LeakFinder, node: typed.Display) -> None:
    """Finds the leaks of a display. One with a condition may wait for the cards to be shown."""
    names: LocalTaints = {}
    reader: Seats = frozenset()
    if node.subject is not None and node.holder is typed.Holder.PLAYER:
        names[node.subject.number] = reader = seat_of(node.subject.number)
    for part in filter(None, (node.value, node.condition)):
        for secret in facts(finder.taints(part, names)):
            if node.condition and (secret.place in finder.ever_shown or secret.place == ANSWER):
                continue
            if node.private:
                finder.tell(part, frozenset({secret}), reader, "private-display")
            elif not finder.state.shows(secret):
                finder.found.add(Leak(part.span, "display", secret))


def _alters_what_all_see(rule: typed.Modifier, program: typed.Program) -> bool:
    """Whether it is a rule for a column, which is not confined to cards out of sight."""
    if rule.column is None:
        return False
    zones: list[typed.Zone] = []
    if rule.trait is not None:
        zones = [program.zones[x] for x in program.traits[rule.trait].zones]
        zones = zones or [zone for zone in program.zones if zone.active]
    for node in typed.walk(rule.condition):
        if isinstance(node, typed.Operation) and node.op in (typed.Op.CONTAINS, typed.Op.EQUAL):
            parts = list(typed.walk(*node.operands))
            if any(isinstance(x, typed.Read) and x.local in rule.parameters for x in parts):
                zones += [program.zones[x.zone] for x in parts if isinstance(x, typed.ZoneOf)]
    return all(zone.sight is typed.Sight.PUBLIC for zone in zones)
