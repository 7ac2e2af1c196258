"""Checks each kind of statement, and builds its typed form."""
