"""Checks each kind of declaration, and builds its typed form."""
