"""Checks statements, and the declarations that hold them: routines, traits and examples."""
