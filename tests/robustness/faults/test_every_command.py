"""Every command meets each fault of its files and streams, says what happened and loses nothing."""

import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import click
import pytest

from interpreter.cli.commands import NAMES
from interpreter.cli.commands import cardwright as group
from tests.robustness.faults import write_failures
from tests.robustness.faults.cases import (
    PRINTERS,
    REPORTS,
    SERVERS,
    WRITERS,
    everything,
    lay_out,
    run_into,
)
from tests.robustness.faults.write_failures import FROM_CHECKOUT, PROGRAM, linux_only, posix_only
from tests.support.commands import cardwright

OUTPUT_LOST = f"The output cannot be written: {write_failures.NO_SPACE}.\n"


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=str)


def flags_of(name):
    command = group.get_command(click.Context(group), name)
    return {flag for parameter in command.params for flag in parameter.opts}


def test_no_command_and_no_flag_that_names_a_file_is_left_out():
    assert {case.name for case in (*WRITERS, *PRINTERS, *SERVERS)} == set(NAMES)
    tried = {(case.name, word) for case in WRITERS for word in case.arguments}
    writing = {"-o", "--csv", "--html", "--save"}
    assert {(name, flag) for name in NAMES for flag in flags_of(name) & writing} <= tried


@posix_only
@each(WRITERS)
def test_a_full_disk_is_met_before_any_game_is_played(case):
    lay_out(case)
    before = everything()
    with write_failures.room_for(0):
        ran = cardwright(*case.arguments)
    assert (ran.status, ran.out, everything()) == (1, "", before)
    assert case.files[0] in ran.err and write_failures.TOO_LARGE in ran.err


@posix_only
@each(WRITERS)
def test_a_disk_that_fills_half_way_through_a_file_leaves_the_old_one(case):
    lay_out(case)
    before = everything()
    with write_failures.room_for(16):
        ran = cardwright(*case.arguments, *["--json"] * (case in REPORTS))
    assert (ran.status, everything()) == (1, before)
    assert all(file in ran.err for file in case.files) and write_failures.TOO_LARGE in ran.err
    if case in REPORTS:
        assert ran.json["seed"] == 1


@each(WRITERS)
def test_a_read_only_folder_is_named(case):
    lay_out(case)
    before = everything()
    with write_failures.read_only("out"):
        ran = cardwright(*case.arguments)
    assert (ran.status, ran.out, everything()) == (1, "", before)
    assert f"the folder {Path('out').resolve()} is read-only" in ran.err


@each([case for case in WRITERS if case.name not in ("new", "fmt", "settle", "translate")])
def test_a_missing_folder_is_named(case):
    lay_out(case)
    shutil.rmtree("out")
    ran = cardwright(*case.arguments)
    assert (ran.status, ran.out) == (1, "")
    assert f"there is no folder {Path('out').resolve()}" in ran.err


@each(WRITERS)
def test_ctrl_c_in_the_middle_of_a_write_leaves_the_old_file(case):
    lay_out(case)
    before = everything()
    with write_failures.ctrl_c_mid_write():
        ran = cardwright(*case.arguments)
    assert (ran.status, ran.err, everything()) == (130, "\nStopped.\n", before)


@pytest.mark.parametrize(
    ("broken", "ending"),
    [
        pytest.param(write_failures.closed_pipe, (141, ""), id="closed pipe"),
        pytest.param(
            write_failures.full_device, (1, OUTPUT_LOST), id="full device", marks=linux_only
        ),
    ],
)
@each([*WRITERS, *PRINTERS])
def test_broken_output_costs_no_file(case, broken, ending):
    lay_out(case)
    with broken() as output:
        assert run_into(output, case.arguments) == ending
    assert {*Path("out").iterdir()} == {*map(Path, case.files + case.beside)}
    assert all(Path(file).read_bytes() not in (b"", case.earlier) for file in case.files)


@each([*WRITERS, *PRINTERS])
def test_a_terminal_that_has_only_ascii_is_enough(case):
    lay_out(case)
    output = io.TextIOWrapper(io.BytesIO(), "ascii")
    assert run_into(output, case.arguments)[0] == 0
    assert output.buffer.getvalue().strip()
    if "--json" in flags_of(case.name):
        output = io.TextIOWrapper(io.BytesIO(), "cp850")
        assert run_into(output, [*case.arguments, "--json"])[0] == 0
        assert json.loads(output.buffer.getvalue().decode("ascii"))


@linux_only
@each(SERVERS)
def test_a_server_with_no_input_and_no_room_for_output_ends(case):
    lay_out(case)
    with write_failures.full_device() as output:
        ran = subprocess.run(
            [*PROGRAM, *case.arguments],
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: os.close(0),
            env=FROM_CHECKOUT,
            encoding="utf-8",
            timeout=300,
        )
    assert (ran.returncode, ran.stderr) == {"serve": (1, OUTPUT_LOST), "lsp": (0, "")}[case.name]
