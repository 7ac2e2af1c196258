"""Improves translated text in ways that wasmtime's compiler does not.

It never moves a load out of a loop, since it takes any store to overwrite anything, and it writes
no function in place of its call.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from interpreter.wasm.functions import Function

CHECK = "global.get $raised br_if $unwind"
MAX_MERGED = 4000
"""In words of text. A longer function is slow to compile, and short of registers."""

_MAY_RESIZE = re.compile(r"call_indirect|call \$(?!\S+ br \$unwind)|32\.store|store32")
_MAY_RAISE = re.compile(r"call_indirect|global\.set \$exception")
_CHECKED = re.compile(rf"(call (\$\S+)) {re.escape(CHECK)}")
_CALL = re.compile(r"call (\$\S+)")


class Load(NamedTuple):
    """Code that reads a sequence's length or address, and cannot trap wherever it is run.

    It reads the same until the code in `changed_by` runs, or some list is resized.
    """

    code: str
    wasm: str
    changed_by: tuple[str, ...]

    def is_steady_in(self, code: str) -> bool:
        words = f"{code} ".replace("\n", " ")
        return keeps_sizes(code) and not any(f"{each} " in words for each in self.changed_by)


def keeps_sizes(code: str) -> bool:
    """Whether every list surely has the same length and address after that code as before."""
    return _MAY_RESIZE.search(code) is None and "$handled" not in code


def drop_checks(functions: Sequence[Function]) -> None:
    """A call of a function that was still to be translated is checked, though it may not raise."""
    callees = {each.name: set(_CALL.findall(each.body or "")) for each in functions}
    raising = {each.name for each in functions if _MAY_RAISE.search(each.body or "")}
    while more := {n for n, called in callees.items() if n not in raising and called & raising}:
        raising |= more
    for each in functions:
        each.body = _CHECKED.sub(lambda m: m[0] if m[2] in raising else m[1], each.body or "")


def merged(functions: Sequence[Function], kept: Collection[Function]) -> list[Function]:
    """Writes each function that has only one call in place of it, and gives those that are left."""
    calls = Counter(name for each in functions for name in _CALL.findall(each.body or ""))
    left = dict.fromkeys(functions)
    visited: set[Function] = set()

    def merge_into(caller: Function) -> None:
        visited.add(caller)
        for callee in caller.callees:
            if callee in visited:
                continue
            merge_into(callee)
            assert caller.body is not None and callee.body is not None
            call = f"call {callee.name} "
            is_only = calls[callee.name] == 1 and callee not in kept and call in caller.body
            is_small = caller.body.count(" ") + callee.body.count(" ") <= MAX_MERGED
            if is_only and is_small and f"{call}br $unwind" not in caller.body:
                with_check = call + CHECK if call + CHECK in caller.body else call
                caller.body = caller.body.replace(with_check, f"{callee.in_place()} ")
                caller.locals = caller.locals | callee.locals
                del left[callee]

    for function in kept:
        if function not in visited:
            merge_into(function)
    return list(left)


def tightened(text: str) -> str:
    """A reference that is loaded only to be followed needs just its lower half."""
    return re.sub(r"i64\.load( offset=\d+|) i32\.wrap_i64", r"i32.load\1", text)
