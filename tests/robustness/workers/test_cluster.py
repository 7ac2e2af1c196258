"""`--scheduler`, on a Dask cluster that the tests start on 127.0.0.1."""

import socket
import sys
from contextlib import nullcontext
from functools import partial

import pytest

from dsl.languages import speaking
from interpreter.cli.commands import simulate
from interpreter.support.workers import Workers, WorkersError, cluster
from tests.support import worker_tasks
from tests.support.commands import cardwright
from tests.support.worker_programs import DaskCluster

SIMULATE = (
    "simulate",
    "kuhn-poker",
    "--seats=random",
    "--games",
    200,
    "--skill-games",
    0,
    "--seed",
    1,
    "--json",
)
WITHOUT_CARDWRIGHT = "import sys; sys.modules['interpreter'] = None"
ANOTHER_VERSION = "import interpreter.support.workers.releases as r; r.release = lambda: '0.0.7'"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with DaskCluster(tmp_path_factory.mktemp("dask")) as started:
        yield started


@pytest.fixture
def dask(shared):
    """A scheduler with no workers. Those that a test adds end with it."""
    added = []

    class Scheduler:
        address = shared.address

        def add_worker(self, *preload):
            added.append(shared.add_worker(*preload))

    yield Scheduler()
    for worker in added:
        worker.kill()
        worker.wait()


def refusal(*flags):
    ran = cardwright(*SIMULATE, *flags)
    assert ran.status == 1, ran
    return ran.err


def test_a_cluster_gives_the_same_report_and_survives_a_lost_worker(dask, tmp_path):
    dask.add_worker()
    dask.add_worker()
    there, here = (
        cardwright(*SIMULATE, *flags).json
        for flags in (("--scheduler", dask.address), ("--jobs", 1))
    )
    assert there["games"] == 200
    assert there | {"seconds": 0} == here | {"seconds": 0}
    with Workers(scheduler=dask.address) as workers:
        work = partial(worker_tasks.square_but_die_once, tmp_path, 70)
        assert list(workers.map(work, range(200))) == [n**2 for n in range(200)]
        assert (tmp_path / "died").exists()
        with speaking("fr"):
            assert list(workers.map(worker_tasks.own_language, [0])) == ["fr"]
        with pytest.raises(ZeroDivisionError):
            list(workers.map(worker_tasks.inverse, [1, 0]))


def test_a_worker_without_cardwright_is_named(dask):
    dask.add_worker(WITHOUT_CARDWRIGHT)
    said = refusal("--scheduler", dask.address)
    assert said.startswith("The worker at tcp://127.0.0.1:")
    assert "cannot load Cardwright" in said


def test_work_waits_for_a_worker_and_one_of_another_version_plays_nothing(dask):
    told = []

    def start_one(notice):
        told.append(notice)
        dask.add_worker(ANOTHER_VERSION)

    with pytest.raises(WorkersError, match=r"has Cardwright 0\.0\.7, and this is"):
        Workers(scheduler=dask.address, notify=start_one)
    assert ["has no workers" in notice for notice in told] == [True]


def test_a_scheduler_that_gets_no_worker_says_how_to_start_one(dask, monkeypatch):
    monkeypatch.setattr(cluster, "FIRST_WORKER_SECONDS", 0)
    assert f"dask worker {dask.address}" in refusal("--scheduler", dask.address)


def test_a_scheduler_that_is_lost_leaves_the_report_so_far_and_an_error(tmp_path, monkeypatch):
    with DaskCluster(tmp_path) as own:
        own.add_worker()

        def kill_it_midway(done):
            if done > 1e-7:
                own.scheduler.kill()

        monkeypatch.setattr(simulate, "progress", lambda _: nullcontext(kill_it_midway))
        flags = "--games", 10**9, "--scheduler", own.address, "--csv", tmp_path / "so-far.csv"
        ran = cardwright(*SIMULATE, *flags)
    assert (ran.status, ran.json["interrupted"], ran.json["games"] >= 100) == (1, True, True)
    assert "has stopped answering" in ran.err
    assert "Interrupted" in (tmp_path / "so-far.csv").read_text("utf-8")


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_where_no_scheduler_answers_is_refused(listens, monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        assert f"No Dask scheduler answers at tcp://{address}." in refusal("--scheduler", address)


@pytest.mark.parametrize(
    "typed",
    ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "http://127.0.0.1:1/status", "["],
)
def test_what_is_no_address_is_refused_before_any_connection(typed, monkeypatch):
    monkeypatch.delattr(cluster, "_connect")
    assert "is not the address of a scheduler" in refusal("--scheduler", typed)


def test_a_missing_extra_gives_the_line_that_installs_it(dask, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    said = refusal("--scheduler", dask.address)
    assert "pip install" in said and "[cluster]" in said


def test_jobs_and_a_scheduler_do_not_go_together(dask):
    assert cardwright(*SIMULATE, "--scheduler", dask.address, "--jobs", 2).status == 2
