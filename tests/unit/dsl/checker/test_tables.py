"""What is evaluated before play: the types and cells of columns, names and starting values."""

import pytest

import dsl
from dsl import typed
from tests.support.typed_programs import build, document, named


def cells(program, column):
    return dict(
        zip(
            (face.name for face in program.faces), named(program.columns, column).cells, strict=True
        )
    )


def test_a_column_takes_its_sort_from_its_cells():
    program = build("""
    kind Suit: Hearts, Spades
    trait Armour(points: number)
    cards Unit
      | name      | life | naval | suit   | foes             | traits    | motto      |
      | Old_guard | -2   | yes   | Spades | Scout, Old guard | Armour(3) | Stand, men |
      | Scout     |      |       |        |                  |           |            |
    """)
    guard, scout = 2, 3
    found = {
        each.name: (each.type, each.cells[guard], each.cells[scout]) for each in program.columns
    }
    assert found == {
        "life": (typed.NUMBER, -2, 0),
        "naval": (typed.TRUTH, True, False),
        "suit": (typed.Type(typed.Sort.FACE, of=0), 1, None),
        "foes": (typed.list_of(typed.FACE), (scout, guard), ()),
        "traits": (typed.list_of(typed.TRAIT), ((0, 3),), ()),
        "motto": (typed.TEXT, (0,), None),
    }
    assert program.texts[0].pieces == ("Stand, men",)
    assert (program.faces[guard].name, program.faces[guard].traits) == ("Old guard", ((0, 3),))


def test_card_tables_share_their_columns():
    program = build("""
    cards Number: every rank from 1 to 2, named "No. {rank}"
    cards Joker: Red
    cards Court: King
      column rank = 13
    """)
    assert cells(program, "rank") == {"No. 1": 1, "No. 2": 2, "Red": 0, "King": 13}


def test_names_and_cells_may_refer_to_each_other():
    program = build("""
    kind Beast
      | name | feminine | chief      |
      | Rat  | no       | Rat vert   |
      | Oie  | yes      | Oie bleue  |
    kind Colour
      | name | she   |
      | vert | verte |
      | bleu | bleue |
    cards Monster: every beast of Beast, colour of Colour where beast == Oie or colour == vert,
        named "{beast} {adjective}"
      column adjective = (it.colour.she if it.beast.feminine otherwise it.colour.name)
    """)
    names = [program.faces[face].name for face in named(program.tables, "Monster").faces]
    assert names == ["Rat vert", "Oie verte", "Oie bleue"]
    assert program.faces[cells(program, "chief")["Oie"]].name == "Oie bleue"


@pytest.mark.parametrize(
    ("start", "value"),
    [
        ("stake * players", 30),
        ("-7 / 2", -4),
        ("-7 mod 3", 2),
        ("(1 if mode == long otherwise 1 / 0)", 1),
        ("sum(every Number where it.rank > 2 by it.rank)", 7),
        ("first(worst(every Number by abs(it.rank - 3))).rank", 3),
        ("sorted([2, 3, 1] by -it)", (3, 2, 1)),
        ("top(1 to 4, 2) + ([1, 1, 2] without 1)", (3, 4, 1, 2)),
        ("position(reversed(distinct([5, 5, 6])), 5)", 2),
        ("factorial(5)", 120),
        ("p3", 2),
    ],
)
def test_a_track_starts_with_what_its_expression_gives(start, value):
    program = build(
        f"""
        option stake = 5 from 1 to 10
        option mode = long or short
        cards Number: every rank from 1 to 4, named "No. {{rank}}"
        value factorial(n: number)
          let below = n - 1
          n * factorial(below) if below > 0
          1
        track tried = {start}
        """,
        stake=10,
        players=3,
    )
    assert program.tracks[0].start == value


def test_a_table_that_both_makes_rows_and_lists_them_is_one_fault():
    parsed = document("""
    cards Number: every rank from 1 to 2, named "No. {rank}"
      | name  | wild |
      | Joker | yes  |
    """)
    assert [fault.code for fault in dsl.check(parsed)] == ["bad-table"]
