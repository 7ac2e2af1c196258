"""Plays the same games at each combination of some parameters' values. This is `sweep`."""
