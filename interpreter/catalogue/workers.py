"""The words for worker processes and clusters."""

from dsl.languages import translatable

JOBS_FLAG = "How many cores work at once. By default, all of them."
SCHEDULER_FLAG = "Do the work on a Dask cluster, such as tcp://HOST:8786."
BACKEND_FLAG = (
    "What plays the games: wasm, the default, or python, which gives the same results more slowly."
)
NO_WASM = "WebAssembly cannot run on this machine, because wasmtime does not load."
JOBS_AND_SCHEDULER = "--jobs is for this machine and --scheduler for a cluster. Give one of them."

CLOSED = "The workers have been stopped."
CANNOT_START = "A worker process could not be started: {reason}. Try --jobs 1."
KEEPS_DYING = (
    "The same piece of work was lost {attempts} times, because its worker died each time. "
    "It may need more memory than a worker has. Try fewer workers."
)

NO_DASK = '--scheduler needs the "cluster" extra, which is not installed. To add it:\n  {command}'
BAD_ADDRESS = (
    '"{address}" is not the address of a scheduler. '
    "Give the one that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
)
NO_ANSWER = """No Dask scheduler answers at {address}. Is `dask scheduler` running there?
  Dask said: {reason}."""
WAITING = "The scheduler at {address} has no workers. Waiting for one; Ctrl-C stops."
NO_WORKERS = "No worker has joined. Start one with: dask worker {address} --nthreads 1"
NOT_INSTALLED = """The worker at {worker} cannot load Cardwright: {reason}.
Install Cardwright {ours} where that worker runs, and start it again."""
OTHER_RELEASE = """The worker at {worker} has Cardwright {theirs}, and this is {ours}.
Their games could differ. Install the same on both, and start the worker again."""
SCHEDULER_LOST = "The scheduler at {address} has stopped answering."
CLUSTER_FAILED = "The cluster could not do the work: {reason}."

translatable(__name__)
