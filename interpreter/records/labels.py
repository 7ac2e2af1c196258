"""Gives each option of a question a distinct label.

Options that read alike are told apart by where their cards lie, and only then by numbers.
"""

from collections.abc import Sequence

from interpreter.catalogue import play as words
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Option
from interpreter.engine.tracing.places import card_key, place_of
from interpreter.kernel.state import State
from interpreter.records.wording import MessageFormatter, detailed


def distinct_labels(
    machine: Machine, state: State, formatter: MessageFormatter, options: Sequence[Option]
) -> list[str]:
    labels = [formatter.part(option.label) for option in options]
    if len(set(labels)) == len(labels):
        return labels
    cards = {card_key(machine.layout, state, card): card for card in range(len(state.face))}
    for alike in _duplicates(labels):
        pointed_at = {n: cards[key] for n in alike if (key := options[n].card) is not None}
        places = {
            n: formatter.place(machine.visibility.zone(state, state.place[c]))
            for n, c in pointed_at.items()
        }
        places_differ = len({places.get(n) for n in alike}) > 1
        for n, card in pointed_at.items():
            is_named = formatter.face(machine.visibility.card(state, card)) is not None
            details = [places[n]] if places_differ or not is_named else []
            if sum(state.place[other] == state.place[card] for other in pointed_at.values()) > 1:
                _, index = place_of(state, card)
                details.append(words.WORDS["position"].format(number=index + 1))
            labels[n] = detailed(labels[n], details)
    # A rulebook's own label may read like a numbered one, hence the loop.
    while clashes := _duplicates(labels):
        for alike in clashes:
            for count, n in enumerate(alike, 1):
                labels[n] = detailed(labels[n], [str(count)])
    return labels


def _duplicates(labels: Sequence[str]) -> list[list[int]]:
    """The indexes of each label that comes more than once."""
    found: dict[str, list[int]] = {}
    for index, label in enumerate(labels):
        found.setdefault(label, []).append(index)
    return [alike for alike in found.values() if len(alike) > 1]
