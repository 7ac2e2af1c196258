"""The words of the studio that come from the server. The page's own are in pages/."""

from dsl.languages import Plural, translatable

LEADS_OUTSIDE = "{file} is a link to a file outside the served folder, so it was not changed."
NOT_OF_THE_GAME = "{file} is no rulebook, list or deck in this game's folder. Nothing was saved."
BUNDLED = "This game comes with Cardwright. Save a copy of it first."
TOO_LARGE = "{file} is too large, so it was not saved. {limit}"
NOT_A_PICTURE = "{file} is no PNG, JPEG, GIF, WebP, AVIF or SVG file, so it was not added."
NOT_BASE64 = "The picture is not in base 64."
NOT_UNICODE = (
    '{file} is not in Unicode, and cannot hold "{letter}". Take that out and save, then save the '
    "file as UTF-8 from a text editor. Your text is still here."
)
CANNOT_WRITE = "{file} could not be saved: {reason}. Your text is still here."
NOT_OFFERED = "That choice is not offered now."
SHIFT = "{label}: {old} → {new}"
PLAYTEST_FILE, CHANGES_FILE = "playtest", "changes"
FILE_PLAYERS = Plural("{count}-player", "{count}-players")
"""Pieces of the name of a report's file."""
NO_VERSION = "No version could be kept to go back to: {reason}."
VERSION_GONE = "That version is no longer kept."
VERSION_BROKEN = "That version has errors, so it cannot be compared. You can still go back to it."
ALL_BROKEN = "The saved versions have errors, so they cannot be compared. Save this one first."

translatable(__name__)
