"""What the examples of Substances cannot show: its length, its draws, its cards and its edits."""

import math
import random
import re
from collections import Counter
from importlib.resources import files

import pytest

from interpreter import load
from tests.support.rule_tokens import RELEASE_0_1, rule_tokens

TEXT = (files("rulebooks") / "substances.rules").read_text(encoding="utf-8")


def declarations(text):
    """Each unindented line with the lines under it. Comments and blank lines stay with it."""
    return re.split(r"\n(?=[^\s#])", text)


def rows(heading):
    (table,) = (block for block in declarations(TEXT) if block.startswith(heading))
    lines = [line.strip() for line in table.splitlines() if line.lstrip().startswith("|")]
    columns, *cells = ([cell.strip() for cell in line.strip("|").split("|")] for line in lines)
    return [dict(zip(columns, row, strict=True)) for row in cells]


def pick(game, *labels):
    for label in labels:
        game.choose([choice.label for choice in game.decision.choices].index(label))


def health(game):
    return [track["value"] for track in game.view("all")["tracks"] if track["name"] == "health"]


def test_the_rules_are_a_quarter_shorter_than_in_the_first_release():
    assert rule_tokens("substances") <= 0.75 * RELEASE_0_1["substances"]


def test_every_stated_rule_names_an_example():
    starts = re.findall(r'^example "((?:S\d+ )+)', TEXT, flags=re.MULTILINE)
    assert set("".join(starts).split()) == {f"S{number}" for number in range(1, 16)}


def test_the_type_chart_is_the_printed_one():
    chart = {row["name"]: (row["strong_against"], row["weak_against"]) for row in rows("kind Type")}
    assert chart == {
        "Stimulant": ("Dépresseur", "Psychédélique"),
        "Dépresseur": ("Psychédélique", "Opioïde"),
        "Psychédélique": ("Opioïde", "Stimulant"),
        "Opioïde": ("Stimulant", "Dissociatif"),
        "Dissociatif": ("Psychédélique", "Empathogène"),
        "Empathogène": ("Dépresseur", "Dissociatif"),
    }


def test_few_random_games_are_draws_and_either_seat_may_start():
    rulebook = load("substances")
    draws = 0
    starters = Counter()
    for seed in range(200):
        game, chance = rulebook.start(seed=seed), random.Random(seed)
        starters[game.decision.player] += 1
        while game.result is None:
            game.choose(chance.randrange(len(game.decision.choices)))
        draws += len(game.result.winners) != 1
    assert draws <= 20
    assert min(starters[0], starters[1]) >= 70


def points(card, trait):
    found = re.search(rf"{trait}\((\d+)\)", card["traits"])
    return int(found[1]) if found else 0


@pytest.mark.parametrize("card", rows("cards Substance"), ids=lambda card: card["name"])
class TestEachCard:
    def test_it_wears_out_before_it_wins_alone(self, card):
        attacks = math.ceil(int(card["life"]) / (int(card["wear"]) - points(card, "Endurance")))
        assert attacks * (int(card["damage"]) + points(card, "Rémanence")) < 50

    def test_no_card_of_its_type_is_as_good_in_every_way(self, card):
        as_good = [
            other["name"]
            for other in rows("cards Substance")
            if other["type"] == card["type"]
            and int(other["life"]) >= int(card["life"])
            and int(other["damage"]) >= int(card["damage"])
            and int(other["wear"]) <= int(card["wear"])
            and card["traits"] in ("", other["traits"])
        ]
        assert as_good == [card["name"]]


def with_row(text, heading, row):
    return re.sub(rf"^({heading}\n(?:  \|.*\n)+)", rf"\1  {row}\n", text, flags=re.MULTILINE)


def test_a_new_type_card_and_passive_trait_need_no_edit_to_a_phase_or_action(tmp_path):
    text = with_row(TEXT, "kind Type", "| Placebo | Placebo | Opioïde | #777777 | 🍬 |")
    text = with_row(text, "cards Substance", "| Sucre | Placebo | 30 | 4 | 1 | Fringale(3) |")
    text += (
        "\ntrait Fringale(points: number) is passive\n"
        '  "After it attacks, each player loses {points} health."\n'
        "  after attack if attacker == this\n"
        "    for each player: me.health -= points\n"
    )
    edited = set(declarations(TEXT.rstrip() + "\n")) - set(declarations(text))
    assert {block.split()[0] for block in edited} == {"kind", "cards"}
    path = tmp_path / "sweeter.rules"
    path.write_text(text, encoding="utf-8")
    rulebook = load(path)

    def can_draw_it_first(game):
        hands = [zone for zone in game.view("all")["zones"] if zone["name"] == "hand"]
        return all("Sucre" in [card["name"] for card in hand["cards"]] for hand in hands)

    options = {"deck_size": 6, "first_player": "first_seat"}
    games = (rulebook.start(options=options, seed=seed) for seed in range(100))
    game = next(filter(can_draw_it_first, games))
    pick(game, "deploy", "Sucre", "deploy", "Sucre")
    pick(game, "attack", "Sucre", "Sucre", "Player 1")

    assert health(game) == [50 - 1 - 3, 50 - 3]
    log = str(game.view(0)["log"])
    assert "Placebo is strong against Placebo" in log
    assert "Sucre loses 9 life" in log
