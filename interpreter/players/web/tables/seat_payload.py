"""Builds the JSON that one seat is sent: its view and its decision.

Everything here is read through that seat's own view and decision.
"""

from interpreter.api.decisions import Decision
from interpreter.bots import HUMAN
from interpreter.players.suggestions import decision_of, step_after
from interpreter.players.web.tables.table import HostedTable
from interpreter.records.conceding import conceded_result
from interpreter.records.faults import PlayFault
from interpreter.records.views import Json

MAX_MENU_LINES = 12
"""The next step of each line of a menu is sent ahead, unless the menu has more lines than this."""


def seat_payload(table: HostedTable, seat: int | None) -> Json:
    """The payload of a seat, or with None of a spectator, with the whole of the open log."""
    view = table.pictures.link(table.game.view(table.reader(seat)))
    view["result"] = conceded_result(view, table.seating.concession)
    if table.is_over:
        view["deciding"] = []
    return {
        "seat": seat,
        "view": view,
        "log_first": view["log_start"],
        "decision": None if seat is None else _decision(table, seat, view),
    }


def faces(table: HostedTable) -> list[Json]:
    """A card of each name, taken from the start of another game so as to reveal nothing."""
    setup = table.setup
    try:
        other = table.game.rulebook.start(len(setup.kinds), setup.preset, setup.options, seed=0)
    except PlayFault:
        return []
    zones = table.pictures.link(other.view("all"))["zones"]
    by_name = {card["name"]: card for zone in zones for card in zone["cards"]}
    return [by_name[name] | {"key": "", "face_down": False} for name in sorted(by_name)]


def _decision(table: HostedTable, seat: int, view: Json) -> Json | None:
    decision = decision_of(table.game, seat)
    if decision is None or table.is_over or table.seating.kinds[seat] != HUMAN:
        return None
    step = _step(decision)
    menu = [choice for choice in decision.choices if choice.card is None and choice.zone is None]
    # A view does not give the true place of a card shown in a hand, until the seat picks from it.
    hands = (z for z in view["zones"] if z["sight"] == "private" and z["owner"] != seat)
    unplaced = [f"{z['key']}[" for z in hands if any(card["name"] for card in z["cards"])]
    for choice in menu if len(menu) <= MAX_MENU_LINES else ():
        if (following := step_after(table.game, choice)) is not None:
            after = _step(following[1])
            if not any(key in each["key"] for each in after["choices"] for key in unplaced):
                step["choices"][choice.index]["next"] = after
    picks = table.record.picks(decision)
    return step | {
        "id": table.decision_id(seat),
        "can_undo": decision.can_undo,
        "picked": [{"key": pick.key, "card": pick.card, "zone": pick.zone} for pick in picks],
    }


def _step(decision: Decision) -> Json:
    return {
        "prompt": decision.prompt,
        "choices": [
            {"key": each.key, "label": each.label, "card": each.card, "zone": each.zone}
            for each in decision.choices
        ],
        "refusals": [
            {"key": each.key, "label": each.label, "reason": each.reason}
            for each in decision.refusals
        ],
    }
