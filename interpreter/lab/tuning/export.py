"""A search's results in; the same out as plain data, for JSON."""

from typing import Any

from interpreter.bots import RANDOM
from interpreter.lab.sweep.export import (
    findings_as_json,
    knobs_as_json,
    point_as_json,
    reading_as_json,
)
from interpreter.lab.tuning.results import Check, Trial, Tuning


def as_json(tuning: Tuning) -> dict[str, Any]:
    def trial(each: Trial | None) -> dict[str, Any] | None:
        if each is None:
            return None
        judged = {"aims": list(map(_check, each.checks)), "loss": each.loss}
        return point_as_json(each.point, tuning.knobs) | judged

    return {
        "title": tuning.title,
        "seed": tuning.seed,
        "confirming_seed": tuning.confirming_seed,
        "seats": tuning.seats or [RANDOM],
        "interrupted": tuning.interrupted,
        "confirmed": tuning.confirmed,
        "verdict": tuning.verdict,
        "findings": findings_as_json(tuning.findings),
        "flags": tuning.flags,
        "edits": tuning.edits,
        "best": trial(tuning.best),
        "present": trial(tuning.present),
        "vary": knobs_as_json(tuning.knobs),
        "mixes": tuning.mixes,
        "trials": list(map(trial, tuning.trials)),
    }


def _check(check: Check) -> dict[str, Any]:
    reading = check.reading
    return {
        "aim": check.aim,
        "verdict": check.verdict,
        "least": check.least,
        "most": check.most,
        "figure": reading and {"name": reading.gauge.name} | reading_as_json(reading),
    }
