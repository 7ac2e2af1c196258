"""The seed of a playtest that was given none."""

import secrets


def fresh_seed() -> int:
    """Small enough for any reader of a JSON report to hold it exactly."""
    return secrets.randbits(48)
