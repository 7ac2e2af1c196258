"""The panels of two versions in; the same figures side by side, and which really differ, out.

A figure that `diff` follows game by game keeps the verdict that it has there. An effect is compared
within each part of the games, since a part has the same seeds in both versions. Any other figure is
judged from its two margins, which ignores the shared seeds, and so errs on the side of silence.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.metrics.significance import shift_direction
from interpreter.publish.html.panels import Entry, Panel


class Pair(NamedTuple):
    """A version that lacks the figure has None."""

    label: str
    old: Entry | None
    new: Entry | None

    @property
    def name(self) -> str:
        """Of its card, trait or action, if it has one."""
        return next(each.name for each in (self.new, self.old) if each)

    def direction(self, verdicts: Mapping[str, ShiftVerdict], risk: float) -> int:
        """1 if the new is surely higher, -1 if lower, and else 0. `verdicts` are by metric."""
        if self.old is None or self.new is None:
            return 0
        if (verdict := verdicts.get(self.new.metric or "")) is not None:
            return verdict.direction
        return shift_direction(
            self.old.figure, self.new.figure, self.old.parts, self.new.parts, risk
        )


def paired(old: Sequence[Panel], new: Sequence[Panel]) -> list[tuple[Panel, list[Pair]]]:
    """Each panel, as the new version has it if it does, with the entries of both."""
    sides = [{panel.caption: panel for panel in side} for side in (old, new)]
    found = []
    for caption in sides[1] | sides[0]:
        before, after = (
            {each.label: each for each in side[caption].entries} if caption in side else {}
            for side in sides
        )
        pairs = [Pair(label, before.get(label), after.get(label)) for label in after | before]
        found.append((sides[caption in sides[1]][caption], pairs))
    return found
