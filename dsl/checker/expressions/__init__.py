"""Checks each kind of expression, and builds its typed form."""
