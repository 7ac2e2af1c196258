"""The order in which one reader is given the cards of the others' hands."""

from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.tracing.places import zone_key
from interpreter.kernel.driver import open_asks, own_state
from interpreter.kernel.knowing.hands import shown_in_hands, with_shown_last
from interpreter.kernel.state import PLAYER, State


def unplaced_cards(machine: Machine, state: State, reader: int | None) -> dict[int, list[int]]:
    """By hand, the cards that the reader sees without knowing their places.

    A question that has the reader pick from a hand names its places, so that hand is left out.
    """
    own = own_state(state, reader)
    shown = {} if reader is None else shown_in_hands(machine.visibility, own, reader)
    for branch, ask in open_asks(state) if shown else ():
        if ask[PLAYER] == reader:
            question = Question(machine, state, branch)
            options = [*question.options(), *(option for option, _ in question.refusals())]
            places = [option.card or option.zone or "" for option in options]
            for zone in list(shown):
                inside = f"{zone_key(machine.layout, own, zone)}["
                if any(place.startswith(inside) for place in places):
                    del shown[zone]
    return shown


def as_listed(state: State, unplaced: dict[int, list[int]]) -> State:
    """The game with those cards at the end of their hands. No rule may be read on it."""
    listed = state.clone() if unplaced else state
    for zone, cards in unplaced.items():
        listed.zones[zone] = with_shown_last(state.zones[zone], cards)
    return listed
