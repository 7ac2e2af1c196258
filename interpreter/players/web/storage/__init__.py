"""Keeps tables in a SQLite file."""
