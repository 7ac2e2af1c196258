"""A rulebook in, the small changes to its rules that no example notices out."""

from interpreter.lab.examples.mutation.operators import Mutant, mutants_of
from interpreter.lab.examples.mutation.running import try_mutants
from interpreter.lab.examples.mutation.testing import Trials, Verdict

__all__ = ["Mutant", "Trials", "Verdict", "mutants_of", "try_mutants"]
