"""Games that release 0.1 played end the same way today, unless they met a corrected fault."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.support.commands import cardwright
from tests.support.web_clients import in_this_process

PLAYED = Path(__file__).parent / "played" / "0.1"
FACTS = yaml.safe_load((PLAYED / "facts.yaml").read_bytes())


@pytest.mark.parametrize(("name", "ending"), FACTS["endings"].items(), ids=list(FACTS["endings"]))
def test_a_game_of_a_bundled_rulebook_replays_to_the_same_end(name, ending):
    ran = cardwright("replay", PLAYED / "bundled" / f"{name}.yaml", "--json")
    assert (ending | {"finished": True}).items() <= ran.json.items(), ran.out


@pytest.fixture
def corrected(tmp_path):
    """In 0.1, Tide's second seat won alone, and Widdershins asked players 3, 1, 2 in that order."""
    return shutil.copytree(PLAYED / "corrected", tmp_path / "corrected")


def test_a_save_whose_moves_still_fit_follows_the_corrected_rule(corrected):
    assert cardwright("replay", corrected / "tide.yaml", "--json").json["winners"] == [0, 1]


@pytest.mark.parametrize("command", [["replay"], ["play", "--resume"]])
def test_a_save_names_the_move_that_no_longer_fits_and_is_left_alone(corrected, command):
    save = corrected / "widdershins.yaml"
    before = save.read_bytes()
    ran = cardwright(*command, save)
    assert ran.status == 1 and "Move 2 (player 1" in ran.err and "changelog" in ran.err
    assert save.read_bytes() == before


def test_a_table_follows_the_corrected_rule_or_names_the_move_that_no_longer_fits(corrected):
    tide, widdershins = FACTS["tables"]["tide"], FACTS["tables"]["widdershins"]
    with in_this_process(corrected / "tables.sqlite") as server:
        player = server.join({"id": tide["id"], "tokens": {"seats": [tide["token"]]}}, 0)
        assert player.view["result"]["winners"] == [0, 1]

        route = f"/api/tables/{widdershins['id']}/rules"
        reason = server.request(route, token=widdershins["token"]).json["reason"]
        assert "Move 2 (player 1)" in reason and "changelog" in reason
        assert len(server.registry.store.moves(widdershins["id"])) == 3
