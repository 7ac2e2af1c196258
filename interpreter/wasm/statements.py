"""Translates statements.

Control leaves by labels with fixed names (`$return`, `$unwind`, `$break`, `$continue`), and an
inner label hides an outer one. An exception is a word in `$exception`, with `$raised` set.
"""

import ast

from interpreter.wasm import types
from interpreter.wasm.calls import closure
from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.loops import hoisted
from interpreter.wasm.memory import KIND
from interpreter.wasm.objects import (
    attribute,
    bounds,
    frozen,
    item,
    items_of,
    set_attribute,
    set_item,
    store,
    unpacked,
)
from interpreter.wasm.operators import arithmetic, guard, negated, test
from interpreter.wasm.scope import NONE, UNKNOWN, Scope, Value, handles
from interpreter.wasm.types import Sort

_RAISE = "global.set $exception i32.const 1 global.set $raised br $unwind"
_CATCH = "global.get $exception local.set {} i32.const 0 global.set $raised"


@handles(ast.Pass)
def _pass(node: ast.Pass, scope: Scope) -> str:
    return ""


@handles(ast.Expr)
def _expression(node: ast.Expr, scope: Scope) -> str:
    return scope.assign("_", scope.value(node.value))


@handles(ast.Assign)
def _assign(node: ast.Assign, scope: Scope) -> str:
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=parts)) if not any(
            isinstance(each, ast.Starred) for each in parts
        ):
            return unpacked(scope, targets, [scope.value(each) for each in parts])
    value = scope.value(node.value)
    if len(node.targets) == 1:
        return store(scope, node.targets[0], value)
    reading, value = scope.held(value)
    return " ".join([reading, *(store(scope, target, value) for target in node.targets)])


@handles(ast.AnnAssign)
def _declare(node: ast.AnnAssign, scope: Scope) -> str:
    value = None if node.value is None else scope.value(node.value)
    if isinstance(node.target, ast.Name) and node.target.id not in scope.variables:
        scope.declare(node.target.id, types.written(node.annotation, scope.names))
    return "" if value is None else store(scope, node.target, value)


@handles(ast.AugAssign)
def _augment(node: ast.AugAssign, scope: Scope) -> str:
    def changed(old: Value) -> Value:
        operand = scope.value(node.value)
        if old.type.sort is Sort.SEQUENCE and isinstance(node.op, ast.Add):
            operand = items_of(scope, operand)
            return scope.helper("added_to", types.join(old.type, operand.type), old, operand)
        return arithmetic(scope, type(node.op), old, operand)

    if isinstance(target := node.target, ast.Name):
        return scope.assign(target.id, changed(scope.read(target.id)))
    reading, owner = scope.held(scope.value(target.value))
    if isinstance(target, ast.Attribute):
        value = changed(attribute(scope, owner, target.attr))
        return f"{reading} {set_attribute(scope, owner, target.attr, value)}"
    indexing, index = scope.held(scope.value(target.slice))
    changing, value = scope.held(changed(item(scope, owner, index)))
    return f"{reading} {indexing} {changing} {set_item(scope, owner, index, value)}"


@handles(ast.Delete)
def _delete(node: ast.Delete, scope: Scope) -> str:
    match node.targets:
        case [ast.Subscript(value=items, slice=ast.Slice() as cut)]:
            return f"{scope.helper('cut', None, scope.value(items), *bounds(cut, scope)).code} drop"
    raise OutsideSubset("only a slice of a list can be deleted")


@handles(ast.FunctionDef)
def _define(node: ast.FunctionDef, scope: Scope) -> str:
    return scope.assign(node.name, closure(node, scope))


@handles(ast.If)
def _if(node: ast.If, scope: Scope) -> str:
    if isinstance(tested := guard(node.test, scope, "$else"), bool):
        return scope.block(node.body if tested else node.orelse)
    then, otherwise = scope.block(node.body), scope.block(node.orelse)
    if not otherwise:
        return f"block $else {tested}\n{then}\nend"
    return f"block $if block $else {tested}\n{then}\nbr $if end\n{otherwise}\nend"


@handles(ast.While)
def _while(node: ast.While, scope: Scope) -> str:
    if node.orelse:
        raise OutsideSubset("a loop cannot have an else")
    first = len(scope.loads)
    if (tested := guard(node.test, scope, "$break")) is False:
        return ""
    body = f"{'' if tested is True else tested}\n{scope.block(node.body)}"
    before, body = hoisted(scope, body, first)
    return f"{before} block $break loop $continue {body}\nbr $continue end end"


