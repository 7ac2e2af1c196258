"""A game that is played at the terminal with `--save`, and a scripted person to play it."""

import io

from interpreter.records.saves import read_save

LONG = "play\n  repeat 9 times\n    as p1: take go or pass\naction go\n  me.points += 1\n"
PLAY = ["play", "game.rules", "--plain", "--seats=human,random", "--save=s.yaml"]


class Person(io.StringIO):
    """Types each text, and calls each function, in turn."""

    def __init__(self, *steps):
        super().__init__()
        self._steps = iter(steps)

    def readline(self):
        for step in self._steps:
            if isinstance(step, str):
                return f"{step}\n"
            step()
        return ""


def moves_in(file):
    return len(read_save(file).moves)
