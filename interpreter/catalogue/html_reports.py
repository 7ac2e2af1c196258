"""The words of the HTML reports of `simulate`, `diff`, `sweep` and `tune`."""

from dsl.languages import Plural, translatable

# ---- Every page

TITLE = "{title} · {kind}"
FINDINGS = "What the games show"
TONES = {"fine": "Fine", "note": "Note", "unsure": "Unsure", "problem": "Worth a look"}
TO_CHART = "Details"
KEY = "How to read the charts"
KEY_DOUBT = (
    "The thin line is the margin of doubt. Luck blurs every figure, and the true one very likely "
    "(19 times in 20) lies somewhere on this line. More games make it shorter."
)
KEY_REFERENCE = (
    "The dashed line is what a fair game, or no effect, would give. "
    "If a thin line crosses it, the gap may be only luck."
)
FIGURES = "The figures"
HEADINGS = ("Figure", "Margin of doubt", "Games")
NOT_TABLED = (
    "There are {count:,} more. The command at the end of this page gives them all, with --json."
)
LEFT_OUT = "⋯ {count:,} more, under “The figures” ⋯"
NO_MARGIN = "A bar with no thin line rests on too few games to be trusted."
AGAIN = "How can I make this report again?"
NO_FIGURE = "–"
NOT_THERE = "no figure"
LIKELY = "{value}, likely {low} to {high}"
THEN = "{before}; then {after}"
LABELLED = "{label}: {figures}"

# ---- A playtest

PLAYTEST = "Playtest report"
PLAYED = "{games} for {players}, played by {bots} bots. Seed {seed}."
GAMES_AND_SEED = "{games}. Seed {seed}."
RANDOM_NOTE = "Random bots show what the rules do by themselves. Skilled play may differ."
WATCHED = "Leads, choices, endings and cards come from watching {games} closely."
SECTIONS = {
    "stops": "Does every game reach its end?",
    "seats": "Does every seat have the same chance?",
    "first_player": "Does it pay to go first?",
    "places": "Who comes last?",
    "skill": "Does skill matter?",
    "length": "How long is a game?",
    "lead": "Can a player who is behind still win?",
    "choices": "Do players have real choices?",
    "endings": "How do games end?",
    "cards": "Which cards win games?",
    "combinations": "Which cards win together?",
    "traits": "Which traits win games?",
    "actions": "Which actions pay?",
    "measures": "What do the rulebook’s own measures say?",
}
WITHOUT_FINDINGS = {
    "places": "No seat clearly comes last more often than the others.",
    "lead": "No one player was ahead at half time, so comebacks could not be counted.",
    "measures": "These are the figures that the rulebook asks for, at each game’s end.",
}
EVERY_TEAM = "Does every team have the same chance?"
HOW_OFTEN_WON = "How often is the game won?"
WINS = "Games won"
SCORES = "Average final score"
DRAWS = "Drawn"
NO_WINNER = "Won by nobody"
FAIR = "fair: {share}"
FIRST_PLAYER = "Whoever goes first"
FIRST_AT_RANDOM = "The same, in random play"
LAST = "Games in which they alone come last"
MEAN_PLACE = "Average place"
WINS_WITH = "Games won by a player who {gets} {one} and {other}"
BOTH, ONLY, NEITHER = "Both", "Only {name}", "Neither"
BOT = "The {name} bot"
SKILL_WINS = "Games won by a bot that thinks"
SKILL_AHEAD = (
    "Games in which a bot that thinks is ahead, when they are cut off after about {decisions}"
)
SKILL_IS_NOTHING = "luck alone: {share}"
BOT_WINS = "Games won, for each seat that a bot fills"
LENGTH = "Decisions in a game"
MEAN_LENGTH = "Average length"
LEADER_WINS = "Games won by whoever is ahead…"
MOMENTS = {
    25: "a quarter of the way in",
    50: "at half time",
    75: "three quarters of the way in",
    90: "near the end",
}
"""Keyed by the percentage of the game that has gone by."""
LEAD_IS_NOTHING = "if a lead meant nothing"
LEAD_CHANGES = "Changes of lead"
COMEBACKS = "Lost by the half-time leader"
AVERAGE = "Average"
IN_A_GAME = "In a game"
OF_GAMES = "Share of games"
OF_FINISHED = "Share of finished games"
OF_DECISIONS = "Share of decisions"
IN_A_DECISION = "In a decision"
FREE = "With a real choice"
OFFERED = "Choices on offer"
STOPPED = "Faulty or endless"
FAULTED = "This fault stopped {games}."
ENDLESS = "{games} had still not ended after {most}."
WATCH = "To watch the first, run “cardwright play” on the same rules with"
EFFECTS = {
    "deal": "Change in the chance of winning, from being dealt it and not another",
    "pick": "Change in the chance of winning, from picking it and not another",
    "play": "Change in the chance of winning, from playing it and not another",
    "ban": "Change in the chance of winning, from using it, against the same game with it banned",
    "use": "Change in the chance of winning, for those who used it more (no proof of cause)",
}
ON_EFFECTS = (
    "+5 turns a chance of 50% into 55%. Among so many, a few miss the dashed line by luck, so "
    "trust only those marked ▲ or ▼."
)
ON_BASES = {
    "ban": (
        "+5 turns a chance of 50% into 55%. Those marked ▲ are worth more than most other cards."
    ),
    "use": "Take care: they may have used it because they were winning.",
}
NO_EFFECT = "no effect"
HELPS, HURTS = "▲ helps", "▼ hurts"
USED = "Games in which it was used"
WHOLE_GAME = "The whole game"
MEASURED_RATE = "{name}: share of games"
MEASURED_MEAN = "{name}: average"

