"""The test that tries each limit of the table server, since those need a server to talk to."""

_WEB = "tests/interpreter/players/web"
_LIMITS = f"{_WEB}/test_limits.py::"

TRIED = {
    "MOST_TABLES": f"{_LIMITS}test_tables",
    "MOST_STORED_BYTES": f"{_LIMITS}test_stored_size",
    "MOST_TABLE_MOVES": f"{_LIMITS}test_moves",
    "MOST_REMARKS": f"{_LIMITS}test_talk",
    "LONGEST_REMARK": f"{_LIMITS}test_talk",
    "MOST_CONNECTIONS": f"{_LIMITS}test_connections",
    "MOST_GUESTS": f"{_LIMITS}test_connections_by_one_link",
    "MOST_MESSAGE_BYTES": f"{_WEB}/test_refusals.py::test_an_oversized_message",
    "MOST_MESSAGES": f"{_LIMITS}test_the_rate_of_messages",
    "MOST_BOT_ITERATIONS": f"{_LIMITS}test_a_bots_budget",
    "MOST_BOT_SECONDS": f"{_LIMITS}test_a_bots_budget",
}
