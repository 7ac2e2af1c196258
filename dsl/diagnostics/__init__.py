"""Errors and warnings as data, their wording, and how they are shown."""
