"""A draft in, a table of the studio out: from the start, from an example, or retracing a game."""

from attrs import frozen

from dsl import Settings, Source
from dsl.settings.values import written
from interpreter.api.decisions import Choice, Decision
from interpreter.bots import HUMAN
from interpreter.catalogue import studio as words
from interpreter.lab.examples.positions import find_example
from interpreter.lab.settings_search import departures
from interpreter.players.suggestions import DEFAULT_BOT, decision_of
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.store import Playtest, Store
from interpreter.players.web.tables.game_record import GameRecord
from interpreter.players.web.tables.rulebooks import as_refusals, load_with_attachments
from interpreter.players.web.tables.table import HostedTable
from interpreter.players.web.tables.tokens import SCREEN
from interpreter.records.views import Json


@frozen
class PlayAsked:
    """With `open_hands`, the designer plays every seat. An `example` always has them."""

    text: str
    open_hands: bool = False
    players: int | None = None
    preset: str | None = None
    example: str | None = None
    seed: int | None = None


def open_playtest(store: Store, source: Source, asked: PlayAsked) -> Json:
    with as_refusals():
        rulebook = load_with_attachments(source)
        if asked.example is None:
            settings = rulebook.outline.settle(asked.players, asked.preset, {})
            playtest, seed = Playtest(asked.open_hands), asked.seed
        else:
            example = find_example(rulebook, asked.example)
            settings = rulebook.outline.settle_example(example)
            playtest, seed = Playtest(True, example.line), example.seed or 0
    rival = HUMAN if playtest.open_hands else DEFAULT_BOT
    seats = [SeatRequest(rival if seat else HUMAN) for seat in range(settings.players)]
    table = TableRequest("", seats, settings.preset, _options(settings), seed=seed)
    return _invitation(HostedTable.open(store, source, table, playtest))


def replay_playtest(store: Store, source: Source, old: HostedTable) -> Json:
    """The same seats, seed and moves under new rules, as far as the first move that they refuse."""
    setup, game = old.setup, old.game
    assert setup.playtest is not None
    with as_refusals():
        rulebook = load_with_attachments(source)
        outline = rulebook.outline
        if game.example is None:
            # Only what was chosen carries over, so that a changed default takes effect.
            known = {question.name for question in outline.questions}
            chosen = departures(game.rulebook.outline, game.settings).items()
            options = {name: value for name, value in chosen if name in known}
            settings = outline.settle(len(setup.kinds), setup.preset, options)
            playtest, seed = setup.playtest, setup.seed
        else:
            example = find_example(rulebook, find_example(game.rulebook, game.example).name)
            settings = outline.settle_example(example)
            playtest, seed = Playtest(True, example.line), example.seed or 0
    seats = [SeatRequest(seat.kind, seat.name) for seat in old.seating.seats][: settings.players]
    seats += [SeatRequest(HUMAN)] * (settings.players - len(seats))
    asked = TableRequest("", seats, settings.preset, _options(settings), setup.pace, seed)
    table, stopped = HostedTable.open(store, source, asked, playtest), None
    try:
        _retrace(old, table)
    except Refused as refusal:
        move = game.history[len(table.record.moves)]
        stopped = {"player": game.names[move.seat], "label": move.label, "reason": str(refusal)}
    counts = {"made": len(table.record.moves), "moves": len(old.record.moves)}
    return _invitation(table) | counts | {"stopped": stopped}


def _retrace(old: HostedTable, new: HostedTable) -> None:
    """The moves before a refused one stay made."""
    past = GameRecord(old.game.rulebook, old.setup)
    past.game.names = old.game.names
    for move in old.record.moves:
        was, now = decision_of(past.game, move.seat), decision_of(new.game, move.seat)
        key = move.key
        if was is not None and now is not None and key is not None:
            key = _counterpart(was.find(key), now).key
        new.make(move._replace(key=key))
        past.make(move)


def _counterpart(choice: Choice, decision: Decision) -> Choice:
    """A card's key tells only where it lies, and new rules may have put another card there."""
    alike = [each for each in decision.choices if each.label == choice.label]
    in_place = [each for each in decision.choices if each.key == choice.key]
    found = [each for each in alike if each in in_place] or alike
    if not found and choice.card is None:  # Its label may hold a number that has changed.
        found = in_place
    if not found:
        reasons = (each.reason for each in decision.refusals if each.label == choice.label)
        raise Refused("refused-choice", reason=next(reasons, words.NOT_OFFERED))
    return found[0]


def _options(settings: Settings) -> dict[str, bool | int | str]:
    return {name: written(value) for name, value in settings.values}


def _invitation(table: HostedTable) -> Json:
    return {"id": table.id, "token": table.tokens.of(SCREEN)}
