"""`report` counts games that people played. The expected figures are worked out from the moves."""

import pytest

from interpreter.api.autosave import saved_game
from interpreter.api.rulebook import load
from interpreter.records.saves.writing import save_text
from tests.support.commands import cardwright
from tests.support.web_clients import in_this_process
from tests.support.web_games import write_all

FEW_BOTS = ("--seats", "random", "--games", "30", "--jobs", "1")


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return write_all(tmp_path_factory.mktemp("report") / "games")


def save(path, rules, *moves, seats=("human", "human"), seed=1, **settings):
    """A move is a seat, a label or None for an undo, and perhaps a clock."""
    game = load(rules).start(2, seed=seed, **settings)
    for seat, label, *clock in moves:
        [decision] = (each for each in game.decisions if each.player == seat)
        game.undo(seat) if label is None else game.choose(decision.find(label), *clock)
    path.write_text(save_text(saved_game(game, seats)), encoding="utf-8")
    return path


def test_saves_give_the_keys_of_simulate_beside_the_bots_figures(games, tmp_path):
    prize, against_bot = games / "prize.rules", ("human", "random")
    saves = [
        save(tmp_path / "a", prize, (0, "lay"), (0, "Cat"), seats=against_bot),
        save(tmp_path / "b", prize, (0, "lay"), (0, None), (0, "rest"), seats=against_bot),
        save(tmp_path / "c", prize, (0, "lay"), (0, "Cat"), seed=2**64 - 1),
        save(tmp_path / "same-as-a", prize, (0, "lay"), (0, "Cat")),
        save(tmp_path / "unfinished", prize, (0, "lay")),
    ]
    page, sheet = tmp_path / "report.html", tmp_path / "report.csv"
    ran = cardwright("report", *saves, *FEW_BOTS, "--json", "--html", page, "--csv", sheet)
    report, simulated = (
        ran.json,
        cardwright("simulate", prize, *FEW_BOTS, "--seed", 0, "--skill-games", 0, "--json").json,
    )
    assert "counted once" in ran.err and simulated.keys() <= report.keys()
    assert (report["games"], report["finished"], report["unfinished"]) == (4, 3, 1)
    assert (report["wins"], report["mean_scores"]) == ([2, 1], pytest.approx([10 / 3, 2]))
    assert report["mean_decisions"] == pytest.approx(5 / 3)
    assert report["against_bots"] == {"games": 2, "won": 1}
    used = {each["name"]: each["used"]["value"] for each in report["actions"]}
    assert used == pytest.approx({"lay": 2 / 3, "rest": 1 / 3})
    assert {each["basis"] for each in report["actions"] + report["cards"]} <= {None, "use"}
    assert report["bots"]["wins"] == simulated["wins"]
    assert "People and bots" in page.read_text() and "Player 1" in sheet.read_text()
    text = cardwright("report", *saves, *FEW_BOTS).out
    assert "3 of 4 games played to the end" in text and "human bot" not in text


def test_answers_in_any_order_the_real_clock_and_the_seed_are_followed(games, tmp_path):
    def report(*moves, name, **more):
        path = save(tmp_path / name, games / f"{name}.rules", *moves, **more)
        return cardwright("report", path, "--games", 0, "--json").json

    together = report((1, "Dog"), (0, "Ant"), (1, "Ant"), (0, "Dog"), name="together")
    assert {n["name"]: n["uses"]["value"] for n in together["cards"]} == {
        "Ant": 2,
        "Dog": 2,
        "Bee": 0,
        "Cat": 0,
    }
    cards = [(seat, card) for card in ("Ant", "Bee", "Cat", "Dog") for seat in (0, 1)]
    timed = report(*((*move, 10 * n) for n, move in enumerate(cards, 1)), name="timed")
    assert (timed["mean_scores"], timed["bots"]) == ([70, 80], None)

    path = tmp_path / "substances.yaml"
    cardwright("play", "substances", "--seats", "random", "--seed", 5, "--save", path)
    played = cardwright("replay", path, "--json").json
    counted = cardwright("report", path, "--games", 0, "--json").json
    assert (counted["mean_scores"], counted["most_decisions"]) == (
        played["scores"],
        played["decisions"],
    )
    assert [seat for seat, won in enumerate(counted["wins"]) if won] == played["winners"]


def test_games_of_other_rules_are_never_mixed_in(games, tmp_path):
    edited = tmp_path / "prize.rules"
    edited.write_text((games / "prize.rules").read_text().replace("p2.points = 2", "p2.points = 7"))
    saves = [save(tmp_path / "edited", edited, (0, "rest"))]
    saves += [save(tmp_path / str(n), games / "prize.rules", (0, "rest"), seed=n) for n in (1, 2)]
    most = cardwright("report", *saves, "--games", 0, "--json").json
    [other] = most["other_groups"]
    assert (most["games"], most["mean_scores"], other["games"]) == (2, [0, 2], 1)
    chosen = cardwright("report", *saves, "--games", 0, "--group", other["key"], "--json").json
    assert chosen["mean_scores"] == [0, 7]
    assert f"--group {other['key']}" in cardwright("report", *saves, "--group", "x").err


def test_what_cannot_be_read_is_named(games, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a save")
    assert cardwright("report").status == 2
    for arguments in (["notes.txt"], ["--data", "notes.txt"], ["--data", "missing"]):
        ran = cardwright("report", *arguments[:-1], tmp_path / arguments[-1])
        assert ran.status == 1 and str(tmp_path / arguments[-1]) in ran.err
    good, bad = (save(tmp_path / n, games / "prize.rules", (0, "rest")) for n in ("good", "bad"))
    bad.write_text(bad.read_text().replace('key: "rest"', 'key: "fly"'))
    ran = cardwright("report", good, bad, "--games", 0, "--json")
    assert (ran.status, ran.json["finished"]) == (1, 1) and str(bad) in ran.json["damaged"][0]
    assert cardwright("report", save(good, games / "prize.rules"), "--games", 0).status == 0


def test_a_running_servers_tables_are_reported_on_by_the_command_and_in_the_lobby(games, tmp_path):
    with in_this_process(data := tmp_path / "tables", games) as server:
        winner, loser, quitter = (server.join(server.open("prize"), 0) for _ in range(3))
        server.open("prize", ["random"] * 2)
        winner.do("note", text="Cat again")
        winner.choose("lay", "Cat")
        loser.choose("rest")
        quitter.do("concede")
        before = data.read_bytes()
        report = cardwright("report", "--data", data, "--games", 0, "--json").json
        assert (report["games"], report["wins"], report["left_out"]["conceded"]) == (3, [1, 1], 1)
        assert ([note["text"] for note in report["notes"]], data.read_bytes()) == (
            ["Cat again"],
            before,
        )

        assert server.request("/api/report", {"rulebook": "prize.rules"}).code == "owner-only"
        shown = server.request("/api/report", {"rulebook": "prize.rules"}, server.owner).json
        name, people, bots, *_ = shown["rows"][0]
        assert (name, people[:2], bots[:3]) == ("Player 1 wins", "50", "100")
        assert b"Cat again" in server.request(shown["page"]).body
