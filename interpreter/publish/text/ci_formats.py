"""Formats diagnostics and failed examples as GitHub annotations or a JUnit report."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve

from dsl import Diagnostic
from dsl.text.printable import printable
from dsl.text.span import BUNDLED, NOWHERE
from interpreter.catalogue import editor as words

GITHUB, JUNIT = "github", "junit"

_IN_MESSAGES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTIES = _IN_MESSAGES | {":": "%3A", ",": "%2C"}


class CiCase(NamedTuple):
    """A check or an example. With no `fault` it passed, and a warning does not fail it.

    `line` is in `file`, or with none, in the rulebook.
    """

    name: str
    line: int
    fault: Diagnostic | None = None
    shown: str = ""
    file: str | None = None

    @classmethod
    def of(cls, fault: Diagnostic, shown: str) -> "CiCase":
        span = fault.span
        name = ":".join(map(str, filter(None, (fault.code, span.file, span.line, span.column))))
        if _is_bundled(fault):
            return cls(name, 1, fault, shown)
        return cls(name, span.line, fault, shown, fault.file)

    @property
    def failed(self) -> bool:
        return self.fault is not None and self.fault.severity == "error"


def ci_lines(ci_format: str | None, suites: Mapping[str, Sequence[CiCase]]) -> list[str]:
    """The report in that format, or nothing for None. `suites` has the cases of each rulebook."""
    if ci_format == JUNIT:
        return [_junit(suites)]
    annotations = (
        _annotation(case.fault, rulebook)
        for rulebook, cases in suites.items()
        for case in cases
        if case.fault
    )
    # Two games may find the same fault in a part that they share.
    return list(dict.fromkeys(annotations)) if ci_format == GITHUB else []


def _is_bundled(fault: Diagnostic) -> bool:
    """Such a file is not in the user's repository, so the fault is put on their rulebook."""
    return fault.span.file.startswith(BUNDLED)


def _annotation(fault: Diagnostic, rulebook: str) -> str:
    if _is_bundled(fault):
        said = words.IN_OTHER_FILE.format(
            file=fault.file, line=fault.span.line, message=fault.message
        )
        fault = evolve(fault, file=rulebook, span=NOWHERE, message=said)
    span = fault.span
    place: dict[str, object] = {"file": fault.file, "line": span.line, "endLine": span.end_line}
    if span.line == span.end_line:  # GitHub takes no columns for several lines.
        place |= {"col": span.column, "endColumn": max(span.column, span.end_column - 1)}
    place["title"] = fault.code
    properties = ",".join(f"{k}={_escaped(str(v), _IN_PROPERTIES)}" for k, v in place.items())
    message = _escaped(f"{fault.message}\n{fault.hint}".rstrip(), _IN_MESSAGES)
    return f"::{fault.severity} {printable(properties)}::{printable(message)}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return text.translate(str.maketrans(escapes))


def _junit(suites: Mapping[str, Sequence[CiCase]]) -> str:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("testsuites", _counts([case for cases in suites.values() for case in cases]))
    for rulebook, cases in suites.items():
        file = _xml_safe(rulebook)
        suite = SubElement(root, "testsuite", _counts(cases), name=file)
        for case in cases:
            place = {
                "classname": file,
                "file": _xml_safe(case.file or rulebook),
                "line": str(case.line),
            }
            element = SubElement(suite, "testcase", place, name=_xml_safe(case.name))
            if case.fault is None:
                continue
            cause = {"type": case.fault.code, "message": _xml_safe(case.fault.message)}
            tag, attributes = ("failure", cause) if case.failed else ("system-out", {})
            SubElement(element, tag, attributes).text = _xml_safe(case.shown)
    indent(root)
    written: bytes = tostring(root, "us-ascii", xml_declaration=True)
    return written.decode()


def _counts(cases: Sequence[CiCase]) -> dict[str, str]:
    """Every fault is a failure. Readers of JUnit still require a count of `errors`."""
    failures = sum(case.failed for case in cases)
    return {"tests": str(len(cases)), "failures": str(failures), "errors": "0"}


def _xml_safe(text: str) -> str:
    """Replaces what XML cannot hold: control characters, U+FFFE and U+FFFF."""
    lines: Iterable[str] = map(printable, text.split("\n"))
    return "\n".join(lines).translate({0xFFFE: "\ufffd", 0xFFFF: "\ufffd"})
