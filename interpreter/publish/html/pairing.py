"""Matches the panels and entries of two playtests by name, to chart them side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.metrics.significance import shift_direction
from interpreter.publish.html.panels import Panel, PanelEntry


class EntryPair(NamedTuple):
    """The same entry in both versions. A version that lacks it has None."""

    label: str
    old: PanelEntry | None
    new: PanelEntry | None

    @property
    def name(self) -> str:
        """The name of its card, trait or action, if it has one."""
        return next(each.name for each in (self.new, self.old) if each)

    def direction(self, verdicts: Mapping[str, ShiftVerdict], risk: float) -> int:
        """Returns 1 for a significant rise, -1 for a fall, else 0. `verdicts` are by metric."""
        if self.old is None or self.new is None:
            return 0
        if (verdict := verdicts.get(self.new.metric or "")) is not None:
            return verdict.direction
        return shift_direction(
            self.old.figure, self.new.figure, self.old.parts, self.new.parts, risk
        )


def paired(old: Sequence[Panel], new: Sequence[Panel]) -> list[tuple[Panel, list[EntryPair]]]:
    """Returns each panel with its paired entries. The new version of a panel is preferred."""
    sides = [{panel.caption: panel for panel in side} for side in (old, new)]
    found = []
    for caption in sides[1] | sides[0]:
        before, after = (
            {each.label: each for each in side[caption].entries} if caption in side else {}
            for side in sides
        )
        pairs = [EntryPair(label, before.get(label), after.get(label)) for label in after | before]
        found.append((sides[caption in sides[1]][caption], pairs))
    return found
