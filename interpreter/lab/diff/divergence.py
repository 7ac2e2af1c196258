"""Searches for the shortest game in which two versions differ, and the line responsible."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from attrs import evolve

import dsl
from dsl import syntax
from dsl.diagnostics.faults import FaultReport
from dsl.document import outlined
from dsl.text.joining import joined
from interpreter.api.rulebook import new_machine
from interpreter.kernel.chance import BOT, Stream, derive
from interpreter.lab.budget import Deadline, WorkBudget
from interpreter.lab.diff.changes import Change, TreeEdit
from interpreter.lab.diff.lockstep import Chooser, Divergence, Lockstep, Settle, Version, following
from interpreter.lab.diff.results import FirstDivergence
from interpreter.lab.diff.trees import nested_blocks, rewritten, with_new_names
from interpreter.support.progress import Progress

MAX_MISSES = 300
"""Once a game is found, the search ends after this many more that are no shorter."""


class ReplayedMoves:
    """Gives the `recorded` answers of a game, and then those that its `random` bots would give."""

    def __init__(self, seed: int, recorded: Sequence[int] | None) -> None:
        self._seed, self._recorded = seed, iter(recorded or ())
        self._streams: dict[int, Stream] = {}

    def answer(self, seat: int, choices: int) -> int:
        if (index := next(self._recorded, None)) is not None:
            return index
        if seat not in self._streams:
            self._streams[seat] = Stream(derive(self._seed, BOT, seat))
        return self._streams[seat].randrange(choices)


def shorter_divergences(
    lockstep: Lockstep,
    games: Iterable[tuple[int, Sequence[int]]],
    to_find: WorkBudget,
    to_shorten: Callable[[], WorkBudget],
    progress: Progress,
) -> Iterator[Divergence]:
    """Yields ever shorter divergences, playing each of `games` only as far as the best so far.

    A game is a seed and the indexes of its first choices, and goes on at random. `to_shorten` gives
    what is allowed from the first find on. Both count games and decisions alike.
    """
    best, misses, budget = None, 0, to_find
    for seed, moves in games:
        if not budget.spend() or (best and (not best.keys or misses == MAX_MISSES)):
            break
        chooser = _limited(_playing(seed, moves), budget, len(best.keys) - 1 if best else None)
        if found := lockstep.play(seed, chooser):
            yield found
            budget = budget if best else to_shorten()
            best, misses = shrunk(lockstep, found, budget), 0
            yield best
        elif best:
            misses += 1
        progress(budget.used)


def shrunk(lockstep: Lockstep, found: Divergence, budget: WorkBudget) -> Divergence:
    """Shrinks a divergence by leaving out runs of moves, as long as the games still differ."""
    size = len(found.keys) // 2
    tries = MAX_MISSES // 4  # A long game is often beaten sooner by another seed.
    while size:
        start = 0
        while start + size <= len(found.keys) and tries and budget.spend():
            tries -= 1
            keys = found.keys[:start] + found.keys[start + size :]
            if shorter := lockstep.play(found.seed, _limited(following(keys), budget, None)):
                found = shorter
            else:
                start += size
        size //= 2
    return found


def _playing(seed: int, moves: Sequence[int]) -> Chooser:
    replayed = ReplayedMoves(seed, moves)
    return lambda seat, keys: keys[replayed.answer(seat, len(keys))]


def _limited(choose: Chooser, budget: WorkBudget, max_moves: int | None) -> Chooser:
    made = count()

    def limited(seat: int, keys: Sequence[str]) -> str | None:
        return choose(seat, keys) if next(made) != max_moves and budget.spend() else None

    return limited


def unblamed(lockstep: Lockstep, found: Divergence) -> FirstDivergence:
    found = lockstep.worded(found)
    return FirstDivergence(found.seed, len(found.keys), found.steps, *found.difference)


def blame(
    lockstep: Lockstep,
    divergence: Divergence,
    changes: Sequence[Change],
    settle: Settle,
    budget: WorkBudget,
    deadline: Deadline | None,
) -> FirstDivergence | None:
    """Finds the line responsible, by undoing each edit alone and playing the game again.

    It is not `certain` if several edits act together, or if time ran out before it was tested.
    `budget` limits how many experiments begin. One that has begun may go on until `deadline`.
    """
    worded = unblamed(lockstep, divergence)

    def blamed(change: Change, edit: TreeEdit, certain: bool = False) -> FirstDivergence:
        version, file, line, rule = edit.place
        placed = evolve(worded, version=version, file=file, line=line, rule=rule)
        return evolve(placed, change=change.text, certain=certain)

    suspects = [(change, edit) for change in changes for edit in change.edits]
    is_one_line = len({edit.place for _, edit in suspects}) == 1
    if is_one_line and len({id(change) for change, _ in suspects}) == 1:
        return blamed(*suspects[0], certain=True)
    mentioned = " ".join([*(step.label for step in divergence.steps), *divergence.difference])
    # A small edit of something that the game mentions is likeliest, and says the most.
    suspects.sort(key=lambda each: (each[0].name not in mentioned, each[0].kind != "changed"))
    partly, untried = None, None
    for change, edit in suspects:
        undone = _undone(lockstep, edit, settle) if budget.spend() else None
        if undone is None:
            untried = untried or blamed(change, edit)
            continue
        again = undone.play(divergence.seed, following(divergence.keys, deadline))
        if deadline and not deadline.left:
            return partly or untried or blamed(change, edit)
        if again is None:
            return blamed(change, edit, certain=True)
        if again.keys == divergence.keys and again.difference != divergence.difference:
            partly = partly or blamed(change, edit)
    if is_one_line:  # Several cells of one row act together.
        texts = dict.fromkeys(change.text for change in changes if change.edits)
        return evolve(blamed(*suspects[0], certain=True), change=joined(list(texts)))
    return partly or untried


def _undone(lockstep: Lockstep, edit: TreeEdit, settle: Settle) -> Lockstep | None:
    """The two versions without that one difference, or None if the rules do not hold without it."""
    old, new, renames = lockstep.old, lockstep.new, lockstep.renames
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
    version: Version, node: syntax.Node, replacement: syntax.Node | None, settle: Settle
) -> Version:
    tree = rewritten(version.document.tree, lambda each: replacement if each is node else each)
    report = FaultReport(version.document.source.name)
    document = outlined(evolve(version.document, tree=tree), report)
    document = evolve(document, diagnostics=tuple(report.diagnostics))
    return Version(document, new_machine(document, settle(document.outline)))
