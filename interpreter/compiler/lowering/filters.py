"""Emits `where`, `any` and the tests of a pick, with what does not depend on the item read once.

Nothing is read that the plain loop would not read, so the same games meet the same faults.
"""

import ast
from collections.abc import Sequence
from contextlib import nullcontext

from attrs import evolve

from dsl import typed
from dsl.typed import Op, Over
from interpreter.compiler import flow
from interpreter.compiler.lowering.expressions import code, condition
from interpreter.compiler.lowering.inlining import inlined
from interpreter.compiler.lowering.unit import Scope, item_name, name_of
from interpreter.compiler.passes.facts import draws, is_op, locals_read
from interpreter.compiler.passes.rewriting import operation, substituted, with_children
from interpreter.compiler.trees import (
    Expr,
    Name,
    S,
    TreeMaker,
    and_,
    compare,
    either,
    empty_list,
    fn,
    listed,
    not_,
)

MAX_PARTS = 40
"""Each part of a test can open a block, and Python compiles no more than 100 inside each other."""


def filtered(items: Expr, item: typed.Local, test: typed.Expression, scope: Scope) -> Expr:
    """Code for the list of the `items` that pass."""
    return _helper(items, item, test, scope, only_first=False)


def any_passes(items: Expr, item: typed.Local, test: typed.Expression, scope: Scope) -> Expr:
    return _helper(items, item, test, scope, only_first=True)


def _helper(
    items: Expr, item: typed.Local, test: typed.Expression, scope: Scope, only_first: bool
) -> Expr:
    """A function of its own, since a comprehension would slow the variables around it."""
    unit = scope.unit
    outer = _captured(test, item, scope)
    pool = unit.temporary()
    out = flow.Function(f"filter_{pool.id}", [pool, *outer], scope.out.span)
    unit.functions[out.name] = out
    inner = evolve(scope.with_item(item), out=out)
    with out.when(not_(pool)):
        out.emit_return(False if only_first else ())
    if only_first:
        test = _hoisted(inlined(test, scope), item, inner)
        _charge(pool, test, inner)
        with out.each(item_name(item.number), pool), out.when(condition(test, inner)):
            out.emit_return(True)
        out.emit_return(False)
    else:
        narrow(pool, item, [test], inner)
        out.emit_return(pool)
    return Name(out.name)(S, items, *outer)


def _captured(test: typed.Expression, item: typed.Local, scope: Scope) -> list[Name]:
    bound = {node.item.number for node in typed.walk(test) if isinstance(node, typed.Query)}
    free = sorted(locals_read(test) - bound - {item.number})
    names = [scope.variable(number) for number in free]
    if scope.recalled and scope.memory is not None and scope.trait is not None:
        names += [scope.memory, name_of(scope.trait.this)]
    return list(dict.fromkeys(names))


def narrow(pool: Name, item: typed.Local, tests: Sequence[typed.Expression], scope: Scope) -> None:
    """Writes statements that cut the variable `pool`, which is not empty, to what passes."""
    narrower = _Narrower(pool, item, scope.with_item(item))
    narrower.all_of([inlined(test, scope) for test in tests], {})


