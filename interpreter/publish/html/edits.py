"""The report of `diff` in; its changes, broken examples and first divergence, as sections, out."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten
from typing import Any
from xml.etree.ElementTree import Element

from interpreter.catalogue import changes as diff_words
from interpreter.catalogue import charts as words
from interpreter.catalogue import commands as shared
from interpreter.catalogue.figures import counted
from interpreter.publish.html.document import Headline, facts, folded, section
from interpreter.publish.html.markup import Content, el

MAX_UNFOLDED = 4
MAX_LISTED = 100
MAX_VALUE_LENGTH = 400

Data = Mapping[str, Any]


def edit_headlines(diff: Data) -> Iterator[Headline]:
    if broken := diff["examples_broken"]:
        yield Headline(_broken_count(broken), "wary", "broken")
    if diff["games"] and not diff["same_play"]:
        unlike = diff_words.UNLIKE.format(unlike=diff["games_unlike"], games=diff["games"])
        yield Headline(unlike)
    elif diff["same_play"] or not diff["first_divergence"]:
        yield Headline(_verdict(diff), "good" if diff["same_play"] else "unsure")


def edit_sections(diff: Data) -> Element:
    changes, broken, found = diff["changes"], diff["examples_broken"], diff["first_divergence"]
    count = words.CHANGE_COUNT.format(counted(len(changes), "change"))
    return el(
        "div.edits",
        section(
            "changes",
            words.WHAT_CHANGED,
            [count if changes else diff_words.NO_CHANGES],
            _entries([_change(each) for each in changes]),
        ),
        section(
            "broken",
            words.BREAKS,
            [_broken_count(broken) if broken else diff_words.NONE_BROKEN],
            _entries([_broken(each) for each in broken]),
        ),
        section("parting", words.PARTING, [_verdict(diff)], found and _divergence(found)),
    )


def _entries(items: Sequence[Element]) -> Iterator[Content]:
    first, rest = items[:MAX_UNFOLDED], items[MAX_UNFOLDED:MAX_LISTED]
    unlisted = len(items) - MAX_LISTED
    yield el("ul.entries", first) if first else None
    if rest:
        more = el("p.muted", words.MORE_CHANGES.format(unlisted)) if unlisted > 0 else None
        summary = words.MORE_CHANGES.format(len(items) - MAX_UNFOLDED)
        yield folded(summary, el("ul.entries", rest), more)


def _place(at: Data) -> Element:
    line = diff_words.LINE[at["version"]].format(line=at["line"])
    return el("span.muted", f"({diff_words.IN_FILE.format(line=line, file=at['file'])})")


def _change(change: Data) -> Element:
    lines = [
        el("del", f"− {line['text']}")
        if line["version"] == "old"
        else el("ins", f"+ {line['text']}")
        for line in change["lines"][:MAX_LISTED]
    ]
    return el(
        "li", el("p", change["text"], " ", _place(change)), el("pre", lines) if lines else None
    )


def _broken_count(broken: Sequence[Data]) -> str:
    return words.BROKEN_COUNT.format(counted(len(broken), "example"))


def _broken(example: Data) -> Element:
    values = [shared.VALUE.format(part=v["text"], value=v["value"]) for v in example["values"]]
    return el(
        "li",
        el("p", diff_words.BROKEN.format(name=example["name"], line=example["line"])),
        facts(
            (words.EXPECTED, el("code", example["expected"])),
            (words.HAPPENED, ", ".join(values) or example["happened"]),
        ),
    )


def _verdict(diff: Data) -> str:
    if diff["same_play"]:
        return diff_words.SAME_PLAY
    if not (found := diff["first_divergence"]):
        if diff["interrupted"]:
            return words.NOT_SOUGHT
        if not diff["games"]:
            return words.NO_GAME_ENDED if diff["flags"] else diff_words.NO_TABLE
        return diff_words.NOT_TRACED if diff["games_unlike"] else diff_words.NO_DIVERGENCE
    form = words.PARTS if found["moves"] else diff_words.DIFFERS
    return form.format(moves=counted(len(found["moves"]), "move"), subject=found["subject"])


def _divergence(found: Data) -> Iterator[Content]:
    sides = (shorten(found[side], MAX_VALUE_LENGTH, placeholder="…") for side in ("old", "new"))
    pairs: list[tuple[str, Content]] = list(zip(words.VERSIONS, sides, strict=True))
    if found["line"] is not None:
        pairs.append((words.BECAUSE[found["certain"]], [found["change"], " ", _place(found)]))
    yield facts(*pairs)
    if moves := found["moves"]:
        skipped = max(0, len(moves) - MAX_LISTED)
        told = (words.MOVE.format(seat=m["seat"] + 1, label=m["label"]) for m in moves[skipped:])
        yield folded(
            words.THE_MOVES.format(seed=found["seed"]),
            el("p.muted", words.EARLIER_MOVES.format(skipped)) if skipped else None,
            el("ol", (el("li", move) for move in told), start=skipped + 1),
        )
