"""A draft in, the verdict on its examples and on how its games go out, ready for JSON."""

from typing import Any

import dsl
from dsl import syntax
from interpreter.api.rulebook import Rulebook
from interpreter.lab.diff import Comparison
from interpreter.lab.examples import Failure, run_examples


def examples_report(source: dsl.Source) -> list[dict[str, Any]]:
    """Raises RulebookError."""
    rulebook = Rulebook(source)
    outlines = rulebook.outline.examples
    return [
        {
            "name": result.name,
            "line": result.line,
            "playable": any(isinstance(node, syntax.Run) for node in syntax.walk(outline.node)),
            "failure": result.failure and _failure(result.failure),
        }
        for outline, result in zip(outlines, run_examples(rulebook), strict=True)
    ]


def play_report(saved: dsl.Source, draft: dsl.Source, seconds: float) -> dict[str, Any]:
    """The part of `diff` that needs games. Raises RulebookError or SettingsError."""
    return Comparison(saved, draft).play(seconds)


def _failure(failure: Failure) -> dict[str, Any]:
    return {
        "failed_at": failure.span.line,
        "expected": failure.expected,
        "happened": failure.happened,
        "values": [{"text": text, "value": value} for text, value in failure.values],
        "log": failure.log,
    }
