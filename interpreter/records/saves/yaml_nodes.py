"""Parses untrusted YAML into nodes that know their line and check their own type.

It works from the parser's events: a loader would unfold aliases, keep the last of two equal keys,
and read `No` as false and `1:30` as 90.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import yaml

from dsl.text.printable import printable
from interpreter.catalogue import saves as words
from interpreter.records.saves.saved import SaveError

MAX_DEPTH = 8
_WHOLE_NUMBER = re.compile("[0-9]{1,20}")
_NULLS = ("", "~", "null")


class YamlNode(NamedTuple):
    """A YAML value and its line. `name` is its key. An empty or null one has the value None."""

    name: str
    line: int
    value: str | list[YamlNode] | dict[str, YamlNode] | None

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.fault(words.NOT_TEXT)
        return self.value

    def number(self, least: int, most: int) -> int:
        digits = self.value
        if isinstance(digits, str) and _WHOLE_NUMBER.fullmatch(digits):
            number = int(digits)
            if least <= number <= most:
                return number
        raise self.fault(words.NOT_A_NUMBER, least=least, most=most)

    def items(self) -> list[YamlNode]:
        if not isinstance(self.value, list | None):
            raise self.fault(words.NOT_A_LIST)
        return self.value or []

    def pairs(self) -> dict[str, YamlNode]:
        if not isinstance(self.value, dict):
            raise self.fault(words.NOT_A_TABLE)
        return self.value

    def fields(
        self, needed: Collection[str], optional: Collection[str] = ()
    ) -> dict[str, YamlNode]:
        pairs = self.pairs()
        for name, node in pairs.items():
            if name not in needed and name not in optional:
                raise node.fault(words.UNKNOWN_KEY)
        for name in needed:
            if name not in pairs:
                raise SaveError(words.MISSING_KEY.format(name=name), self.line)
        return pairs

    def fault(self, wording: str, **details: object) -> SaveError:
        return SaveError(wording.format(name=printable(self.name[:40]), **details), self.line)


def parse_yaml(text: str) -> YamlNode:
    if refused := yaml.reader.Reader.NON_PRINTABLE.search(text):
        raise SaveError(words.CONTROL_CHARACTER, text.count("\n", 0, refused.start()) + 1)
    events = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    root = YamlNode("", 1, None)
    try:
        documents = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        for number, start in enumerate(documents):
            if number:
                raise SaveError(words.SECOND_DOCUMENT, _line(start))
            root = _read_node("", next(events), events, 0)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = min(mark.line, text.rstrip().count("\n")) + 1 if mark else None
        raise SaveError(words.NOT_YAML.format(reason=printable(str(error.problem))), line) from None
    except (ValueError, OverflowError) as error:  # Without libyaml, for an escape past Unicode.
        raise SaveError(words.NOT_YAML.format(reason=error)) from None
    return root


def _read_node(name: str, event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> YamlNode:
    line = _line(event)
    if isinstance(event, yaml.ScalarEvent):
        is_null = not event.style and event.value in _NULLS
        return YamlNode(name, line, None if is_null else event.value)
    if isinstance(event, yaml.AliasEvent):
        raise SaveError(words.ALIAS, line)
    if depth > MAX_DEPTH:
        raise SaveError(words.TOO_DEEP, line)
    if isinstance(event, yaml.SequenceStartEvent):
        return YamlNode(
            name, line, [_read_node(name, e, events, depth + 1) for e in _inside(events)]
        )
    pairs: dict[str, YamlNode] = {}
    for key_event in _inside(events):
        key = _read_node(name, key_event, events, depth + 1)
        if key.text() in pairs:
            raise key._replace(name=key.text()).fault(words.REPEATED_KEY)
        child = _read_node(key.text(), next(events), events, depth + 1)
        pairs[key.text()] = child._replace(line=key.line)
    return YamlNode(name, line, pairs)


def _inside(events: Iterator[yaml.Event]) -> Iterator[yaml.Event]:
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        yield event


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1
