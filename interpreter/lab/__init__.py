"""Rulebooks in, findings about them out, as data."""
