"""Studies a rulebook by testing and playing it, and returns the results as data."""
