"""Loads and caches the rulebooks of tables, and turns their errors into refusals."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from attrs import evolve

import dsl
from dsl.describing import Describer
from dsl.languages.caching import cached_by_language
from dsl.settings.relevance import applying_settings
from dsl.text.printable import printable
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.lab.examples.positions import PositionError
from interpreter.players.web.refusals import Refused
from interpreter.publish.text.how_to_play import how_to_play, questions_in_force
from interpreter.records.faults import PlayFault
from interpreter.records.views import Json
from interpreter.support.json_output import to_json

MAX_CACHED = 64
_SETTING_SORTS = ("option", "answer", "preset", "deck")
_TABLE_SORTS = ("option", "answer", "zone", "track", "column", "pattern", "phase")

rulebook_of = lru_cache(MAX_CACHED)(Rulebook)
"""Tables with the same rules and attachments share what was compiled of them."""


def load_with_attachments(source: dsl.Source) -> Rulebook:
    """Loads the rules and every file that they import, under a name without its folder."""
    named = evolve(source, name=printable(os.path.basename(source.name)))
    return rulebook_of(Rulebook(named).document.self_contained())


@cached_by_language(MAX_CACHED)
def rules_json(document: dsl.Document, settings: dsl.Settings) -> Json:
    """The game's description and its rules, as it is set up. Raises RulebookError."""
    game = Describer(document, settings)
    return {
        "description": game.outline.description,
        "rules": to_json(how_to_play(game)),
        "questions": {each.name: each.description for each in questions_in_force(game)},
        "decks": document.outline.deck_names(settings),
        "applying": applying_settings(document.outline, document.tree, settings),
    }


def names_json(document: dsl.Document, sorts: Sequence[str] = _SETTING_SORTS) -> Json:
    """The translations of the names that a page is sent as they are written, by their sort."""
    found = document.translation.names_by_sort
    return {sort: found[sort] for sort in sorts if sort in found}


def table_names_json(game: Game) -> Json:
    """A display is among the tracks of a view, under its label."""
    document, program = game.rulebook.document, game.rulebook.machine(game.settings).program
    names, words = names_json(document, _TABLE_SORTS), document.translation
    labels = {each.name: words.plain(each.name) for each in program.displays}
    return names | {"track": labels | names.get("track", {})} if words else {}


@contextmanager
def as_refusals() -> Iterator[None]:
    """Turns an error of the rulebook, the settings or play into Refused, with its own words."""
    try:
        yield
    except dsl.RulebookError as error:
        raise Refused("bad-rulebook", errors=error) from None
    except (dsl.SettingsError, PositionError) as error:
        raise Refused("bad-settings", reason=error) from None
    except RefusedChoice as error:
        raise Refused("refused-choice", reason=error) from None
    except PlayFault as fault:
        raise Refused("fault", fault=fault) from None
