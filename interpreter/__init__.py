"""Typed form in, games out."""
