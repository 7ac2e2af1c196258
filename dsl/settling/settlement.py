"""Rewrites a rulebook for some answers, checks it, and repeats until nothing is left unused."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from dsl import syntax
from dsl.checker import check
from dsl.diagnostics.catalogue import editing as words
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError, has_errors
from dsl.diagnostics.faults import SourceFault
from dsl.document import Document, parse
from dsl.formatting import format_text
from dsl.settings.outline import ExampleOutline, Outline
from dsl.settings.values import Answer, SettingsError
from dsl.settling.rewriting import mark_decided, restate_sorts, rewrite
from dsl.settling.value_types import restate_cards
from dsl.text.source import clean
from dsl.text.span import NOWHERE, Span


class SettleError(Exception):
    """The rewritten rulebook would be at fault. The message says why, and what to do instead."""


@frozen
class Settlement:
    """A rewritten rulebook, which has no error. `warnings` are those that it did not have before.

    `unfit` are the examples that went because they name what is no longer there.
    """

    document: Document
    warnings: tuple[Diagnostic, ...]
    unfit: tuple[str, ...]


def accepted(outline: Outline, given: Mapping[str, object]) -> dict[str, Answer]:
    """The answers, as values or as typed. Raises SettingsError if one is not a ruling's."""
    answers = {}
    for name, typed in given.items():
        question = outline.question(name)
        if not question.is_ruling:
            raise SettingsError(
                SourceFault("bad-setting.not-a-ruling", NOWHERE, name=question.name)
            )
        answers[question.name] = question.accept(typed)
    outline.settle(None, None, answers)
    return answers


def settle(
    document: Document,
    answers: Mapping[str, Answer],
    keep: bool = False,
    faults: Sequence[Diagnostic] | None = None,
) -> Settlement:
    """With `keep`, it only marks the rulings as decided. `faults` are the result of `check`.

    Raises RulebookError if the rulebook has an error, and SettleError if the result would.
    """
    faults = check(document) if faults is None else faults
    if has_errors(faults):
        raise document.error(faults)
    is_formatted = clean(format_text(document.source)) == document.source.text
    old_faults = {key for key, _ in _keyed(faults)}
    was_broken = {each.name for each in _broken_examples(document, faults)}
    going: Collection[Span] = ()
    unfit: list[str] = []
    while True:
        earlier = document
        text = mark_decided(document, answers) if keep else rewrite(document, answers, going)
        document = _parsed(earlier, text, is_formatted)
        if going and document.source.text == earlier.source.text:
            break  # What is unused cannot be removed, since some rule still names it.
        faults = check(document)
        for fault in (each for each in faults if each.severity == "error"):
            line = document.line_at(fault.span).strip()
            wording = words.NOT_DECIDED if keep else words.NOT_SETTLED
            raise SettleError(wording.format(line=line, message=fault.message))
        examples = [x for x in _broken_examples(document, faults) if x.name not in was_broken]
        unused = list(_unused(document, [x for key, x in _keyed(faults) if key not in old_faults]))
        going = {each.span for each in (*unused, *(example.node for example in examples))}
        if keep or not going:
            break
        unfit += [each.name for each in examples]
        # An option or a ruling that nothing reads any more is settled too, at its default.
        idle = (each.name.text for each in unused if isinstance(each, syntax.Option))
        answers = {name: document.outline.question(name).default for name in idle}
    new = [fault for key, fault in _keyed(faults) if key not in old_faults]
    return Settlement(document, tuple(new), tuple(unfit))


def _parsed(earlier: Document, text: str, is_formatted: bool) -> Document:
    source = evolve(earlier.source, text=text)
    if is_formatted:
        with suppress(RulebookError):  # The check reports it.
            source = evolve(source, text=format_text(source))
    document = parse(source)
    for restate in restate_sorts, restate_cards:
        if (text := restate(earlier, document)) != document.source.typed:
            document = parse(evolve(source, text=text))
    return document


def _broken_examples(document: Document, faults: Sequence[Diagnostic]) -> list[ExampleOutline]:
    lines = {line for fault in faults for line in fault.examples}
    return [each for each in document.outline.all_examples if each.line in lines]


def _keyed(faults: Sequence[Diagnostic]) -> Iterator[tuple[object, Diagnostic]]:
    """Each fault of the rules, under a key that stays the same when lines move."""
    seen = Counter[tuple[str, str]]()
    for fault in (each for each in faults if not each.examples):
        key = fault.code, re.sub(r"\b[0-9]+", "", fault.gist)
        seen[key] += 1
        yield (*key, seen[key]), fault


def _unused(document: Document, faults: Sequence[Diagnostic]) -> Iterator[syntax.Node]:
    """The declarations, `let` lines and variants that the faults are about."""
    names = {each.span for each in faults if each.code in ("unused", "variant-never-on")}
    for node in syntax.walk(*document.tree.declarations) if names else ():
        name = getattr(node, "name", None)
        is_line = isinstance(node, syntax.Declaration | syntax.Let)
        if is_line and isinstance(name, syntax.Name) and name.span in names:
            yield node
