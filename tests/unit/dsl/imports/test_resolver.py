"""`use`, `extends` and `cards … from` bring in other files, from the rulebook's own folder only."""

import pytest

import dsl
from dsl import syntax
from dsl.checker import build
from dsl.settings.variants import active_declarations

BASE = """\
game "Base"
players 2
option goal = 5
preset quick: goal = 1
value pace = 1
value rest = 1
each player
  zone hand private
  track laps = 0
example "Not brought"
  expect pace == 1
"""


@pytest.fixture
def parsed(tmp_path):
    """Writes `house.rules`, and the other files beside it."""
    folder = tmp_path / "game"

    def parse(text, files=None):
        for name, content in {"house.rules": text, "base.rules": BASE, **(files or {})}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return dsl.parse(dsl.read(folder / "house.rules"))

    return parse


def active(document, sort):
    assert all("not in Unicode" in each.message for each in document.diagnostics)
    declarations = active_declarations(document.tree, document.outline.settle())
    return [each for each in declarations if isinstance(each, sort)]


def test_house_rules_replace_what_they_restate(parsed):
    document = parsed(
        'value pace = 2\nextends "base.rules"\ngame "House"\noption goal = 9\n'
        "each player: track laps = 7"
    )
    values = [
        (v.name.text, v.body[0].value.value, v.span.file) for v in active(document, syntax.Value)
    ]
    assert values == [("pace", 2, ""), ("rest", 1, "base.rules")]
    hand, laps = active(document, syntax.Each)[0].members
    assert (hand.name.text, laps.start) == ("hand", syntax.Number(7))
    outline = document.outline
    assert (outline.title, outline.settle()["goal"], outline.examples) == ("House", 9, ())
    assert outline.settle(preset="quick")["goal"] == 1


def test_a_part_brings_no_title_and_comes_once_however_often_it_is_used(parsed):
    document = parsed(
        'game "House"\nplayers 3\nuse "more/a.rules"\nuse "more/b.rules"\nuse "base.rules"',
        {"more/a.rules": 'use "b.rules"', "more/b.rules": "after move: nothing"},
    )
    assert len(active(document, syntax.Hook)) == 1
    assert (document.outline.least_players, document.outline.presets) == (3, ())


def test_a_bundled_rulebook_is_extended_by_its_name():
    document = dsl.parse(dsl.Source("house.rules", "extends substances"))
    assert document.outline.title == "Substances"
    assert dsl.check(document) == []


def test_a_replaced_declaration_still_states_its_sorts_for_the_rest_of_its_file(parsed):
    part = 'event earn(coins: number): nothing\nevent spend(coins): say "{coins + 1}"'
    own = 'game "G"\nplayers 2\nuse "a.rules"\nevent earn: nothing\nplay: spend(1)'
    assert dsl.check(parsed(own, {"a.rules": part}), lint=False) == []


def test_a_source_with_its_attachments_reads_nothing_else(parsed, tmp_path):
    first = parsed('extends "base.rules"')
    (tmp_path / "game" / "base.rules").write_text("changed")
    name, text, folder = first.source.name, first.source.text, first.source.folder
    assert dsl.parse(dsl.Source(name, text, first.attachments, folder=folder)).tree == first.tree
    (fault,) = dsl.parse(dsl.Source(name, text, {}, folder=folder)).diagnostics
    assert "did not come with this rulebook" in fault.message


def test_a_fault_names_and_quotes_the_file_that_holds_it(parsed, tmp_path):
    document = parsed('extends "base.rules"', {"base.rules": BASE + "zone stock hiden"})
    (fault,) = document.diagnostics
    assert (fault.file, fault.span.line) == (str(tmp_path / "game" / "base.rules"), 12)
    assert "12 | zone stock hiden" in document.render(fault)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('extends "../secret.rules"', "not in this rulebook's folder"),
        ('extends "..\\secret.rules"', "not in this rulebook's folder"),
        ('extends "link.rules"', "not in this rulebook's folder"),
        ('extends "{outside}"', "not in this rulebook's folder"),
        ('extends "absent.rules"', "no such file"),
        ('extends "house.rules"', "bringing itself in"),
        ('extends "loop.rules"', "bringing itself in"),
        ("extends substance", 'Did you mean "substances"?'),
        ("use substances", "No bundled part"),
        ('cards Spell from "base.rules"', "as CSV"),
        ('cards Spell from "empty.csv"', "no row of headings"),
    ],
)
def test_what_cannot_be_brought_is_one_fault(line, words, parsed, tmp_path):
    outside = tmp_path / "secret.rules"
    outside.write_text(BASE)
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "link.rules").symlink_to(outside)
    files = {"loop.rules": 'use "loop.rules"', "empty.csv": ",,\n"}
    document = parsed(line.format(outside=outside), files)
    (fault,) = document.diagnostics
    assert words in f"{fault.message} {fault.hint}"
    assert BASE not in document.attachments.values()


