"""A rulebook in, a PDF of its cards and rules out. This needs the `print` extra."""
