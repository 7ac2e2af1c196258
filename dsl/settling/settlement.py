"""Rewrites a rulebook for some answers, checks it, and repeats until nothing is left unused."""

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
from dsl.settings.outline import Outline
from dsl.settings.values import Answer, SettingsError
from dsl.settling.rewriting import rewrite
from dsl.text.source import clean
from dsl.text.span import NOWHERE, Span, is_on_lines_of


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
    document: Document, answers: Mapping[str, Answer], faults: Sequence[Diagnostic] | None = None
) -> Settlement:
    """Raises RulebookError if the rulebook has an error, and SettleError if the result would.

    `faults` are the result of `check`, if the caller has it.
    """
    faults = check(document) if faults is None else faults
    if has_errors(faults):
        raise RulebookError(faults, document.source.text, document.attachments)
    is_formatted = clean(format_text(document.source)) == document.source.text
    old = {key for key, _ in _keyed(document, faults)}
    going: Collection[Span] = ()
    unfit: list[str] = []
    while True:
        earlier, text = document, rewrite(document, answers, going).text
        if is_formatted:
            with suppress(RulebookError):  # The check reports it.
                text = format_text(evolve(document.source, text=text))
        document = parse(evolve(document.source, text=text))
        if document.source.text == earlier.source.text and going:
            break
        faults = check(document)
        new = [fault for key, fault in _keyed(document, faults) if key not in old]
        examples = [
            each
            for each in document.outline.examples
            if any(is_on_lines_of(fault.span, each.node.span) for fault in new)
        ]
        if document.tree.broken or (has_errors(new) and not examples):
            fault = next(each for each in faults if each.severity == "error")
            line = document.text_of(fault.span).split("\n")[fault.span.line - 1].strip()
            raise SettleError(words.NOT_SETTLED.format(line=line, message=fault.message))
        unfit += [each.name for each in examples]
        unused = list(_unused(document, new))
        going = {each.span for each in (*unused, *(example.node for example in examples))}
        answers = {
            each.name.text: document.outline.question(each.name.text).default
            for each in unused
            if isinstance(each, syntax.Option)
        }
        if not going:
            break
    new = [fault for key, fault in _keyed(document, faults) if key not in old]
    return Settlement(document, tuple(new), tuple(unfit))


def _keyed(document: Document, faults: Sequence[Diagnostic]) -> Iterator[tuple[object, Diagnostic]]:
    """Each fault, under a key that stays the same when lines move."""
    seen = Counter[tuple[str, str]]()
    for fault in faults:
        example = (
            x.name for x in document.outline.examples if is_on_lines_of(fault.span, x.node.span)
        )
        key = fault.code, next(example, fault.message if fault.code == "unused" else "")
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
