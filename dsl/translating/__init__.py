"""Writes, updates and checks the `.po` files that translate a rulebook."""
