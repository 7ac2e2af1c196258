"""Invented playtests, whose every figure a test can choose, and a page read back as elements."""

from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

from attrs import evolve

from interpreter.lab.diff.changes import Change, SourceLine
from interpreter.lab.diff.lockstep import SharedMove
from interpreter.lab.diff.results import BrokenExample, EditReport, FirstDivergence, PlayReport
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.headline import Bin, HeadlineFigures, Length, Measure, Wins
from interpreter.lab.playtest import report as r

AWKWARD = [
    "<script>alert(1)</script>",
    "{x} {0} {",
    "]]> </svg> </style> <!-- &amp; \"'",
    "ذهب 龍の巣 🂡",
    "Donaudampfschiff" * 15,
]


def figure(value, margin=0.03):
    return Figure(value, value - margin, value + margin, 1000)


def usage(name, effect, stands_out=False):
    used, uses = figure(0.5), figure(1.5)
    return r.Usage(name, "Card", True, used, uses, figure(effect), r.Basis.DEAL, stands_out)


def playtest(shares=(0.6, 0.3), name="Duel", **changes):
    """`name` goes wherever a rulebook's own words do."""
    seats = [
        Wins(f"Player {seat + 1}", (seat,), round(1000 * share), figure(share), figure(12, 1))
        for seat, share in enumerate(shares)
    ]
    bins = tuple(Bin(10 * n, 10 * n + 9, games) for n, games in enumerate([100, 500, 400], 1))
    headline = HeadlineFigures(
        games=1000,
        finished=1000,
        seats=tuple(seats),
        teams=(),
        bots=(),
        bot_wins=(),
        first_player=None,
        draws=100,
        no_winner=0,
        draw_share=figure(0.1),
        no_winner_share=figure(0, 0),
        stopped_share=figure(0, 0),
        length=Length(figure(27, 1), 10, 19, 27, 36, 39, bins),
        measures=(Measure(name, None, False, figure(4, 0.2)),),
        stops=(),
    )
    report = r.PlaytestReport(
        title=name,
        seed=7,
        seats=("random",) * len(shares),
        options=(),
        games_asked=1000,
        max_decisions=1000,
        interrupted=False,
        headline=headline,
        endings=tuple(r.EndingShare(words, None, 1, 500, figure(0.5)) for words in (name, "Time")),
        cards=(usage(name, 0.2, True), usage("Pebble", -0.01)),
        findings=(r.Finding("cards", r.Tone.PROBLEM, f"{name} wins games."),),
    )
    return evolve(report, **changes)


def diff(name="Duel", edited="", metrics=()):
    """The two reports of a comparison. `edited` names the card that was changed."""
    lines = tuple(SourceLine(version, name, 3, name) for version in ("old", "new"))
    change = Change("changed", "cell", edited, None, None, None, name, "new", name, 3, lines)
    broken = BrokenExample(name, 9, 9, name, name, (), "outcome")
    moves, cause = (SharedMove(0, name, name),), ("new", name, 3, name, name, True)
    divergence = FirstDivergence(1, 1, moves, "state", name, name, name, *cause)
    play = PlayReport(
        first_divergence=divergence, metrics=metrics, games=1000, games_unlike=400, seed=1
    )
    return EditReport((change,), (broken,)), play


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag == "meta":
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def read(page):
    reader = _Reader()
    reader.feed(page.strip())
    return reader.tree.close()


def text(element):
    return "".join(element.itertext())
