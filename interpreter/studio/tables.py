"""Opens the studio's tables: from the start, from an example, or by replaying a game."""

from dsl import Settings, Source
from dsl.settings.outline import ExampleOutline
from dsl.settings.values import written
from interpreter.api.decisions import Choice, Decision
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import HUMAN
from interpreter.catalogue import studio as words
from interpreter.lab.examples.positions import find_example
from interpreter.lab.settings_search import departures
from interpreter.players.suggestions import DEFAULT_BOT, decision_of
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.rows import Playtest
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.game_record import GameRecord
from interpreter.players.web.tables.rulebooks import as_refusals, load_with_attachments
from interpreter.players.web.tables.table import HostedTable
from interpreter.players.web.tables.tokens import SCREEN
from interpreter.studio.replies import PlayReply, RefusedMove, ReplayReply
from interpreter.studio.requests import PlayRequest


def open_playtest(store: Store, source: Source, body: PlayRequest) -> PlayReply:
    with as_refusals():
        rulebook = load_with_attachments(source)
        if body.example is None:
            settings = rulebook.outline.settle(body.players, body.preset, {})
            playtest, seed = Playtest(body.open_hands), body.seed
        else:
            example = _example(rulebook, body.example, body.namesakes)
            settings = rulebook.outline.settle_example(example)
            playtest, seed = Playtest(True, example.line), example.seed or 0
    opponent = HUMAN if playtest.open_hands else DEFAULT_BOT
    seats = [SeatRequest(opponent if seat else HUMAN) for seat in range(settings.players)]
    request = TableRequest("", seats, settings.preset, _options(settings), seed=seed)
    table = HostedTable.open(store, source, request, playtest)
    return PlayReply(table.id, table.tokens.of(SCREEN))


def replay_playtest(store: Store, source: Source, old: HostedTable) -> ReplayReply:
    """Opens a table with new rules, and makes an old one's moves there until one is refused."""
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
            played = find_example(game.rulebook, game.example)
            earlier = _lines(game.rulebook, played.name).index(played.line)
            example = _example(rulebook, played.name, earlier)
            settings = outline.settle_example(example)
            playtest, seed = Playtest(True, example.line), example.seed or 0
    seats = [SeatRequest(seat.kind, seat.name) for seat in old.seating.seats][: settings.players]
    seats += [SeatRequest(HUMAN)] * (settings.players - len(seats))
    request = TableRequest("", seats, settings.preset, _options(settings), setup.pace, seed)
    table, stopped = HostedTable.open(store, source, request, playtest), None
    past = GameRecord(game.rulebook, setup)
    past.game.names = game.names
    is_same_deal = _deal(past.game) == _deal(table.game)
    try:
        _replay_moves(old, past, table)
    except Refused as refusal:
        move = game.history[len(table.record.moves)]
        stopped = RefusedMove(game.names[move.seat], move.label, str(refusal))
    made, moves = len(table.record.moves), len(old.record.moves)
    return ReplayReply(table.id, table.tokens.of(SCREEN), made, moves, stopped, is_same_deal)


def _example(rulebook: Rulebook, name: str, earlier: int) -> ExampleOutline:
    """The example of that name that comes after so many others, or else the last of them."""
    lines = _lines(rulebook, name)[: max(earlier, 0) + 1]
    return find_example(rulebook, lines[-1] if lines else name)


def _lines(rulebook: Rulebook, name: str) -> list[int]:
    examples = (*rulebook.outline.examples, *rulebook.outline.broken_examples)
    return sorted(each.line for each in examples if each.name == name)


def _deal(game: Game) -> dict[str, list[str]]:
    """The cards of each zone that holds any."""
    zones = (zone for zone in game.view("all")["zones"] if zone["cards"])
    return {zone["key"]: [card["name"] for card in zone["cards"]] for zone in zones}


def _replay_moves(old: HostedTable, past: GameRecord, new: HostedTable) -> None:
    """Makes the old table's moves at the new one. Those before a refused one stay made.

    `past` is the old table's game, at its start.
    """
    for move in old.record.moves:
        was, now = decision_of(past.game, move.seat), decision_of(new.game, move.seat)
        key = move.key
        if was is not None and now is not None and key is not None:
            key = _matching_choice(was.find(key), now).key
        new.make(move._replace(key=key))
        past.make(move)


def _matching_choice(choice: Choice, decision: Decision) -> Choice:
    """The same choice under the new rules.

    A card's key tells only where it lies, and new rules may have put another card there.
    """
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
