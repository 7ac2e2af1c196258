"""Writes the text of an `example` that plays a game again up to its present moment."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from textwrap import dedent, indent
from typing import NamedTuple

from dsl import Document, Outline, Settings, Span, typed
from dsl.languages import ENGLISH, speaking
from dsl.limits import MAX_NUMBER
from dsl.settings.values import written
from interpreter.api.game import Game
from interpreter.engine.machine import Machine
from interpreter.engine.session import play_traced
from interpreter.kernel.chance import MASK
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import State
from interpreter.lab.examples.positions import (
    Origin,
    RecordedMove,
    find_move,
    is_past_setup,
    runs_routine,
)
from interpreter.lab.examples.questions import ExampleQuestion
from interpreter.lab.settings_search import departures

WIDTH = 100
_QUOTES = (('"', '"'), ("“", "”"), ("«", "»"))


class _ExampleLine(NamedTuple):
    """A word that `seat` chooses or, with no seat, a whole step."""

    seat: int | None
    text: str


def write_example(game: Game, name: str) -> str:
    """An example that replays the game and passes: it ends with who is asked, or the result."""
    if (result := game.result) is None:
        claims = [f"p{decision.player + 1} is asked" for decision in game.decisions]
    elif game.example is not None:  # The end of a run ends such a game, but not an example.
        claims = [f"expect score(p{n}) == {score}" for n, score in enumerate(result.scores, 1)]
    else:
        winners = ", ".join(f"p{seat + 1}" for seat in result.winners)
        claims = [f"expect winners == [{winners}]" if winners else "expect empty(winners)"]
    return example_text(Origin.of(game), game.history, name, claims)


@speaking(ENGLISH.code)
def example_text(
    origin: Origin,
    moves: Sequence[RecordedMove],
    name: str,
    claims: Sequence[str],
    machine: Machine | None = None,
) -> str:
    """An example that makes `moves` and ends with the steps `claims`.

    The last move, or the opening, may end in a fault.
    """
    steps = [_with_line(origin)]
    lines = _example_lines(origin, machine or origin.machine(), moves)
    for seat, run in groupby(lines, key=lambda line: line.seat):
        texts = [line.text for line in run]
        steps += texts if seat is None else _wrapped(f"p{seat + 1} chooses ", texts)
    heading = _quoted(" ".join(name.split())) or _quoted(" ".join(name.replace('"', "'").split()))
    return f"example {heading}\n" + indent("\n".join([*steps, *claims]), "  ") + "\n"


def unusual_settings(outline: Outline, settings: Settings) -> list[str]:
    """The preset, the players and each setting off its default, as a `with` line spells them."""
    items = [f"players = {settings.players}"]
    if settings.preset is not None:
        items.insert(0, f"preset {settings.preset}")
    changed = departures(outline, settings).items()
    return items + [f"{name} = {written(value)}" for name, value in changed]


def _with_line(origin: Origin) -> str:
    items = unusual_settings(origin.rulebook.outline, origin.settings)
    seed = origin.seed if 0 <= origin.seed <= MAX_NUMBER else f'"{origin.seed & MASK}"'
    return f"with {', '.join(items)}, seed = {seed}"


def _example_lines(
    origin: Origin, machine: Machine, moves: Sequence[RecordedMove]
) -> list[_ExampleLine]:
    lines, in_setup = [_ExampleLine(None, "run setup")], True
    if origin.example is not None:
        steps = machine.program.examples[0].steps
        lines = [_ExampleLine(None, _as_laid_out(origin.rulebook.document, s.span)) for s in steps]
        in_setup = runs_routine([s for s in steps if isinstance(s, typed.Run)][-1], typed.SETUP)
    state = origin.initial_state(machine)
    with suppress(Fault):
        origin.open(machine, state)
    for move in (*moves, None):
        if in_setup and is_past_setup(machine, state):
            lines.append(_ExampleLine(None, "run play"))
            in_setup = False
        if move is None:
            break
        branch, index, clock = found = find_move(machine, state, move)
        if clock is not None and not (state.timed and clock == state.clock):
            lines.append(_ExampleLine(None, f"given clock = {clock}"))
        if index is not None:
            lines.append(_ExampleLine(move.seat, _word(machine, state, branch, index)))
        elif own := [at for at, line in enumerate(lines) if line.seat == move.seat]:
            del lines[own[-1]]  # A pick that was taken back has left no mark on the game.
        with suppress(Fault):
            play_traced(machine, state, found)
    return lines


def _word(machine: Machine, state: State, branch: int, index: int) -> str:
    """The choice's label, unless only its key can be written or would be understood."""
    question = ExampleQuestion(machine, state, branch)
    label, key = question.labels[index], question.options[index].key
    if label.isascii() and label.isdigit() and str(int(label)) == label:
        return label
    is_mistaken_for_done = label.casefold() == "done" and key != "done"
    return (not is_mistaken_for_done and _quoted(label)) or _quoted(key)


def _quoted(text: str) -> str:
    """The text in quotes, or an empty string if it contains every kind of quote."""
    for opening, closing in _QUOTES:
        if opening not in text and closing not in text:
            return opening + text.replace("{", "{{").replace("}", "}}") + closing
    return ""


def _wrapped(opening: str, words: Sequence[str]) -> Iterator[str]:
    line = opening + words[0]
    for word in words[1:]:
        if len(line) + len(word) + 4 > WIDTH:
            yield line
            line = opening + word
        else:
            line += f", {word}"
    yield line


def _as_laid_out(document: Document, span: Span) -> str:
    lines = document.text_of(span).split("\n")[span.line - 1 : span.end_line]
    lines[0] = " " * (span.column - 1) + lines[0][span.column - 1 :]
    return dedent("\n".join(lines)).rstrip()
