"""Reads a card list, as people really save it, into the headings and rows of a table."""
