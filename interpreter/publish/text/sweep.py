"""The report of `sweep` as terminal text."""

from collections.abc import Iterator, Sequence

from dsl.text.joining import joined
from interpreter.catalogue import sweeps as words
from interpreter.lab.matches import distinct_bots
from interpreter.lab.sweep.findings import telling
from interpreter.lab.sweep.results import Gauge, Subject, Sweep
from interpreter.publish.text.findings import finding_lines
from interpreter.publish.text.layout import screen_width
from interpreter.publish.text.plots import plot


def sweep_lines(swept: Sweep, everything: bool) -> Iterator[str]:
    yield words.SWEPT.format(
        title=swept.title,
        games=swept.games,
        noun=words.VALUE if len(swept.knobs) == 1 else words.MIX,
        bots=joined(distinct_bots(swept.seats)),
        seed=swept.seed,
    )
    yield from ("", *finding_lines(swept.findings))
    shown = swept.gauges if everything else _worth_a_plot(swept)
    for gauge in shown:
        yield from ("", *plot(gauge, swept.knobs, swept.points, screen_width()))
    if shown:
        yield from ("", words.LEGEND)
    if len(shown) < len(swept.gauges):
        yield words.MORE_PLOTS


def _worth_a_plot(swept: Sweep) -> Sequence[Gauge]:
    """Those that moved, or have a finding of their own. If none does, the first two."""
    gauges = telling(swept.gauges, swept.points)
    topics = {*swept.moved, *(finding.topic for finding in swept.findings)}
    usual = [each for each in gauges if each.subject is not Subject.DRAWS][:2]
    return [each for each in gauges if each.name in topics] or usual
