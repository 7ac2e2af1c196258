"""What a designer types after --vary, and the rulebook that each value gives."""

import pickle

import pytest

import interpreter
from interpreter.lab.sweep.experiment import Experiment
from interpreter.lab.sweep.parameters import BadRequest
from interpreter.lab.tuning.findings import edits_for
from interpreter.publish.card_lists import as_xlsx
from tests.support.sweep_games import BEASTS, DICE, SHOWDOWN, rulebook_of

GAMES = {"dice": rulebook_of(DICE), "showdown": rulebook_of(SHOWDOWN)}


def parameter(game, typed):
    [only] = Experiment(GAMES[game], [typed], max_values=13).parameters
    return only


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("handicap=0..20:10", [0, 10, 20]),
        ("handicap = from 0 to 25 by 10", [0, 10, 20]),
        ("handicap=1-3", [1, 2, 3]),
        ("handicap=-3..-1", [-3, -2, -1]),
        ("handicap=9..1:4", [1, 5, 9]),
        ("handicap=5, 1, 2..3, 5", [1, 2, 3, 5]),
        ("handicap=1 2 4", [1, 2, 4]),
        ("handicap=3..41", [3, 5, 10, 15, 20, 25, 30, 35, 40, 41]),
        ("handicap", list(range(-20, 41, 5))),
        ("Ties", ["shared", "to_second"]),
        ("ties=To second or shared", ["to_second", "shared"]),
        ("players", [2, 3]),
        ("head start", [1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_values_are_read_as_a_designer_would_write_them(typed, values):
    assert list(parameter("dice", typed).values) == values


@pytest.mark.parametrize(
    ("typed", "name", "present"),
    [
        ("elephant.Power=1", "Éléphant.power", 6),
        ('"Old cat".power=1', "Old cat.power", 8),
        ("Beast.Ant.power=1", "Ant.power", 2),
        ("old_cat.purr=1", "Old cat.Purr", 0),
        ("Bee.Sting.2=1", "Bee.Sting.times", 1),
    ],
)
def test_a_cards_number_has_several_spellings(typed, name, present):
    assert (parameter("showdown", typed).name, parameter("showdown", typed).present) == (
        name,
        present,
    )


@pytest.mark.parametrize(
    ("game", "typed", "said"),
    [
        ("dice", "handycap=1", 'Did you mean "handicap"'),
        ("dice", "zzz", "can vary: players, handicap, rounds, ties, colour, head_start"),
        ("dice", "ties=sharde", 'Did you mean "shared"'),
        ("dice", "handicap=1.5", "whole numbers"),
        ("dice", "handicap=", "Give values"),
        ("dice", "handicap=,", "Give values"),
        ("dice", "handicap=1..5:0", "never end"),
        ("dice", "handicap=1..99999:1", "larger step"),
        ("dice", "handicap=99999999999", "largest number"),
        ("showdown", "Ant.powr=1", 'Did you mean "Ant.power"'),
        ("showdown", "Elefant.power=1", 'Did you mean "Éléphant.power"'),
        ("showdown", "Joker 7.rank=1", "not one that is worked out"),
        ("showdown", "Bee=1", "Bee.power, Bee.Sting.bonus, Bee.Sting.times"),
        ("showdown", "Bee.Sting=1", "Bee.Sting.bonus"),
    ],
)
def test_a_slip_is_told_what_would_do(game, typed, said):
    with pytest.raises(BadRequest, match=said):
        parameter(game, typed)


def test_a_row_of_two_tables_must_be_named_in_full():
    rules = rulebook_of(SHOWDOWN + "kind Size\n  | name | power |\n  | Ant | 1 |\n")
    with pytest.raises(BadRequest, match=r"Beast\.Ant\.power, Size\.Ant\.power"):
        Experiment(rules, ["Ant.power=1"], 13)
    assert Experiment(rules, ["Size.Ant.power=1"], 13).present == (1,)
    with pytest.raises(BadRequest, match="varied twice"):
        Experiment(rules, ["Bee.power=1", "beast.bee.power=2"], 13)


GRID = [[cell.strip() for cell in line.split("|")[1:-1]] for line in BEASTS.splitlines()]
FROM = 'extends "base.rules"\ncards Beast from "{}"\n'
YAML = """\
- &small {name: Ant, power: 2}
- {<<: *small, name: Gnat}
- {name: Bee, power: 4, traits: "Sting(0, 1)"}
"""
HOMES = {
    "its own table": (SHOWDOWN, {}, "game.rules, line 5"),
    "a base": ('extends "base.rules"\n', {}, "base.rules, line 5"),
    "a variant": (
        "option mode = yes\nvariant on if mode\n  cards Beast\n"
        + "".join(f"    {line}\n" for line in BEASTS.splitlines())
        + 'extends "base.rules"\n',
        {},
        "game.rules, line 5",
    ),
    "CSV": (
        FROM.format("beasts.csv"),
        {"beasts.csv": "\n".join(";".join(row) for row in GRID).replace(";2;", ';"2,0";').encode()},
        "beasts.csv, row 2",
    ),
    "XLSX": (
        FROM.format("beasts.xlsx"),
        {"beasts.xlsx": as_xlsx(GRID, "Beast")},
        "beasts.xlsx, sheet Beast, row 2",
    ),
    "YAML": (FROM.format("beasts.yaml"), {"beasts.yaml": YAML.encode()}, "beasts.yaml, line 1"),
}


def printed(rules, settings):
    program = rules.machine(settings).program
    [power] = [column for column in program.columns if column.name == "power"]
    return {f.name: (cell, f.traits) for f, cell in zip(program.faces, power.cells, strict=True)}


@pytest.mark.parametrize("home", HOMES)
def test_a_number_changes_wherever_it_is_written_and_nothing_else_does(home, tmp_path):
    text, lists, place = HOMES[home]
    files = {"game.rules": text.encode(), "base.rules": SHOWDOWN.encode(), **lists}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    rules = interpreter.load(tmp_path / "game.rules")
    experiment = Experiment(rules, ["Ant.power=-30", "Bee.Sting.times=7"], 13)
    before = printed(rules, experiment.settings)

    changed, settings = experiment.rules_at((-30, 7))
    sting = before["Bee"][1][0][0]
    expected = before | {"Ant": (-30, ()), "Bee": (4, ((sting, 0, 7),))}
    assert printed(changed, settings) == expected
    assert printed(pickle.loads(pickle.dumps(changed)), settings) == expected
    assert before["Ant"] == (2, ())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files

    [edit] = edits_for(experiment, experiment.play((-30, 1), 1, 0, None, lambda _: None))
    assert edit.endswith(f"{place}, change Ant.power from 2 to -30.")


def test_a_bundled_rulebook_is_to_be_edited_in_a_copy():
    for rules in (interpreter.load("kuhn-poker"), rulebook_of("extends kuhn_poker\n")):
        experiment = Experiment(rules, ["King.rank=0"], 13)
        [edit] = edits_for(experiment, experiment.play((0,), 1, 0, None, lambda _: None))
        assert edit.startswith("In your own copy of kuhn-poker.rules, line ")
