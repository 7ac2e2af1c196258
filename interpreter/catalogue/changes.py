"""The words of `diff` and `rulings --impact`."""

from dsl.languages import translatable

DIFF = """Say what a change to a rulebook did.

OLD may be REV:path, a file as git has it. With one rulebook alone, OLD is its last commit."""
SECONDS_FLAG = "Play for this many seconds. By default, it does a fixed amount of work."
GAMES_FLAG = "Play this many games of each, however long it takes."
SEATS_FLAG = "The bots, such as search,greedy. They change seats each game. By default, skilled."
HTML_FLAG = "Also write a page that shows both versions in the same charts."
PROGRESS = "Playing"
CHARTING = "Playing again for the charts"
SECONDS_OR_GAMES = "Give --seconds or --games, and not both."
BAD_SECONDS = "It must be a number of seconds above 0."

NO_GIT = "Git is not installed, so no earlier version can be read. Name two files: diff OLD NEW."
NOT_IN_GIT = "{path} is not in a git repository. Name two files instead: diff OLD NEW."
NO_REVISION = 'The repository has no revision "{revision}".'
NOT_IN_REVISION = "{path} is not in {revision}. Commit it first, or name two files: diff OLD NEW."
LINK_LEADS_OUT = (
    "In {revision}, {path} is behind a link that leads out of the rulebook's folder, or to another"
    " sort of file. Name two files instead: diff OLD NEW."
)
NO_SUBMODULE = "The submodule {path} lacks that version. Fetch it: git submodule update --init"
NOT_IN_LFS = (
    "Git LFS has not fetched {path} of {revision}. Fetch it: git lfs fetch origin {revision}"
)
FILTERED = (
    'Git keeps {path} through the filter "{filter}", a program that Cardwright does not run.\n'
    "  Have git write that version out, and name the rulebook there as OLD in: diff OLD NEW\n"
    "  git worktree add --detach ../old {revision}"
)
GIT_FAILED = "Git cannot read {path}."
GIT_SAID = "  Git said: {said}"

CHANGES = {
    "added": "{subject} added",
    "removed": "{subject} removed",
    "changed": "{subject} changed",
    "reworded": "{subject} reworded",
    "moved": "{subject} moved",
}
RENAMED = "{subject} renamed to {new}"
CELL = "{row}: {column} {old} → {new}"
VALUE = "{subject}: {old} → {new}"
NAMED = "{sort} {name}"
QUOTED = '"{name}"'
UNNAMED = "“{line}”"
COLUMN = "column {name} of {table}"
ANSWER = "answer {name} of {setting}"
IN_VARIANT = "{text}, in variant {variant}"
EMPTY = "(empty)"
_SORTS = (
    *("action", "card", "cards", "category", "column", "comparison", "display", "event"),
    *("example", "game", "kind", "measure", "option", "pattern", "phase", "play"),
    *("players", "preset", "ranking", "row", "ruling", "scoring", "setup", "track"),
    *("trait", "value", "variant", "zone"),
)
SORTS = {sort: sort for sort in _SORTS}
"""What a declaration is called, by its keyword. Any other goes by the keyword itself."""

CHANGES_HEADING = "Changes:"
NO_CHANGES = "No rule, card or text has changed."
CHANGE = "{text} ({place})"
LINE = {"old": "old line {line}", "new": "line {line}"}
IN_FILE = "{line} of {file}"
BROKEN_HEADING = "Broken examples:"
NONE_BROKEN = "No example is broken."
BROKEN = '"{name}" (line {line})'

