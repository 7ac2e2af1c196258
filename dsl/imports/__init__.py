"""The files that a rulebook brings in: parts, base games and card lists."""
