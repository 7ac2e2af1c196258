"""The sections of the `diff` page on changes, broken examples and the first divergence."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from interpreter.catalogue import changes as diff_words
from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import counted
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.results import BrokenExample, EditReport, FirstDivergence, PlayReport
from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.playtest.report import Tone
from interpreter.publish import diff_wording
from interpreter.publish.html.document import collapsed, key_finding, section
from interpreter.publish.html.markup import Content, el

MAX_EXPANDED = 4
MAX_LISTED = 100
MAX_VALUE_LENGTH = 400


def edit_effects(play: PlayReport) -> Iterator[Element]:
    tones = {ShiftVerdict.STEADY: Tone.FINE, ShiftVerdict.TOO_FEW: Tone.UNSURE}
    for text, verdict in diff_wording.edit_sentences(play):
        yield key_finding(text, tones.get(verdict, Tone.PROBLEM))


def edit_findings(edits: EditReport, play: PlayReport) -> Iterator[Element]:
    if broken := edits.examples_broken:
        yield key_finding(_broken_count(broken), Tone.PROBLEM, "broken")
    if play.games and not play.same_play:
        yield key_finding(diff_wording.games_unlike(play), Tone.NOTE)
    elif play.same_play or not play.first_divergence:
        yield key_finding(_verdict(play), Tone.FINE if play.same_play else Tone.UNSURE)


def edit_sections(edits: EditReport, play: PlayReport) -> Element:
    changes, broken = edits.changes, edits.examples_broken
    count = words.CHANGE_COUNT.format(len(changes))
    changed = count if changes else diff_words.NO_CHANGES
    breaks = _broken_count(broken) if broken else diff_words.NONE_BROKEN
    return el(
        "div.edits",
        section("changes", words.WHAT_CHANGED, [changed], _entries(list(map(_change, changes)))),
        section("broken", words.BREAKS, [breaks], _entries(list(map(_broken, broken)))),
        section("parting", words.WHERE_THEY_DIVERGE, [_verdict(play)], _divergence(play)),
    )


def _entries(items: Sequence[Element]) -> Iterator[Content]:
    first, rest = items[:MAX_EXPANDED], items[MAX_EXPANDED:MAX_LISTED]
    unlisted = len(items) - MAX_LISTED
    yield el("ul.entries", first) if first else None
    if rest:
        more = el("p.muted", words.MORE_CHANGES.format(count=unlisted)) if unlisted > 0 else None
        summary = words.MORE_CHANGES.format(count=len(items) - MAX_EXPANDED)
        yield collapsed(summary, el("ul.entries", rest), more)


def _location(at: Change | FirstDivergence) -> Element:
    return el("span.muted", f"({diff_wording.location(at)})")


def _change(change: Change) -> Element:
    lines = [
        el("del", f"− {line.text}") if line.version == "old" else el("ins", f"+ {line.text}")
        for line in change.lines[:MAX_LISTED]
    ]
    return el(
        "li", el("p", change.text, " ", _location(change)), el("pre", lines) if lines else None
    )


def _broken_count(broken: Sequence[BrokenExample]) -> str:
    return words.BROKEN_COUNT.format(len(broken))


def _broken(example: BrokenExample) -> Element:
    return el(
        "li",
        el("p", diff_words.BROKEN.format(name=example.name, line=example.line)),
        _definition_list(
            (words.EXPECTED, el("code", example.expected)),
            (words.HAPPENED, diff_wording.what_happened(example)),
        ),
    )


def _verdict(play: PlayReport) -> str:
    if play.same_play:
        return diff_words.SAME_PLAY
    if not (found := play.first_divergence):
        if play.interrupted:
            return words.NOT_SOUGHT
        if play.flags and not play.games:
            return words.NO_GAME_ENDED
        return diff_wording.why_no_divergence(play)
    template = words.DIVERGES if found.moves else diff_words.DIFFERS
    return template.format(moves=counted(len(found.moves), "move"), subject=found.subject)


def _divergence(play: PlayReport) -> Iterator[Content]:
    if not (found := play.first_divergence):
        return
    sides = diff_wording.old_and_new(found, MAX_VALUE_LENGTH)
    pairs: list[tuple[str, Content]] = list(zip(words.VERSIONS, sides, strict=True))
    if found.condition is not None:
        pairs.append((words.WHY, diff_wording.condition(found.condition)))
    if found.line is not None:
        cause = words.CAUSE if found.certain else words.LIKELY_CAUSE
        pairs.append((cause, [found.change, " ", _location(found)]))
    yield _definition_list(*pairs)
    if moves := diff_wording.moves(found):
        skipped = max(0, len(moves) - MAX_LISTED)
        yield collapsed(
            words.THE_MOVES.format(seed=found.seed),
            el("p.muted", words.EARLIER_MOVES.format(count=skipped)) if skipped else None,
            el("ol", (el("li", move) for move in moves[skipped:]), start=skipped + 1),
        )


def _definition_list(*pairs: tuple[str, Content]) -> Element:
    return el("dl", ([el("dt", term), el("dd", content)] for term, content in pairs))