SAME_PLAY = "The two play the same under every setting: the rules differ in words at most."
NO_TABLE = "No game can be compared: the two do not start with the same players and settings."
PLAYED = "Played {games:,} of each, on the same seeds: {settings} --seed {seed}"
EDITS_HEADING = "What the edits did:"
EFFECTS = {
    "higher": "{name} now wins more: {trial} is worth {new} wins in 100 games, up from "
    "{old} {range}.",
    "lower": "{name} now wins less: {trial} is worth {new} wins in 100 games, down from "
    "{old} {range}.",
    "steady": "{name} wins about as much as before: {trial} is worth {new} wins in 100 games, "
    "against {old} {range}.",
    "too-few": "There are too few games to tell whether {name} wins more or less: {trial} seems "
    "worth {new} wins in 100 games, against {old} {range}.",
}
TRIALS = {"deal": "being dealt it", "pick": "picking it", "play": "playing it", "ban": "using it"}
RANGE = "(a shift of {range})"
EFFECT_UNMEASURED = "{name} was not dealt or used often enough to measure its effect on winning."
USES = {
    "higher": "It is used in more games: {new}, up from {old}.",
    "lower": "It is used in fewer games: {new}, down from {old}.",
    "steady": "It is used in {new} of games, about as before ({old}).",
    "too-few": "It was used in {new} of these games, and in {old} before.",
}
RUNS = {
    "higher": "{label} rose from {old} to {new} a game.",
    "lower": "{label} fell from {old} to {new} a game.",
    "steady": "{label} stayed at about {new} a game.",
    "too-few": "{label} went from {old} to {new} a game, which may be luck.",
}
ALWAYS_RUNS = "{label}: {new} a game, in both versions."
NEVER_RUNS = "{label}: none in either version, so these games do not test it."
IN_RULE = "{edited}: {sentence}"
MORE_EDITS = "(the figures of {count:,} more are in the --json report)"
NO_GAME_ENDED = "No game ended in that time, so there are no figures. Give more --seconds."
INTERRUPTED = "Stopped early. This is the report so far."
NO_DIVERGENCE = "No game was found in which they differ. That does not prove that there is none."
NOT_TRACED = """Some games went differently, but none was traced to the point where they part.
Either the time was too short, or the same choices are only offered in another order."""
DIVERGENCE = "The shortest game found in which they differ (seed {seed}):"
MOVE = "Player {seat}: {label}"
MOVES_LEFT_OUT = "(the first {count:,} decisions are in the --json report)"
DIFFERS = "Before any decision, they differ in {subject}."
THEN_DIFFERS = "Then they differ in {subject}."
BEFORE, AFTER = "Old: {text}", "New: {text}"
BECAUSE = "Why: {text}"
RESPONSIBLE = "Responsible: {change}"
LIKELY_RESPONSIBLE = "Likely responsible, with other changes: {change}"
NONE_RESPONSIBLE = "No one line is responsible: several changes act together."

CONDITION = {
    "old": "“{text}” holds in the old version, and not in the new",
    "new": "“{text}” holds in the new version, and not in the old",
}

THE_GAME = "how the game stands"
THE_CHOICES = "the choices"
GOES_ON = "the game goes on"
ENDED = "won by {winners}, with scores of {scores}"
NOBODY = "nobody"
NOBODY_ASKED = "nobody is asked"
ASKED = "{player} is asked “{prompt}”"
OFFERED = "{player} is offered {choices}"
NOT_OFFERED = "{player} is not offered {choices}"
SEEN = "{cards} ({sight})"
SIGHTS = {"public": "public", "private": "private", "others": "others", "hidden": "hidden"}

METRIC_HEADINGS = ("Figure", "Verdict", "Old", "New", "Shift", "Interval")
VERDICTS = {"higher": "HIGHER", "lower": "LOWER", "steady": "steady", "too-few": "too few games"}
UNLIKE = "{unlike:,} of {games:,} games had another length, winner or score."
INTERVALS = "The intervals hold all at once, 19 times in 20."
TOO_FEW = "There are too few games to tell on some figures. Play more, with --seconds or --games."

IMPACT_FLAG = "Play each answer, and rank the questions by how much it changes the game."
ONLY_WITH_IMPACT = "The flags for playing games need --impact."
IMPACT_SECONDS_FLAG = "Share so many seconds among the answers, and not a fixed amount of work."
IMPACT_GAMES_FLAG = "Play this many games for each answer, however long it takes."
RANKED = "The questions that change play most come first (seed {seed})."
RANK = "{rank}. {name} (line {line})"
AGAINST = "{answer}, against {default}: {finding}"
UNDER = "Tried with {settings}"
SHIFT = "{label}: {old} → {new}"
NO_SHIFT = "No figure shifted beyond doubt."
TOO_FEW_FOR_ANSWER = "There are too few games to tell whether any figure shifts."
NOT_READ = "no game that starts with both answers reads it."
NOT_TRIED = "not tried yet."
NO_ALTERNATIVE = "It has no other answer to try."

translatable(__name__)
