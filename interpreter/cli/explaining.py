"""`replay --why`: a saved game in, the causes of its steps out, as text or as JSON."""

from collections.abc import Iterable, Iterator

import click
from attrs import asdict

from interpreter.api.game import Reader
from interpreter.catalogue import exploring as words
from interpreter.lab.examples.positions import Origin
from interpreter.lab.reasons import StepCause, StepExplanation, explain_steps
from interpreter.records.saves import SavedGame


def explained(
    origin: Origin, saved: SavedGame, step: int | None, reader: Reader
) -> Iterable[StepExplanation]:
    """That step, or with None, all of them."""
    if step is not None and step > len(saved.moves):
        raise click.UsageError(words.NO_STEP.format(step=step, last=len(saved.moves)))
    return explain_steps(origin, saved.moves[:step], step or 0, reader)


def as_json(steps: Iterable[StepExplanation]) -> list[dict[str, object]]:
    return [
        {"step": each.step, "log": each.log, "reasons": list(map(asdict, each.causes))}
        for each in steps
    ]


def as_text(why: StepExplanation, saved: SavedGame, reader: Reader) -> Iterator[str]:
    if why.step == 0:
        yield words.OPENING
    else:
        move = saved.moves[why.step - 1]
        # A saved label hides nothing.
        heading = words.STEP_CHOICE if reader == "all" and move.label else words.STEP
        yield heading.format(step=why.step, player=move.seat + 1, label=move.label)
    yield from (f"  {line}" for line in why.log)
    for cause in why.causes:
        yield f"    {_cited(cause, saved)}"
        yield from (f"      {_cited(inner, saved)}" for inner in cause.because)


def _cited(cause: StepCause, saved: SavedGame) -> str:
    wording = words.CAUSE if cause.file == saved.rulebook.name else words.CAUSE_ELSEWHERE
    return wording.format(file=cause.file, line=cause.line, text=cause.text)
