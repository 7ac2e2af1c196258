"""Explores a rulebook for `check --deep`, and stores a save and an example for each finding."""

import hashlib
from pathlib import Path

from platformdirs import user_cache_path

import dsl
from interpreter.api.rulebook import Rulebook
from interpreter.lab.checking import CheckResult, ReportedFault, Reproduction
from interpreter.lab.examples.writing import unusual_settings
from interpreter.lab.explore import ExplorationBudget, FaultFinding, explore
from interpreter.records.saves.writing import save_text
from interpreter.support.files import create_or_reuse
from interpreter.support.progress import Progress


def deep_check(
    name: str,
    document: dsl.Document,
    budget: ExplorationBudget,
    seed: int,
    folder: str | None,
    progress: Progress,
) -> CheckResult:
    """Files go to `folder`, or else to the user's cache. Raises RulebookError."""
    rulebook = Rulebook(document.source)
    exploration = explore(rulebook, budget, seed, progress)
    cache = user_cache_path("cardwright", appauthor=False) / "findings"
    path = cache if folder is None else Path(folder)
    faults = [
        ReportedFault(each.diagnostic, each.shown, _store(each, rulebook, path))
        for each in exploration.findings
    ]
    faults += [ReportedFault(each, document.render(each)) for each in exploration.unfired]
    return CheckResult(name, faults, exploration)


def _store(finding: FaultFinding, rulebook: Rulebook, folder: Path) -> Reproduction:
    digest = hashlib.sha256(f"{rulebook.source.text}{finding.example}".encode()).hexdigest()[:6]
    stem = f"{Path(rulebook.source.name).stem}-{finding.diagnostic.code}-{digest}"
    settings = unusual_settings(rulebook.outline, finding.settings)
    common = len(finding.saved.moves), finding.example, settings, folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        save = create_or_reuse(folder / f"{stem}.yaml", save_text(finding.saved).encode())
        example = create_or_reuse(folder / f"{stem}.txt", finding.example.encode())
    except OSError as error:
        return Reproduction(*common, error=error)
    return Reproduction(*common, str(save), str(example))
