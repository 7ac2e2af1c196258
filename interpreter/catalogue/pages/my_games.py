"""The words of My games, in the lobby."""

from dsl.languages import translatable

MY_GAMES = "My games"
KEPT_IN = "Kept on this computer, each in a folder of its own, in"
NO_GAMES = "None yet. Begin a new game, or make a copy of one below."
NEW_GAME = "New game"
NAME = "Name"
KINDS = "Kind of game"
KIND_NAMES = {
    "simple": "Simple",
    "tricks": "Tricks",
    "shedding": "Shedding",
    "draft": "Draft",
    "deck-builder": "Deck-builder",
    "duel": "Duel",
}
ABOUT_NEW = (
    "You start from a small game of that kind, which can be played at once. Every rule and "
    "card is yours to change."
)
BEGIN = "Begin"
MORE = "More"
COPY = "Make a copy"
ABOUT_COPY = "Adds a copy to My games, with its parts, card lists, decks and pictures."
COPIED = "Made a copy of {title}."
EXPORT = "Export"
ABOUT_EXPORT = "Downloads the whole game as one zip file, to keep or to send."
EXPORTED = "Exported as"
RENAME = "Rename"
ABOUT_RENAME = "Changes its title, and the name of its folder."
RENAME_ONE = "Rename {title}"
RENAMED = "{before} is now {title}."
REMOVE = "Remove"
ABOUT_REMOVE = "Moves it to Removed games, from where you can bring it back."
REMOVED = "Removed {title}."
UNDO = "Undo"
REMOVED_GAMES = "Removed games ({count})"
ABOUT_REMOVED = (
    "These are in the folder “Removed games”, among your games. To be rid of one for good, "
    "delete it there."
)
RESTORE = "Bring back"
RESTORED = "{name} is back."
IMPORT = "Import a zip file"
IMPORTING = "Importing {file}…"
IMPORTED = "Imported {file}."

translatable(__name__)
