"""Reads and writes saved games, which are YAML files."""

from interpreter.records.saves.reading import read_save
from interpreter.records.saves.saved import SavedGame, SavedMove, SaveError
from interpreter.records.saves.writing import SaveFile

__all__ = ["SaveError", "SaveFile", "SavedGame", "SavedMove", "read_save"]
