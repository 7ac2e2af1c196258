"""Rewrites the typed form, and works out what can be told of it before any code is emitted."""
