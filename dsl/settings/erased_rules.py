"""Warns of a declaration that is only a text, and replaces one that has rules."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from dsl import syntax
from dsl.diagnostics.catalogue.linting import SWITCH_OFF
from dsl.diagnostics.faults import SourceFault
from dsl.settings.variants import identity
from dsl.syntax import Declaration
from dsl.text.span import BUNDLED, opening


def erased_rules(
    layers: Iterable[Sequence[Declaration]], outer: dict[Hashable, Declaration] | None = None
) -> Iterator[SourceFault]:
    """The warnings. Each layer replaces the earlier ones, and a variant what stands around it."""
    standing = dict(outer or {})
    for layer in layers:
        for each in layer:
            old = standing.get(identity(each))
            if old is not None and _rules(old) and _is_only_a_text(each):
                yield _fault(each, old)
        standing |= {identity(each): each for each in layer}
    for each in standing.values():
        if isinstance(each, syntax.Variant) and each is not (outer or {}).get(identity(each)):
            yield from erased_rules([each.declarations], standing)


def _rules(declaration: Declaration) -> Sequence[syntax.Node] | None:
    """The rules of a declaration, or None for a kind that has no block of rules."""
    for field in ("rules", "body", "lines", "declarations", "settings", "rows"):
        if (rules := getattr(declaration, field, None)) is not None:
            more = [getattr(declaration, x, None) for x in ("product", "file")]
            return [x for x in (*rules, *more) if x and not isinstance(x, syntax.Nothing)]
    return None


def _is_only_a_text(declaration: Declaration) -> bool:
    """Whether it has a description and no rules. Such a value or ranking is an error already."""
    if declaration.span.file.startswith(BUNDLED) or not declaration.description:
        return False
    is_error = isinstance(declaration, syntax.Value | syntax.Ranking)
    return not (is_error or _rules(declaration) or getattr(declaration, "body", ()))


def _fault(new: Declaration, old: Declaration) -> SourceFault:
    word, name = type(new).__name__.lower(), getattr(new, "name", None)
    is_imported = old.span.file not in ("", new.span.file)
    return SourceFault(
        "erases-rules.brought" if is_imported else "erases-rules",
        name.span if name else opening(new.span, len(word)),
        name=name.text if name else word,
        file=old.span.file,
        line=old.span.line,
        instead=SWITCH_OFF["block" if hasattr(new, "body") else "other"],
    )