# ---- Two versions

COMPARISON = "What a change did"
VERSIONS = ("Before", "After")
COMPARED = "{games} of each version, on the same deals. Seed {seed}."
KEY_VERSIONS = (
    "The hollow bar is before the change, and the solid one after it. "
    "A row is marked ▲ or ▼ only if the difference is more than luck would give."
)
EDITED_FIRST = "What you changed comes first."
HIGHER, LOWER = "▲ higher", "▼ lower"
ROSE, FELL = "{subject} rose from {old} to {new}.", "{subject} fell from {old} to {new}."
SUBJECT = "{caption}, for “{label}”,"
SUBJECTS = {
    "draws": "The share of drawn games",
    "no_winner": "The share of games that nobody wins",
    "first_player": "The share of games won by whoever goes first",
    "stopped": "The share of faulty or endless games",
    "comebacks": "The share of games lost by the half-time leader",
    "wins": "The share of games won by {label}",
    "metric": "“{label}”",
    "scores": "The average score of {label}",
    "length": "The average number of decisions in a game",
    "leader_wins": "The share of games won by whoever is ahead {label}",
    "lead_changes": "The number of changes of lead in a game",
    "offered": "The number of choices in a decision",
    "free": "The share of decisions with a real choice",
    "endings": "The share of games that end with “{label}”",
    "used": "The share of games in which {label} is used",
    "effect": "What {label} adds to the chance of winning",
}
"""How a sentence names a row of a chart, by the first word of the chart's key."""
CUT_SHORT = "Stopped early, so there are only the main figures, from {games} of each version."
MARGINS_UNKNOWN = "Only a difference marked ▲ or ▼ is more than luck would give."
WHAT_SHIFTED = "What has shifted?"
NO_GAME_ENDED = "No game ended in the time given, so there are no figures."
NOT_SOUGHT = "The run was stopped before any such game was found."
UNCHANGED = "No change"
MORE_SHIFTS = Plural(
    "{count:,} other figure also changed.", "{count:,} other figures also changed."
)
NO_SHIFT = "No difference shows that luck could not explain."
NOTHING_SHIFTED = "No figure has shifted by more than luck could explain."
NOTHING_ELSE_SHIFTED = "No other figure has shifted by more than luck could explain."
SMALL_SHIFTS = "A small shift could still hide in so few games. Play more to find out."
NONE_FINISHED = (
    "No game reached its end before the change.",
    "No game reached its end after the change.",
)
PAIR_HEADINGS = ("Before", "Margin", "After", "Margin", "Difference")
WHAT_CHANGED = "What was changed?"
CHANGE_COUNT = Plural("{count:,} change to the rulebook.", "{count:,} changes to the rulebook.")
MORE_CHANGES = "And {count:,} more."
BREAKS = "Does it break an example?"
BROKEN_COUNT = Plural("{count:,} example would now fail.", "{count:,} examples would now fail.")
EXPECTED, HAPPENED = "Expected", "But"
WHERE_THEY_DIVERGE = "Where do the two versions part?"
DIVERGES = "In one game, after {moves}, they differ in {subject}."
CAUSE, LIKELY_CAUSE = "Because of", "Likely from"
WHY = "Why"
THE_MOVES = "The moves of that game (seed {seed})"
EARLIER_MOVES = "The first {count:,} are left out."

# ---- Sweeps and searches

SWEEP = "Sweep"
SWEPT = "The same {games} at each value of {parameters}. Seed {seed}."
HOW_IT_MOVES = "{metric}: how does it change with {parameters}?"
WHAT_STAYS = "What stays the same?"
THEIR_CHARTS = "Their charts"
EVEN = "fair"
NOW = "as it is now"
KEY_CURVE = "In a curve, each dot is one value that was played, with its margin of doubt upright."
SOME_VALUES = "One value in {step:,} is drawn."
TUNING = "The search for better values"
WHAT_TO_CHANGE = "What should I change?"
TUNED = "{tried:,} of {mixes:,} possibilities tried. Seed {seed}."
IS_AIM_MET = "{aim}: is that met?"
AIM = "the aim"
KEY_AIM = "The shaded band is the aim. It is surely met when a thin line lies wholly inside it."
AIM_CONFIRMED = "On fresh games it is {verdict}, at {value}."
AIM_UNCONFIRMED = "So far it is {verdict}, at {value}. That is not confirmed on fresh games."
PRESENT, BEST = "Now: {point}", "Best: {point}"
WHAT_ELSE = "What else would change?"
MAY_SPOIL = "What meets an aim may spoil something else, so here are the other figures."
WHAT_WAS_TRIED = "What did the search try?"
TRIED = "These figures come from fewer games, and the best of them tends to look better than it is."

translatable(__name__)
