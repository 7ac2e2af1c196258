"""`cardwright play`: plays a new or a saved game in the terminal."""

import os
from pathlib import Path

import click

from dsl.describing import Describer
from interpreter.api.autosave import Autosave
from interpreter.api.bundled_rulebooks import bundled
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook, load
from interpreter.bots import HUMAN, Bots
from interpreter.catalogue import commands as words
from interpreter.catalogue import exploring, saves, terminal
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.flags import (
    Decks,
    decks_flag,
    force_flag,
    players_seated,
    seats_flag,
    settings_flags,
    settle,
)
from interpreter.cli.output import CommandError, say, writing
from interpreter.cli.overwriting import OutputFile, is_same_file
from interpreter.cli.save_recovery import rescue, save_errors
from interpreter.cli.signals import stops_as_ctrl_c
from interpreter.lab.examples.positions import PositionError, start_example
from interpreter.lab.replay import replay
from interpreter.players.clock import Stopwatch, reads_clock
from interpreter.players.suggestions import DEFAULT_BOT
from interpreter.players.terminal.answers import pick_from
from interpreter.players.terminal.game_loop import GameLoop
from interpreter.players.terminal.line_player import LinePlayer
from interpreter.players.terminal.score_sheet import show_result
from interpreter.players.terminal.screen import Screen
from interpreter.publish.text.how_to_play import how_to_play
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SaveError, read_save
from interpreter.records.saves.locking import locked_save
from interpreter.support.files import numbered_name, try_writing
from interpreter.support.shell import as_typed

Seats = tuple[str, ...]


@subcommand("play", help=lambda: words.PLAY)
@argument("rulebook", required=False)
@settings_flags
@seats_flag(lambda: words.PLAY_SEATS_FLAG, people=True)
@decks_flag
@option("--save", metavar="FILE", help=lambda: words.SAVE_FLAG)
@option("--resume", metavar="FILE", help=lambda: words.RESUME_FLAG)
@option("--example", metavar="NAME", help=lambda: exploring.EXAMPLE_FLAG)
@option("--plain", is_flag=True, help=lambda: words.PLAIN_FLAG)
@force_flag
def command(
    rulebook: str | None,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: Seats,
    decks: Decks,
    save: str | None,
    resume: str | None,
    example: str | None,
    plain: bool,
    force: bool,
) -> None:
    file = resume if save is None else save
    # Before the save is read, or another terminal could add moves to it meanwhile.
    if file is not None:
        with save_errors(file):
            click.get_current_context().with_resource(locked_save(file))  # Until the command ends.
    screen, saved = Screen(plain), None
    if example is not None and (options or decks or (players, preset) != (None, None)):
        raise click.UsageError(exploring.EXAMPLE_WITH_SETTINGS)
    if resume is not None:
        if example is not None:
            raise click.UsageError(exploring.EXAMPLE_WITH_RESUME)
        if options or decks or (players, preset, seed) != (None, None, None):
            raise click.UsageError(words.RESUME_WITH_SETTINGS)
        saved, game, seats, bots = _resume(resume, seats)
        if saved.concession is not None:
            say(saves.CONCESSION_WITHDRAWN)
        if rulebook is not None:
            say(words.RESUME_WITH_RULEBOOK)
    else:
        if (
            rulebook is None
            and (rulebook := pick_from(screen, terminal.WHICH_GAME, [*bundled()])) is None
        ):
            return
        rules = load(rulebook)
        try:
            if example is None:
                settings, seats = settle(rules.outline, players, preset, options, seats, decks)
                game = rules.start(settings.players, preset, options, seed, decks=decks)
            else:
                game, seats = _from_example(rules, example, seed, seats)
        except PlayFault as fault:
            raise CommandError(str(fault)) from None
        seats = seats or (HUMAN, *[DEFAULT_BOT] * (game.settings.players - 1))
        assert game.seed is not None
        bots = Bots(seats, game.seed)
    with save_errors(str(file)):
        goes_on = (
            saved and not saved.concession and is_same_file(Path(str(file)), Path(str(resume)))
        )
        if file is not None and not goes_on:  # So the record of a conceded game is kept.
            _prepare_save_file(Path(file), force, game)
        with stops_as_ctrl_c():
            _play_and_save(screen, game, seats, bots, file, saved)


