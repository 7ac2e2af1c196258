"""Settles rulings for `settle`, the language server and the studio.

`dsl.settling` rewrites the rules. Only running the examples shows which assumed an old answer.
"""

from collections.abc import Mapping

from attrs import evolve, field, frozen

import dsl
from dsl import settling
from dsl.diagnostics.diagnostic import has_errors
from dsl.settings.values import as_settings, written
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import settling as words
from interpreter.lab.examples.former_answers import Answers
from interpreter.lab.examples.verdicts import ExampleResult, passing_with, run_examples
from interpreter.support.json_output import NOT_IN_JSON


@frozen
class Settled:
    """The new `text`, and what became of what. Answers are spelt as `--set` takes them."""

    text: str = field(metadata=NOT_IN_JSON)
    changed: bool
    settled: dict[str, str]
    decided: dict[str, str]
    idle: list[str]
    """The other options and rulings that went, since no rule reads them any more."""
    open: list[str]
    presets_removed: list[str]
    presets_changed: list[str]
    examples_removed: list[str]
    examples_assuming: list[str]
    """Those that needed an old answer without saying so: removed, or else given that answer."""
    failing: list[str]
    """The examples that fail, as they did before."""
    warnings: list[dict[str, str | int]]
    keep: bool = field(metadata=NOT_IN_JSON)
    departs: bool = field(metadata=NOT_IN_JSON)
    """Whether some answer was not the default."""


def settle_rulings(
    source: dsl.Source, given: Mapping[str, object], defaults: bool = False, keep: bool = False
) -> Settled:
    """Raises RulebookError, SettingsError or SettleError. With `keep`, nothing is removed."""
    old = dsl.parse(source)
    faults = dsl.check(old)
    if has_errors(faults):
        raise old.error(faults)
    outline = old.outline
    rest = {each.name: each.default for each in outline.questions if defaults and each.is_ruling}
    answers = rest | settling.accepted(outline, given)
    result = settling.settle(old, answers, keep, faults)
    new = result.document
    former = {x: default for x in answers if (default := outline.question(x).default) != answers[x]}
    results = run_examples(Rulebook(new.source))
    failing = [each for each in results if not each.passed]
    if keep:
        text, assuming = _pin(
            new, [each for each in results if each.assumes or not each.passed], former
        )
    else:
        text, assuming = _remove_assuming(old, new, failing, answers)

    declared = {each.name for each in new.outline.questions}
    presets = {each.name for each in new.outline.presets}
    examples = {each.name for each in (*new.outline.examples, *new.outline.broken_examples)}
    return Settled(
        text=text,
        changed=evolve(source, text=text).text != source.text,
        settled={name: written(x) for name, x in answers.items() if name not in declared},
        decided={name: written(x) for name, x in answers.items() if name in declared},
        idle=[x.name for x in outline.questions if x.name not in {*declared, *answers}],
        open=[each.name for each in new.outline.rulings],
        presets_removed=[each.name for each in outline.presets if each.name not in presets],
        presets_changed=[
            each.name
            for each in outline.presets
            if each.name in presets and not keep
            if any(each.options.get(name, answer) != answer for name, answer in answers.items())
        ],
        examples_removed=[
            x.name
            for x in outline.examples
            if x.name not in examples and x.name not in result.unfit
        ],
        examples_assuming=[*result.unfit, *assuming],
        failing=[each.name for each in failing if each.name not in assuming],
        warnings=[each.as_json() for each in result.warnings],
        keep=keep,
        departs=bool(former),
    )


def _pin(
    document: dsl.Document, results: list[ExampleResult], former: Answers
) -> tuple[str, list[str]]:
    """Gives each example that needs one of the `former` answers a `with` line that says so."""
    lines, outline = {each.line for each in results}, document.outline
    failing = [x for x in (*outline.examples, *outline.broken_examples) if x.line in lines]
    trials = [{name: answer} for name, answer in former.items()] + [former] * (len(former) > 1)
    pins = {each.line: each.assumes for each in results if each.assumes and each.passed}
    pins |= {line: as_settings(x) for line, x in passing_with(document, failing, trials).items()}
    return settling.add_settings(document, pins), [x.name for x in failing if x.line in pins]


def _remove_assuming(
    old: dsl.Document, new: dsl.Document, failing: list[ExampleResult], answers: Answers
) -> tuple[str, list[str]]:
    """Removes the examples that the answers make fail. One that failed before stays."""
    names = {each.name for each in failing}
    before = [each for each in old.outline.examples if each.name in names]
    results = run_examples(Rulebook(old.source), [each.line for each in before])
    passed = {each.line: each.name for each in results if each.passed}
    for line in passing_with(old, [each for each in before if each.line in passed], [answers]):
        # It is not the answer that it fails for, but the rewriting.
        raise settling.SettleError(words.PLAYS_DIFFERENTLY.format(name=passed[line]))
    going = {each.line: each.name for each in failing if each.name in passed.values()}
    text = settling.remove_examples(new, going) if going else new.source.typed
    return text, list(going.values())
