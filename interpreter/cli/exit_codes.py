"""The exit codes of the `cardwright` command."""

EXIT_OK, EXIT_FAILURE, EXIT_USAGE = 0, 1, 2

EXIT_INTERRUPTED, EXIT_PIPE_CLOSED = 130, 141
"""What a shell reports for a program that SIGINT or SIGPIPE has ended."""
