"""Gives a result's record a label beside a name, which the JSON keeps as it is written."""

from operator import attrgetter
from typing import Any

from attrs import Factory, field

from interpreter.support.json_output import NOT_IN_JSON


def label_of(name: str) -> Any:
    """A field for what people read in place of the field `name`: by default, the same."""
    same = Factory(attrgetter(name), takes_self=True)
    return field(default=same, kw_only=True, eq=False, metadata=NOT_IN_JSON)
