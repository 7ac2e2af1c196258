"""What a newcomer does with an installed Cardwright, in order. Each raises Failed."""

import json
import re
import socket
import subprocess

from tests.e2e.installed.environment import PATIENCE, expect, run, variables
from tests.e2e.installed.packages import ROOT
from tests.support.web_clients import Server


def checks_every_bundled_game(environment):
    listed = json.loads(environment.cardwright("list", "--json").stdout)["rulebooks"]
    names = {each["name"] for each in listed}
    games = {path.stem for path in ROOT.glob("rulebooks/**/*.rules") if path.parent.name != "parts"}
    expect(names == games, f"It lists {sorted(names)}.")
    environment.cardwright("check", *names)


def plays(environment):
    environment.cardwright("new", "été")
    environment.cardwright("test", "été.rules")
    seats = "--seats", "human,greedy"
    environment.cardwright("play", "été.rules", *seats, "--save", "game.yaml", typed="1\n" * 200)
    replayed = json.loads(environment.cardwright("replay", "game.yaml", "--json").stdout)
    expect(replayed["finished"], f"The game did not end: {replayed}")


def speaks_french(environment):
    said = environment.cardwright("page", "substances", "--lang", "fr").stdout
    expect("joueurs" in said and "your rival" not in said, f"It is not in French:\n{said}")


def simulates(environment):
    flags = "--games=40", "--jobs=2", "--skill-games=4", "--html=report.html", "--json"
    ran = environment.cardwright("simulate", "substances", "--backend=wasm", *flags)
    report = json.loads(ran.stdout)
    expect(report["backend"] == "wasm", "The installed source was not translated.")
    expect(report["finished"] == 40, f"{report['finished']} of 40 games were finished.")
    page = (environment.desk / "report.html").read_text("utf-8")
    expect("<svg" in page and "Substances" in page, "The report has no charts.")


def keeps_cards_in_a_spreadsheet(environment):
    path, rules = environment.desk / "gems.rules", 'game "Gems"\nplayers 2\nplay\n  nothing\n'
    path.write_text(f"{rules}cards Gem\n  | name |\n  | Émeraude |\n", "utf-8")
    environment.cardwright("export", path, "-o", "gems.xlsx")
    path.write_text(f'{rules}cards Gem from "gems.xlsx"\n', "utf-8")
    expect("Émeraude" in environment.cardwright("page", path).stdout, "The card was not read back.")


def serves(environment):
    with subprocess.Popen(
        [environment.program, "serve", "--port", "0", "--data", "tables.sqlite"],
        cwd=environment.desk,
        env=variables(**environment.settings),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            said = process.stdout.readline()
            link = re.search(r"http://127\.0\.0\.1:(\d+)/#owner=(\S+)", said)
            expect(link, f"The server said {said!r}.")
            _visit(Server(int(link[1]), link[2]))
        finally:
            process.terminate()
            process.wait(PATIENCE)


def _visit(server):
    for page in ("/", "/studio/kuhn-poker"):
        reply = server.request(page)
        needed = re.findall(r'(?:src|href)="(/[^"]*static/[^"]+)"', reply.body.decode())
        expect(reply.status == 200 and needed, f"{page} is not served.")
        for path in (*needed, "/studio/static/bundle/codemirror.js"):
            expect(server.request(path).status == 200, f"{path} is not served.")
    try:
        person = server.join(server.open("kuhn-poker", ("human", "greedy")), 0)
        person.until(lambda: person.decision)
        asked, lines = person.decision, len(person.log)
        answer = person.ask("choose", decision=asked["id"], key=asked["choices"][0]["key"])
        expect(answer == "done", f"A move was refused: {answer}")
        person.until(lambda: person.decision or person.view["result"])
        person.catch_up()
        expect(len(person.log) > lines, "The move left no line in the log.")
    finally:
        server.hang_up()


def names_each_missing_extra(environment):
    search = "--vary", "starting_health=10..90", "--aim", "length=40"
    refusals = {
        "tune": environment.cardwright("tune", "substances", *search, status=1),
        "cluster": _without_dask(environment),
        "rl": run(
            [environment.python, "-c", "import interpreter; interpreter.environment('hearts')"],
            environment.desk,
            status=1,
        ),
    }
    for extra, ran in refusals.items():
        expect(f"cardwright[{extra}]" in _install_line(ran), ran.stderr)


def _without_dask(environment):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        return environment.cardwright("simulate", "substances", "--scheduler", address, status=1)


def prints_once_the_extra_is_added_as_it_says(environment):
    command = "print", "substances", "-o", "cards.pdf"
    run(_install_line(environment.cardwright(*command, status=1)), environment.desk)
    environment.cardwright(*command)
    pdf = (environment.desk / "cards.pdf").read_bytes()
    expect(pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF"), "It wrote no whole PDF.")


def _install_line(ran):
    found = re.search(r"(?m)^ +(.* -m pip install .*)$", ran.stderr)
    expect(found, f"There is no line to install with in:\n{ran.stderr}")
    return found[1]


ALL = (
    checks_every_bundled_game,
    plays,
    speaks_french,
    simulates,
    keeps_cards_in_a_spreadsheet,
    serves,
    names_each_missing_extra,
    prints_once_the_extra_is_added_as_it_says,
)
BY_WAY = {
    "wheel": ALL,
    "git": (plays, simulates, serves, prints_once_the_extra_is_added_as_it_says),
}
