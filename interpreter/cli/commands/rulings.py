"""`cardwright rulings`: lists a rulebook's open questions, or ranks them by impact."""

from typing import TYPE_CHECKING, Any

import click

from dsl.describing import Describer
from interpreter.api.documents import read_valid_document
from interpreter.catalogue import changes as impact_words
from interpreter.catalogue import commands as words
from interpreter.cli import flags
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.exit_codes import EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.output import say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.workers import open_workers
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.summaries import ruling_summary
from interpreter.publish.text.rulings import rulings_text
from interpreter.support.json_output import to_json

if TYPE_CHECKING:
    from interpreter.engine.backends import Backend


@subcommand("rulings", help=lambda: words.RULINGS)
@argument("rulebook")
@option("--impact", is_flag=True, help=lambda: impact_words.IMPACT_FLAG)
@flags.limit_flags(lambda: impact_words.IMPACT_SECONDS_FLAG, lambda: impact_words.IMPACT_GAMES_FLAG)
@flags.settings_flags
@flags.seats_flag(lambda: impact_words.SEATS_FLAG, people=False)
@flags.decks_flag
@flags.backend_flag
@flags.json_flag
@flags.workers_flags
def command(rulebook: str, impact: bool, as_json: bool, **play: Any) -> int:
    if impact:
        return _rank(rulebook, as_json, **play)
    if any(given not in (None, (), {}) for given in play.values()):
        raise click.UsageError(impact_words.ONLY_WITH_IMPACT)
    document = read_valid_document(rulebook)
    rulings = Describer(document).outline.rulings
    if as_json:
        say_json({"rulings": list(map(ruling_summary, rulings))})
    else:
        say(rulings_text(rulings, document.translation))
    return EXIT_OK


def _rank(
    rulebook: str,
    as_json: bool,
    seconds: float | None,
    games: int | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    backend: "Backend | None",
    **table: Any,
) -> int:
    # A plain list of the rulings does not load the engine.
    from interpreter.api.rulebook import load
    from interpreter.lab.diff.ruling_impact import rank_rulings
    from interpreter.publish.text.impact import impact_lines

    flags.check_limits(seconds, games)
    rules = load(rulebook)
    settings, seats = flags.settle(rules.outline, **table)
    seed = fresh_seed() if seed is None else seed
    with open_workers(jobs, scheduler) as workers:  # If they fail, that is told after the report.
        with progress(impact_words.PROGRESS) as on_progress:
            ranked, interrupted = rank_rulings(
                rules,
                settings,
                seed=seed,
                seconds=seconds,
                games=games,
                seats=seats,
                progress=on_progress,
                workers=workers,
                backend=backend,
            )
        if as_json:
            rulings = [to_json(ruling_summary(each.ruling)) | to_json(each) for each in ranked]
            say_json({"rulings": rulings, "seed": seed, "interrupted": interrupted})
        else:
            translation = rules.document.translation
            say("\n".join(impact_lines(ranked, settings, seed, interrupted, translation)))
    return EXIT_INTERRUPTED if interrupted else EXIT_OK
