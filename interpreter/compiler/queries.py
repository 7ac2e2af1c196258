"""Emits `where`, `by`, and a column or zone of each item of a list."""

from attrs import evolve

from dsl import typed
from dsl.typed import Over
from interpreter.compiler.expressions import code, exists, kept
from interpreter.compiler.filters import any_passes, filtered
from interpreter.compiler.unit import Scope


def _items(node: typed.Query, scope: Scope) -> str:
    # Queries inside queries multiply their work.
    return f"counted(s, {code(node.items, scope)})" if scope.items else code(node.items, scope)


@code.register
def _query(node: typed.Query, scope: Scope) -> str:
    inner = evolve(scope, items=scope.items | {node.item.number})
    items, item = _items(node, scope), f"i{node.item.number}"
    match node.over:
        case Over.WHERE:
            return filtered(items, node.item, node.body, scope)
        case Over.EACH:
            return f"[{kept(node.body, inner)} for {item} in {items}]"
        case Over.JOINED:
            return f"counted(s, [j for {item} in {items} for j in {code(node.body, inner)}])"
    key = f"lambda {item}: {code(node.body, inner)}"
    if node.over is Over.SORTED:
        return f"sorted({items}, key={key})"
    if node.over is Over.LEFTOVER:
        return f"leftover(s, {items}, {key}, {node.patterns})"
    return f"extremes({items}, {key}, {node.over is Over.BEST})"


@exists.register
def _any_match(node: typed.Query, scope: Scope) -> str:
    if node.over is not Over.WHERE:
        return code(node, scope)
    return any_passes(_items(node, scope), node.item, node.body, scope)
