"""Builds the highlighters' patterns from the grammar's keywords and the checker's built-ins.

`python -m interpreter.editor.highlighting` writes the VS Code extension's TextMate grammar.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from dsl.checker import builtins
from dsl.parsing.tokens import QUOTES, keywords
from interpreter.support.files import replace_file

TEXTMATE_FILE = Path(__file__).parent / "vscode" / "rules.tmLanguage.json"

ROW = r"^[ \t]*(?=\|)"
ROW_COMMENT = r"(?<=\|)[ \t]*#[^|\n]*$"
NUMBER = r"\b[0-9]+\b"


def _any_of(words: Iterable[str]) -> str:
    """A pattern that matches any of the words, but not after a dot or inside a longer name."""
    return rf"(?<![\w.'’])(?:{'|'.join(sorted(words))})(?![\w'’])"


def code_patterns() -> dict[str, str]:
    """The pattern of each TextMate scope, in the order in which to try them."""
    control = keywords() - {"this"}
    return {
        "comment.line.number-sign": r"#.*",
        "support.function": _any_of(builtins.FUNCTIONS_BY_NAME) + r"(?=\()",
        "keyword.control": _any_of(control),
        "variable.language": _any_of({*builtins.NAMES, *builtins.BOUND_ELSEWHERE} - control),
        "constant.numeric": NUMBER,
        "keyword.operator": r"[-+*/=!<>]=?",
    }


def textmate_grammar() -> str:
    def rule(scope: str, pattern: str) -> dict[str, str]:
        return {"name": f"{scope}.cardwright", "match": pattern}

    code = {"include": "#code"}
    interpolation = {
        "name": "meta.embedded.cardwright",
        "begin": r"\{",
        "end": r"\}|$",
        "patterns": [code],
    }
    texts = [
        {
            "name": "string.quoted.cardwright",
            "begin": opening,
            "end": f"{closing}|$",
            "patterns": [rule("constant.character.escape", r"\{\{|\}\}"), interpolation],
        }
        for opening, closing in QUOTES.items()
    ]
    cells = [
        rule("comment.line.number-sign", ROW_COMMENT),
        rule("punctuation.separator", r"\|"),
        rule("constant.numeric", NUMBER),
    ]
    words = [rule(*each) for each in code_patterns().items()]
    grammar = {
        "scopeName": "source.cardwright",
        "patterns": [{"begin": ROW, "end": "$", "patterns": cells}, code],
        "repository": {"code": {"patterns": [*texts, *words]}},
    }
    return json.dumps(grammar, ensure_ascii=False, indent=2) + "\n"


if __name__ == "__main__":
    replace_file(TEXTMATE_FILE, textmate_grammar().encode())
