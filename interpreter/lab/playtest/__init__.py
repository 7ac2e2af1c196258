"""Plays many games of a rulebook with bots, and reports on them. This is `simulate`."""

from interpreter.lab.playtest.running import playtest

__all__ = ["playtest"]
