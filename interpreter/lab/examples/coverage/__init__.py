"""Measures which rules a rulebook's examples reach."""

from interpreter.lab.examples.coverage.collection import CoverageData, collect_coverage
from interpreter.lab.examples.coverage.rules import Coverage, RuleCoverage, measure_coverage

__all__ = ["Coverage", "CoverageData", "RuleCoverage", "collect_coverage", "measure_coverage"]
