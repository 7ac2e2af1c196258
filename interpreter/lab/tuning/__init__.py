"""Searches for the values that meet a designer's aims, and confirms them. This is `tune`."""
