"""Translates `for`, comprehensions, and the built-ins that walk what they are given."""

import ast
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.memory import HEADER, ITEMS
from interpreter.wasm.objects import (
    frozen,
    items_of,
    keys_of,
    length,
    new_list,
    new_tuple,
    number,
    store,
)
from interpreter.wasm.operators import BOOL, arithmetic, compared, guard, negated, test, truth
from interpreter.wasm.optimising import keeps_sizes
from interpreter.wasm.scope import UNKNOWN, Scope, Value, from_word, handles
from interpreter.wasm.types import ANY, INT, NEVER, Sort, Type, item_of, join, sequence


class Stepping(NamedTuple):
    """After `first`, and while there is `more`, `advance` moves on to the next item."""

    first: str
    more: str
    advance: str


class Walk(NamedTuple):
    """`item` reads the item that a step has come to. `quick` is for a loop that resizes nothing.

    After `start`, `most` gives how many items there are at most, where that is at hand.
    """

    start: str
    stepping: Stepping
    quick: Stepping
    item: Value
    most: str | None = None


def walk(node: ast.expr, scope: Scope) -> Walk:
    match node:
        case ast.Call(func=ast.Name(id="range"), args=arguments):
            return _count(scope, [scope.value(each) for each in arguments])
        case ast.Call(func=ast.Name(id="enumerate"), args=[items, *first]):
            start = scope.value(first[0]) if first else scope.constant(0)
            return _zipped(
                scope, [_count(scope, [start, scope.constant(None)]), walk(items, scope)]
            )
        case ast.Call(func=ast.Name(id="zip"), args=arguments):
            return _zipped(scope, [walk(each, scope) for each in arguments])
        case ast.Call(func=ast.Name(id="reversed"), args=[items]):
            return _through(
                scope, scope.helper("backwards", (each := listed(items, scope)).type, each)
            )
        case ast.Call(func=ast.Attribute(value=owner, attr="items"), args=[]):
            reading, table = scope.held(scope.value(owner))
            lists = (keys_of(scope, table, field) for field in ("keys", "values"))
            both = _zipped(scope, [_through(scope, each) for each in lists])
            return both._replace(start=f"{reading} {both.start}")
    return _through(scope, scope.value(node))


def _count(scope: Scope, arguments: Sequence[Value]) -> Walk:
    bounds = [scope.constant(0), *arguments] if len(arguments) == 1 else list(arguments)
    following, current = scope.temporary(), scope.temporary()
    start = f"{scope.code(bounds[0])} local.set {following}"
    (ending, end), (stepping, step) = map(scope.held, [*bounds[1:], scope.constant(1)][:2])
    before = f"local.get {following} {scope.code(end)} i64.{{}}_s"
    if end.known is None:
        more = ""
    elif step.known is UNKNOWN:
        ways = f"{before.format('lt')} {before.format('gt')}"
        more = f"{ways} {step.code} i64.const 0 i64.gt_s select"
    else:
        more = before.format("lt" if step.known > 0 else "gt")
    advance = f"local.get {following} local.tee {current} {step.code} i64.add local.set {following}"
    steps = Stepping("", more, advance)
    return Walk(f"{start} {ending} {stepping}", steps, steps, number(f"local.get {current}"))


def _through(scope: Scope, items: Value) -> Walk:
    """As in Python, a list may grow meanwhile."""
    items = items_of(scope, items)
    whole, at, end = (scope.temporary("i32") for _ in range(3))
    word = scope.temporary()
    words, size = f"local.get {whole} i32.load offset={ITEMS}", f"local.get {whole} i32.load"
    take = f"i64.load local.set {word} local.get {at} i32.const {{}} i32.add local.set {at}"
    by_index = Stepping(
        f"i32.const 0 local.set {at}",
        f"local.get {at} {size} i32.lt_u",
        f"{words} local.get {at} i32.const 3 i32.shl i32.add {take.format(1)}",
    )
    by_address = Stepping(
        f"{words} local.tee {at} {size} i32.const 3 i32.shl i32.add local.set {end}",
        f"local.get {at} local.get {end} i32.ne",
        f"local.get {at} {take.format(8)}",
    )
    type = item_of(items.type)
    item = from_word(f"local.get {word}", ANY if type is NEVER else type)
    start = "" if items.known in ((), []) else f"{scope.code(items)} i32.wrap_i64 local.set {whole}"
    return Walk(start, by_index, by_address, item, f"local.get {whole} i64.load32_u")


