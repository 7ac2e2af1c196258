"""The real-time clock, for games whose rules read it while people play."""

from time import monotonic

from dsl import typed


class Stopwatch:
    """Counts whole seconds of play, going on from an earlier reading."""

    def __init__(self, reading: int, running: bool = True) -> None:
        self._counted = float(reading)
        self._since = monotonic() if running else None

    @property
    def running(self) -> bool:
        return self._since is not None

    def run(self, running: bool) -> None:
        self._counted, self._since = self._seconds(), monotonic() if running else None

    def read(self) -> int:
        return int(self._seconds())

    def _seconds(self) -> float:
        return self._counted + (0 if self._since is None else monotonic() - self._since)


def reads_clock(program: typed.Program) -> bool:
    rules = (
        *(*program.routines, *program.functions, *program.comparisons, *program.endings),
        *(*program.hooks, *program.modifiers, *program.ignores, *program.traits),
        *(*program.tracks, *program.displays, *program.patterns, *program.rankings),
        program.scoring,
    )
    operations = (node for node in typed.walk(*rules) if isinstance(node, typed.Operation))
    return any(operation.op is typed.Op.CLOCK for operation in operations)
