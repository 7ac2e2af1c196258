"""Emits `where`, `any` and the tests of a pick, with what does not depend on the item read once.

Nothing is read that the plain loop would not read, so the same games meet the same faults.
"""

from collections.abc import Sequence

from attrs import evolve

from dsl import typed
from dsl.typed import Op
from interpreter.compiler import flow
from interpreter.compiler.expressions import code, condition
from interpreter.compiler.facts import draws, is_op, locals_read
from interpreter.compiler.inlining import inlined
from interpreter.compiler.rewriting import operation, with_children
from interpreter.compiler.unit import Scope, name_of


def filtered(items: str, item: typed.Local, test: typed.Expression, scope: Scope) -> str:
    """Code for the list of the `items` that pass."""
    return _helper(items, item, test, scope, only_first=False)


def any_passes(items: str, item: typed.Local, test: typed.Expression, scope: Scope) -> str:
    return _helper(items, item, test, scope, only_first=True)


def _helper(
    items: str, item: typed.Local, test: typed.Expression, scope: Scope, only_first: bool
) -> str:
    """A function of its own, since a comprehension would slow the variables around it."""
    unit = scope.unit
    outer = _captured(test, item, scope)
    pool = unit.temporary()
    out = flow.Function(f"filter_{pool}", [pool, *outer], scope.out.span)
    unit.functions[out.name] = out
    inner = evolve(scope, out=out, items=scope.items | {item.number})
    with out.when(f"not {pool}"):
        out.give_back("False" if only_first else "()")
    if only_first:
        test = _hoisted(inlined(test, unit), item, inner)
        with out.each(f"i{item.number}", pool), out.when(condition(test, inner)):
            out.give_back("True")
        out.give_back("False")
    else:
        narrow(pool, item, test, inner)
        out.give_back(pool)
    return f"{out.name}(s, {', '.join((items, *outer))})"


def _captured(test: typed.Expression, item: typed.Local, scope: Scope) -> list[str]:
    bound = {node.item.number for node in typed.walk(test) if isinstance(node, typed.Query)}
    free = sorted(locals_read(test) - bound - {item.number})
    names = [f"i{number}" if number in scope.items else f"v{number}" for number in free]
    if scope.recalled and scope.trait is not None:
        names += [scope.memory, name_of(scope.trait.this)]
    return list(dict.fromkeys(names))


def narrow(pool: str, item: typed.Local, test: typed.Expression, scope: Scope) -> None:
    """Writes statements that cut the variable `pool`, which is not empty, to what passes."""
    scope = evolve(scope, items=scope.items | {item.number})
    if scope.unit.optimise and not draws(test):
        _narrow(pool, item, inlined(test, scope.unit), scope)
    else:
        _loop(pool, item, test, scope)


def _narrow(pool: str, item: typed.Local, test: typed.Expression, scope: Scope) -> None:
    out = scope.out

    def fixed(node: typed.Expression) -> bool:
        return item.number not in locals_read(node)

    def joined(op: Op, parts: Sequence[typed.Expression]) -> typed.Expression:
        return parts[0] if len(parts) == 1 else operation(op, *parts, like=test)

    parts = test.operands if isinstance(test, typed.Operation) else ()
    if (
        is_op(test, Op.NOT)
        and isinstance(inner := parts[0], typed.Operation)
        and inner.op is Op.AND
    ):
        negated = [operation(Op.NOT, part, like=part) for part in inner.operands]
        _narrow(pool, item, joined(Op.OR, negated), scope)
    elif fixed(test):
        with out.when(f"not {condition(test, scope)}"):
            out.assign(pool, "()")
    elif is_op(test, Op.AND):
        _narrow(pool, item, parts[0], scope)
        for part in parts[1:]:
            with out.when(pool):
                _narrow(pool, item, part, scope)
    elif is_op(test, Op.IF) and fixed(parts[0]):
        with out.when(condition(parts[0], scope)):
            _narrow(pool, item, parts[1], scope)
        with out.otherwise():
            _narrow(pool, item, parts[2], scope)
    elif is_op(test, Op.OR) and fixed(parts[0]):
        with out.when(f"not {condition(parts[0], scope)}"):
            _narrow(pool, item, joined(Op.OR, parts[1:]), scope)
    elif is_op(test, Op.OR) and fixed(parts[-1]):
        whole = scope.unit.temporary()
        out.assign(whole, pool)
        _narrow(pool, item, joined(Op.OR, parts[:-1]), scope)
        with out.when(f"len({pool}) < len({whole}) and {condition(parts[-1], scope)}"):
            out.assign(pool, whole)
    else:
        _loop(pool, item, _hoisted(test, item, scope), scope)


def _loop(pool: str, item: typed.Local, test: typed.Expression, scope: Scope) -> None:
    out, kept, name = scope.out, scope.unit.temporary(), f"i{item.number}"
    out.assign(kept, "[]")
    with out.each(name, pool), out.when(condition(test, scope)):
        out.line(f"{kept}.append({name})")
    out.assign(pool, kept)


def _hoisted(node: typed.Expression, item: typed.Local, scope: Scope) -> typed.Expression:
    """Reads into variables the parts of `node` that every item would read alike."""
    if isinstance(node, typed.Constant | typed.Read) or not scope.unit.optimise or draws(node):
        return node
    if item.number not in locals_read(node):
        local = scope.unit.new_local(node.type)
        scope.out.assign(name_of(local), code(node, scope))
        return typed.Read(local, type=node.type, id=node.id, span=node.span)
    if isinstance(node, typed.Query):
        return evolve(node, items=_hoisted(node.items, item, scope))
    if isinstance(node, typed.Operation) and node.op in (Op.AND, Op.OR, Op.IF):
        first, *rest = node.operands
        return evolve(node, operands=(_hoisted(first, item, scope), *rest))
    return with_children(node, lambda child: _hoisted(child, item, scope))
