"""Restores a saved game with its bots. It may start from the position of an example."""

from collections.abc import Callable, Sequence

from dsl import RulebookError, SettingsError, Source
from dsl.checker.brought_decks import DeckError
from interpreter.api.game import Game
from interpreter.api.replay import replay_moves
from interpreter.api.rulebook import Rulebook
from interpreter.bots import HUMAN, Bots, UnknownBot, bot_named
from interpreter.catalogue import saves as words
from interpreter.lab.examples.positions import Origin, PositionError, find_example
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SaveError


def replay(saved: SavedGame, seats: Sequence[str] = ()) -> tuple[Game, Bots]:
    """The game, and the bots of the saved seats or of `seats`, ready to go on as they would have.

    Raises SaveError at the first thing that differs.
    """
    game = start_saved(saved)
    bots = Bots(seats or saved.seats, saved.seed)
    replay_moves(saved, game, bots.recall)
    return game, bots


def start_saved(saved: SavedGame, load: Callable[[Source], Rulebook] = Rulebook) -> Game:
    """The game before its first move. Raises SaveError."""
    for seat in saved.seats:
        try:
            if seat != HUMAN:
                bot_named(seat)
        except UnknownBot:
            problem = words.UNKNOWN_SEAT.format(name=seat)
            raise SaveError(problem, saved.lines.get("seats")) from None
    try:
        rulebook = load(saved.rulebook)
        setup = len(saved.seats), saved.preset, saved.options, saved.decks
        settings = rulebook.outline.settle(*setup)
        example = None if saved.example is None else find_example(rulebook, saved.example).line
        game = Origin(rulebook, settings, saved.seed, example).start()
        game.names = saved.names
        return game
    except PositionError as error:
        problem, part = str(error), "example"
    except DeckError as error:
        problem, part = words.BAD_SETTINGS.format(reason=error), "decks"
    except RulebookError as error:
        problem, part = words.BAD_RULEBOOK.format(errors=error), "rulebook"
    except SettingsError as error:
        problem, part = words.BAD_SETTINGS.format(reason=error), "options"
    except PlayFault as fault:
        problem, part = words.OPENING_FAULT.format(fault=fault), "rulebook"
    raise SaveError(problem, saved.lines.get(part))
