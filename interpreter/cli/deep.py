"""`check --deep`: a sound rulebook in; what exploring found, and the games that show it, out."""

import hashlib
import os
from itertools import chain
from pathlib import Path

from platformdirs import user_cache_path

import dsl
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import exploring as words
from interpreter.catalogue.figures import counted
from interpreter.cli.check_reports import Found, Report
from interpreter.cli.output import warn
from interpreter.cli.progress import progress
from interpreter.lab.examples.writing import unusual_settings
from interpreter.lab.explore import Exploration, ExplorationBudget, FaultFinding, explore
from interpreter.records.saves.writing import save_text
from interpreter.support.files import create_file, numbered_names
from interpreter.support.shell import as_typed


def check_deeply(
    name: str, document: dsl.Document, budget: ExplorationBudget, seed: int, folder: str | None
) -> Report:
    rulebook = Rulebook(document.source)
    with progress(words.EXPLORING.format(file=name)) as reach:
        exploration = explore(rulebook, budget, seed, reach)
    keep = (
        user_cache_path("cardwright", appauthor=False) / "findings"
        if folder is None
        else Path(folder)
    )
    found = [_kept(finding, rulebook, keep) for finding in exploration.findings]
    found += [Found(each, document.render(each)) for each in exploration.unfired]
    figures = ("games", "mixes", "mixes_tried", "rules", "rules_fired", "in_doubt")
    return Report(
        found,
        _summary(name, exploration),
        {"file": name, "seed": seed, **{key: getattr(exploration, key) for key in figures}},
    )


def _summary(name: str, exploration: Exploration) -> str:
    played = words.EXPLORED.format(
        file=name,
        games=counted(exploration.games, "game"),
        tried=exploration.mixes_tried,
        settings=exploration.mixes,
        fired=exploration.rules_fired,
        rules=exploration.rules,
    )
    is_open = exploration.in_doubt and not exploration.findings
    return f"{played}\n  {words.TOO_FEW}" if is_open else played


def _kept(finding: FaultFinding, rulebook: Rulebook, folder: Path) -> Found:
    diagnostic, decisions = finding.diagnostic, len(finding.saved.moves)
    digest = hashlib.sha256(f"{rulebook.source.text}{finding.example}".encode()).hexdigest()[:6]
    stem = f"{Path(rulebook.source.name).stem}-{diagnostic.code}-{digest}"
    settings = ", ".join(unusual_settings(rulebook.outline, finding.settings))
    notes = [words.FOUND_IN.format(decisions=counted(decisions, "decision"), settings=settings)]
    extras: dict[str, object] = {"decisions": decisions, "example": finding.example, "save": None}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save = _keep(folder / f"{stem}.yaml", save_text(finding.saved).encode())
        example = _keep(folder / f"{stem}.txt", finding.example.encode())
    except OSError as error:
        warn(words.NOT_KEPT.format(folder=folder, reason=error.strerror))
        notes += finding.example.splitlines()
    else:
        extras["save"] = str(save)
        notes.append(words.TO_WATCH.format(command=as_typed("cardwright", "replay", str(save))))
        notes.append(words.AS_EXAMPLE.format(file=example))
    return Found(diagnostic, "\n  ".join([finding.shown, *notes]), extras)


def _keep(wanted: Path, content: bytes) -> Path:
    """The file that holds it. One of an earlier run may have been played on or edited since."""
    names = chain([wanted], numbered_names(wanted))
    file = next(each for each in names if not os.path.lexists(each) or _holds(each, content))
    if not file.exists():
        create_file(file, content)
    return file


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.read_bytes() == content
