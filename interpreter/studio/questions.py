"""The studio's page of open questions: what each answer says, and what it does in play."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from attrs import evolve, frozen

import dsl
from dsl.describing import Describer
from dsl.settings.decided import UNNAMED
from dsl.settings.values import Answer, written
from dsl.settling.previews import Passage, Previewer
from interpreter.api.documents import require_readable
from interpreter.api.rulebook import Rulebook
from interpreter.bots import bot_named
from interpreter.editor.draft import parse_draft
from interpreter.lab.diff.ruling_impact import AnswerImpact, rank_rulings
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.settings_search import other_answers
from interpreter.publish.text.impact import answer_finding, shift_lines
from interpreter.studio.requests import DraftRequest
from interpreter.studio.runs import RunRegistry, RunResult
from interpreter.support.json_output import to_json
from interpreter.support.progress import Progress
from interpreter.support.workers import Workers


@frozen
class ImpactRequest(DraftRequest):
    """Measures one `ruling`, or with none, all that are open."""

    ruling: str | None = None
    bot: str | None = None
    players: int | None = None
    preset: str | None = None


@frozen
class AnswerEntry:
    """`examples` are the names of those that ask for this answer."""

    answer: str
    description: list[str]
    rules: list[Passage]
    examples: list[str]


@frozen
class QuestionEntry:
    name: str
    question: str
    answers: list[AnswerEntry]
    shared: list[Passage]


@frozen
class MeasuredAnswer:
    """An answer against the default, in words. `setup` says what was played, if anything was."""

    answer: str
    finding: str
    shifts: list[str]
    setup: str | None


@frozen
class MeasuredQuestion:
    """`weight` sorts questions as `rulings --impact` does, even across runs."""

    name: str
    default: str
    weight: tuple[float, ...]
    answers: list[MeasuredAnswer]


def describe_answers(path: Path, body: DraftRequest) -> dict[str, list[QuestionEntry]]:
    """Raises RulebookError if a line cannot be read."""
    document = require_readable(parse_draft(body.source(path)))
    previewer, entries = Previewer(document), []
    for ruling in (each for each in Describer(document).outline.questions if each.is_ruling):
        answers = [ruling.default, *other_answers(ruling)]
        preview = previewer.preview(ruling, answers)
        described = [
            AnswerEntry(written(answer), *shown, list(_examples(document, ruling, answer)))
            for answer, shown in preview.answers.items()
            if answer != UNNAMED
        ]
        entries.append(QuestionEntry(ruling.name, ruling.description, described, preview.shared))
    return {"questions": entries}


def _examples(document: dsl.Document, ruling: dsl.Question, answer: Answer) -> Iterator[str]:
    for example in document.outline.examples:
        with suppress(KeyError, dsl.SettingsError):
            if ruling.accept(example.options[ruling.name]) == answer:
                yield example.name


def start_measuring(runs: RunRegistry, path: Path, body: ImpactRequest) -> dict[str, str]:
    if body.bot is not None:
        bot_named(body.bot)
    return {"run": runs.start((path, ImpactRequest), partial(impact_report, path, body)).id}


def impact_report(path: Path, body: ImpactRequest, progress: Progress) -> Iterator[RunResult]:
    """What `rulings --impact` finds. Raises RulebookError or SettingsError."""
    rulebook, seed = Rulebook(body.source(path)), fresh_seed()
    settings = rulebook.outline.settle(body.players, body.preset, {})
    only = None if body.ruling is None else rulebook.outline.question(body.ruling).name
    seats = () if body.bot is None else (body.bot,) * settings.players
    with Workers() as workers:
        ranked, interrupted = rank_rulings(
            rulebook,
            settings,
            seed=seed,
            only=only,
            seats=seats,
            progress=progress,
            workers=workers,
        )
    measured = [
        MeasuredQuestion(
            each.ruling.name,
            written(each.ruling.default),
            tuple(map(float, each.answers[0].weight)),
            list(map(_measured, each.answers)),
        )
        for each in ranked
        if any(answer.tried for answer in each.answers)
    ]
    yield RunResult({"questions": to_json(measured), "interrupted": interrupted}, None)


def _measured(impact: AnswerImpact) -> MeasuredAnswer:
    shifts = list(shift_lines(impact)) if impact.games else []
    setup = evolve(impact.setup, others=()).heading() if impact.setup else None
    return MeasuredAnswer(impact.answer, answer_finding(impact), shifts, setup)
