"""The findings that open a report, as terminal text."""

from collections.abc import Iterable, Iterator

from interpreter.lab.playtest.report import Finding, Tone
from interpreter.publish.text.layout import wrapped


def finding_lines(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        yield from wrapped(finding.text, "! " if finding.tone is Tone.PROBLEM else "- ")
