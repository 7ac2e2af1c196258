"""A rulebook in, the rules that its examples reach and those that they miss out."""

from interpreter.lab.examples.coverage.rules import Coverage, Rule, measure_coverage
from interpreter.lab.examples.coverage.survey import Survey, survey_examples

__all__ = ["Coverage", "Rule", "Survey", "measure_coverage", "survey_examples"]
