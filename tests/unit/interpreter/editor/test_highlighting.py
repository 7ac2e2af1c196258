"""Both highlighters follow the grammar."""

import json
import re

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Error, Keyword, Name, String, Text

from dsl.parsing.lalr import GRAMMAR
from interpreter.api.bundled_rulebooks import locate
from interpreter.editor.highlighting import TEXTMATE_FILE, textmate_grammar


def tokens(text):
    return list(get_lexer_by_name("cardwright").get_tokens(text))


def test_the_textmate_grammar_is_up_to_date():
    """Run `python -m interpreter.editor.highlighting`."""
    assert TEXTMATE_FILE.read_text("utf-8") == textmate_grammar()


def test_every_word_of_the_grammar_is_a_keyword_in_both():
    rules = json.loads(TEXTMATE_FILE.read_text("utf-8"))["repository"]["code"]["patterns"]
    [pattern] = [each["match"] for each in rules if each["name"].startswith("keyword.control")]
    words = re.findall(r'"([a-z]+)"', re.sub("(?m)^//.*", "", GRAMMAR.read_text("utf-8")))
    for word in set(words) - {"this"}:  # It is coloured as the name that it usually is.
        assert tokens(word)[0] == (Keyword, word)
        assert re.fullmatch(pattern, word)


def test_a_word_is_coloured_by_its_place():
    found = tokens('say "if # {me.move}" # move\n  | if | x |\nsay "open\ntomato')
    wanted = [(String, "if # "), (Name, "move"), (Comment.Single, "# move"), (Text, "if")]
    assert {*wanted, (Name.Builtin.Pseudo, "me"), (Name, "tomato")} <= set(found)


def test_a_whole_rulebook_is_read_without_loss():
    text = locate("substances").read_text("utf-8")
    found = tokens(text)
    assert "".join(words for _, words in found) == text
    assert Error not in {token for token, _ in found}
