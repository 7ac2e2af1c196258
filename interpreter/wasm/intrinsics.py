"""Operations that Python lacks. CPython runs these bodies, and the translator has its own.

Integers here are 64-bit patterns: an argument may be signed or unsigned, and a result is signed.
"""

_SIGN = 1 << 63
_MASK = (1 << 64) - 1


def wrapping_add(left: int, right: int) -> int:
    return ((left + right + _SIGN) & _MASK) - _SIGN


def wrapping_mul(left: int, right: int) -> int:
    return ((left * right + _SIGN) & _MASK) - _SIGN


def shift_right_unsigned(bits: int, count: int) -> int:
    """Shifts zeros in from the left. The count is taken modulo 64."""
    return ((((bits & _MASK) >> (count & 63)) + _SIGN) & _MASK) - _SIGN


def unsigned_mod(bits: int, divisor: int) -> int:
    return (((bits & _MASK) % (divisor & _MASK) + _SIGN) & _MASK) - _SIGN


def mul_high_unsigned(left: int, right: int) -> int:
    """The upper 64 bits of the 128-bit product."""
    return ((((left & _MASK) * (right & _MASK) >> 64) + _SIGN) & _MASK) - _SIGN


def trailing_zeros(bits: int) -> int:
    """The position of the lowest bit that is set, or 64 if none is."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def use_arena(arena: int) -> int:
    """Allocates in this arena (0 to 3) from now on. The result is only for switching back."""
    return 0


def reset_arena(arena: int) -> None:
    """Frees all that is in this arena (1 to 3). Nothing in it may be used afterwards."""


def check_interrupt() -> None:
    """Lets Ctrl-C end a long call here, as CPython lets it anywhere."""


INTERPRETED = True


def deep_copy(value):  # type: ignore[no-untyped-def]
    return value
