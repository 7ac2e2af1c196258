"""The words of the lobby and the table, and those that every page shares."""

from dsl.languages import Plural, translatable

NEEDS_SCRIPT = "This page needs JavaScript."
LANGUAGE = "Language"
CLOSE = "Close"
CANCEL = "Cancel"
YES = "Yes"
NO = "No"
LABELLED = "{label}: {text}"
UNREACHABLE = "The server cannot be reached."
BAD_LINK = "This link does not open a table. Ask the host for it again."

# The lobby
LOBBY = "Lobby"
CHOOSE_GAME = "Choose a game"
READING_RULEBOOKS = "Reading the rulebooks…"
NO_RULEBOOKS = "There is no rulebook here."
SEARCH = "Search the games"
ANY_PLAYERS = "Any number of players"
FOR_PLAYERS = Plural("For {count:,} player", "For {count:,} players")
NO_MATCH = "No game matches."
GROUPS = {
    "own": "Your rulebooks",
    "parts": "Parts",
    "original": "Original games",
    "alone": "To play alone",
    "two": "For two",
    "more": "For a group",
}
YOUR_TABLES = "Carry on"
FINISHED_TABLES = "Finished games"
SHOW_ALL = "Show all {count}"
VERSION = "Version {version}"
CURRENT_VERSION = "Version {version} (current)"
EARLIER_VERSION = "Version {version} (earlier rules)"
CONCEDED_BY = Plural("{names} conceded.", "{names} conceded.")
REMOVE = "Remove"
REMOVE_ONE = "Remove {title} of {date}"
CONFIRM_REMOVE = (
    "Its links will stop working, and it will no longer count in reports. It is kept in the "
    "server's archive."
)
CONFIRM_FORGET = "This browser will forget the table. Its link still works."
STALE_OWNER = (
    "This owner's link is not that of this server. Open the one that the server printed as it "
    "started."
)
GAME_COUNT = Plural("{count:,} game", "{count:,} games")
NOTE_COUNT = Plural("{count:,} note", "{count:,} notes")
PLAYTESTS = "Playtests: {counts}"
PLAYTESTS_OF = "Playtests of {title}"
WHICH_GAMES = "Games to report on"
NO_PEOPLE = "No person has played this game yet."
REPORTING = "Counting the games, and having bots play beside them…"
WHOLE_REPORT = "The whole report, with charts and cards"
NOTES = "Notes"
NOTE_TAKEN_BACK = "{name}, on a move that was taken back"
NOTE_AFTER_MOVE = "{name}, after move {step}"
NOTE_AT_DEAL = "{name}, at the deal"
SHOWS_HAND = "still in play: this shows the writer's cards"
DAMAGED = Plural(
    "Damage to the server's file hides {count:,} table from this list. Nothing was deleted.",
    "Damage to the server's file hides {count:,} tables from this list. Nothing was deleted.",
)
FINISHED = "Finished"
IN_PLAY = "In play"
PLAYER_COUNT = Plural("{count:,} player", "{count:,} players")
PLAYER_RANGE = "{least} to {most} players"
ERRORS = Plural("{count:,} error", "{count:,} errors")
EDIT = "Edit in the studio"
EDIT_ONE = "Edit in the studio: {title}"
PART_OF = "A part of {titles}"
UNUSED_PART = "A part that no game here uses"
ABOUT_PART = (
    "This is a part, and not a game to play. A rulebook brings its rules in with a line that "
    "starts with “use”."
)
MEND_FIRST = "This rulebook cannot be played until these are mended:"
PRESET = "Preset"
NO_PRESET = "Standard"
ABOUT_NO_PRESET = "The game with its usual settings."
ALL_SETTINGS = "Show the settings that do not apply"
PLAYERS = "Players"
SEATS = "Seats"
SEAT_NUMBER = "Seat {seat}"
SEAT_NAME = "Name for seat {seat}"
SEAT_DECK = "Deck for seat {seat}"
SEAT_DECK_LIST = "Cards of the deck for seat {seat}"
DECK = "Deck: {name}"
ANY_DECK = "A deck by chance"
NO_DECK = "Brings no deck"
PASTE_DECK = "Paste a deck…"
DECK_PLACEHOLDER = "A card on each line, such as: 2 Imp"
NAME_PLACEHOLDER = "Name"
PERSON = "Person"
BOTS = {
    "random": "Random bot",
    "greedy": "Greedy bot",
    "skilled": "Skilled bot",
    "search": "Search bot",
}
ABOUT_BOTS = {
    "random": "Plays any legal move, with no plan. Good for trying the rules out.",
    "greedy": "Takes what scores best just now. An easy rival.",
    "skilled": "Looks ahead a little, and answers at once. A fair rival.",
    "search": "Tries many ways that the game could go on. The strongest, and takes a moment.",
}
BOTS_ARE_FAIR = "No bot sees more than a person in its seat would."
SHARING = "People play"
OWN_DEVICES = "On their own devices"
ONE_SCREEN = "On this one screen"
PACE = "Bots play"
PACES = {
    "slow": "Slowly",
    "steady": "At a steady pace",
    "instant": "At once",
}
OPTIONS = "Options"
RULINGS = "Rulings"
ABOUT_RULINGS = "Where the game's own text is silent, these settle it."
SEED = "Seed"
ABOUT_SEED = "The same seed gives the same deal. Leave it empty for a fair game."
DEAL = "Deal"

