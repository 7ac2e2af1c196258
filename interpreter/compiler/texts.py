"""Has each operation that compares texts go by their wording."""

from attrs import evolve

from dsl import typed
from dsl.typed import Sort
from dsl.typed.wording import COMPARING, may_hold_text
from interpreter.compiler.nodes import ByWording, Term
from interpreter.compiler.rewriting import rewritten


def holds_text(type: typed.Type, program: typed.Program) -> bool:
    """A trait counts only where some trait can be given a text."""
    if type.item is not None:
        return holds_text(type.item, program)
    if type.sort is Sort.TRAIT:
        return any(may_hold_text(p.type) for trait in program.traits for p in trait.parameters)
    return type.sort is Sort.TEXT


def by_wording(program: typed.Program) -> typed.Program:
    def rewrite(_: typed.Node, node: typed.Node) -> typed.Node:
        match node:
            case typed.Operation() if node.op in COMPARING:
                if holds_text(node.operands[0].type, program):
                    return ByWording(
                        node.op, node.operands, type=node.type, id=node.id, span=node.span
                    )
            case Term() if holds_text(node.type, program):
                worded = ByWording(None, (node.value,), type=node.type, id=node.id, span=node.span)
                return evolve(node, value=worded)
        return node

    return rewritten(program, rewrite)
