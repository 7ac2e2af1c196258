"""Rulebook text in, typed form out."""