def _from_example(rules: Rulebook, name: str, seed: int | None, seats: Seats) -> tuple[Game, Seats]:
    """Starts from an example's position. By default, the user takes the seat asked first."""
    try:
        game = start_example(rules, name, seed)
    except PositionError as error:
        raise click.UsageError(str(error)) from None
    players, first = game.settings.players, game.decision.player if game.decision else 0
    default = tuple(HUMAN if seat == first else DEFAULT_BOT for seat in range(players))
    return game, _seated(seats, default)


def _resume(file: str, seats: Seats) -> tuple[SavedGame, Game, Seats, Bots]:
    with save_errors(file):
        saved = read_save(file)
        conceded, winners = saved.concession or ((), ())
        if winners is None:
            raise SaveError(saves.ENDED_BY_CONCEDING)
        before = tuple(HUMAN if n in conceded else kind for n, kind in enumerate(saved.seats))
        seats = _seated(seats, before)
        game, bots = replay(saved, seats)
    return saved, game, seats, bots


def _seated(typed: Seats, default: Seats) -> Seats:
    """The seats of a game whose number of players is fixed. A single name fills them all."""
    players_seated(len(default), typed)  # Refuses a list of another length.
    return typed * len(default) if len(typed) == 1 else typed or default


def _play_and_save(
    screen: Screen,
    game: Game,
    seats: Seats,
    bots: Bots,
    file: str | None,
    resumed: SavedGame | None,
) -> None:
    autosave = None if file is None else Autosave(file, game, seats, resumed)
    is_timed = HUMAN in seats and reads_clock(game.rulebook.machine(game.settings).program)
    stopwatch = Stopwatch(game.view(None)["clock"] or 0) if is_timed else None
    game_loop = GameLoop(game, bots, stopwatch, autosave)
    try:
        try:
            _play(screen, game_loop)
        finally:
            if file is not None and game_loop.save_failure is not None:
                file = rescue(screen, game, seats, file, game_loop.save_failure)
    except PlayFault as fault:
        raise CommandError(f"{fault}\n{words.SEED_WAS.format(seed=game.seed)}") from None
    except KeyboardInterrupt:
        say(f"\n{_closing_message(game, file)}")
        raise
    say(_closing_message(game, file))


def _play(screen: Screen, game_loop: GameLoop) -> None:
    game = game_loop.game
    rules = how_to_play(Describer(game.rulebook.document, game.settings))
    if not (screen.allows_fullscreen and game_loop.people):
        LinePlayer(screen, game_loop, rules).play()
        return
    from interpreter.players.terminal.fullscreen.app import play

    play(game_loop, rules)
    if game.result is not None:
        show_result(screen, game.view(game_loop.onlooker))


def _closing_message(game: Game, file: str | None) -> str:
    """The last line. It gives the seed only of a finished game, as the seed reveals the cards."""
    if game.result is not None:
        return words.SEED_WAS.format(seed=game.seed)
    return words.UNFINISHED if file is None else words.SAVED.format(file=as_typed(file))


def _prepare_save_file(file: Path, force: bool, game: Game) -> None:
    """Checks that the save can be written. An earlier save is moved aside, even with `--force`."""
    if os.path.exists(file) and not file.is_file():
        raise CommandError(words.EXISTS.format(file=file))
    try:
        read_save(file)
    except SaveError:
        OutputFile(file, force).check(game.rulebook.document)
        return
    backup = numbered_name(file)
    with writing(file):
        try_writing(file)  # Or it would be moved for nothing.
        file.rename(backup)
    say(words.KEPT_OLD_SAVE.format(file=file, backup=backup))
