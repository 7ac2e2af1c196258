"""Compiles the typed form to Python's syntax trees, which hold only our own words and numbers."""

from interpreter.compiler.program import Compiled, compile_program
from interpreter.compiler.writer import Build, Module, Place

__all__ = ["Build", "Compiled", "Module", "Place", "compile_program"]
