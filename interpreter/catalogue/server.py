"""The words of the table server."""

from dsl.languages import translatable

SERVE = (
    "Open your games, the studio and a card table in the browser. Guests are offered the "
    "rulebooks and folders that you name, or else the bundled games."
)
PORT_FLAG = "The port to listen on, 8000 by default; 0 picks a free one."
HOST_FLAG = "The address to listen on; 0.0.0.0 lets other devices in."
ALLOW_HOST_FLAG = (
    "A name or address that people reach this server by, such as https://cards.example."
)
BAD_HOST = (
    '"{name}" is not a name or an address. Write one such as cards.example, cards.example:8443 or '
    "https://cards.example, with no path after it."
)
NEW_LINK_FLAG = "Make a new owner's link. The earlier one stops working."
PUBLIC_ADDRESS = "Invitations will lead to {address}."
DATA_FLAG = "The file that keeps the tables, if not the one in your data folder."
GAMES_FLAG = "The folder that keeps My games, if not Cardwright in your documents."
OPEN_FLAG = "Open the lobby in your browser."

OWNER_LINK = "Your lobby is at {link}"
KEEP_IT = "Keep that link to yourself; each table has links for its players. Ctrl+C stops."
LOCAL_ONLY = "Only this computer can join. To let other devices in, add --host 0.0.0.0."
OTHER_DEVICES = "Other devices can join: open the lobby by this computer's address on the network."
CANNOT_LISTEN = "Cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
NO_SUCH_PLACE = "There is no file or folder called {place}."
PORT_IN_USE = (
    "Port {port} is in use, perhaps by another Cardwright. "
    "Stop that, or add --port 0 to take any free port."
)
STOPPED = "Stopped. Every table is kept in {file}, and its links will work again at the next start."

STORE_IN_USE = (
    "{file} is in use by another server or program. Stop that, or name another file with --data."
)
STORE_UNUSABLE = "{file} cannot keep tables: {reason}. Name another file with --data."
STORE_READ_ONLY = (
    "{file} cannot keep tables: you may not write to it, or to its folder. "
    "Name another file with --data."
)
STORE_FOREIGN = (
    "{file} is not one of Cardwright's, and was left as it is. Name another file with --data."
)
STORE_NEWER = (
    "{file} was written by a newer Cardwright, in format {version}, and this one reads up to "
    "{known}. Update Cardwright, or name another file with --data."
)
STORE_DAMAGED = (
    "{file} is damaged: {reason}. It was left as it is. "
    "Put a backup in its place, or to start afresh, move it away or name another file with --data."
)
STORE_UNREAD = "{file} cannot be read: {reason}."
NOT_A_FILE = "it is not a file"
NOT_A_DATABASE = "it is not a database, or has lost its header"
CUT_SHORT = "it is cut short"
BAD_PAGES = "part of it is missing or cannot be read"
PART_MISSING = "it lacks something that every file of tables has"
DISK_FULL = "the server's disk is full"
DISK_FAILED = "the server's disk is full or failing"
FILE_GONE = "the server's file was moved, deleted or replaced while it ran"
LOG_SET_ASIDE = (
    "{log} belongs to an earlier {file}, and may hold its latest moves. It is now {kept}. "
    "To open that earlier file again, give both their old names back. Otherwise, delete it."
)
STORE_FAILING = (
    "Cannot write to {file}: {reason}. Moves are refused until that is mended; none is lost."
)
PUT_AWAY = "Table {id} was moved to {file}. To open it, serve that with --data."
NOT_PUT_AWAY = "A table could not be put away. {reason}"
NO_PICTURE = (
    'The picture "{name}" is left out: it is not a PNG, JPEG, GIF, WebP, AVIF or SVG file '
    "in {folder}, or it is too large. {limit}"
)

