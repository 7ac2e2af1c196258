"""The words of a playtest: its flags, its findings, and its report in a terminal."""

from dsl.languages import Plural, translatable

SIMULATE = "Have bots play many games, and report what a designer would ask."
GAMES_FLAG = "How many games to play. By default, what 20 seconds allow, or 1,000 with --seats."
SEATS_FLAG = (
    "The bots: random, greedy, skilled, search, or search:500 to think longer. Different bots take "
    "turns in every seat. By default, skilled bots play, and are compared with random ones."
)
MAX_DECISIONS_FLAG = "Stop a game after this many decisions, and count it as unfinished."
WATCH_FLAG = (
    "Watch this many of the games closely, for leads, choices, endings and cards. By default, all "
    "of them, up to about 300,000 decisions."
)
SKILL_BOT_FLAG = "The bot that plays extra games against random ones, to measure skill."
SKILL_GAMES_FLAG = "How many such games, or 0 for none. By default, what a second or two allow."
ALL_FLAG = "Show every finding, card, trait and action."
CSV_FLAG = "Also write every figure to this file, for a spreadsheet."
HTML_FLAG = "Also write the report to this file, as a page with charts."
RANDOM_HAS_NO_SKILL = "Name a bot that thinks: greedy, skilled, search, or search:500."
PROGRESS = "Playing"

SEAT = "Player {number}"
TEAM = "Team {number}"
PLAYED_OUT = "play ran to its end"
WAS_CUT_SHORT = "the game was cut short"
SOME = {"player": "a player", "team": "a team", "card": "a card", "number": "N"}
"""What stands for a `{…}` in the words of an ending, by its sort."""
SOMETHING = "something"
LINE = "line {line}"

# ---- What was played

USUAL_MODE = "The default rules"
PRESET = "Preset {name}"
SETTING = "{name} = {value}"
MODE_WITH = "{mode}, with {settings}"
ONE_OF = "{mode}: one of {presets}"
BESIDE = "{mode}: one way to play, beside {presets}"
PLAYED_BY = "{players}, played by the {bots} bot."
PLAYED_BY_SEVERAL = "{players}, played by the {bots} bots in turn."
DECKS, NO_DECK = "Decks, by seat: {decks}.", "none brought"
CUT_SHORT = "Games are cut short after {cut}, and the side that is ahead counts as the winner."
PHASES = Plural("{count:,} {name}", "{count:,} {name}s")

# ---- Findings. They name no flag, since the studio shows them too.

INTERRUPTED = "Interrupted: this report is of the first {games:,} of {of:,} games."
SKILL_INTERRUPTED = "Interrupted: all games were played but some that they are compared with."
FAULT = "The rule on line {line} broke {count:,} of {games:,} games. {message}"
FAULT_AT_RANDOM = "The rule on line {line} broke games between random players. {message}"
STOPPED = (
    "{count:,} of {games:,} games had not ended after {most:,} decisions. They are in no other "
    "figure."
)

NO_FIRST_PLAYER = "There is no first player: nobody takes a turn before the others."
FIRST_FAVOURED = "The first player wins {share} of games, where {fair} would be fair."
FIRST_HINDERED = "The first player wins only {share} of games, where {fair} would be fair."
FIRST_FAIR = (
    "Going first makes little difference: the first player wins {share}, and {fair} is fair."
)
FIRST_UNSURE = (
    "Too few games to tell whether going first matters: the first player wins between {low} and "
    "{high}, and {fair} is fair."
)

SKILL_CHANGES = "That changes with skill: between random players it is {share}."

SOLO_WINS = "The player wins {share} of games (between {low} and {high})."
ALL_WIN = "The players win together in {share} of games (between {low} and {high})."
SEAT_FAVOURED = "{name} wins {share} of games, where {fair} would be fair."
SEAT_HINDERED = "{name} wins only {share} of games, where {fair} would be fair."
SEATS_EVEN = "No seat is favoured: each wins close to {fair} of games."
SEATS_UNSURE = (
    "No seat is clearly favoured: each wins about {fair}. The games are too few to rule out an "
    "edge of {reach}."
)
ONE_LOSER = "Each game has one loser, and all the others win."
OFTEN_LAST = "{name} comes last in {share} of games, where {fair} would be fair."
DRAWS = "{share} of games end in a draw."
UNWON = "Nobody wins {share} of games."
NO_DRAWS = "No game ended in a draw."

