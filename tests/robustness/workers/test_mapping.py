"""`Workers` on this machine: order, lost workers, the size of batches, and how it stops."""

import os
import shutil
import signal
import time
from functools import partial
from itertools import count, islice

import psutil
import pytest

from interpreter import load
from interpreter.support.workers import Workers, WorkersError, batches, mapping
from tests.support import worker_tasks
from tests.support.worker_programs import has_ended, python
from tests.support.worker_tasks import wait_until


@pytest.fixture(scope="module")
def two():
    with Workers(2) as workers:
        yield workers


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(mapping, "usable_cores", lambda: 2)
    return lambda seconds: monkeypatch.setattr(mapping, "HEAD_START", seconds)


def squares(total):
    return [number**2 for number in range(total)]


@pytest.mark.parametrize("total", [0, 1, 5, 20_000])
def test_results_come_in_the_order_of_the_tasks(two, total):
    assert list(two.map(worker_tasks.square, range(total))) == squares(total)


def test_one_job_is_this_process_and_two_are_two_others(two, tmp_path):
    assert set(Workers(1).map(worker_tasks.own_pid, range(9))) == {os.getpid()}
    assert len(set(two.map(partial(worker_tasks.meet, tmp_path, 2), range(2))) - {os.getpid()}) == 2


def test_a_small_job_starts_no_process(two_cores):
    two_cores(worker_tasks.PATIENCE)
    before = psutil.Process().children()
    with Workers() as workers:
        assert set(workers.map(worker_tasks.own_pid, range(1000))) == {os.getpid()}
        assert psutil.Process().children() == before


def test_a_job_that_lasts_moves_to_other_processes_and_loses_no_task_on_the_way(two_cores):
    two_cores(0.01)
    with Workers() as workers:
        for number, result in enumerate(workers.map(worker_tasks.square, count())):
            assert result == number**2
            if number % 1000 == 0 and not workers._head_start:
                break
        assert os.getpid() not in set(workers.map(worker_tasks.own_pid, range(9)))


def test_other_cores_do_not_wait_for_a_long_first_task(two_cores, tmp_path):
    two_cores(0.01)
    with Workers() as workers:
        first, *others = workers.map(partial(worker_tasks.meet, tmp_path, 2), range(4))
    assert (first, len(others), os.getpid() in others) == (os.getpid(), 3, False)


def test_slow_tasks_after_many_quick_ones_are_still_shared(two):
    pids = list(two.map(partial(worker_tasks.slow_from, 20_000), range(20_020)))[20_000:]
    assert len(set(pids)) == 2


def test_endless_tasks_are_taken_only_so_far_ahead_of_a_slow_one(two, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "MAX_TASKS", 10)
    numbers = count()
    assert (
        list(two.map(partial(worker_tasks.held_at_zero, tmp_path / "gate"), numbers, seconds=1))
        == []
    )
    (tmp_path / "gate").touch()
    assert next(numbers) <= 2 * (batches.HELD_PER_WORKER + batches.SENT_PER_WORKER) * 10
    assert list(islice(two.map(worker_tasks.square, count()), 50)) == squares(50)


def test_an_error_is_raised_in_its_turn(two):
    results = two.map(worker_tasks.inverse, range(-300, 300))
    assert list(islice(results, 300)) == [1 / number for number in range(-300, 0)]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_lost_worker_loses_no_task(two, tmp_path):
    work = partial(worker_tasks.square_but_die_once, tmp_path, 700)
    assert list(two.map(work, range(2000))) == squares(2000)
    assert (tmp_path / "died").exists()


def test_a_task_that_kills_every_worker_raises_a_clear_error(two):
    results = two.map(partial(worker_tasks.square_but_die, 1), range(9))
    assert next(results) == 0
    with pytest.raises(WorkersError, match="lost 3 times"):
        next(results)


def test_a_rulebook_travels_with_its_files_and_is_compiled_once(two, tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    (folder / "gems.csv").write_text("name,worth\nRuby,3\nJade,1\n")
    (folder / "game.rules").write_text(
        'game "Gems"\nplayers 1\nuse standard_deck\ncards Gem from "gems.csv"\nzone box public\n'
        "play\n  create every Gem in box\n  for each player\n    choose gem from box\n"
    )
    rulebook = load(folder / "game.rules")
    shutil.rmtree(folder)
    (labels,) = two.map(partial(worker_tasks.opening_labels, rulebook), [1])
    assert sorted(labels) == ["Jade", "Ruby"]
    machines = set(two.map(worker_tasks.machine_id, [rulebook] * 50))
    assert len(machines) == len({pid for pid, _ in machines})


def test_ctrl_c_waits_for_the_end_of_the_callers_step_unless_pressed_twice():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for presses, whole in ((1, [0, 1, 4]), (2, [0, 1])):
            kept = []
            with Workers(1) as workers, pytest.raises(KeyboardInterrupt):
                for result in workers.map(worker_tasks.square, range(9)):
                    for _ in range(presses * (result == 4)):
                        signal.raise_signal(signal.SIGINT)
                    kept.append(result)
            assert kept == whole
            assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    script = (
        "import sys, functools; from interpreter.support.workers import Workers\n"
        "from tests.support.worker_tasks import hang\n"
        "list(Workers(2).map(functools.partial(hang, sys.argv[1]), range(9)))"
    )
    with python("-c", script, tmp_path) as parent:
        wait_until(lambda: len(list(tmp_path.iterdir())) == 2)
        workers = [psutil.Process(int(each.name)) for each in tmp_path.iterdir()]
        parent.kill()
        killed = time.monotonic()
        wait_until(lambda: all(map(has_ended, workers)))
        assert parent.stderr.read() == ""
    assert time.monotonic() - killed < worker_tasks.PATIENCE / 2, (
        "They only came to the end of their task."
    )
