"""A function and its tasks in; the results out, in order, from any number of cores or machines."""

from interpreter.lab.workers.failures import WorkersError
from interpreter.lab.workers.mapping import Workers

__all__ = ["Workers", "WorkersError"]
