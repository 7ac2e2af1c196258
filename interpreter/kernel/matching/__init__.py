"""Finds the patterns and the best hands among some cards."""
