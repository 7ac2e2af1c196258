"""Shrinks a rulebook that shows a defect to a few lines that still show it."""

import re

STAND_INS = ("yes", "1", "pile", "top(shrine)", "p1")


def reduced(text, still_fails):
    """Hypothesis knows only the seed of a rulebook, so it is cut down here, as text."""
    for cuts in (_without_a_block, _with_a_plainer_bracket, _without_a_block):
        tried = 0
        while tried < len(shorter := list(cuts(text))):
            if still_fails(shorter[tried]):
                text = shorter[tried]
            else:
                tried += 1
    return text


def _margin(line):
    return len(line) - len(line.lstrip())


def _without_a_block(text):
    lines = [line for line in text.split("\n") if line.strip()]
    for start in reversed(range(len(lines))):
        margin, end = _margin(lines[start]), start + 1
        while end < len(lines) and _margin(lines[end]) > margin:
            end += 1
        inside = [line[2:] for line in lines[start + 1 : end]]
        for instead in ([], inside, [" " * margin + "nothing"]):
            if instead != lines[start:end] and (margin or not instead):
                yield "\n".join([*lines[:start], *instead, *lines[end:], ""])


def _with_a_plainer_bracket(text):
    for opening in re.finditer(r"\w*\(", text):
        depth = 0
        for end in range(opening.end() - 1, len(text)):
            depth += (text[end] == "(") - (text[end] == ")")
            if not depth:
                break
        for stand_in in STAND_INS:
            if len(stand_in) <= end - opening.start():
                yield text[: opening.start()] + stand_in + text[end + 1 :]