def _zipped(scope: Scope, walks: Sequence[Walk]) -> Walk:
    def together(each: Sequence[Stepping]) -> Stepping:
        firsts, tests, advances = zip(*each, strict=True)
        more, *others = filter(None, tests)
        more = " ".join([more, *(f"{other} i32.and" for other in others)])
        return Stepping(" ".join(firsts), more, " ".join(advances))

    starts, steps, quick, items, counts = zip(*walks, strict=True)
    start, most = " ".join(starts) if all(starts) else "", next(filter(None, counts), None)
    return Walk(start, together(steps), together(quick), new_tuple(scope, items), most)


def hoisted(scope: Scope, body: str, first: int) -> tuple[str, str]:
    """Code for what a loop need load only once, and its body, whose loads start at `first`."""
    lines = []
    for load in dict.fromkeys(scope.loads[first:]):
        if load.code in body and load.is_steady_in(body):
            local = scope.temporary(load.wasm)
            lines.append(f"{load.code} local.set {local}")
            body = body.replace(load.code, f"local.get {local}")
    return " ".join(lines), body


def loop(scope: Scope, walked: Walk, write_body: Callable[[], str]) -> str:
    """A walk with no `start` is over a constant that is empty, so its body is not translated."""
    if not walked.start:
        return ""
    first_load = len(scope.loads)
    before, body = hoisted(scope, write_body(), first_load)
    first, more, advance = walked.quick if keeps_sizes(body) else walked.stepping
    return (
        f"{walked.start} {first} {more} if {before} loop $again {advance} block $next\n{body}\n"
        f"end {more} br_if $again end end"
    )


@handles(ast.For)
def _for(node: ast.For, scope: Scope) -> str:
    walked = walk(node.iter, scope)

    def body() -> str:
        storing = store(scope, node.target, walked.item)
        return f"{storing} block $continue\n{scope.block(node.body)}\nend"

    if node.orelse:
        raise OutsideSubset("a loop cannot have an else")
    return f"block $break {loop(scope, walked, body)} end"


def each(
    node: ast.expr, scope: Scope, use: Callable[[Value], str], first: Walk | None = None
) -> str:
    """Code that does what `use` writes, for each item of a comprehension or of anything else.

    `first` is the walk of a comprehension's first `for`, if the caller has made it.
    """
    if not isinstance(node, ast.GeneratorExp | ast.ListComp):
        walked = walk(node, scope)
        return loop(scope, walked, lambda: use(walked.item))

    def nested(clauses: Sequence[ast.comprehension]) -> str:
        if not clauses:
            return use(scope.value(node.elt))
        clause = clauses[0]
        walked = first if first and clauses is node.generators else walk(clause.iter, scope)

        def body() -> str:
            lines = [store(scope, clause.target, walked.item)]
            for condition in clause.ifs:
                if (tested := guard(condition, scope, "$next")) is False:
                    return " ".join(lines)
                lines += [] if tested is True else [tested]
            return " ".join([*lines, nested(clauses[1:])])

        with scope.inner_names([n.id for n in ast.walk(clause.target) if isinstance(n, ast.Name)]):
            return loop(scope, walked, body)

    return nested(node.generators)


@handles(ast.ListComp, ast.GeneratorExp)
def collected(node: ast.expr, scope: Scope) -> Value:
    whole, types = scope.temporary(), [NEVER]

    def add(item: Value) -> str:
        types[0] = item.type
        reading, item = scope.held(item)
        return f"{reading} {scope.helper('append', None, f'local.get {whole}', item).code} drop"

    clauses: Sequence[ast.comprehension] = getattr(node, "generators", ())
    first = walk(clauses[0].iter, scope) if len(clauses) == 1 else None
    if first and first.start and first.most:
        return _filled(node, first, scope)
    filling = each(node, scope, add, first)
    code = f"{new_list(scope)} local.set {whole} {filling} local.get {whole}"
    return Value(code, sequence(types[0]), fresh=True)


