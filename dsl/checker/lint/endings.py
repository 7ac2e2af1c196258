"""A game that cannot end: its typed form in, a warning at the loop that nothing leaves out."""

from collections.abc import Iterator

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.diagnostics.diagnostic import Diagnostic, diagnose


def missing_ending(book: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if program.endings:
        return
    foresight = PartialEvaluator(book, program)
    foresight.everyone_is_in = False
    live = foresight.reachable(typed.SETUP, typed.PLAY)
    if any(isinstance(node, typed.EndGame) for node in live):
        return
    if loop := _Search(foresight, live).in_routine(typed.PLAY):
        span = book.first_line(loop.span)
        yield diagnose(
            book.document.source.name, span, "no-ending", settings=foresight.written_settings()
        )


class _Search:
    """Looks for a loop that play must enter and can never leave."""

    def __init__(self, foresight: PartialEvaluator, live: list[typed.Node]) -> None:
        self.foresight = foresight
        self.routines = foresight.program.routines
        self.eliminates = any(isinstance(node, typed.Eliminate) for node in live)
        self.ruled_out = {node.routine for node in live if isinstance(node, typed.EndPhase)}
        self.ruled_out.update(
            hook.routine
            for hook in foresight.program.hooks
            if hook.moment in (typed.Moment.FORBID, typed.Moment.INSTEAD)
        )

    def in_routine(self, index: int) -> typed.Loop | None:
        if index in self.ruled_out or self.routines[index].endings:
            return None
        self.ruled_out.add(index)
        return self._in_block(self.routines[index].body)

    def _in_block(self, block: typed.Block) -> typed.Loop | None:
        for statement in block:
            if self._may_leave((statement,)):
                return None
            if loop := self._in_statement(statement):
                return loop
        return None

    def _in_statement(self, node: typed.Statement) -> typed.Loop | None:
        match node:
            case typed.Loop():
                return self._in_block(node.body) if self._may_leave(node.body) else node
            case typed.Call():
                return self.in_routine(node.routine)
            case typed.ForEach() | typed.Acting() if not self.eliminates:
                return self._in_block(node.body)
            case typed.If():
                loops = [self._in_block(branch) for branch in self.foresight.branches(node)]
                return loops[0] if all(loops) else None
        return None

    def _may_leave(self, block: typed.Block) -> bool:
        """Whether a block has a `return`, or a `stop` that belongs to no loop inside it."""
        nodes = list(self.foresight.within(block))
        loops = (node for node in nodes if isinstance(node, typed.Loop | typed.ForEach))
        inner = {node.id for loop in loops for node in self.foresight.within(loop.body)}
        return any(
            isinstance(node, typed.Return)
            or (isinstance(node, typed.Stop) and node.id not in inner)
            for node in nodes
        )
