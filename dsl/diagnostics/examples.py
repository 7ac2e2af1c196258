"""The faults of examples, which are warnings: a broken example fails `test`, and stops nothing."""

from collections.abc import Iterable

from attrs import evolve

from dsl.diagnostics.catalogue import examples as words
from dsl.diagnostics.diagnostic import Diagnostic


def of_example(fault: Diagnostic, line: int) -> Diagnostic:
    """An error, as the warning that the example on `line` is broken."""
    return evolve(fault, severity="warning", examples=(line,))


def _is_missing_name(fault: Diagnostic) -> bool:
    return fault.code.startswith("unknown-") and fault.code != "unknown-seat"


def merged(faults: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The faults in file order, with one for each missing name, however many examples use it.

    There is none if a rule uses the name too, since the rule's error says the same.
    """
    kept: list[Diagnostic] = []
    missing: dict[tuple[str, str], list[Diagnostic]] = {}
    for fault in sorted(faults):
        if fault.examples and _is_missing_name(fault):
            missing.setdefault((fault.code, fault.gist), []).append(fault)
        else:
            kept.append(fault)
    errors = {(each.code, each.gist) for each in kept if each.severity == "error"}
    for first, *others in (same for key, same in missing.items() if key not in errors):
        lines = tuple(sorted({line for each in (first, *others) for line in each.examples}))
        several = words.NAMED_BY_SEVERAL.format(message=first.message, count=len(lines))
        kept.append(evolve(first, message=several, examples=lines) if lines[1:] else first)
    return sorted(kept)
