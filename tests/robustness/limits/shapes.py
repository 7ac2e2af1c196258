"""Rulebooks of any size that each grow in one way. All their cards are invented."""

HEAD = """game "Large"
players 2
track pot = 0
zone stock hidden
zone pile
each player
  zone hand private
"""
ASK = "for each player: choose pick from 1 to 2"


def lines(template, count, between="\n"):
    """`@` counts from 1, and `^` is one ahead of it."""
    numbered = (template.replace("@", str(n)).replace("^", str(n + 1)) for n in range(1, count + 1))
    return between.join(numbered)


def game(play="nothing", declarations="", cards=0):
    """`play` runs as the first player, then each player is asked one question."""
    body = "\n".join(f"  {line}" for line in play.split("\n"))
    deck = f"cards Card: every rank from 1 to {cards}\nsetup: create every Card in stock\n"
    rules = f"phase work\n{body}\nplay\n  as p1: work\n  {ASK}\n"
    return f"{HEAD}{deck if cards else ''}{declarations}\n{rules}"


def nest(heading, depth, innermost="pot += 1", beside=None):
    rows = []
    for level in range(depth):
        rows.append("  " * level + heading)
        rows += ["  " * (level + 1) + beside] if beside else []
    return "\n".join([*rows, "  " * depth + innermost])


def wrapped(template, depth, innermost):
    for _ in range(depth):
        innermost = template.replace("@", innermost)
    return innermost


def table(rows, columns=1):
    heading = lines("c@", columns, " | ")
    return f"cards Row\n  | name | {heading} |\n" + lines("  | R@ |" + " 1 |" * columns, rows)


def variants(count):
    return lines("option o@ = no\nvariant v@ if o@\n  track t@ = 0\n  after work: t@ += 1", count)


def doubling(depth, first="pot"):
    """Each value reads the next one twice."""
    return lines("value v@ = v^ + v^", depth) + f"\nvalue v{depth + 1} = {first}"


FLAT = {
    "sum": lambda n: game("pot = " + lines("(pot + @)", n, " + ")),
    "sum and difference": lambda n: game("pot = " + lines("3 - pot", n // 2, " + ")),
    "joined lists": lambda n: game("pot = count(" + lines("[pot, @]", n, " + ") + ")"),
    "and": lambda n: game("if " + lines("pot < @", n, " and ") + ": pot = 1"),
    "or": lambda n: game("if " + lines("pot == @", n, " or ") + ": pot = 1"),
    "max": lambda n: game("pot = max(" + lines("@", n, ", ") + ", pot)"),
    "list": lambda n: game("pot = sum([" + lines("pot + @", n, ", ") + "])"),
    "text": lambda n: game('say "' + lines("{pot}", n // 4, "") + '"'),
    "otherwise if": lambda n: game(
        "if pot < 0: nothing\n" + lines("otherwise if pot == @: pot = 0", n)
    ),
    "ifs": lambda n: game(lines("if pot == @: pot = 0", n)),
    "statements": lambda n: game(lines("pot += @", n)),
    "choices": lambda n: game(lines("if pot < @\n  choose n from 1 to 2\n  pot += n", n)),
    "menu": lambda n: game("choose\n" + lines('  "Take @": pot += @', n)),
    "actions": lambda n: game("take " + lines("a@", n, " or "), lines("action a@: pot += @", n)),
    "requirements": lambda n: game(
        "take act", "action act(n from 1 to 3)\n" + lines('  require n > pot - @ "No."', n)
    ),
    "lines of a value": lambda n: game(
        "pot = v", "value v\n" + lines("  @ if pot == @", n) + "\n  0"
    ),
    "values": lambda n: game(lines("pot += v@", n), lines("value v@ = @", n)),
    "phases": lambda n: game(lines("f@", n), lines("phase f@: pot += @", n)),
    "tracks": lambda n: game(lines("t@ += pot + t@", n), lines("track t@ = 0", n)),
    "zones": lambda n: game(lines("move 1 from stock to z@", n), lines("zone z@", n), cards=n),
    "hooks": lambda n: game("hit", "event hit\n" + lines("after hit if pot < @: pot += 1", n)),
    "traits": lambda n: game(
        lines("give me T@", n // 10) + "\nhit",
        "event hit\n" + lines("trait T@\n  after hit: pot += 1", n),
    ),
    "endings": lambda n: game("pot += 1", lines("end when pot == -@", n)),
    "scoring": lambda n: game("pot += 1", "scoring\n" + lines('  "Line @": pot', n)),
    "options": lambda n: game(lines("pot += o@", n), lines("option o@ = 1 from 0 to 9", n)),
    "answers": lambda n: game("if o == a1: pot = 1", "option o = " + lines("a@", n, " or ")),
    "examples": lambda n: game(
        "pot += 1", lines('example "No. @"\n  run work as p1\n  expect pot == 1', n)
    ),
    "rows": lambda n: game("create every Row in pile\npot = sum(pile by it.c1)", table(n)),
    "columns": lambda n: game("create every Row in pile", table(2, n)),
    "tables": lambda n: game(lines("create every T@ in pile", n), lines("cards T@: Card@", n)),
    "cards in hand": lambda n: game(
        "move stock to me.hand\nchoose card from me.hand\nmove card to pile", cards=n
    ),
    "cards dealt": lambda n: game("shuffle stock\ndeal all from stock to players.hand", cards=n),
    "cards one by one": lambda n: game(
        "shuffle stock\nfor each card in stock: move card to pile", cards=n
    ),
    "numbers to choose from": lambda n: game(f"choose n from 1 to {n}\npot = n"),
    "comments": lambda n: game(lines("# Line @", n) + "\npot = 1"),
}
