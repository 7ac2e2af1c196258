"""Tasks for workers to import. Those that must meet or remember do it through files."""

import os
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 60


def wait_until(is_so):
    until = time.monotonic() + PATIENCE
    while not (found := is_so()):
        assert time.monotonic() < until, "It never came about."
        time.sleep(0.01)
    return found


def square(number):
    return number * number


def own_language(_):
    from dsl.languages import current_language  # The other tasks start without this cost.

    return current_language().code


def own_pid(_):
    return os.getpid()


def square_but_die_once(folder, fatal, number):
    if number == fatal:
        with suppress(FileExistsError):
            (folder / "died").touch(exist_ok=False)
            os._exit(9)
    return square(number)


def square_but_die(fatal, number):
    return os._exit(9) if number == fatal else square(number)


def inverse(number):
    return 1 / number


def meet(folder, company, _=None):
    """Ends only once that many processes have come to it."""
    (folder / str(os.getpid())).touch()
    wait_until(lambda: len(list(folder.iterdir())) >= company)
    return os.getpid()


def slow_from(first_slow, number):
    if number < first_slow:
        return None
    time.sleep(0.05)
    return os.getpid()


def held_at_zero(gate, number):
    if number == 0:
        wait_until(gate.exists)
    return number


def hang(folder, _):
    (Path(folder) / str(os.getpid())).touch()
    time.sleep(PATIENCE)


def opening_labels(rulebook, seed):
    return [choice.label for choice in rulebook.start(seed=seed).decision.choices]


def machine_id(rulebook):
    return os.getpid(), id(rulebook.machine(rulebook.outline.settle(None, None, {})))
