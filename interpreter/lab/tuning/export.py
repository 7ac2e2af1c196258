"""A search's results in; the same out as plain data, for JSON."""

from typing import Any

from interpreter.bots import RANDOM
from interpreter.lab.sweep.export import (
    findings_as_json,
    measurement_as_json,
    parameters_as_json,
    point_as_json,
)
from interpreter.lab.tuning.results import AimCheck, Tuning, TuningTrial


def as_json(tuning: Tuning) -> dict[str, Any]:
    def trial(each: TuningTrial | None) -> dict[str, Any] | None:
        if each is None:
            return None
        judged = {"aims": list(map(_check, each.checks)), "loss": each.loss}
        return point_as_json(each.point, tuning.parameters) | judged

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
        "vary": parameters_as_json(tuning.parameters),
        "mixes": tuning.mixes,
        "trials": list(map(trial, tuning.trials)),
    }


def _check(check: AimCheck) -> dict[str, Any]:
    measurement = check.measurement
    return {
        "aim": check.aim,
        "verdict": check.verdict,
        "least": check.least,
        "most": check.most,
        "figure": measurement
        and {"name": measurement.metric.name} | measurement_as_json(measurement),
    }
