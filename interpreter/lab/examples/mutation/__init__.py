"""Mutation testing: finds small changes to the rules that no example notices."""

from interpreter.lab.examples.mutation.operators import Mutant, mutants_of
from interpreter.lab.examples.mutation.running import run_mutants
from interpreter.lab.examples.mutation.testing import MutantStatus, MutantTester

__all__ = ["Mutant", "MutantStatus", "MutantTester", "mutants_of", "run_mutants"]
