"""`check --deep`: finds the faults that only play shows, each with a short game to it."""

from interpreter.lab.explore.findings import FaultFinding, replay_finding
from interpreter.lab.explore.search import Exploration, ExplorationBudget, explore

__all__ = ["Exploration", "ExplorationBudget", "FaultFinding", "explore", "replay_finding"]
