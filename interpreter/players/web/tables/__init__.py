"""Tables in play: their seats, moves, bots, and what each seat is sent."""
