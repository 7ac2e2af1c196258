"""The words that join a list."""

from dsl.languages import translatable

NOTHING = "nothing"
COMMA = ", "
LISTS = {"and": "{others} and {last}", "or": "{others} or {last}"}

translatable(__name__)
