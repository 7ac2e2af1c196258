"""The words of a report on games that people played."""

from dsl.languages import translatable

REPORT = "Report on games that people played, from saves or a server's tables, beside bots' games."
DATA_FLAG = "Read the tables in this file of a server, which may be running."
GROUP_FLAG = (
    "Where rules or settings differ: the key of the games to report on. By default, the most."
)
GAMES_FLAG = "How many games the bots play, or 0 for none. By default, what a few seconds allow."
SEATS_FLAG = "The bots to compare with. By default, skilled ones."
SEED_FLAG = "The seed of the bots' games, 0 by default."
NOTHING_NAMED = "Name some saved games, or a server's file with --data."
NO_GAMES = "{file} has no table at which a person sat."
UNKNOWN_GROUP = 'No games have the key "{key}". These do:\n{groups}'
SAME_GAME = "{file} is the same game as {other}, and is counted once."

KIND = "Real playtests"
HEADING = "{title}, version {version}: {finished:,} of {games} played to the end."
PLAYED_BY_PEOPLE = "Each game had {players}."
BOTS = "Beside them, {games} of bots. {setup}"
AGAINST_BOTS = "Against bots, a person won {won:,} of {games}."
LEFT_OUT = {
    "unfinished": "{count:,} unfinished",
    "conceded": "{count:,} conceded",
    "from_example": "{count:,} begun from an example",
    "broken": "{count:,} in which an `always` did not hold",
}
IN_NO_FIGURE = "Left out of the figures: {counts}."
DAMAGED = "Left out: {problem}"
COMPARED = "People and bots"
COMPARISON_HEADINGS = ("Figure", "People", "Bots", "Verdict", "People's range", "Bots' range")
DIFFERS = "differs"
WINS = "{name} wins"
DRAWS = "Draws"
TIMES = "{name}, times a game"
NOTES = "Notes"
NOTE = "{game}: {note}"
OTHER_GROUPS = "Games with other rules or settings are not counted here. To see them, add:"
GROUP = "  --group {key}  {title}, version {version}, {setup}: {games}"

translatable(__name__)
