"""Rulebooks in, documents to read or print out."""
