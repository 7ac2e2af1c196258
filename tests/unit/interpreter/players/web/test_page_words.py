"""The pages' scripts and their catalogues fit each other, even where no browser test goes."""

import re
from string import Formatter

from dsl.languages import Plural
from interpreter.catalogue.pages import grid, my_games, printing, questions, studio, table
from interpreter.players.web.http.routes import STATIC
from interpreter.studio import STATIC as STUDIO_STATIC
from tests.catalogues import texts_of

CATALOGUES = {
    "WORDS": table,
    "HOME_WORDS": my_games,
    "PRINT_WORDS": printing,
    "STUDIO_WORDS": studio,
    "QUESTION_WORDS": questions,
    "GRID_WORDS": grid,
}
IN_HTML = {(table, "NEEDS_SCRIPT"), (studio, "STUDIO")}


def uses():
    """The catalogue and the name of each text that a script reads, and the rest of its line."""
    for path in (*STATIC.rglob("*.js"), *STUDIO_STATIC.rglob("*.js")):
        if "bundle" not in path.parts:
            script = path.read_text("utf-8")
            renamed = re.findall(r"(\w*WORDS) as (\w+)", script)
            known = CATALOGUES | {alias: CATALOGUES[name] for name, alias in renamed}
            for alias, name, rest in re.findall(r"\b([A-Z_]+)\.([A-Z_]+)\b(?=(.*))", script):
                if alias in known:
                    yield known[alias], name, rest


def test_the_scripts_read_every_text_and_no_other():
    written = {(x, key.partition(".")[0]) for x in CATALOGUES.values() for key in texts_of(x)}
    assert {(catalogue, name) for catalogue, name, _ in uses()} | IN_HTML == written


def test_a_text_is_called_if_it_has_fields_and_is_given_them_all():
    for catalogue, name, rest in uses():
        text = getattr(catalogue, name)
        if isinstance(text, dict):
            continue
        template = text.forms[-1] if isinstance(text, Plural) else text
        fields = {field for _, field, _, _ in Formatter().parse(template) if field}
        assert bool(fields) == bool(re.match(r"\(|( : [\w.]+)?\)\(", rest)), name
        if len(fields) > 1:
            assert rest.startswith("({") and fields <= set(re.findall(r"\w+", rest)), name
