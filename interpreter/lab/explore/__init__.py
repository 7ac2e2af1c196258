"""A rulebook and a budget in; the faults that only play shows, each with a short game, out."""

from interpreter.lab.explore.findings import Finding, replay_finding
from interpreter.lab.explore.search import Budget, Exploration, explore

__all__ = ["Budget", "Exploration", "Finding", "explore", "replay_finding"]
