"""One rulebook whose every name and text looks like code or markup, and how to tell it stayed text.

All of it is invented, and harmless: at worst it would make a folder called MARKER.
"""

import re
from pathlib import Path

LOOKALIKES = {
    "formula": "=1+1;=2+2",
    "python": "''')+__import__('os').mkdir('MARKER')#\\",
    "format": "{0.__class__}{name}%(x)s%n${x}",
    "html": "</title></style></script>]]><img/src=x/onerror=alert(1)><script>alert(2)</script>&lt;",
    "markdown": "```[a](javascript:alert(3))![b](x.png)**c**|",
    "rich": "[/x][bold][@click=app.quit]:bat:\\[",
    "typst": "#panic()$x$@a",
}
"""Each must come out as it went in."""

COMMANDS = "::error::x ##[error]x ##vso[task.complete] %0A::stop-commands::x"
CONTROLS = "\x1b[2J\x9b31m\x1b]52;c;eA==\x07\x08\x7f\u202e\u2066"
TEXT = " ".join([*LOOKALIKES.values(), COMMANDS, CONTROLS])
FILE_NAME = "=$(x)<b>[bold]{0}%s'##[a] ::error::\x1b[2J\u202e.rules"
PLAYER = "<img/src=x>[/x]{0}=1"

_STEERS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_CI_COMMAND = re.compile(r"(?m)^\s*::\w|##(vso)?\[")


def quoted(text):
    return '"' + text.replace("{", "{{").replace("}", "}}") + '"'


_ROWS = "\n".join(
    f'  | "{name}" | {number} | "{TEXT}" | __call__(1) |'
    for number, name in enumerate([*LOOKALIKES.values(), COMMANDS, CONTROLS])
)
_RULES = f"""
game TEXT
  TEXT
players 2
option __class__ = 2 from 1 to 3
  TEXT
ruling __import__ = __dict__ or None
  TEXT
preset __main__: __class__ = 3
  TEXT
require __class__ > 1 TEXT

cards class
  TEXT
  | name | __len__ | __doc__ | traits |
ROWS
look colour = TEXT
look emoji = TEXT
look corner = it.__doc__
look picture = TEXT

zone __slots__ public
  TEXT
each player
  zone self private
  zone locals public active
  track __init__ = 0
  track __str__ = TEXT
  display TEXT: TEXT

setup
  TEXT
  create every class in __slots__
  say TEXT
  say {quoted(COMMANDS)}
play
  TEXT
  for each player
    take lambda or raise TEXT
    choose TEXT
      TEXT: tell me TEXT
      "{{me.__str__}}!": me.__init__ += 1 if __import__ == None otherwise __class__
  end TEXT
action lambda(card from __slots__ TEXT)
  TEXT
  move card to me.self
  move card to me.locals
  me.__init__ += card.__len__
  say "{{card}} {{card.__doc__}}"
  exec
action raise
  require me.__init__ > 50 TEXT
event exec
trait __call__(def: number)
  TEXT
  after exec, may TEXT
    me.__init__ += def
scoring
  TEXT: me.__init__
always count(__slots__) > 0 TEXT
measure TEXT: p1.__init__

example TEXT
  run setup
  expect count(__slots__) == 9
"""
RULES = _RULES.replace("TEXT", quoted(TEXT)).replace("ROWS", _ROWS)

FAILING = f"example {quoted(f'{TEXT}!')}\n  run setup\n  expect p1.__str__ == {quoted(COMMANDS)}\n"
FAULTY = f"phase yield\n  shuffle {quoted(TEXT)}\n  {quoted(TEXT)} {CONTROLS}\n"
FAULTING = RULES.replace("count(__slots__) > 0", "count(__slots__) > 8")
CHANGED = RULES.replace("+= card.__len__", f"-= card.__len__\n  say {quoted(TEXT)}")


def write(folder, rules=RULES, name=FILE_NAME):
    (path := Path(folder) / name).write_text(rules, "utf-8")
    return path


def assert_inert(output):
    """Nothing in it steers a terminal or a CI job, and nothing has run."""
    assert not _STEERS.findall(output)
    assert not _CI_COMMAND.findall(output)
    assert not Path("MARKER").exists()


def assert_verbatim(output, kinds=LOOKALIKES):
    """Wherever its lines were broken."""
    joined = "".join(output.split())
    assert [kind for kind in kinds if LOOKALIKES[kind] not in joined] == []
