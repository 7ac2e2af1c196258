"""Turns the typed form into flow: one emitter for each statement and expression."""
