"""The phrases that the terminal text and the HTML page of `diff` have in common."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from dsl.languages import formatted
from interpreter.catalogue import changes as words
from interpreter.catalogue import commands as command_words
from interpreter.catalogue.formats import exact_percent, from_to, percent
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.conditions import PartingCondition
from interpreter.lab.diff.results import BrokenExample, FirstDivergence, PlayReport
from interpreter.lab.diff.ruling_impact import AnswerImpact
from interpreter.lab.metrics.paired_statistics import MetricShift, ShiftVerdict

MAX_EDITS = 8


def edit_sentences(play: PlayReport) -> list[tuple[str, ShiftVerdict]]:
    """What each edit did, with its verdict. Sure shifts come first, and cards before rules."""
    uses = {each.edited: each for each in play.metrics if each.family == "used"}
    own = [each for each in play.metrics if each.edited and each.family != "used"]
    own.sort(key=lambda n: (not n.significant, n.family == "rule", -n.least_effect))
    # Of the lines that one edit touches, those that shifted say enough, or else the first.
    firsts = {each.edited: each for each in reversed(own)}
    own = [
        each
        for each in own
        if each.significant or each.family != "rule" or each is firsts[each.edited]
    ]
    said = [
        (_runs(each) if each.family == "rule" else _effect(each, uses[each.edited]), each.verdict)
        for each in own[:MAX_EDITS]
    ]
    if rest := own[MAX_EDITS:]:
        said.append((words.MORE_EDITS.format(count=len(rest)), ShiftVerdict.TOO_FEW))
    return said


def _effect(effect: MetricShift, use: MetricShift) -> str:
    def points(share: float) -> str:
        return f"{100 * share:+z.0f}"

    said = words.EFFECT_UNMEASURED.format(name=effect.subject)
    if effect.interval and effect.basis:
        said = words.EFFECTS[effect.verdict].format(
            name=effect.subject,
            trial=words.TRIALS[effect.basis],
            old=points(effect.old),
            new=points(effect.new),
            range=words.RANGE.format(range=from_to(*map(points, effect.interval))),
        )
    return f"{said} {words.USES[use.verdict].format(old=percent(use.old), new=percent(use.new))}"


def _runs(runs: MetricShift) -> str:
    template = words.RUNS[runs.verdict]
    if runs.old == runs.new:
        template = words.ALWAYS_RUNS if runs.new else words.NEVER_RUNS
    old, new = metric_value(runs, runs.old), metric_value(runs, runs.new)
    sentence = template.format(label=runs.label, old=old, new=new)
    is_named = runs.edited and runs.edited[:20] not in runs.subject
    return words.IN_RULE.format(edited=runs.edited, sentence=sentence) if is_named else sentence


def whole_game(metrics: Sequence[MetricShift]) -> Iterator[MetricShift]:
    """The metrics that are of no one edit, less those that only repeat the games won."""
    is_alone = any(each.name == "wins" for each in metrics)
    seats = [(n.old, n.new, n.interval) for n in metrics if n.name.startswith("wins.")]
    for each in metrics:
        if is_alone:
            repeats = each.name.startswith("wins.") or each.name in ("draws", "no_winner")
        else:
            repeats = each.name == "first_player" and (each.old, each.new, each.interval) in seats
        if not (each.edited or repeats):
            yield each


def metric_value(metric: MetricShift, value: float, sign: str = "") -> str:
    return exact_percent(value, sign) if metric.is_rate else formatted(value, f"{sign}z,.2f")


def condition(found: PartingCondition, main_files: dict[str, str] | None = None) -> str:
    place = words.LINE["new"].format(line=found.line)
    if not main_files or found.file != main_files["new"]:
        place = words.IN_FILE.format(line=place, file=found.file)
    return words.CHANGE.format(
        text=words.CONDITION[found.holds].format(text=found.text), place=place
    )


def repeat_flags(play: PlayReport, seats: Sequence[str]) -> list[str]:
    """The flags that play the same games again. `seats` are those that were asked for."""
    typed = [*(play.flags or ()), "--seed", str(play.seed)]
    if play.games and play.setup and not (play.is_planned or play.setup.cut):
        return [*typed, "--seats", ",".join(play.setup.seats), "--games", str(play.games)]
    return [*typed, "--seats", ",".join(seats)] if seats else typed


def location(at: Change | FirstDivergence, main_files: dict[str, str] | None = None) -> str:
    """Names a line and its file. The file is left out if it is that version's main file."""
    assert at.version is not None
    line = words.LINE[at.version].format(line=at.line)
    if main_files and at.file == main_files[at.version]:
        return line
    return words.IN_FILE.format(line=line, file=at.file)


def what_happened(example: BrokenExample) -> str:
    values = (
        command_words.VALUE.format(part=each.text, value=each.value) for each in example.values
    )
    return ", ".join(values) or example.happened


def games_unlike(play: PlayReport | AnswerImpact) -> str:
    return words.UNLIKE.format(unlike=play.games_unlike, games=play.games)


def why_no_divergence(play: PlayReport) -> str:
    if not play.flags:
        return words.NO_TABLE
    return words.NOT_TRACED if play.games_unlike else words.NO_DIVERGENCE


def old_and_new(divergence: FirstDivergence, max_length: int) -> list[str]:
    """Returns what each version has at the point where they differ."""
    return [shorten(text, max_length, placeholder="…") for text in (divergence.old, divergence.new)]


def moves(divergence: FirstDivergence) -> list[str]:
    return [words.MOVE.format(seat=move.seat + 1, label=move.label) for move in divergence.moves]