def distinct(node: ast.expr, scope: Scope) -> Value:
    """`tuple(dict.fromkeys(node))`. Items read from a constant table may need just the one loop."""
    match node:
        case ast.ListComp(ast.Subscript(ast.Name(table), index), [ast.comprehension(ifs=[])]):
            cells = scope.names.get(table) if table not in scope.variables else None
            if not isinstance(index, ast.Slice) and _differ_in_low_bits(cells):
                walked = walk(node.generators[0].iter, scope)
                if walked.start and walked.most:
                    return frozen(scope, _filled(node, walked, scope, drops_repeats=True))
    items = listed(node, scope)
    return scope.helper("distinct", sequence(item_of(items.type)), items)


def _differ_in_low_bits(cells: Any) -> bool:
    if not isinstance(cells, tuple) or not all(n is None or type(n) is int for n in cells):
        return False
    return len({(cell or 0) & 63 for cell in cells}) == len(set(cells))


def _filled(node: Any, walked: Walk, scope: Scope, drops_repeats: bool = False) -> Value:
    """A comprehension whose list is made at its full size. It traps if what it walks grows."""
    whole, seen, types = scope.temporary(), scope.temporary(), [NEVER]
    start, place, end = (scope.temporary("i32") for _ in range(3))
    has_room = f"local.get {place} local.get {end} i32.eq br_if $trap"
    (clause,), condition = node.generators, None
    match node.elt, clause.target, clause.ifs:
        case ast.Name(kept), ast.Name(target), [ast.Compare() as only] if kept == target:
            # The test of a filter is hard to predict. So each item is stored, and some are kept.
            condition = only
            node = type(node)(node.elt, [ast.comprehension(clause.target, clause.iter, [], 0)])

    def add(item: Value) -> str:
        types[0] = item.type
        reading, item = scope.held(item)
        is_kept = True if condition is None else test(condition, scope)
        if drops_repeats:
            bit = f"i64.const 1 {scope.word(item)} i64.shl"
            noting = f"local.get {seen} {bit} i64.or local.set {seen}"
            is_kept = f"local.get {seen} {bit} i64.and i64.eqz {noting}"
        size = "i32.const 8" if is_kept is True else "i32.const 0"
        if isinstance(is_kept, str):
            size = f"{is_kept} i32.const 0 i32.ne i32.const 3 i32.shl"
        return (
            f"{reading} local.get {place} {scope.word(item)} {has_room} i64.store "
            f"{size} local.get {place} i32.add local.set {place}"
        )

    filling = each(node, scope, add, walked._replace(start="nop"))
    filling = filling.replace(has_room, "") if keeps_sizes(filling) else filling
    code = (
        f"{walked.start} {new_list(scope, str(walked.most))} local.tee {whole} i32.wrap_i64 "
        f"local.tee {start} i32.const {HEADER} i32.add local.tee {place} {walked.most} "
        f"i32.wrap_i64 i32.const 3 i32.shl i32.add local.set {end} "
        f"i64.const 0 local.set {seen} {filling} "
        f"local.get {start} local.get {place} local.get {start} i32.sub i32.const 3 i32.shr_u "
        f"i32.const {HEADER // 8} i32.sub i32.store local.get {whole}"
    )
    return Value(code, sequence(types[0]), fresh=True)


def listed(node: ast.expr, scope: Scope) -> Value:
    """Anything that can be walked, as a sequence."""
    match node:
        case ast.Call(func=ast.Attribute(attr="items"), args=[]):
            return collected(node, scope)
    return items_of(scope, scope.value(node))


