"""Tests of the conversion of records to JSON."""

from typing import NamedTuple

from attrs import field, frozen

from interpreter.support.json_output import INLINE, NOT_IN_JSON, ONLY_IF_SET, json_key, to_json


class Point(NamedTuple):
    x: int
    y: float | None


@frozen
class Route:
    from_: Point
    stops: tuple[Point, ...]
    names: dict[int, tuple[str, ...]]
    cache: object = field(default=None, metadata=NOT_IN_JSON)
    note: str | None = field(default=None, metadata=ONLY_IF_SET)


def test_nested_records_become_dicts_and_lists_in_the_order_of_their_fields():
    route = Route(Point(1, None), (Point(2, 0.5),), {3: ("a", "b")}, cache=object())
    assert list(to_json(route).items()) == [
        ("from", {"x": 1, "y": None}),
        ("stops", [{"x": 2, "y": 0.5}]),
        ("names", {3: ["a", "b"]}),
    ]


def test_an_optional_field_is_given_once_it_is_set():
    assert to_json([Route(Point(0, 0), (), {}, note="steep")])[0]["note"] == "steep"


@frozen
class Stage:
    number: int = field(metadata=json_key("n"))
    end: Point = field(metadata=INLINE)
    is_last: bool


def test_a_field_can_be_renamed_or_spread_in_its_place():
    found = to_json(Stage(1, Point(2, 3), True))
    assert list(found.items()) == [("n", 1), ("x", 2), ("y", 3), ("is_last", True)]
