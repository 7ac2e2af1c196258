"""Builds the JSON that one seat is sent: its view, its decision, and the latest move to watch.

Everything here is read through that seat's own view, log and decision.
"""

from itertools import pairwise

from attrs import fields_dict

from interpreter.api.conceding import conceded_story, conceded_view
from interpreter.api.decisions import Choice, Decision, choice_effects
from interpreter.api.game import Game
from interpreter.api.story import tellings
from interpreter.bots import HUMAN
from interpreter.kernel.faults import Fault
from interpreter.players.suggestions import decision_of, step_after
from interpreter.players.web.tables.table import HostedTable
from interpreter.publish.print.deck import listed_deck, viewed
from interpreter.records.choice_effects import Effect
from interpreter.records.faults import PlayFault
from interpreter.records.views import Json

MAX_PICKS_AHEAD = 2
"""Enough to drag a card to a place: the action is the first pick, and they are the next two."""
MAX_STEPS_AHEAD = 24

_STEP_FIELDS = ("text", "kind", "cards", "seats", "zones", "hold", "joins")
_EFFECT_FIELDS = tuple(fields_dict(Effect))
_TABLE_PARTS = ("players", "traits", "tracks", "zones")


def seat_payload(table: HostedTable, seat: int | None) -> Json:
    """The payload of a seat, or with None of a spectator, with the whole of the open log."""
    plain = table.playback.view(table.game, table.reader(seat))
    view = conceded_view(table.game, plain, table.seating.concession).copy()
    if table.is_over:
        view["deciding"] = []
    playback = _playback(table, seat, view)
    if playback and view["log"][-1:] != plain["log"][-1:]:  # A concession has changed who wins.
        for step in playback["steps"][-1:]:
            step["text"] = view["log"][-1]
    return {
        "seat": seat,
        "view": view,
        "log_first": view["log_start"],
        "story": conceded_story(tellings(table.game, table.reader(seat)), plain, view),
        "playback": playback,
        "decision": None if seat is None else _decision(table, seat, view),
    }


def faces(table: HostedTable) -> list[Json]:
    """A card of each name, taken from the start of another game so as to reveal nothing.

    Where players bring decks, it is every card that is listed.
    """
    setup = table.setup
    machine = table.game.rulebook.machine(table.game.settings)
    try:
        if machine.program.decks is None:
            other = table.game.rulebook.start(len(setup.kinds), setup.preset, setup.options, seed=0)
            view = other.view("all")
        else:
            listed, document = list(listed_deck(machine).counts), table.game.rulebook.document
            view = {"zones": [{"cards": viewed(machine, listed, document.translation)}]}
    except (PlayFault, Fault):
        return []
    zones = table.pictures.link(view)["zones"]
    by_name = {card["name"]: card for zone in zones for card in zone["cards"]}
    return [by_name[name] | {"key": "", "face_down": False} for name in sorted(by_name)]


def _playback(table: HostedTable, seat: int | None, view: Json) -> Json | None:
    """The latest move. A table is given by how it differs from the next, or from `view`."""
    latest = table.playback.latest(table.game, table.reader(seat))
    if latest is None:
        return None
    before, steps = latest
    tables = [before, *(step.table for step in steps), view]
    first, *patches = (_patch(one, following) for one, following in pairwise(tables))
    return {
        "before": first,
        "steps": [
            {name: getattr(step, name) for name in _STEP_FIELDS} | {"table": patch}
            for step, patch in zip(steps, patches, strict=True)
        ],
    }


def _patch(table: Json, following: Json) -> Json:
    """The parts that differ. A zone that does not is given by its key alone."""
    patch = {part: table[part] for part in _TABLE_PARTS if table[part] != following[part]}
    if "zones" in patch:
        later = {zone["key"]: zone for zone in following["zones"]}
        patch["zones"] = [z["key"] if later.get(z["key"]) == z else z for z in table["zones"]]
    return patch


def _decision(table: HostedTable, seat: int, view: Json) -> Json | None:
    decision = decision_of(table.game, seat)
    if decision is None or table.is_over or table.seating.kinds[seat] != HUMAN:
        return None
    # A view does not give the true place of a card shown in a hand, until the seat picks from it.
    hands = (z for z in view["zones"] if z["sight"] == "private" and z["owner"] != seat)
    unplaced = [f"{z['key']}[" for z in hands if any(card["name"] for card in z["cards"])]
    picks = table.record.picks(decision)
    return _steps_ahead(table.game, decision, unplaced) | {
        "id": table.decision_id(seat),
        "can_undo": decision.can_undo,
        "picked": [{"key": pick.key, "card": pick.card, "zone": pick.zone} for pick in picks],
    }


def _steps_ahead(game: Game, decision: Decision, unplaced: list[str]) -> Json:
    """The open step, and those that its picks lead to. No choice is completed to find them."""
    first, unfinished = _step(game, decision)
    level, left = [(game, choice, entry) for choice, entry in unfinished], MAX_STEPS_AHEAD
    for _ in range(MAX_PICKS_AHEAD):
        if (left := left - len(level)) < 0:
            break
        waiting, level = level, []
        for earlier, choice, entry in waiting:
            if (following := step_after(earlier, choice)) is not None:
                step, unfinished = _step(*following)
                if not any(key in each["key"] for each in step["choices"] for key in unplaced):
                    entry["next"] = step
                    level += [(following[0], *each) for each in unfinished]
    return first


def _step(game: Game, decision: Decision) -> tuple[Json, list[tuple[Choice, Json]]]:
    """A step, and with their entries, those of its choices after which more is picked."""
    choices, unfinished = [], []
    for choice, effect in zip(decision.choices, choice_effects(decision), strict=True):
        entry: Json = {"key": choice.key, "label": choice.label}
        entry |= {"card": choice.card, "zone": choice.zone}
        entry |= {name: value for name in _EFFECT_FIELDS if (value := getattr(effect, name))}
        if effect.costs and (words := game.rulebook.document.translation):
            texts = {x: words.form("track", "amount", x, n) for x, n in effect.costs.items()}
            entry["cost_texts"] = texts
        choices.append(entry)
        if effect.goes_on:
            unfinished.append((choice, entry))
    refusals = [
        {"key": each.key, "label": each.label, "reason": each.reason} for each in decision.refusals
    ]
    return {"prompt": decision.prompt, "choices": choices, "refusals": refusals}, unfinished
