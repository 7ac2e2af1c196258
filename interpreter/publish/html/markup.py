"""Builds HTML elements. A string is always escaped, and never becomes markup."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element

from dsl.text.printable import printable

Content: TypeAlias = "Element | str | Iterable[Content] | None"


def el(selector: str, *children: Content, **attributes: str | float | None) -> Element:
    """Builds an element: `el("p.note", "text", child, aria_label="…")`.

    Lists of children are flattened, and None is left out.
    """
    tag, *classes = selector.split(".")
    element = Element(tag, {"class": " ".join(classes)} if classes else {})
    for name, value in attributes.items():
        if value is not None:
            element.set(name.replace("_", "-"), printable(str(value)))
    _fill(element, children)
    return element


def _fill(element: Element, content: Content) -> None:
    if isinstance(content, Element):
        element.append(content)
    elif isinstance(content, str):
        text = "\n".join(map(printable, content.split("\n")))
        if len(element):
            element[-1].tail = (element[-1].tail or "") + text
        else:
            element.text = (element.text or "") + text
    elif content is not None:
        for child in content:
            _fill(element, child)
