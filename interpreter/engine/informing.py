"""Links the informed build, in which bots play whole games with knowledge and no trace."""

from typing import Any

from interpreter.engine.linking import Linked
from interpreter.kernel.durations import Durations
from interpreter.kernel.groups import Groups
from interpreter.kernel.knowing.doubts import Doubts
from interpreter.kernel.knowing.driver import Attempts, KnowingDriver
from interpreter.kernel.knowing.durations import KnowingDurations, knowers
from interpreter.kernel.knowing.holders import DoubtingVisibility
from interpreter.kernel.knowing.moves import KnowingMoves
from interpreter.kernel.knowing.witness import Witness
from interpreter.kernel.moves import Moves


class Informed(Linked):
    def __init__(self, *linking: Any) -> None:
        super().__init__(*linking)
        compiled, tables = self.compiled, self.compiled.tables
        witness = Witness(self.visibility, tables)
        self.doubts = Doubts(self.visibility, tables, self.module.live)
        self.provide(witness, self.doubts, Attempts(self.formulas))
        self.names["knowers"] = knowers
        parts = self.routines, tables, self.picker, self.scorer, compiled.depths.routines
        self.driver = KnowingDriver(parts, witness, self.doubts)

    def changing_parts(self, groups: Groups) -> tuple[Moves, Durations]:
        self.visibility = DoubtingVisibility(self.compiled.layout)
        conditions = self.compiled.tables.track_conditions
        durations = KnowingDurations(self.visibility, self.bearers, self.formulas, conditions)
        return KnowingMoves(self.visibility, self.bearers, groups), durations
