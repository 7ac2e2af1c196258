"""Stores a table's talk in English, and words its events and default names for each reader."""

import json
from contextlib import suppress
from functools import cache

from dsl.languages import ENGLISH, speaking
from dsl.languages.caching import cached_by_language
from dsl.limits import MAX_PLAYERS
from interpreter.catalogue import server as words
from interpreter.players.web.storage.rows import ChatMessage
from interpreter.records.views import Json
from interpreter.records.wording import player_name


def event_message(wording: str, **details: str) -> ChatMessage:
    """`wording` is the name of a text of the server's catalogue."""
    with speaking(ENGLISH.code):
        text = getattr(words, wording).format(**details)
    return ChatMessage(None, "", text, json.dumps([wording, details]))


def talk_json(message: ChatMessage) -> Json:
    text = message.text
    if message.event:
        # It may be damaged, or another release's.
        with suppress(AttributeError, KeyError, TypeError, ValueError):
            wording, details = json.loads(message.event)
            text = getattr(words, wording).format(**{k: shown_name(v) for k, v in details.items()})
    return {"seat": message.seat, "name": shown_name(message.name), "text": text}


def shown_name(name: str) -> str:
    """A name that nobody chose, such as "Player 2" or "The host", is in the reader's language."""
    stored = _stored_names()
    return _default_names()[stored.index(name)] if name in stored else name


@cached_by_language(8)
def _default_names() -> tuple[str, ...]:
    return words.HOST, words.SPECTATOR, *map(player_name, range(MAX_PLAYERS))


@cache
def _stored_names() -> tuple[str, ...]:
    with speaking(ENGLISH.code):
        return _default_names()
