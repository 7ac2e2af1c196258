"""The seed of a playtest that was given none."""

import secrets


def fresh_seed() -> int:
    """A random seed, small enough for any reader of JSON to hold it exactly."""
    return secrets.randbits(48)
