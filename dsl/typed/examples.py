"""A rulebook's examples, in the typed form: steps for the example runner to take in order."""

from enum import Enum, auto

from attrs import frozen

from dsl.typed.base import Node
from dsl.typed.expressions import Expression
from dsl.typed.statements import Block


@frozen
class Step(Node):
    pass


@frozen
class Given(Step):
    """Changes the position, and leaves an open question open."""

    body: Block


@frozen
class Run(Step):
    """Runs as a phase would, in place of any run that is still waiting."""

    body: Block


@frozen
class Chooses(Step):
    """A seat's answers. Each is a label as written, with spaces for `_`; a player is `p1`, `p2`…"""

    seat: int
    answers: tuple[str, ...]


@frozen
class PlayOn(Step):
    pass


@frozen
class Expect(Step):
    """One side of a top-level `and` in an `expect`. A failure shows the `parts` compared."""

    condition: Expression
    parts: tuple[Expression, ...]


class Claim(Enum):
    OFFERED = auto()
    OFFERED_ONLY = auto()
    NOT_OFFERED = auto()
    REFUSED = auto()
    ASKED = auto()
    NOT_ASKED = auto()
    READS = auto()
    DOES_NOT_READ = auto()
    SEES = auto()
    DOES_NOT_SEE = auto()


@frozen
class Observe(Step):
    """What a seat is offered, reads or sees. `words` are as in Chooses."""

    seat: int
    claim: Claim
    words: tuple[str, ...]
    because: str | None


@frozen
class Example(Node):
    name: str
    steps: tuple[Step, ...]