class _Narrower:
    """`known` maps the code of each fixed test that has surely been read to its variable."""

    def __init__(self, pool: Name, item: typed.Local, scope: Scope) -> None:
        self._pool = pool
        self._item = item
        self._scope = scope
        self._out = scope.out

    def all_of(self, tests: Sequence[typed.Expression], known: dict[str, Expr]) -> None:
        # A pool only shrinks, so a test is reached only if those before it were.
        for index, test in enumerate(tests):
            with self._out.at(test.span), self._out.when(self._pool) if index else nullcontext():
                if self._scope.unit.optimise and not draws(test) and _parts(test) <= MAX_PARTS:
                    self._by(test, known)
                else:
                    _loop(self._pool, self._item, test, self._scope)

    def _is_fixed(self, node: typed.Expression) -> bool:
        return self._item.number not in locals_read(node)

    def _read(self, test: typed.Expression, known: dict[str, Expr]) -> Expr:
        if isinstance(test, typed.Operation) and test.op is Op.NOT:
            return not_(self._read(test.operands[0], known))
        written = condition(test, self._scope)
        if (key := ast.dump(TreeMaker(traced=True).tree(written))) not in known:
            known[key] = self._scope.held(written)
        return known[key]

    def _by(self, test: typed.Expression, known: dict[str, Expr]) -> None:
        out, pool = self._out, self._pool
        match test:
            case _ if self._is_fixed(test):
                with out.when(not_(self._read(test, known))):
                    out.assign(pool, ())
            case typed.Operation(op=Op.NOT, operands=(typed.Operation(op=Op.AND) as both,)):
                self._any_of([operation(Op.NOT, part, like=part) for part in both.operands], known)
            case typed.Operation(op=Op.AND):
                self.all_of(test.operands, known)
            case typed.Operation(op=Op.OR):
                self._any_of(test.operands, known)
            case typed.Operation(op=Op.IF, operands=(first, then, other)) if self._is_fixed(first):
                with out.when(self._read(first, known)):
                    self._by(then, dict(known))
                with out.otherwise():
                    self._by(other, dict(known))
            case _:
                _loop(pool, self._item, _hoisted(test, self._item, self._scope), self._scope)

    def _any_of(self, tests: Sequence[typed.Expression], known: dict[str, Expr]) -> None:
        out, pool = self._out, self._pool
        # A value such as `need_not_follow` may turn out to be a plain `no`.
        tests = [n for n in tests if not isinstance(n, typed.Constant) or n.value] or tests[:1]
        if len(tests) == 1:
            self._by(tests[0], known)
        elif self._is_fixed(tests[0]):
            with out.when(not_(self._read(tests[0], known))):
                self._any_of(tests[1:], dict(known))
        elif self._is_fixed(tests[-1]):
            whole = self._scope.unit.temporary()
            out.assign(whole, pool)
            self._any_of(tests[:-1], dict(known))  # the pool may grow back
            has_shrunk = compare(fn.len(pool), ast.Lt, fn.len(whole))
            escape = and_(has_shrunk, condition(tests[-1], self._scope))
            if len(tests) == 2 and (items := self._if_able(*tests)) is not None:
                is_zone = compare(whole, ast.Is, code(items, self._scope))
                escape = either(not_(pool), is_zone, escape)
            with out.when(escape):
                out.assign(pool, whole)
        else:
            one_of = operation(Op.OR, *tests, like=tests[0])
            _loop(pool, self._item, _hoisted(one_of, self._item, self._scope), self._scope)

    def _if_able(self, test: typed.Expression, escape: typed.Expression) -> typed.Expression | None:
        """The zone's cards, if `escape` says that none of them passes `test`, as in following suit.

        While the pool is still that zone, the filter has already answered it.
        """
        match escape:
            case typed.Operation(op=Op.NOT, operands=(typed.Operation() as able,)):
                pass
            case _:
                return None
        query = able.operands[0] if able.operands else None
        if not isinstance(query, typed.Query) or not is_op(query.items, Op.CARDS):
            return None
        item = typed.Read(self._item, type=self._item.type, id=test.id, span=test.span)
        body = substituted(query.body, {query.item.number: item})
        if able.op is Op.CONTAINS and query.over is Over.EACH:
            body = operation(Op.EQUAL, body, able.operands[1], like=test)
        elif able.op is not Op.ANY or query.over is not Over.WHERE:
            return None
        return query.items if body == test else None


def _parts(test: typed.Expression) -> int:
    if isinstance(test, typed.Operation) and test.op in (Op.AND, Op.OR, Op.NOT, Op.IF):
        return sum(map(_parts, test.operands))
    return 1


def _charge(pool: Name, test: typed.Expression, scope: Scope) -> None:
    if not (cost := scope.unit.costs.of(test)).is_slight:
        scope.out.charge(fn.len(pool) * cost.code)


def _loop(pool: Name, item: typed.Local, test: typed.Expression, scope: Scope) -> None:
    out, kept, name = scope.out, scope.unit.temporary(), item_name(item.number)
    _charge(pool, test, scope)
    passes = condition(test, scope)
    with out.aside() as loop:
        out.assign(kept, empty_list())
        with out.each(name, pool), out.when(passes):
            out.line(kept.append(name))
        out.assign(pool, kept)
    whole = fn.tuple(listed(name, (name, pool), only_if=[passes]))
    out.add(flow.Line(out.span, whole, (pool,), interpreted=loop))


def _hoisted(node: typed.Expression, item: typed.Local, scope: Scope) -> typed.Expression:
    """Reads into variables the parts of `node` that every item would read alike."""
    if isinstance(node, typed.Constant | typed.Read) or not scope.unit.optimise or draws(node):
        return node
    if item.number not in locals_read(node):
        local = scope.unit.new_local(node.type)
        scope.unit.nones.note(local, node)
        scope.out.assign(name_of(local), code(node, scope))
        return typed.Read(local, type=node.type, id=node.id, span=node.span)
    if isinstance(node, typed.Query):
        return evolve(node, items=_hoisted(node.items, item, scope))
    if isinstance(node, typed.Operation) and node.op in (Op.AND, Op.OR, Op.IF):
        first, *rest = node.operands
        return evolve(node, operands=(_hoisted(first, item, scope), *rest))
    return with_children(node, lambda child: _hoisted(child, item, scope))
