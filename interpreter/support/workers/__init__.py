"""A function and its tasks in; the results out, in order, from any number of cores or machines."""

from interpreter.support.workers.failures import WorkersError
from interpreter.support.workers.mapping import Workers

__all__ = ["Workers", "WorkersError"]
