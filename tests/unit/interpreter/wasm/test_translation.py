"""What random programs do not reach: constants, `Any`, memory, limits, errors and the cache."""

import signal
import threading
from collections.abc import Callable
from enum import Enum
from typing import Any

import pytest
from attrs import define

from interpreter.kernel.chance import scaled, splitmix64
from interpreter.wasm import host
from interpreter.wasm.errors import Aborted, TranslationError
from interpreter.wasm.host import Instance
from interpreter.wasm.intrinsics import (
    INTERPRETED,
    arena_size,
    check_interrupt,
    compacted,
    reset_arena,
    use_arena,
)
from interpreter.wasm.translation import translate
from tests.support.random_programs import Box, Pair, Refused


def run(entry, *arguments):
    return Instance.of(entry).call(entry, *arguments)


class Colour(Enum):
    RED = "red"
    BLUE = "blue"


def double(number: int) -> int:
    return 2 * number


def negate(number: int) -> int:
    return -number


class Tables:
    def __init__(self, is_fast):
        self.is_fast = is_fast
        self.rows = [(1, None), (2, Pair(3, (4, 5)))]
        self.functions = [double, negate]
        self.colours = [Colour.BLUE, Colour.RED]

    def read(self, index: int) -> tuple[int, Any, int, Colour]:
        if not self.is_fast or INTERPRETED:
            print("This line is outside the subset, and is never translated.")
        first, second = self.rows[index]
        return first, second, self.functions[index](10), self.colours[index]


def test_the_attributes_of_a_plain_object_are_constants():
    read = Tables(is_fast=True).read
    assert run(read, 0) == (1, None, 20, Colour.BLUE)
    assert run(read, 1) == (2, (3, (4, 5)), -10, Colour.RED)
    with pytest.raises(Aborted):
        run(read, 2)


def test_a_line_outside_the_subset_is_named():
    line = Tables.read.__code__.co_firstlineno + 2
    with pytest.raises(TranslationError, match=rf"test_translation\.py:{line}: .* print "):
        translate([Tables(is_fast=False).read])


def spread_keys(items: list[int]) -> tuple[tuple[int, ...], list[int], int]:
    keys, joined = dict.fromkeys(items), [0]
    joined += keys
    _, second = keys
    return (1, *keys), joined, second


def test_a_dict_gives_its_keys_wherever_it_is_unpacked():
    assert run(spread_keys, [7, 5, 7]) == ((1, 7, 5), [0, 7, 5], 5)


def compare_all(values: list[Any]) -> list[tuple[bool, list[bool]]]:
    return [(bool(one), [one == other for other in values]) for one in values]


def test_any_has_the_truth_and_equality_of_python():
    values = [
        None,
        0,
        1,
        -1,
        2**40,
        (),
        [],
        (0,),
        [0],
        (None,),
        (1, (2, 3)),
        (1, (2, 3)),
        (1, (2,)),
    ]
    assert run(compare_all, values) == compare_all(values)


def counted(keys: list[Any]) -> list[tuple[Any, int]]:
    counts: dict[Any, int] = {}
    for key in keys:
        counts[key] = counts.get(key, 0) + 1
    return list(counts.items())


def test_a_dict_keeps_its_order_as_it_grows():
    keys = [(n * n % 1013, None if n % 2 else (n % 3,)) for n in range(5000)]
    assert run(counted, keys) == counted(keys)


def by_last_digit(numbers: list[int]) -> list[int]:
    return sorted(numbers, key=lambda number: number % 10, reverse=True)


def filter_and_remove(numbers: list[int], unwanted: int) -> tuple[list[int], list[int], list[int]]:
    odd: list[int] = []
    for number in numbers:
        if number & 1:
            odd.append(number)
    numbers.remove(unwanted)
    return odd, numbers, [7] * len(odd)


@pytest.mark.parametrize("length", [3, 14, 29, 32, 33, 100])
def test_filtering_removing_and_repeating_hold_at_any_length(length):
    numbers = [number % 5 for number in range(length)]
    assert run(filter_and_remove, numbers, 2) == filter_and_remove(numbers, 2)
    with pytest.raises(Aborted):
        run(filter_and_remove, numbers, 9)


@pytest.mark.parametrize("length", [0, 31, 32, 33, 65, 1000])
def test_a_sort_is_stable_at_any_length(length):
    numbers = [n * 7919 % 1009 for n in range(length)]
    assert run(by_last_digit, numbers) == by_last_digit(numbers)


def draws(seed: int, size: int) -> list[int]:
    return [scaled(splitmix64(seed, counter), size) for counter in range(100)]


@pytest.mark.parametrize("seed", [0, 2**63, 2**64 - 1])
def test_masked_arithmetic_wraps_as_in_python(seed):
    assert run(draws, seed, 2**31 - 1) == draws(seed, 2**31 - 1)


def apply_twice(function: Callable[[int], int], number: int) -> int:
    return function(function(number))


def nested_closures(step: int) -> int:
    def add(number: int) -> int:
        return apply_twice(lambda inner: inner + step, number) + step

    return apply_twice(add, 0)


def test_a_closure_keeps_its_values_across_another_call():
    assert run(nested_closures, 5) == 30


def long_life(rounds: int) -> tuple[Box, bool, int]:
    use_arena(2)
    shared = [0]
    box = Box(0, 1.5, shared, Box(1, 2.0, shared))
    for _ in range(rounds):
        box.items.append(len([0] * 100_000))
        box = compacted(box)
    assert box.inner is not None
    return box, box.items is box.inner.items, arena_size()


