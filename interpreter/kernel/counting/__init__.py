"""Counts what happens inside games, for reports."""