SKILL_AMONG_RIVALS = (
    "the {bot} bot wins {share} of {games} against {against} play, where {baseline} would be even"
)
SKILL_ALONE = "the {bot} bot wins {share} of {games}, and random play {baseline}"
SKILL_AT_HORIZON = (
    "after about {horizon:,} decisions, the {bot} bot is ahead of {against} play in {share} of "
    "{games}"
)
SKILL_TELLS_EARLY = "Skill tells early: {figures}."
SKILL = {
    "matters": "Skill matters: {figures}.",
    "in-score": (
        "Skill matters to the score, if not yet to wins: over {games}, the {bot} bot scores "
        "{own:z,.1f} on average, and {against} play {other:z,.1f}."
    ),
    "little": "This much skill changes little: {figures}. A stronger bot may find more.",
    "worse": "The scoring or hint misleads a thinking bot: {figures}.",
    "no-choices": "Skill plays no part: no player ever had a choice to make.",
    "too-few": "Too few games to tell whether skill matters: {figures}.",
}
SKILL_UNMEASURED = "Skill was not measured: no game of a thinking bot ended soon enough."
SKILL_LEFT_OUT = "That leaves out {games} that did not finish."

SAME_LENGTH = "Every game lasts {decisions}."
LENGTH = "A typical game lasts {decisions}, and most last from {short:,} to {long:,}."
IN_TIME = "That is about {time}, at {pace} seconds a decision."
TOO_LONG = "Games are too long for one sitting."
WHOLE_GAME = (
    "Of {games} whole games, the middle one lasted {decisions}: about {time}, at {pace} seconds a "
    "decision."
)
WHOLE_GAME_OVER = (
    "Of {games} whole games, most had not ended after {decisions}: {time}, at {pace} seconds a "
    "decision."
)
WHOLE_AT_RANDOM = "Random players take {decisions}, or {time}."
UNTIL_CUT = "Playing {cut} typically takes {decisions}, or {time}."
COMEBACKS = (
    "Whoever leads at half time goes on to lose {share} of games. The lead changes {changes:.1f} "
    "times a game."
)
RUNAWAY = "Games are decided early: whoever leads at half time goes on to lose only {share}."
COMEBACKS_UNSURE = (
    "Too few games to tell how often the leader at half time loses: between {low} and {high}."
)
NO_CHOICES = "No decision offers more than one choice."
MOSTLY_FORCED = "Players seldom have a say: {forced} of decisions offer only one choice."
CHOICES = "A decision offers {mean:.1f} choices on average, and {forced} offer only one."
USUAL_ENDING = "{share} of games end on line {line}: {words}"
USUALLY_PLAYED_OUT = "{share} of games end when play has run its course."

_ONE = {"cards": "card", "traits": "trait", "actions": "action"}
CAUSES = {
    "cards.deal": "Being dealt {name} rather than another card",
    "cards.pick": "Picking {name} rather than another card",
    "cards.play": "Playing {name} rather than another card",
    "cards.ban": "Using {name}, rather than playing the same deal without it,",
    "traits.play": "Playing a card with {name}",
    "traits.deal": "Being dealt a card with {name}",
    "traits.pick": "Picking a card with {name}",
    "actions.pick": "In random play, each choice of “{name}” over another action",
}
HELPS = (
    "{cause} wins {games}.",
    "{name} is far stronger than any other card.",
    "Also helpful: {names}.",
)
HARMS = (
    "{cause} loses {games}.",
    "{name} is far weaker than any other card.",
    "Also harmful: {names}.",
)
IN_100, MORE_IN_100 = "{count} games in 100", "{count} more games in 100"
TAKES_SKILL = "That takes skill: in random play it {gain}."
EFFECT_AT_RANDOM = "That changes with skill: in random play it {gain}."
GAINS = {"more": "wins {count} more", "fewer": "wins {count} fewer", "none": "wins no more"}
AT_RANDOM = "In random play: {effect}"
NOT_SHOWN_BY_SKILL = "The skilled games could not confirm that."
COMBINATION = (
    "{one} and {other} are a combination: a player who {gets} both wins {both} of games, and with "
    "only one, {alone} at most."
)
GETS = {"deal": "is dealt", "pick": "picks", "play": "plays"}
COMBINATION_AT_RANDOM = "That is between random players."
ALSO_PAIRS = "Other combinations: {pairs}."


def _by_topic(sentence: str) -> dict[str, str]:
    """A whole sentence for each topic, since other languages make its words agree with the noun."""
    return {topic: sentence.replace("{one}", one) for topic, one in _ONE.items()}


