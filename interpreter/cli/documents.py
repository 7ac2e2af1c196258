"""A RULEBOOK as typed in, its parsed text out. Nothing here loads the engine."""

import dsl
from dsl.diagnostics.diagnostic import has_errors
from interpreter.api.bundled_rulebooks import locate


def read_document(rulebook: str) -> dsl.Document:
    """However faulty its text. Raises RulebookError if the file cannot be read."""
    return dsl.parse(dsl.read(locate(rulebook)))


def sound_document(rulebook: str) -> dsl.Document:
    """Raises RulebookError, with every fault of the text, if a line of it cannot be read."""
    document = read_document(rulebook)
    if has_errors(document.diagnostics):
        raise dsl.RulebookError(dsl.check(document), document.source.text, document.attachments)
    return document
