"""Work that frees the GIL runs on threads of this process, and its results keep their order."""

import threading
from itertools import count, islice

import pytest

from interpreter.support.workers import Workers


def test_tasks_run_side_by_side_and_their_results_keep_their_order():
    second_is_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_is_done.wait(60)
        second_is_done.set()
        return 10 * number

    with Workers(2) as workers:
        assert list(islice(workers.map(work, count(), frees_gil=True), 5)) == [0, 10, 20, 30, 40]


def test_an_error_is_raised_in_its_turn():
    with Workers(2) as workers:
        results = workers.map(lambda number: 6 // number, [3, 2, 0, 1], frees_gil=True)
        assert [next(results), next(results)] == [2, 3]
        with pytest.raises(ZeroDivisionError):
            next(results)


def test_a_task_is_not_waited_for_once_the_time_is_up():
    never = threading.Event()
    with Workers(2) as workers:
        assert list(workers.map(never.wait, [60], seconds=0.05, frees_gil=True)) == []
    never.set()
