"""Rulebook text in, typed form out."""

from dsl.checker import build, check
from dsl.diagnostics import Diagnostic, RulebookError
from dsl.document import Document, outline, parse
from dsl.formatting import format_text
from dsl.outline import ExampleOutline, Outline, PresetOutline
from dsl.questions import Question
from dsl.settings import Settings, SettingsError
from dsl.source import Source, read
from dsl.span import Span

__all__ = [
    "Diagnostic",
    "Document",
    "ExampleOutline",
    "Outline",
    "PresetOutline",
    "Question",
    "RulebookError",
    "Settings",
    "SettingsError",
    "Source",
    "Span",
    "build",
    "check",
    "format_text",
    "outline",
    "parse",
    "read",
]
