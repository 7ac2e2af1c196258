"""The Pygments lexer for rulebooks."""

from pygments.lexer import RegexLexer, include
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

from dsl.parsing.tokens import QUOTES
from interpreter.editor.highlighting import NUMBER, ROW, ROW_COMMENT, code_patterns

_TOKENS = {
    "comment.line.number-sign": Comment.Single,
    "support.function": Name.Builtin,
    "keyword.control": Keyword,
    "variable.language": Name.Builtin.Pseudo,
    "constant.numeric": Number.Integer,
    "keyword.operator": Operator,
}
_END_OF_LINE = ("$", Text, "#pop")


class RulesLexer(RegexLexer):
    name = "Cardwright"
    aliases = ["cardwright", "rules"]  # noqa: RUF012
    filenames = ["*.rules"]  # noqa: RUF012

    tokens = {  # noqa: RUF012
        "root": [(r"\n", Text.Whitespace), (ROW, Text.Whitespace, "row"), include("code")],
        "row": [
            _END_OF_LINE,
            (ROW_COMMENT, Comment.Single),
            (r"\|", Punctuation),
            (NUMBER, Number.Integer),
            (r"\w+|.", Text),
        ],
        "code": [
            *((opening, String, f"text {opening}") for opening in QUOTES),
            *((pattern, _TOKENS[scope]) for scope, pattern in code_patterns().items()),
            (r"\w+", Name),
            (r"[^\S\n]+", Text.Whitespace),
            (r".", Punctuation),
        ],
        "interpolation": [_END_OF_LINE, (r"\}", String.Interpol, "#pop"), include("code")],
        **{
            f"text {opening}": [
                _END_OF_LINE,
                (closing, String, "#pop"),
                (r"\{\{|\}\}", String.Escape),
                (r"\{", String.Interpol, "interpolation"),
                (f"[^{closing}{{\n]+", String),
            ]
            for opening, closing in QUOTES.items()
        },
    }
