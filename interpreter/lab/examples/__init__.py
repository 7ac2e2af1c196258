"""Runs a rulebook's examples, and measures how well they test its rules."""