SPECTATOR, HOST = "Spectator", "The host"
TABLE = "table {id}"
TOOK_BACK = "{name} took back a move."
REFUSED_TAKE_BACK = "{name} did not allow {asker} to take back a move."
WITHDREW = "The move stands: {asker} did not take it back."
CONCEDES = "{name} conceded."
BOT_PLAYS_ON = "{name} conceded. A bot plays that seat on, and cannot win."
SEAT_GIVEN = "{by} let the {bot} bot play for {name}."
SEAT_RETURNED = "{name} has their seat back."
RULES_EDITED = "The rulebook has been edited since the last game. This table has the new rules."
OPENED_ELSEWHERE = "Your link has just been opened in another tab or on another device."
SEAT_DECK = "Seat {seat}"
OPENING_DIFFERS = "The opening came out differently."
MOVE_DIFFERS = "Move {number} (player {player}) came out differently."
MOVE_DOES_NOT_FIT = "Move {number} (player {player}) does not fit the game."

NOT_JSON = "it is not a JSON object"
UNKNOWN_TYPE = "its type is not one that this server knows"
HELLO_FIRST = "hello comes first, and only once"
STEP, PACE, SEED, TIME, GAMES = "step", "pace", "seed", "time", "number of games"
"""What a bad number was given for."""

REFUSALS = {
    "foreign-host": (
        'The Host header of this request names "{name}", which this server does not answer to. '
        "Start it with --allow-host {name}."
    ),
    "foreign-origin": (
        'Pages of other sites cannot use this server. The Origin header is "{origin}", but the '
        'Host header is "{host}". Behind a proxy, give its address to --allow-host.'
    ),
    "too-large": "That is too long to send. {limit}",
    "too-fast": "Too much was sent too quickly: wait a moment. {limit}",
    "server-busy": "This server has too many visitors: try again later. {limit}",
    "server-full": "This server has no room for a new table: ask the person who runs it. {limit}",
    "too-many-moves": "This game has gone on too long for another move. {limit}",
    "too-much-talk": "There is no room for more talk, but play goes on. {limit}",
    "long-remark": "That is too long to say. {limit}",
    "slow-bot": "That is too long for a bot to think here. {limit}",
    "put-away": (
        "This table was put away. The person who runs the server can open it from the archive."
    ),
    "damaged-table": "This table's record is damaged, so it cannot be opened. Others are unharmed.",
    "table-in-use": "Somebody is at that table, so it cannot be removed now.",
    "not-removed": "The archive cannot be written, so the table stays. The terminal says why.",
    "not-read": "The server could not read its tables: {reason}.",
    "bad-message": "This message cannot be read: {why}.",
    "wrong-token": "This link opens no table here. Ask the host for it again.",
    "owner-only": "Only the person who started the server may do that.",
    "host-only": "Only the table's host may do that.",
    "table-full": "This link is open in too many places: close one, and reload. {limit}",
    "not-found": "There is nothing here.",
    "unknown-rulebook": 'This server has no rulebook called "{name}".',
    "unknown-kind": "{reason}",
    "unknown-seat": "This table has no such seat.",
    "bad-rulebook": "{errors}",
    "bad-settings": "{reason}",
    "bad-number": "The {name} is a whole number from 0 to {most}.",
    "bad-text": "That takes from 1 to {most} characters.",
    "bad-question": "{reason}",
    "name-taken": 'Another seat is called "{name}".',
    "no-seat": "Only a player may do that.",
    "not-your-seat": "That seat is not yours to play.",
    "bot-seat": "A bot is playing this seat.",
    "conceded": "That seat has conceded.",
    "closed": "That decision is no longer open.",
    "refused-choice": "{reason}",
    "fault": "{fault}",
    "over": "The game is over.",
    "not-over": "That shows every card, so it waits for the end of the game.",
    "take-back-open": "The table is deciding on a take-back.",
    "no-take-back": "Nobody is asking for a take-back.",
    "nothing-to-take-back": "You have made no choice that can be taken back.",
    "unknown-line": "Your log has no such line.",
    "not-stored": "That could not be stored, so it was not done: {reason}. Nothing else is lost.",
    "not-saved": "{reason}",
    "not-done": "{reason}",
    "bad-zip": "{reason}",
    "not-a-playtest": "That table was not opened in the studio.",
    "bot-died": "A bot stopped unexpectedly. Reload the page to let it try again.",
    "worker-died": "That stopped unexpectedly. Try it again.",
    "cannot-resume": (
        "This table cannot be played on. {reason}\n"
        "If an earlier release stored this game, it may have met a fault that is now corrected. "
        "The changelog (docs/changelog.md) lists them. The file is left as it is."
    ),
}
"""By the code that goes with each."""

translatable(__name__)
