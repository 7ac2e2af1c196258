"""Collects the declared names, and checks the declarations that hold no statements."""