def test_compacting_keeps_what_is_reached_and_frees_the_rest():
    """Its garbage would fill an arena twice over."""
    box, is_shared, size = run(long_life, 300)
    items = [0, *[100_000] * 300]
    assert (box, is_shared) == (Box(0, 1.5, items, Box(1, 2.0, items)), True)
    assert size < 4000


def grown_meanwhile() -> list[int]:
    kept: list[int] = []
    use_arena(2)
    for number in range(100):
        kept.append(number)
        reset_arena(2)
        kept.append(sum([-1] * 500))
    return kept


def test_a_list_grows_in_its_own_arena():
    assert run(grown_meanwhile) == grown_meanwhile()


def misbehave(how: int) -> int:
    items = [1]
    while how == 1:
        items = items + items
    if how == 2:
        return misbehave(how) + 1
    if how == 3:
        raise Refused(3)
    return items[how]


@pytest.mark.parametrize("how", [1, 2, 3, 4, -2, 2**32])
def test_a_call_that_passes_a_bound_is_aborted_and_the_next_works(how):
    instance = Instance.of(misbehave)
    with pytest.raises(Aborted):
        instance.call(misbehave, how)
    assert instance.call(misbehave, 0) == 1


def spin(for_ever: bool) -> int:
    while for_ever:
        check_interrupt()
    return 7


def test_ctrl_c_ends_a_call():
    instance = Instance.of(spin)
    threading.Timer(0.1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        instance.call(spin, True)
    assert instance.call(spin, False) == 7


def test_a_compiled_module_is_cached_and_a_damaged_one_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(host, "MAX_CACHED", 1)
    host.compiled(lambda: translate([negate]))
    host.compiled(text := lambda: translate([double]))
    (path,) = (tmp_path / "modules").iterdir()
    whole, made = path.read_bytes(), path.stat().st_ino
    assert Instance(host.compiled(text), [double]).call(double, 4) == 8
    assert path.stat().st_ino == made
    path.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    assert Instance(host.compiled(text), [double]).call(double, 4) == 8
    assert path.read_bytes() == whole


def widens_late(count: int) -> int:
    squares = [number * number for number in range(count)]
    last = None
    for square in squares:
        last = square
    return -1 if last is None else last


def test_a_variable_may_widen_after_a_comprehension():
    assert [run(widens_late, count) for count in (0, 4)] == [-1, 9]


def distinct(items: list[Any], wanted: Any) -> tuple[list[Any], bool]:
    return list(dict.fromkeys(items)), wanted in set(items)


@pytest.mark.parametrize("count", [3, 20, 50])
def test_keys_that_share_their_lowest_bits_are_told_apart(count):
    items = [1, 65, None, -1, 63, (1, 2), *range(count), (1, 2), 65, None, 129, -1]
    for wanted in (129, 193, (1, 2)):
        assert run(distinct, items, wanted) == distinct(items, wanted)


def test_a_known_recipe_is_not_translated_again(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "user_cache_path", lambda *_, **__: tmp_path)
    host.compiled(lambda: translate([double]), b"double")
    assert Instance(host.compiled(pytest.fail, b"double"), [double]).call(double, 4) == 8
    for file in (tmp_path / "modules").iterdir():
        file.write_bytes(file.read_bytes()[:-1])
    again = host.compiled(lambda: translate([negate]), b"double")
    assert Instance(again, [negate]).call(negate, 4) == negate(4)


@define
class Shelf:
    items: list[int]


def read_while_changing(count: int) -> list[int]:
    shelf, near, other, totals = Shelf([1]), [2], [5, 7], [0] * 4
    alias = shelf
    for _ in range(count):
        totals[0] += shelf.items[0]
        alias.items = other
    for _ in range(count):
        totals[1] += near[0]
        near = other
    for index in range(count):
        totals[2] += near[index]
        other.append(index)
    for item in other:
        totals[3] += item
        del near[-1:]
    return totals


def test_a_loop_sees_its_own_changes_to_a_field_a_variable_or_a_length():
    assert run(read_while_changing, 20) == read_while_changing(20)


CLOSE, FAR = (3, None, 70, 3, 9), (0, None, 64, 128, 0)


def distinct_cells(rows: list[int]) -> tuple[Any, Any]:
    return tuple(dict.fromkeys([CLOSE[n] for n in rows])), tuple(
        dict.fromkeys([FAR[n] for n in rows])
    )


def test_repeats_are_dropped_from_the_cells_of_a_constant_table():
    assert run(distinct_cells, [4, 0, 1, 3, 2, 1]) == ((9, 3, None, 70), (0, None, 128, 64))


def as_tuple(length: int) -> Any:
    items: list[int] = []
    for number in range(length):
        items.append(number)
    return tuple(items)


def kept_as_list(box: list[Any]) -> Any:
    items = [1]
    box.append(items)
    return tuple(items)


def unpack_grown(length: int) -> tuple[int, int, bool]:
    whole: tuple[int, int] = as_tuple(length)
    grown, box = [1], [None]
    grown.append(8)
    anything: Any = grown
    _, second = anything
    return whole[1], second, kept_as_list(box) == box[1]


def test_a_list_that_has_grown_can_be_unpacked_and_made_a_tuple():
    assert run(unpack_grown, 40) == unpack_grown(40) == (1, 8, False)
