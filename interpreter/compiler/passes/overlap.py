"""Tells whether two branches of a `together` could move one card, so that others pay no test."""

from collections.abc import Set

from dsl import typed
from dsl.typed import Op, Over
from interpreter.compiler.passes.facts import Facts

_PART_OF_FIRST = (Op.CARDS, Op.FIRST, Op.LAST, Op.LAST_FEW, Op.ITEM, Op.RANDOM, Op.WITHOUT)
_SELECTIONS = (Over.WHERE, Over.BEST, Over.WORST, Over.SORTED)


def overlapping(facts: Facts) -> set[int]:
    """The ids of such `together` blocks."""
    program = facts.program
    nodes = typed.walk(*program.routines, *program.hooks, *program.examples)
    return {n.id for n in nodes if isinstance(n, typed.Together) and _may_overlap(n, facts)}


def _may_overlap(together: typed.Together, facts: Facts) -> bool:
    """False only if each branch moves nothing but the cards in its own player's zones."""
    me, taken = {together.me}, list[typed.Expression]()
    sources: dict[typed.Local, list[typed.Expression]] = {}
    for node in facts.reach(*together.body):
        match node:
            case typed.Acting() | typed.Together():
                return True
            case typed.Call() | typed.ActionOffer():
                if facts.hooks(node.routine):
                    return True
                parameters = facts.program.routines[node.routine].parameters
                me.add(parameters[0])
                if isinstance(node, typed.Call):
                    for parameter, argument in zip(parameters, node.arguments, strict=True):
                        sources.setdefault(parameter, []).append(argument)
            case typed.Move(cards=cards) | typed.Deal(origin=cards):
                taken.append(cards)
            case (
                typed.Let(local=local, value=source)
                | typed.Pick(local=local, pool=source)
                | typed.ForEach(item=local, items=source)
            ):
                sources.setdefault(local, []).append(source)
    own: set[typed.Local] = set()
    for local, given in sources.items():
        if all(_is_own(source, me, own) for source in given):
            own.add(local)
    is_hooked = bool(taken and facts.hooks(typed.MOVE))
    return is_hooked or not all(_is_own(cards, me, own) for cards in taken)


def _is_own(node: typed.Expression, me: Set[typed.Local], own: Set[typed.Local]) -> bool:
    match node:
        case typed.ZoneOf(holder=typed.Read(local=holder)):
            return holder in me
        case typed.Read():
            return node.local in own
        case typed.Operation() if node.op in _PART_OF_FIRST:
            return _is_own(node.operands[0], me, own)
        case typed.Query() if node.over in _SELECTIONS:
            return _is_own(node.items, me, own)
    return False
