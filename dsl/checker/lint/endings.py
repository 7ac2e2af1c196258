"""Warns of a game that cannot end, at the loop that nothing leaves."""

from collections.abc import Iterator
from itertools import takewhile

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.checker.lint.walks import statements
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.typed import Moment


def missing_ending(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if program.endings:
        return
    evaluator = PartialEvaluator(context, program)
    evaluator.everyone_is_in = False
    live = evaluator.reachable(typed.SETUP, typed.PLAY)
    if any(isinstance(node, typed.EndGame) for node in live):
        return
    if loop := _endless_loop(evaluator, live):
        span = context.first_line(loop.span)
        yield context.warning(span, "no-ending", settings=evaluator.written_settings())


def _endless_loop(evaluator: PartialEvaluator, live: list[typed.Node]) -> typed.Loop | None:
    """A loop that play must enter and can never leave."""
    routines, hooks = evaluator.program.routines, evaluator.program.hooks
    eliminates = any(isinstance(node, typed.Eliminate) for node in live)
    ruled_out = {node.routine for node in live if isinstance(node, typed.EndPhase)}
    ruled_out |= {hook.routine for hook in hooks if hook.moment in (Moment.FORBID, Moment.INSTEAD)}

    def in_routine(index: int) -> typed.Loop | None:
        if index in ruled_out or routines[index].endings:
            return None
        ruled_out.add(index)
        return in_block(routines[index].body)

    def in_block(block: typed.Block) -> typed.Loop | None:
        reached = takewhile(lambda node: not _may_leave(evaluator, (node,)), block)
        return next(filter(None, map(in_statement, reached)), None)

    def in_statement(node: typed.Statement) -> typed.Loop | None:
        match node:
            case typed.Loop():
                return in_block(node.body) if _may_leave(evaluator, node.body) else node
            case typed.Call():
                return in_routine(node.routine)
            case typed.ForEach() | typed.Acting() if not eliminates:
                return in_block(node.body)
            case typed.If():
                loops = [in_block(branch) for branch in evaluator.branches(node)]
                return loops[0] if all(loops) else None
        return None

    return in_routine(typed.PLAY)


def _may_leave(evaluator: PartialEvaluator, block: typed.Block) -> bool:
    """Whether a block has a `return`, or a `stop` that belongs to no loop inside it."""
    nodes = list(statements(block, evaluator.branches))
    loops = (node for node in nodes if isinstance(node, typed.Loop | typed.ForEach))
    inner = {node.id for loop in loops for node in statements(loop.body, evaluator.branches)}
    stops = {node.id for node in nodes if isinstance(node, typed.Stop)}
    return bool(stops - inner) or any(isinstance(node, typed.Return) for node in nodes)
