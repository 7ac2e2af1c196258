"""Turns a hand into a number that compares with other hands: `line * HAND_STEP + kickers`.

The kickers are binary digits: a code for the rank of each card, most significant card first, and
then one for each tie-break. If they are too many for an integer below HAND_STEP, the rest are a
fraction. Only CPython can hold that, so a module gives such a game up.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from dsl.limits import MIN_NUMBER
from dsl.typed import HAND_STEP
from interpreter.wasm.intrinsics import INTERPRETED

MISSING = MIN_NUMBER - 1
"""Below every number: a tie-break that cannot be worked out, or the end of a short hand."""

_BITS = HAND_STEP.bit_length() - 1
MAX_LINES_IN_A_WORD = (1 << 62) // HAND_STEP

_Code = tuple[int, int]
"""Binary digits, and how many they are."""


def code_of(value: int, possible: Sequence[int] | None) -> _Code:
    """Codes are in the order of their values, and none is the start of another.

    `possible` has every value, in order, if those are known. Otherwise small ones get short codes.
    """
    if possible is not None:
        return possible.index(value), len(possible).bit_length()
    if value == MISSING:
        return 0, 5
    if value < 0:
        return (1 << 32) + value - MIN_NUMBER, 37
    if value < 28:
        return 2 + value, 5
    return ((30 << 8) + value, 13) if value < 256 else ((31 << 32) + value, 37)


def hand_value(line: int, codes: Sequence[_Code]) -> int:
    kickers = bits = 0
    for digits, count in codes:
        kickers = (kickers << count) + digits
        bits += count
    if INTERPRETED and bits > _BITS:
        return line * HAND_STEP + cast(int, Fraction(kickers, 1 << bits - _BITS))
    assert bits <= _BITS
    return line * HAND_STEP + (kickers << _BITS - bits)
