"""Says why examples are broken, and which card a missing one has most likely become."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.diagnostics.catalogue import examples as words
from dsl.diagnostics.catalogue import wording as shared_words
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.diagnostics.phrases import in_quotes
from dsl.settings.variants import nested_declarations
from dsl.text.joining import joined
from dsl.text.spelling import closest, letters, spelling

_MAX_LISTED = 12
_WITH_ROWS = (syntax.Table, syntax.Variant)


def example_faults(context: CheckContext) -> Iterator[Diagnostic]:
    """The warnings about broken examples, but for those that may follow from a missing card."""
    renames = _Renames(context)
    for faults in context.example_faults.values():
        misses_a_card = any(fault.code == "unknown-card" for fault in faults)
        for fault in sorted(faults):
            if fault.code == "unknown-card":
                yield renames.advised(fault)
            elif not (misses_a_card and fault.code == "wrong-type"):  # Its name is read as a text.
                yield fault


class _Renames:
    """Guesses the new name of a card. One that was just renamed is named by no rule or example."""

    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._guesses: dict[str, list[str]] = {}

    def advised(self, fault: Diagnostic) -> Diagnostic:
        name = self._context.document.written(fault.span).strip('"“”„«» ')
        if fault.suggestion and self._written[spelling(name)] == 1:
            return fault  # Written once and close to a real name, it is a typo.
        if name not in self._guesses:
            self._guesses[name] = self._guess(name)
        match self._guesses[name]:
            case [meant]:
                hint = f"{shared_words.DID_YOU_MEAN.format(name=meant)} {words.LIKELY_RENAMED}"
                return evolve(fault, hint=hint, suggestion=meant)
            case several if several and not fault.suggestion:
                listed = joined(map(in_quotes, several))
                return evolve(fault, hint=words.MAYBE_RENAMED.format(names=listed))
        return fault

    def _guess(self, name: str) -> list[str]:
        own = _words(name)
        alike = [each for each in self._unnamed if own & _words(each)]
        # As in "Mummy green" to "Ghoul green", where nothing else has "Ghoul" in it.
        novel = [each for each in alike if _words(each) - self._words_written]
        if only := next((each for each in (novel, alike) if len(each) == 1), None):
            return only
        if close := closest(name, novel or self._unnamed):
            return [close]
        return self._unnamed if len(self._unnamed) <= _MAX_LISTED else []

    @cached_property
    def _written(self) -> Counter[str]:
        """How often each name or text is written outside the tables."""
        everything = (x for x, _ in nested_declarations(self._context.document.tree.declarations))
        nodes = syntax.walk(*(x for x in everything if not isinstance(x, _WITH_ROWS)))
        return Counter(spelling(x.shown) for x in nodes if isinstance(x, syntax.Text | syntax.Name))

    @cached_property
    def _words_written(self) -> set[str]:
        return {word for each in self._written for word in _words(each)}

    @cached_property
    def _unnamed(self) -> list[str]:
        tables = (table for table in self._context.tables.values() if table.node.of_cards)
        names = (face.name for table in tables for face in table.faces)
        return [name for name in names if spelling(name) not in self._written]


def _words(name: str) -> set[str]:
    return set(letters(name).split("_"))
