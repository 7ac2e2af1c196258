"""Warns of a game that cannot end, at the loop that nothing leaves."""

from collections.abc import Iterator

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.checker.lint.walks import statements
from dsl.diagnostics.diagnostic import Diagnostic


def missing_ending(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if program.endings:
        return
    evaluator = PartialEvaluator(context, program)
    evaluator.everyone_is_in = False
    live = evaluator.reachable(typed.SETUP, typed.PLAY)
    if any(isinstance(node, typed.EndGame) for node in live):
        return
    if loop := _LoopSearch(evaluator, live).in_routine(typed.PLAY):
        span = context.first_line(loop.span)
        yield context.warning(span, "no-ending", settings=evaluator.written_settings())


class _LoopSearch:
    """Looks for a loop that play must enter and can never leave."""

    def __init__(self, evaluator: PartialEvaluator, live: list[typed.Node]) -> None:
        self.evaluator = evaluator
        self.routines = evaluator.program.routines
        self.eliminates = any(isinstance(node, typed.Eliminate) for node in live)
        self.ruled_out = {node.routine for node in live if isinstance(node, typed.EndPhase)}
        self.ruled_out.update(
            hook.routine
            for hook in evaluator.program.hooks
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
                loops = [self._in_block(branch) for branch in self.evaluator.branches(node)]
                return loops[0] if all(loops) else None
        return None

    def _may_leave(self, block: typed.Block) -> bool:
        """Whether a block has a `return`, or a `stop` that belongs to no loop inside it."""
        branches = self.evaluator.branches
        nodes = list(statements(block, branches))
        loops = (node for node in nodes if isinstance(node, typed.Loop | typed.ForEach))
        inner = {node.id for loop in loops for node in statements(loop.body, branches)}
        return any(
            isinstance(node, typed.Return)
            or (isinstance(node, typed.Stop) and node.id not in inner)
            for node in nodes
        )
