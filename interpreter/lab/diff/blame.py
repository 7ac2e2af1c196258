"""Finds the changed line that makes a game differ between two versions.

It is found by experiment: each edit is undone alone, and the game is played again.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import evolve

import dsl
from dsl import Outline, Settings, syntax
from dsl.checker import build
from dsl.diagnostics.faults import FaultReport
from dsl.settings.outline_reader import read_outline
from interpreter.engine.machine import Machine
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.changes import Change, SourceLine, TreeEdit
from interpreter.lab.diff.lockstep import Chooser, Divergence, Lockstep, Version, following
from interpreter.lab.diff.trees import Renames, nested_blocks, rewritten, with_new_names


class Blame(NamedTuple):
    """The change and the line responsible for a divergence.

    It is not `certain` if several edits act together, or if time ran out before it was tested.
    """

    change: Change
    place: SourceLine
    certain: bool


def blame(
    lockstep: Lockstep,
    divergence: Divergence,
    changes: Sequence[Change],
    renames: Renames,
    settle: Callable[[Outline], Settings],
    budget: WorkBudget,
    deadline: Deadline | None,
) -> Blame | None:
    """Undoes each edit in turn, to find the one without which the games agree.

    `budget` limits how many experiments begin. One that has begun may go on until `deadline`.
    """
    suspects = [(change, edit) for change in changes for edit in change.edits]
    if len({edit.place for _, edit in suspects}) == 1 and len({id(c) for c, _ in suspects}) == 1:
        return Blame(suspects[0][0], suspects[0][1].place, certain=True)
    mentioned = " ".join([*(step.label for step in divergence.steps), *divergence.difference])
    # A small edit of something that the game mentions is likeliest, and says the most.
    suspects.sort(key=lambda each: (each[0].name not in mentioned, each[0].kind != "changed"))
    partly, untried = None, None
    for change, edit in suspects:
        undone = _undone(lockstep, edit, renames, settle) if budget.spend() else None
        if undone is None:
            untried = untried or Blame(change, edit.place, certain=False)
            continue
        again = undone.play(divergence.seed, _until(deadline, following(divergence.keys)))
        if deadline and not deadline.left:
            return partly or untried or Blame(change, edit.place, certain=False)
        if again is None:
            return Blame(change, edit.place, certain=True)
        if again.keys == divergence.keys and again.difference != divergence.difference:
            partly = partly or Blame(change, edit.place, certain=False)
    return partly or untried


def _until(deadline: Deadline | None, choose: Chooser) -> Chooser:
    return lambda seat, keys: None if deadline and not deadline.left else choose(seat, keys)


def _undone(
    lockstep: Lockstep, edit: TreeEdit, renames: Renames, settle: Callable[[Outline], Settings]
) -> Lockstep | None:
    """The two versions without that one difference, or None if the rules do not hold without it."""
    old, new = lockstep.old, lockstep.new
    try:
        if edit.new is not None:
            restored = edit.old and _over_blocks(with_new_names(edit.old, renames), edit.new)
            return Lockstep(old, _edited(new, edit.new, restored, settle), renames)
        if edit.old is not None:
            return Lockstep(_edited(old, edit.old, None, settle), new, renames)
    except (dsl.RulebookError, dsl.SettingsError):
        pass
    return None


def _over_blocks(line: syntax.Node, like: syntax.Node) -> syntax.Node:
    """A copy of `line` with the nested blocks of `like`."""
    blocks = dict.fromkeys(nested_blocks(line), ()) | nested_blocks(like)
    return evolve(line, **blocks, span=like.span)


def _edited(
    version: Version,
    node: syntax.Node,
    replacement: syntax.Node | None,
    settle: Callable[[Outline], Settings],
) -> Version:
    tree = rewritten(version.document.tree, lambda each: replacement if each is node else each)
    report = FaultReport(version.document.source.name)
    outline = read_outline(tree, report)
    document = evolve(
        version.document, tree=tree, outline=outline, diagnostics=tuple(report.diagnostics)
    )
    return Version(document, Machine(build(document, settle(outline))))