def total(node: ast.expr, scope: Scope) -> Value:
    if isinstance(node, ast.Tuple) and not any(isinstance(n, ast.Starred) for n in node.elts):
        value = scope.constant(0)
        for part in node.elts:
            value = arithmetic(scope, ast.Add, value, scope.value(part))
        return value
    whole = scope.temporary()

    def add(item: Value) -> str:
        if item.type.sort is Sort.FLOAT:
            raise OutsideSubset(
                "add floats in a loop: sum rounds them differently in later Pythons"
            )
        return f"{scope.code(item)} local.get {whole} i64.add local.set {whole}"

    return number(f"i64.const 0 local.set {whole} {each(node, scope, add)} local.get {whole}")


def quantified(node: ast.expr, scope: Scope, is_any: bool) -> Value:
    def settle(item: Value) -> str:
        tested = truth(scope, item) if is_any else negated(truth(scope, item))
        code = f"i32.const {int(tested)}" if isinstance(tested, bool) else tested
        return f"{code} if i32.const {int(is_any)} br $settled end"

    search = (
        f"block $settled (result i32) {each(node, scope, settle)} i32.const {int(not is_any)} end"
    )
    return Value(f"{search} i64.extend_i32_u", BOOL)


def keyed(key: ast.expr | None, item: Value, scope: Scope) -> Value:
    """The key of an item. A lambda is written in place."""
    if key is None:
        return item
    if not isinstance(key, ast.Lambda):
        raise OutsideSubset("a key must be a lambda")
    with scope.inner_names([name := key.args.args[0].arg]):
        storing, value = scope.assign(name, item), scope.value(key.body)
        return Value(f"{storing} {scope.code(value)}", value.type)


def extreme(
    node: ast.expr, key: ast.expr | None, default: Value | None, scope: Scope, is_max: bool
) -> Value:
    best, found, types = scope.temporary(), scope.temporary("i32"), [NEVER]

    def compare(item: Value) -> str:
        reading, item = scope.held(item)
        weighing, worth = scope.held(keyed(key, item, scope)) if key else ("", item)
        most, types[0] = scope.temporary(worth.type.wasm), item.type
        beats = compared(
            scope, ast.Gt if is_max else ast.Lt, worth, Value(f"local.get {most}", worth.type)
        )
        taking = f"{scope.word(item)} local.set {best} {scope.code(worth)} local.set {most}"
        is_better = f"local.get {found} if (result i32) {beats} else i32.const 1 end"
        return f"{reading} {weighing} {is_better} if {taking} i32.const 1 local.set {found} end"

    search = f"i32.const 0 local.set {found} {each(node, scope, compare)} local.get {found}"
    if default is None:
        return from_word(f"{search} i32.eqz br_if $trap local.get {best}", _or_any(types[0]))
    working_out, default = scope.held(default)  # As any argument is, even if it goes unused.
    type = join(types[0], default.type)
    ways = f"local.get {best} else {scope.word(default, type)}"
    return from_word(f"{working_out} {search} if (result i64) {ways} end", type)


def sorting(items: Value, key: ast.expr | None, descending: Value, scope: Scope) -> str:
    """Code that sorts a list, which can be read again, in place."""
    keys, walked = scope.temporary(), _through(scope, items)

    def add_key() -> str:
        worth = keyed(key, walked.item, scope)
        word = scope.word(worth)
        if worth.type.sort is Sort.FLOAT:  # Its bits, with those of negative numbers turned round.
            flipped = "local.get $w i64.const 63 i64.shr_s i64.const 1 i64.shr_u i64.xor"
            bits = f"{scope.code(worth)} f64.const 0 f64.add i64.reinterpret_f64"
            word = f"{bits} local.tee $w {flipped}"
        reading, held = scope.held(Value(word, INT))
        return f"{reading} {scope.helper('append', None, f'local.get {keys}', held).code} drop"

    making = (
        f"{new_list(scope, length(scope, items))} local.set {keys} {loop(scope, walked, add_key)}"
    )
    return (
        f"{making} {scope.helper('sort', None, items, f'local.get {keys}', descending).code} drop"
    )


def _or_any(type: Type) -> Type:
    return ANY if type is NEVER else type
