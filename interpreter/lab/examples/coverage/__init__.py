"""Measures which rules a rulebook's examples reach."""
