"""Expressions that the compiler's own passes add to the typed form.

A face that stands in for a card has the id `~face`, which is negative. `faces.py` lets such an
id reach only the expressions that are ready for it.
"""

from attrs import frozen

from dsl import typed


@frozen
class AsCard(typed.Expression):
    """A face in place of a card. If it is `named`, the first card made of it comes first."""

    face: typed.Expression
    named: bool = False


@frozen
class IsCard(typed.Expression):
    """No for a face in place of a card."""

    card: typed.Expression


@frozen
class FaceOf(typed.Expression):
    """A card's `own` face, or else the one that it stands for in its group."""

    card: typed.Expression
    own: bool = False


@frozen
class ReadEither(typed.ReadColumn):
    """A column of a card, or of a face in its place."""


@frozen
class Term(typed.Expression):
    """A term of a pattern or a ranking, which reads `card`."""

    card: typed.Local
    value: typed.Expression
    needs_card: bool = False


@frozen
class ByWording(typed.Expression):
    """An operation that compares texts. With no `op`, the wording of its one operand."""

    op: typed.Op | None
    operands: tuple[typed.Expression, ...]
