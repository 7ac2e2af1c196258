"""The code actions that decide or settle a ruling."""

from collections.abc import Iterator

from lsprotocol import types

import dsl
from dsl.settings.decided import UNNAMED
from dsl.settings.values import written
from interpreter.catalogue import settling as words

SETTLE_COMMAND = "cardwright.settle"
"""Its arguments are the file's URI, the ruling, the answer, and whether to keep the others."""


def settling_actions(
    uri: str, document: dsl.Document, first: int, last: int
) -> Iterator[types.Command]:
    """Two actions for each answer of the ruling on line `first`, if `last` is within it too."""
    for ruling in document.outline.questions:
        span = ruling.span
        if not ruling.is_ruling or span.file or not span.line <= first <= last <= span.end_line:
            continue
        for keep, wording in ((True, words.DECIDE_ACTION), (False, words.SETTLE_ACTION)):
            answers = ruling.alternatives if keep and ruling.is_decided else ruling.answers
            for answer in (written(each) for each in answers if each != UNNAMED):
                title = wording.format(name=ruling.name, answer=answer)
                arguments = [uri, ruling.name, answer, keep]
                yield types.Command(title, SETTLE_COMMAND, arguments=arguments)


def settled_text(
    document: dsl.Document, ruling: str, answer: str, keep: bool
) -> tuple[str | None, str]:
    """The new text, or None if it is refused, and what to tell the author."""
    # The engine is not needed until now.
    from dsl.settling import SettleError
    from interpreter.lab.settling import settle_rulings
    from interpreter.publish.text.settling import settled_lines

    try:
        result = settle_rulings(document.source, {ruling: answer}, keep=keep)
    except dsl.RulebookError as error:
        fault = next(each for each in error.diagnostics if each.severity == "error")
        return None, words.MEND_FIRST.format(line=fault.span.line)
    except (dsl.SettingsError, SettleError) as error:
        return None, str(error)
    return result.text, "\n".join(settled_lines(result))
