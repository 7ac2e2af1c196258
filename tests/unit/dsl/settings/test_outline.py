"""A rulebook's settings: what it offers, what it accepts, and which variants they switch on."""

import pickle

import pytest

import dsl
from dsl import syntax
from dsl.checker.variant_combinations import settings_to_check, variants_never_on
from dsl.settings.variants import active_declarations

TEXT = """\
game "Relay"
  "Run."
  "Then rest."
players 2 to 6
option goal = 50 from 10 to 100
option mode = solo or équipe or duel
option night = no
ruling ties = 6 or 5
  "Five or six?"
preset quick: goal = 20, players = 3
  "A short game."
require players == 2 or mode != duel "A duel is for two, not {players}."

variant paired if mode == équipe
  require players mod 2 == 0 and players > 2 "Teams are even."
  value pace = 2
  each player
    track laps = 9
    zone baton
  variant endless if goal > 90
    value pace = 3
variant dark if night
  value pace = 4
  example "In the dark"
    with preset quick, night = yes, seed = 4

value pace = 1
each player
  track laps = 0
  zone hand
example "Three cannot duel"
  with mode = duel, players = 3
  refused because "for two"
"""


def parsed(text):
    document = dsl.parse(dsl.Source("relay.rules", text))
    assert document.diagnostics == ()
    return document


DOCUMENT = parsed(TEXT)
OUTLINE = DOCUMENT.outline


def test_the_outline_lists_what_the_rulebook_offers():
    assert (OUTLINE.title, OUTLINE.description) == ("Relay", "Run. Then rest.")
    assert (OUTLINE.least_players, OUTLINE.most_players) == (2, 6)
    assert [
        (each.name, each.default, each.alternatives, each.range) for each in OUTLINE.options
    ] == [
        ("goal", 50, (), (10, 100)),
        ("mode", "solo", ("équipe", "duel"), None),
        ("night", False, (True,), None),
    ]
    (ties,) = OUTLINE.rulings
    assert (ties.description, ties.answers, ties.line) == ("Five or six?", (6, 5), 8)
    assert OUTLINE.presets == (dsl.PresetOutline("quick", "A short game.", 3, {"goal": 20}, 10),)
    dark, duel = OUTLINE.examples
    assert (dark.line, dark.preset, dark.options, dark.seed) == (24, "quick", {"night": True}, 4)
    assert (duel.players, duel.refused_because) == (3, "for two")


def test_given_values_win_over_the_preset_and_the_preset_over_the_defaults():
    settings = OUTLINE.settle(preset="quick", options={"ties": 5})
    assert settings.players == 3
    assert settings.options == {"goal": 20, "mode": "solo", "night": False, "ties": 5}
    assert OUTLINE.settle(4, "quick", {"goal": 30}).values[0] == ("goal", 30)


def test_typed_values_mean_the_same_as_python_values():
    typed = OUTLINE.settle(options={"goal": "12", "night": "yes", "mode": "e\u0301quipe"})
    given = OUTLINE.settle(options={"goal": 12, "night": True, "mode": "équipe"})
    assert {typed, pickle.loads(pickle.dumps(typed))} == {given}


def test_the_players_default_to_the_least_that_no_rule_refuses():
    assert OUTLINE.settle().players == 2
    assert OUTLINE.settle(options={"mode": "équipe"}).players == 4


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"players": 3, "options": {"mode": "duel"}}, "A duel is for two, not 3."),
        ({"players": 5, "options": {"mode": "équipe"}}, "Teams are even."),
        ({"players": 7}, "This game is for 2 to 6 players, not 7."),
        ({"preset": "quik"}, 'There is no preset called "quik". Did you mean "quick"?'),
        ({"preset": "long"}, 'There is no preset called "long". The rulebook has: quick.'),
        ({"options": {"goal": 5}}, '"goal" cannot be 5. It can be 10 to 100.'),
        ({"options": {"goal": 12.5}}, '"goal" cannot be 12.5. It can be 10 to 100.'),
        ({"options": {"ties": True}}, '"ties" cannot be yes. It can be 6 or 5.'),
        ({"options": {"night": 1}}, '"night" cannot be 1. It can be no or yes.'),
        (
            {"options": {"mode": "Equipe"}},
            '"mode" cannot be Equipe. Did you mean "équipe"? It can be solo, équipe or duel.',
        ),
    ],
)
def test_a_refusal_gives_its_reason(given, reason):
    with pytest.raises(dsl.SettingsError) as refusal:
        OUTLINE.settle(**given)
    assert str(refusal.value) == reason
    assert str(pickle.loads(pickle.dumps(refusal.value))) == reason


def active(sort, **options):
    declarations = active_declarations(DOCUMENT.tree, OUTLINE.settle(options=options))
    return [each for each in declarations if isinstance(each, sort)]


@pytest.mark.parametrize(
    ("options", "pace"),
    [
        ({}, 1),
        ({"goal": 95}, 1),
        ({"mode": "équipe"}, 2),
        ({"mode": "équipe", "goal": 95}, 3),
        ({"mode": "équipe", "goal": 95, "night": True}, 4),
    ],
)
def test_the_later_and_inner_variant_wins(options, pace):
    (value,) = active(syntax.Value, **options)
    assert value.body[0].value == syntax.Number(pace)


def test_the_members_of_each_player_are_replaced_one_by_one():
    (each,) = active(syntax.Each, mode="équipe")
    assert [member.name.text for member in each.members] == ["laps", "hand", "baton"]
    assert each.members[0].start == syntax.Number(9)


def test_every_variant_is_checked_alone_and_beside_another():
    chosen = settings_to_check(DOCUMENT)
    mixes = [(s["mode"] == "équipe", s["goal"] > 90, s["night"]) for s in chosen]
    assert chosen[0] == OUTLINE.settle()
    assert {(False, False, True), (True, False, False), (True, True, False)} <= set(mixes)
    assert (True, False, True) in mixes
    assert len(set(mixes)) == len(mixes)
    assert variants_never_on(DOCUMENT, chosen) == []


def test_a_variant_that_cannot_be_on_gets_one_warning():
    document = parsed(TEXT + "variant far if goal > 100\n  variant farther if night: zone moon")
    (warning,) = variants_never_on(document, settings_to_check(document))
    assert (warning.severity, warning.code, warning.span.line) == (
        "warning",
        "variant-never-on",
        34,
    )