@handles(ast.Break, ast.Continue)
def _jump(node: ast.Break | ast.Continue, scope: Scope) -> str:
    return "br $break" if isinstance(node, ast.Break) else "br $continue"


@handles(ast.Return)
def _return(node: ast.Return, scope: Scope) -> str:
    if node.value is None:
        return f"{NONE} br $return"
    match node.value:
        case ast.Call(ast.Name("tuple"), [ast.Name(name)]) if _is_own_list(name, scope):
            items = scope.read(name)
            value = frozen(scope, Value(items.code, items.type, fresh=True))
        case _:
            value = scope.value(node.value)
    return f"{scope.code(value, scope.function.result)} br $return"


def _is_own_list(name: str, scope: Scope) -> bool:
    """Whether the variable has only lists that the function made, and gives to nothing else."""
    uses = own = 0
    for node in ast.walk(function := scope.function.source.node):
        match node:
            case ast.Name(read) | ast.arg(read) if read == name:
                uses += 1
            case ast.Lambda() | ast.FunctionDef() | ast.Try() if node is not function:
                return False
            case (
                ast.Assign([ast.Name(read)], ast.List() | ast.Call(ast.Name("list")))
                | ast.AnnAssign(ast.Name(read), _, ast.List())
                | ast.Call(ast.Attribute(ast.Name(read)))
                | ast.Call(ast.Name("tuple" | "len"), [ast.Name(read)])
                | ast.Subscript(ast.Name(read))
                | ast.Compare(_, [ast.In()], [ast.Name(read)])
            ) if read == name:
                own += 1
    return uses == own and name in scope.variables


@handles(ast.Assert)
def _assert(node: ast.Assert, scope: Scope) -> str:
    fails = negated(test(node.test, scope))
    return ("br $trap" if fails else "") if isinstance(fails, bool) else f"{fails} br_if $trap"


@handles(ast.Raise)
def _raise(node: ast.Raise, scope: Scope) -> str:
    scope.raises = True
    if node.exc is None and scope.caught is not None:
        return f"local.get {scope.caught} {_RAISE}"
    source = scope.function.source
    reads = any(isinstance(n, ast.Name) and n.id in scope.variables for n in ast.walk(node))
    if node.exc is not None and not reads and source.node.body != [node]:
        return scope.call(scope.program.thrower(node, source), []).code  # A call is shorter.
    scope.is_seldom = True
    if node.exc is None or (raised := scope.value(node.exc)).known is not UNKNOWN:
        raise OutsideSubset("raise needs a new exception, or else to be inside an except")
    scope.is_seldom = False
    return f"{raised.code} {_RAISE}"


@handles(ast.Try)
def _try(node: ast.Try, scope: Scope) -> str:
    if node.orelse:
        raise OutsideSubset("a try cannot have an else")
    code = _catching(node, scope) if node.handlers else scope.block(node.body)
    if not node.finalbody:
        return code
    if any(isinstance(each, ast.Break | ast.Continue) for each in ast.walk(node)):
        raise OutsideSubset("a try with a finally cannot hold a break or a continue")
    final, wasm = scope.block(node.finalbody), scope.function.result.wasm
    result, caught = scope.temporary(wasm), scope.temporary()
    return f"""block $passed block $returned (result {wasm})
        block $unwind block $return (result {wasm})\n{code}\nbr $passed end br $returned end
        {_CATCH.format(caught)} {final} local.get {caught} {_RAISE} end
        local.set {result} {final} local.get {result} br $return end {final}"""


def _catching(node: ast.Try, scope: Scope) -> str:
    body, caught, outer = scope.block(node.body), scope.temporary(), scope.caught
    lines = [f"block $handled block $unwind\n{body}\nbr $handled end", _CATCH.format(caught)]
    scope.caught, scope.raises = caught, True
    for handler in node.handlers:
        classes = () if handler.type is None else scope.value(handler.type).known
        classes = classes if isinstance(classes, tuple) else (classes,)
        if not classes or not all(map(types.is_record, classes)):
            raise OutsideSubset("except must name classes of the program's own")
        kind = f"local.get {caught} i32.wrap_i64 i32.load offset={KIND}"
        tests = [f"{kind} i32.const {types.shape_of(cls).kind} i32.eq i32.or" for cls in classes]
        naming = ""
        if handler.name is not None:
            scope.declare(handler.name, type := types.annotated(classes[0]))
            naming = scope.assign(handler.name, Value(f"local.get {caught}", type))
        lines += ["i32.const 0", *tests, "if", naming, scope.block(handler.body), "br $handled end"]
    scope.caught = outer
    return "\n".join([*lines, f"local.get {caught} {_RAISE} end"])
