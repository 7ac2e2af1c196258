"""The report of `sweep` as terminal text."""

from collections.abc import Iterator, Sequence

from dsl.text.joining import joined
from interpreter.catalogue import sweeps as words
from interpreter.lab.matches import distinct_bots
from interpreter.lab.metrics import registry
from interpreter.lab.metrics.registry import Metric
from interpreter.lab.sweep.findings import distinct_metrics
from interpreter.lab.sweep.results import Sweep
from interpreter.publish.text.findings import finding_lines
from interpreter.publish.text.layout import screen_width
from interpreter.publish.text.plots import plot


def sweep_lines(swept: Sweep, everything: bool) -> Iterator[str]:
    yield words.SWEPT.format(
        title=swept.title,
        games=swept.games,
        noun=words.VALUE if len(swept.parameters) == 1 else words.MIX,
        bots=joined(distinct_bots(swept.seats)),
        seed=swept.seed,
    )
    yield from ("", *finding_lines(swept.findings))
    shown = swept.metrics if everything else _worth_a_plot(swept)
    for metric in shown:
        yield from ("", *plot(metric, swept.parameters, swept.points, screen_width()))
    if shown:
        yield from ("", words.LEGEND)
    if len(shown) < len(swept.metrics):
        yield words.MORE_PLOTS


def _worth_a_plot(swept: Sweep) -> Sequence[Metric]:
    """Selects the metrics that moved or have a finding. If none does, the first two."""
    metrics = distinct_metrics(swept.metrics, swept.points)
    topics = {*swept.moved, *(finding.topic for finding in swept.findings)}
    usual = [each for each in metrics if each.kind is not registry.DRAWS][:2]
    return [each for each in metrics if each.name in topics] or usual
