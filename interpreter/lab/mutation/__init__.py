"""A rulebook in, the small changes to its rules that no example notices out."""

from interpreter.lab.mutation.operators import Mutant, mutants_of
from interpreter.lab.mutation.running import try_mutants
from interpreter.lab.mutation.trials import Trials, Verdict

__all__ = ["Mutant", "Trials", "Verdict", "mutants_of", "try_mutants"]