NONE_ODD = _by_topic("No {one} stands out: none seems to win or lose more than {reach}.")
NONE_ODD_YET = _by_topic(
    "No {one} stands out yet, but {games} watched are too few to rule out an effect of {reach}."
)
NONE_ABOVE_OTHERS = _by_topic("No {one} stands out: none is clearly worth more than the others.")
EFFECTS_TOO_FEW = _by_topic("Too few games to tell what any {one} does to the chance of winning.")
NO_TRIALS = _by_topic(
    "These games give no fair test of what any {one} does to the chance of winning."
)
UNUSED = "{count} went unused in {games}: {names}."
NEVER_THERE = {
    "traits": "{count} never came into play in {games}: {names}.",
    "actions": "{count} never came on offer in {games}: {names}.",
}

# ---- The report in a terminal

SIMULATED = "{title}: {finished:,} of {games:,} games finished, in {seconds:.1f} s (seed {seed})."
RANDOM_NOTE = "Every player chose at random. For balance in skilled play, leave out --seats."
FEW_GAMES_NOTE = "So few games show little about balance: --games N plays more."
SKILL_NOTE = "To measure skill better, --skill-games N plays N whole games."
RANGE_NOTE = "The true figure lies within its range, 19 times in 20."
WATCHED_NOTE = "The rest is from watching {games} closely. --watch-games sets how many."
WINS_HEADINGS = ("Wins", "Games", "Share", "Range", "Mean score", "Range")
BOT = "{name} bot"
BOT_IN_SEATS = "{name} bot, each of {count}"
FIRST_PLAYER = "First player"
DRAW = "Draw"
NOBODY = "Nobody"
SKILL_ROW = "{bot} against {against}, in extra games"
SKILL_ROW_ALONE = "{bot}, in extra games"
SKILL_ROW_AHEAD = "{bot} ahead of {against}, in games cut short"
OUT_OF = "of {games:,}"
FIGURE_HEADINGS = ("Each game", "Mean", "Range", "")
UNTIL_CUT_HEADING = "In {cut}"
FOR_EACH = {"deal": "{value} for each deal", "decision": "{value} for each decision"}
FOR_EACH_PHASE = "{value} for each {name}"
AHEAD = "Ahead"
LEVEL = "Level"
PLACE_HEADINGS = ("Places", "Mean", "Range", "Last", "Range")
AT_RANDOM_ROW = "{name}, in random play"
DECISIONS = "Decisions"
SPREAD = "{least:,} {bars} {most:,}"
COURSE_HEADINGS = ("Course of play", "", "Range")
LEAD_CHANGES = {
    "scoring": "Lead changes in a game, by the scoring",
    "hint": "Lead changes in a game, by the hint",
}
COMEBACK_SHARE = "The leader at half time loses"
CHOICES_MEAN = "Choices in a decision"
FORCED_SHARE = "Decisions with only one choice"
ENDING_HEADINGS = ("Ending", "Rule", "Share", "Range")
USAGE_TITLES = {"cards": "Card", "traits": "Trait", "actions": "Action"}
USAGE_HEADINGS = ("Used in", "Times a game", "Effect", "Range", "")
MORE = "… {count:,} more (--all shows them)"
NEVER_USED = "Never used: {names}."
ABSENT = "In no game: {names}."
STANDS_OUT = "stands out"
MARKS = {"use": "no proof", "ban": "if banned"}
EFFECT_NOTE = (
    "An effect is in games won out of 100: +5 turns a chance of 50% into 55%. Among so many, "
    "a few look odd by luck, so trust those that stand out."
)
BASES = {
    "deal": "A dealt card, or its trait, is compared with being dealt another from the same pile.",
    "pick": "An action or a picked card is compared with what else a random player could pick.",
    "play": "A played card, or its trait, is compared with what else a random player could play.",
    "ban": (
        "“If banned” is what a player who wants to use a card loses when the same game is played "
        "again, and they may not."
    ),
    "use": (
        "“No proof” compares those who used it more with the others at the table. They may have "
        "used it because they were winning."
    ),
}
UNFINISHED = "To watch a game that was stopped at {most:,} decisions: {command}"
FAULT_COUNT = "  This stopped {count:,} of the games. To watch one: {command}"
RANDOM_FAULT = "  Random players met this. To watch them: {command}"
SAME_FILE = "--csv and --html name the same file."

translatable(__name__)
