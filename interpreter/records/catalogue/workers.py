"""What is said of the processes and clusters that share out long work."""

JOBS_FLAG = "How many processes work at once. By default, one for each core."
SCHEDULER_FLAG = "Do the work on a Dask cluster, such as tcp://HOST:8786."
JOBS_AND_SCHEDULER = "--jobs is for this machine and --scheduler for a cluster. Give one of them."

CLOSED = "The workers have been stopped."
CANNOT_START = "A worker process could not be started: {reason}. Try --jobs 1."
KEEPS_DYING = (
    "The same piece of work was lost {attempts} times, because its worker died each time. "
    "It may need more memory than a worker has. Try fewer workers."
)