@pytest.mark.parametrize(
    "saved",
    [
        'name,hit points,traits\nÉlan,-2,"Armour(1), Swift"\nFox,,\n'.encode(),
        "sep=;\r\nname;hit points;traits;\r\n;;;\r\nÉlan;-2;Armour(1), Swift;\r\nFox;;;".encode(
            "cp1252"
        ),
        "name\thit points\ttraits\nÉlan\t-2\tArmour(1), Swift\nFox\t\t\n".encode("utf-16"),
    ],
    ids=["commas", "semicolons", "tabs"],
)
def test_a_card_list_reads_like_a_table(saved, parsed):
    document = parsed(
        'extends "base.rules"\ncards Listed from "list.csv"\n  keep row Fox\ncards Written\n'
        "  | name | hit points | traits           |\n"
        "  | Élan | -2         | Armour(1), Swift |\n"
        "  | Fox  |            |                  |\n",
        {"list.csv": saved},
    )
    listed, written = active(document, syntax.Table)
    assert (listed.headings, listed.rows) == (written.headings, written.rows)
    span = listed.rows[0].cells[1].span
    line = document.text_of(span).split("\n")[span.line - 1]
    assert line[span.column - 1 : span.end_column - 1] == "-2"


def test_a_part_in_a_variant_is_there_only_while_it_is_on_and_only_once():
    text = """game "G"\nplayers 2\noption mode = plain or poker or brag
variant poker if mode != plain\n  use betting_round
variant brag if mode == brag\n  use betting_round
"""
    document = dsl.parse(dsl.Source("g.rules", text))

    def counts(mode):
        settings = document.outline.settle(options={"mode": mode, "odd_chips": "one_each"})
        in_force = active_declarations(document.tree, settings)
        return [
            sum(isinstance(x, sort) for x in in_force) for sort in (syntax.Display, syntax.Forbid)
        ]

    assert [counts(mode) for mode in ("plain", "poker", "brag")] == [[0, 0], [1, 2], [1, 2]]


def test_a_clash_of_two_parts_is_one_error_at_the_later_use(tmp_path):
    (tmp_path / "debts.rules").write_text("zone owed\n")
    path = tmp_path / "g.rules"
    path.write_text('game "G"\nplayers 2\nuse betting_round\nuse "debts.rules"\n')
    [fault] = dsl.check(dsl.parse(dsl.read(path)))
    assert (fault.code, fault.span.line, fault.span.file) == ("name-clash", 4, "")
    assert '"zone owed" (debts.rules, line 1) clashes with "value owed(player)"' in fault.message


def test_betting_can_be_added_to_one_mode_of_a_bundled_game():
    text = "extends maudit_halloween\nvariant betting if mode == poker\n  use betting_round\n"
    document = dsl.parse(dsl.Source("g.rules", text))
    for settings in (document.outline.settle(), document.outline.settle(options={"mode": "poker"})):
        has_pot = "Pot" in [display.name for display in build(document, settings).displays]
        assert has_pot == (settings["mode"] == "poker")


def test_a_rulebook_that_extends_one_with_categories_still_loads_with_its_own(tmp_path):
    (tmp_path / "base.rules").write_text('game "G"\nplayers 2\ncategory stored\n')
    path = tmp_path / "g.rules"
    path.write_text('extends "base.rules"\ntrait Rage is stockable\n')
    [fault] = dsl.check(dsl.parse(dsl.read(path)), lint=False)
    assert (fault.code, fault.severity) == ("unknown-category", "warning")
