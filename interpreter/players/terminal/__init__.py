"""The terminal player: a game and typed answers in; the table, the log and the choices out."""
