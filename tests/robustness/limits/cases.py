"""For each limit, a way to ask for a given amount: files in a folder, and the command to run."""

import zipfile
from collections.abc import Callable
from typing import NamedTuple

import xlsxwriter
from PIL import Image

from dsl.limits import MAX_SAVE_BYTES, MAX_TRANSLATION_BYTES
from tests.robustness.limits.shapes import game, lines, nest, table, variants, wrapped
from tests.support.commands import cardwright

EXAMPLE = 'example "It plays"\n  run play\n  play on\n  expect game_over\n'
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>'


class Case(NamedTuple):
    """`prepare` takes an amount and a folder, and gives the command's arguments.

    `overhead` is the share of the limit that the rest of the rulebook may use up. A case that is
    `slow` at its limit is tried there only in the long run.
    """

    prepare: Callable
    overhead: float = 0
    slow: bool = False


def written(folder, text, command="test"):
    (folder / "large.rules").write_text(text + EXAMPLE, "utf-8")
    return [command, str(folder / "large.rules")]


def rules(make, command="test", **details):
    return Case(lambda amount, folder: written(folder, make(amount), command), **details)


def listed(folder, name, text=None):
    if text is not None:
        (folder / name).write_text(text, "utf-8")
    return written(folder, game("create every Row in pile", f'cards Row from "{name}"'))


def decks(make):
    def prepare(amount, folder):
        (folder / "decks.txt").write_text(make(amount), "utf-8")
        return written(folder, game("create my decklist in pile", 'decks from "decks.txt"', 2))

    return Case(prepare)


def padded(path, size):
    """Past the limit a file is never read, so the system may leave it hollow."""
    with path.open("ab") as file:
        file.truncate(size)


