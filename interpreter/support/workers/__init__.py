"""Runs work in other processes: on the cores of this machine, or on a Dask cluster."""

from interpreter.support.workers.mapping import Workers
from interpreter.support.workers.pool import WorkersError

__all__ = ["Workers", "WorkersError"]