# The table
JOINING = "Joining the table…"
FAULT = "The rules met a fault, and the game stays where it was.\n{text}"
BOT_STOPPED = "A bot could not move. {text}"
RECONNECTING = "The connection dropped. Trying again…"
TABLE = "Table"
YOU = "you"
TEAM = "Team {team}"
SIDE = "Side {side}"
OUT = "out"
CONCEDED = "conceded"
AWAY = "away"
THEIR_TURN = "turn"
CHOOSING = "choosing"
WINNER = "winner"
CLOCK = "Clock"
SEEDED = "The host chose this deal's seed."
ZONE = Plural("{title}, {count:,} card", "{title}, {count:,} cards")
CARD_COST = "cost"
HIDDEN_CARD = "Hidden card"
UNSEEN = Plural("You cannot see {count:,} card.", "You cannot see {count:,} cards.")
FACE_DOWN = "face down"
TURNED = "turned"
PICKED = "picked"
STANDS_FOR = "as {name}"
STAND_IN = "{corner} as {name}"
PRINTED = "printed {value}"
TARGETED = "◎ target"
NEW_GROUP = "new: {name}"
SCROLL_FOR_MORE = "More"

# Watching
WHAT_HAPPENED = "What happened · {step} of {steps}"
OUTCOME = "The outcome"
PAUSE = "Pause"
RESUME = "Play"
SKIP = "Skip"
CARRY_ON = "Continue"
WATCH_AGAIN = "Watch again"
PLAYBACK = "Show the moves"
PLAYBACKS = {
    "slow": "Slowly",
    "steady": "At a steady pace",
    "quick": "Quickly",
    "endings": "Only how a round ends",
}

# Choosing
YOUR_MOVE = "Your move"
WAITING_FOR = "Waiting for {names}…"
WATCHING = "You are watching."
CLICK_HIGHLIGHTED = "Pick what is highlighted."
UNDO = "Undo"
SUGGEST = "Suggest a move"
SUGGESTING = "Looking for a good move…"
SUGGESTION = "Suggested: {moves}."
THEN = "{first}, then {next}"
OUTLOOK = "It won about {wins} in 10 trial games."
NO_SUGGESTION = "There is no suggestion. {reason}"
SUGGESTED = "Suggested"
WHICH_USE = "What will you do with {name}?"
WHERE_TO = "Pick where it goes, or drag it there."
CANNOT_GO_THERE = "It cannot go there."
RULED_OUT = "Not allowed ({count})"
NOT_ALLOWED = "Not allowed now"
READ_CARDS = "Read the cards"
AMOUNT = "Amount"
LESS = "Less"
MORE = "More"
CONFIRM = "Choose {value}"
NOT_YOUR_MOVE = "It is not your move."
NOT_ASKED = "This card is not one of the choices now."
CURTAIN = "Pass the screen to {name}."
LIFT = "I am {name}: show my cards"
ASKS_TAKE_BACK = "{name} asks to take back their last move."
AGREE = "Allow it"
REFUSE = "Refuse"
WITHDRAW = "Keep the move"
BOT_FOR = "Let a bot play for {name}"
SEAT_BACK = "Take my seat back"
NOTE = "Note"
NOTE_TITLE = "A note on this moment"
ABOUT_NOTE = (
    "The designer will find it with this position. The other players can read it in the saved "
    "game, once the game is over."
)
NOTE_PLACEHOLDER = "What was confusing, dull or great?"
KEEP_NOTE = "Keep the note"
NOTED = "Your note is kept."
REMATCH_FAILED = "The rematch could not be opened with the rulebook as it is now."
SAME_RULES = "Play with the rules of this game"

# The side
LOG = "Log"
CHAT = "Table talk"
TO_SIDE = "Log"
UNREAD = Plural("Talk: {count} new", "Talk: {count} new")
SAY = "Say"
SAY_PLACEHOLDER = "Say something…"
NO_REASONS = "No rule has more to say about this."
LINE_IN_FILE = "{file}, line {line}"
LINE = "line {line}"

# The bar and its dialogs
RULES = "Rules"
SETTINGS = "Settings of this table"
RULEBOOK_TEXT = "The rulebook itself"
INVITE = "Invite"
ABOUT_INVITE = "Send each player their own link. Whoever has a link can play that seat."
LOOPBACK_ONLY = (
    "These links work on this computer alone. To reach other devices, start the server with "
    "--host 0.0.0.0 and open it by its network address."
)
SCREEN_LINK = "Everyone, on one screen"
SPECTATOR_LINK = "Spectators"
LINK_FOR = "Link: {name}"
PLAYED_BY = "Who plays for {name}"
COPY = "Copy"
COPIED = "Copied"
MENU = "Menu"
TAKE_BACK = "Take back"
YOUR_NAME = "Your name"
RENAME = "Rename"
AUTO_PASS = "Pass for me when passing is all that I can do"
AUTO_PASS_AMONG_PEOPLE = "Pass for me when passing is all that I can do (the others may notice)"
SORT_HAND = "Sort my hand"
ANIMATE = "Animate the cards"
CONCEDE = "Concede"
CONFIRM_CONCEDE = "Give up this game? It cannot be undone."
KEYS = (
    "Tab goes from zone to zone, and the arrow keys from card to card. N goes to the next "
    "choice, Enter takes it, U undoes a pick, S suggests a move, and W shows the last moves "
    "again. Escape skips them."
)

# The end
GAME_OVER = "Game over"
YOU_WIN = "You win!"
WINS = Plural("{names} wins.", "{names} win.")
NOBODY_WINS = "Nobody wins."
SHARED = "{names} share first place."
SCORE_SHEET = "Score sheet"
TOTAL = "Score"
TIE_BREAK = "{label} (tie-break)"
REMATCH = "Rematch"
JOIN_REMATCH = "Join the rematch"
REVIEW = "Step through"
DOWNLOAD = "Download"
STEP = "Step"
STEP_OF = "Step {step} of {steps}"
THE_DEAL = "The deal"
PREVIOUS = "Back"
NEXT = "Next"
LEAVE_REVIEW = "Done"

translatable(__name__)
