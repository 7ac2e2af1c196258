"""The old place of these names, until its last importers have moved."""

from interpreter.api.game import MAX_RECEIVED, Rulebook, load

__all__ = ["MAX_RECEIVED", "Rulebook", "load"]
