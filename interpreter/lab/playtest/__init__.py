"""A rulebook, its settings and some bots in; a report that answers a designer's questions out."""

from interpreter.lab.playtest.report import Figure, Finding, Headline, PlaytestReport
from interpreter.lab.playtest.running import headline, playtest

__all__ = ["Figure", "Finding", "Headline", "PlaytestReport", "headline", "playtest"]
