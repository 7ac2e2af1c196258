"""What the checker made of one expression, kept for editors."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from dsl import syntax, typed

if TYPE_CHECKING:
    from dsl.checker.scope import Scope


class Reading(NamedTuple):
    """`result` has its type, and tells what its name stood for. `hint` is the type that was due.

    `scope` is a muted copy, in which other expressions can be tried in the same place.
    """

    node: syntax.Expression
    result: typed.Expression
    hint: typed.Type | None
    scope: Scope
