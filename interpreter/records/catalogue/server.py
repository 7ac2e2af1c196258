"""The words of the table server."""

SERVE = "Open a card table in the browser, for these rulebooks or folders or the bundled games."
PORT_FLAG = "The port to listen on; 0 picks a free one."
HOST_FLAG = "The address to listen on; 0.0.0.0 lets other devices in."
ALLOW_HOST_FLAG = "Another name that people reach this server by, such as a tunnel's."
DATA_FLAG = "The file that keeps the tables, if not the one in your data folder."
OPEN_FLAG = "Open the lobby in your browser."

OWNER_LINK = "Your lobby is at {link}"
KEEP_IT = "Keep that link to yourself; each table has links for its players. Ctrl+C stops."
LOCAL_ONLY = "Only this computer can join. To let other devices in, add --host 0.0.0.0."
OTHER_DEVICES = "Other devices can join: open the lobby by this computer's address on the network."
CANNOT_LISTEN = "Cannot listen on {host}, port {port}: {reason}. Try another --port or --host."
NO_SUCH_PLACE = "There is no file or folder called {place}."

STORE_IN_USE = "{file} is in use by another server. Stop that one, or name another with --data."
STORE_UNUSABLE = "{file} cannot keep tables: {reason}. Name another file with --data."
STORE_FOREIGN = "it is not one of Cardwright's"
STORE_NEWER = "it was written by a newer Cardwright"

SPECTATOR = "Spectator"
CONCEDED = "{players} conceded."
DEALT_DIFFERENTLY = "chance has come out differently"
BOT_DIED = "A bot stopped unexpectedly. Reload the page to let it try again."

NOT_JSON = "it is not a JSON object"
UNKNOWN_TYPE = "its type is not one that this server knows"
HELLO_FIRST = "hello comes first, and only once"

REFUSALS = {
    "foreign-host": 'This server does not answer to "{name}". Start it with --allow-host {name}.',
    "foreign-origin": "Pages of other sites cannot use this server.",
    "too-large": "A message may hold {most} bytes at most.",
    "bad-message": "This message cannot be read: {why}.",
    "wrong-token": "This link opens no table here. Ask the host for it again.",
    "owner-only": "Only the person who started the server may do that.",
    "host-only": "Only the table's host may do that.",
    "table-full": "This table has too many people watching.",
    "not-found": "There is nothing here.",
    "unknown-rulebook": 'This server has no rulebook called "{name}".',
    "unknown-kind": 'A seat is for one of {known}, not "{name}".',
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
    "not-stored": "That could not be stored, so it was not done: {reason}.",
    "not-saved": "{reason}",
    "not-a-playtest": "That table was not opened in the studio.",
    "worker-died": "That stopped unexpectedly. Try it again.",
    "cannot-resume": "This table cannot be played again by this version of Cardwright: {reason}",
}
"""By the code that goes with each."""
