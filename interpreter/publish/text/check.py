"""The report of `cardwright check`, with what `--deep` adds to it."""

from collections.abc import Iterator

from dsl.text.reasons import os_reason
from interpreter.api.targets import Target
from interpreter.catalogue import commands, exploring
from interpreter.lab.checking import CheckResult, ReportedFault
from interpreter.publish.text.ci_formats import CiCase
from interpreter.support.shell import as_typed


def check_text(result: CheckResult) -> str:
    return "\n\n".join([*map(_fault_text, result.faults), "\n".join(_summary(result))])


def target_notes(target: Target) -> Iterator[str]:
    """Says why a game is checked in place of the file that was named, or why none is."""
    if target.stands_for:
        yield commands.STANDS_FOR.format(game=target.name, files=", ".join(target.stands_for))
    if target.is_lone_part:
        yield commands.LONE_PART.format(file=target.name)


def check_warnings(result: CheckResult) -> Iterator[str]:
    """A warning for each finding whose files could not be written."""
    for fault in result.faults:
        if (game := fault.reproduction) and game.error:
            yield exploring.NOT_KEPT.format(folder=game.folder, reason=os_reason(game.error))


def check_cases(result: CheckResult) -> list[CiCase]:
    """The cases for CI. There is always one, or it would look as if nothing had run."""
    cases = [CiCase.of(each.diagnostic, _fault_text(each)) for each in result.faults]
    return cases or [CiCase("check", 1)]


def _fault_text(fault: ReportedFault) -> str:
    if (game := fault.reproduction) is None:
        return fault.shown
    found = exploring.FOUND_IN.format(count=game.decisions, settings=", ".join(game.settings))
    lines = [fault.shown, found]
    if game.save is None:
        lines += game.example.splitlines()
    else:
        lines.append(exploring.TO_WATCH.format(command=as_typed("cardwright", "replay", game.save)))
        lines.append(exploring.AS_EXAMPLE.format(file=game.example_file))
    return "\n  ".join(lines)


def _summary(result: CheckResult) -> Iterator[str]:
    if exploration := result.exploration:
        yield exploring.EXPLORED.format(
            file=result.name,
            games=exploring.GAMES.format(count=exploration.games),
            tried=exploration.mixes_tried,
            settings=exploration.mixes,
            fired=exploration.rules_fired,
            rules=exploration.rules,
        )
        if exploration.in_doubt and not exploration.findings:
            yield f"  {exploring.TOO_FEW}"
    errors = sum(each.diagnostic.severity == "error" for each in result.faults)
    yield (commands.FAULTS if result.faults else commands.NO_FAULTS).format(
        file=result.name,
        errors=commands.ERRORS.format(count=errors),
        warnings=commands.WARNINGS.format(count=len(result.faults) - errors),
    )
