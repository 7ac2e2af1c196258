"""Reads the files that a rulebook imports: parts, base games and card lists."""