def file_size(size, folder):
    line = "  pot = 1  # " + "-" * 86 + "\n"
    return written(folder, game() + "phase long\n" + line * (size // len(line) - 5))


def spreadsheet(size, folder):
    with xlsxwriter.Workbook(folder / "rows.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["name", "Fox"])
    with (
        zipfile.ZipFile(
            folder / "rows.xlsx", "a", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("xl/media/filler.bin", "w") as filler,
    ):
        for _ in range(size // 10**6 - 1):
            filler.write(bytes(10**6))
    return listed(folder, "rows.xlsx")


def save(size, folder):
    """A short game is saved, then drawn out to the size by repeating its first move."""
    path, move = folder / "game.yaml", '- {player: 1, label: "1", key: "1"}\n'
    _, source = written(folder, game("repeat 1 times: choose n from 1 to 1"))
    cardwright("play", source, "--seats", "random,random", "--save", str(path))
    if size > MAX_SAVE_BYTES:
        padded(path, size)
    else:
        text, turns = path.read_text("utf-8"), size // len(move) - 100
        text = text.replace(move, move * turns, 1).replace("repeat 1 ", f"repeat {turns} ")
        path.write_text(text.replace("move_count: 3", f"move_count: {turns + 2}"), "utf-8")
    return ["replay", str(path)]


def picture(size, folder):
    (folder / "art.svg").write_text(PICTURE.ljust(size - 1) if size < 10**8 else PICTURE)
    padded(folder / "art.svg", size - 1)
    arguments = written(folder, game(declarations='look picture = "art.svg"', cards=1), "print")
    return [*arguments, "-o", str(folder / "cards.pdf")]


def picture_pixels(pixels, folder):
    Image.new("1", (10_000, pixels // 10_000)).save(folder / "art.png", compress_level=1)
    arguments = written(folder, game(declarations='look picture = "art.png"', cards=1), "print")
    return [*arguments, "--only", "cards", "-o", str(folder / "cards.pdf")]


def parts(count, folder):
    for number in range(1, count + 1):
        (folder / f"part{number}.rules").write_text(f"track t{number} = 0", "utf-8")
    return written(folder, game(declarations=lines('use "part@.rules"', count)))


def cells(count, folder):
    heading = "name," + lines("c@", 99, ",")
    return listed(
        folder, "rows.csv", f"{heading}\n" + lines("R@" + "," * 98 + ",1", count // 100 - 1)
    )


def aliases(count, folder):
    rows = "- {name: First, life: &usual 8}\n" + lines("- {name: R@, life: *usual}", count)
    return listed(folder, "rows.yaml", rows)


def translation(make, **details):
    def prepare(amount, folder):
        (folder / "large.fr.po").write_text(make(amount), "utf-8")
        return written(folder, game(), "check")

    return Case(prepare, **details)


def translation_size(size, folder):
    entry = f'msgid "{"a" * 981}"\nmsgstr ""\n'
    (folder / "large.fr.po").write_text(entry * (min(size, MAX_TRANSLATION_BYTES) // 1000), "utf-8")
    padded(folder / "large.fr.po", size)
    return written(folder, game(), "check")


def entries(count):
    return 'msgid "a"\nmsgstr""\n' * count


def nodes(count):
    """Each `let` that a requirement reads is written out again, so a short text makes many."""
    terms = "let a = " + lines("pot", 99, " + ") + "\n  let b = " + lines("a", 20, " + ")
    return f"action act\n  {terms}\n" + lines('  require b >= 0 "No."', count // 6000)


def columns(count):
    return "cards Card: every rank from 1 to 10000\n" + "kind Wide\n" + table(1, count - 2)[10:]


def copies(count):
    return "cards Row\n  | name | copies |\n" + lines("  | R@ | 100 |", count // 100)


def chain(length):
    return lines("value v@ = v^ + 1", length - 1) + f"\nvalue v{length} = pot"


def triggers(depth):
    return lines("event e@\nafter e@: e^", depth) + f"\nevent e{depth + 1}"


COUNTDOWN = "event count_down(n: number)\n  if n > 1: count_down(n - 1)"

CASES = {
    "MAX_FILE_BYTES": Case(file_size, slow=True),
    "MAX_UNPACKED_BYTES": Case(spreadsheet),
    "MAX_SAVE_BYTES": Case(save, slow=True),
    "MAX_PICTURE_BYTES": Case(picture, slow=True),
    "MAX_PICTURE_PIXELS": Case(picture_pixels, slow=True),
    "MAX_FILES": Case(parts),
    "MAX_LIST_CELLS": Case(cells, slow=True),
    "MAX_DECKS": decks(lambda n: "deck,card,count\n" + lines("D@,1,1", n)),
    "MAX_DECK_LINES": decks(lambda n: lines("1 x 1", n)),
    "MAX_DECK_CARDS": decks(lambda n: f"{n} x 1"),
    "MAX_TRANSLATION_BYTES": Case(translation_size, slow=True),
    "MAX_ENTRIES": translation(entries, slow=True),
    "MAX_ENTRY_LINES": translation(lambda n: entries(1) + '""\n' * (n - 2)),
    "MAX_ALIASES": Case(aliases),
    "MAX_FAULTS": rules(lambda n: game(lines("pot = absent@", n)), "check"),
    "MAX_RUN_ON_LENGTH": rules(lambda n: game("pot = sum([\n" + lines("  1,", n - 2) + "\n  1])")),
    "MAX_TEXT_LENGTH": rules(lambda n: game('say "' + "a" * n + '"')),
    "MAX_NAMES": rules(lambda n: game(lines("let n@ = pot", n))),
    "MAX_LOOP_DEPTH": rules(lambda n: game("repeat 1 time: " * n + "pot += 1")),
    "MAX_BLOCK_DEPTH": rules(lambda n: game(nest("if pot == 0", n - 1))),
    "MAX_EXPRESSION_DEPTH": rules(lambda n: game("pot = " + wrapped("abs(@)", n - 1, "pot"))),
    "MAX_TEXT_DEPTH": rules(lambda n: game("say " + wrapped('"{@}"', n, "pot"))),
    "MAX_LIST_DEPTH": rules(lambda n: game("let lists = " + wrapped("[@]", n, "pot"))),
    "MAX_PLAYERS": rules(lambda n: game().replace("players 2", f"players {n}")),
    "MAX_VARIANTS": rules(lambda n: game(declarations=variants(n)), "check"),
    "MAX_PRESETS": rules(
        lambda n: game("pot = o", "option o = 0\n" + lines("preset s@: o = @", n)), "check"
    ),
    "MAX_FACES": rules(lambda n: game(cards=n)),
    "MAX_COPIES": rules(lambda n: game("create every Row in pile", copies(n))),
    "MAX_CELLS": rules(
        lambda n: game(declarations=columns(n // 10_000)).replace("10000", "9999"), slow=True
    ),
    "MAX_GRID": rules(lambda n: game(declarations=f"zones map: {n // 20} by 20")),
    "MAX_PICKS": rules(lambda n: game("choose " + lines("n@ from 1 to 2", n, ", "))),
    "MAX_NUMBER": rules(lambda n: game(f"pot = {n // 10}\npot = pot * 10")),
    "MAX_LIST_LENGTH": rules(lambda n: game(f"pot = sum((1 to {n}) by 1)")),
    "MAX_PIECES": rules(
        lambda n: game(f'let words = "a"\nrepeat {n - 1} times: words = "{{words}}a"')
    ),
    "MAX_RANGE_LENGTH": rules(lambda n: game(declarations=f'require players in 1 to {n} "No."')),
    "MAX_NODES": rules(lambda n: game("take act", nodes(n)), overhead=0.05, slow=True),
    "MAX_CHECKED_NODES": rules(
        lambda n: game("take act", f"{nodes(100_000)}\n{variants(n // 100_000 - 5)}"),
        "check",
        slow=True,
    ),
    "MAX_CHAIN_LENGTH": rules(lambda n: game("pot = v1", chain(n))),
    "MAX_FOLDING_STEPS": rules(
        lambda n: game(declarations=lines("track t@ = count(1 to 10000)", n // 20_000)),
        overhead=0.01,
    ),
    "MAX_STEPS": rules(lambda n: game(f"repeat {n} times: nothing"), overhead=0.01),
    "MAX_CARDS": rules(
        lambda n: game(f"repeat {n // 1000 - 1} times: create every Card in stock", cards=1000)
    ),
    "MAX_HAND_SIZE": rules(
        lambda n: game(
            "if long(stock) >= Any: pot = 1", f"ranking long of {n} by it.rank\n  Any", cards=130
        )
    ),
    "MAX_CALL_DEPTH": rules(lambda n: game(f"count_down({n - 1})", COUNTDOWN)),
    "MAX_HOOK_DEPTH": rules(lambda n: game("e1", triggers(n))),
}
