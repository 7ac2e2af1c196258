"""The `cardwright` command: arguments in; text or JSON, and an exit status, out."""

from interpreter.cli.running import main

__all__ = ["main"]
