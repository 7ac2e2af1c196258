"""Declarations of how a game is played: phases, values, comparisons, traits, hooks, scoring."""

from attrs import frozen

from dsl.syntax.base import Block, Declaration, Expression, Name, Node, Statement, Text
from dsl.syntax.components import Row, SortName
from dsl.syntax.statements import Pick


@frozen
class Require(Declaration, Statement):
    """`require …`: a declaration that refuses settings, or a statement in an action or offer.

    With `afterwards`, the condition is read as it would be once the lines under it have run.
    """

    condition: Expression
    reason: Text | None
    afterwards: bool = False


@frozen
class DeckLine(Node):
    """A card and its `count`. With no count, `words` are a line as typed, such as "2 Imp"."""

    words: str
    count: int | None


@frozen
class DeckList(Node):
    name: str
    lines: tuple[DeckLine, ...]


@frozen
class Decks(Declaration):
    """`decks from "decks.csv"`. In a Document, its `rows` or its `file` have become `lists`."""

    file: Text | None
    rules: tuple[Require, ...]
    rows: tuple[Row, ...]
    lists: tuple[DeckList, ...] = ()


@frozen
class EndWhen(Declaration, Statement):
    """`end when …`: a declaration that ends the game, or a statement that ends a phase."""

    condition: Expression
    reason: Text | None


@frozen
class Parameter(Node):
    name: Name
    sort: SortName | None


@frozen
class Setup(Declaration):
    body: Block


@frozen
class Play(Declaration):
    body: Block


@frozen
class Phase(Declaration):
    name: Name
    parameters: tuple[Parameter, ...]
    body: Block


@frozen
class Event(Declaration):
    name: Name
    parameters: tuple[Parameter, ...]
    body: Block


@frozen
class Action(Declaration):
    name: Name
    picks: tuple[Pick, ...]
    body: Block


def parameters_or_picks(declaration: Declaration) -> tuple[Parameter | Pick, ...]:
    """What stands in the brackets after the name of a declaration. An action has picks."""
    if isinstance(declaration, Action):
        return declaration.picks
    return getattr(declaration, "parameters", ())


@frozen
class Answer(Statement):
    """A line of a value: `5 if target.naval`."""

    value: Expression
    condition: Expression | None


@frozen
class Value(Declaration):
    """A `value`. Its body holds Let and Answer lines. `value limit = 7` has one Answer."""

    name: Name
    parameters: tuple[Parameter, ...]
    body: Block


@frozen
class BeatsFaces(Node):
    """`"A", "B" beats "C", "D"`"""

    winners: tuple[Expression, ...]
    losers: tuple[Expression, ...]


@frozen
class ComparisonKey(Node):
    """`higher it.rank`, `then lower it.motifs if …`"""

    higher: bool
    value: Expression
    condition: Expression | None


@frozen
class Comparison(Declaration):
    name: Name
    sort: SortName
    lines: tuple[BeatsFaces | ComparisonKey, ...]


@frozen
class Term(Node):
    """`word` is `at least`, `at most`, `exactly`, `same`, `different`, `all`, `wild` or
    `at most wild`, with one operand; or `groups` or `run`, with any number.

    `groups of` has their size. `at least groups of by` and the like also have a count before that,
    or a key after it.
    """

    word: str
    operands: tuple[Expression, ...]


@frozen
class TermLine(Node):
    """A line of a pattern or a ranking. In a ranking, all but `wild` lines have a name."""

    name: Name | None
    terms: tuple[Term, ...]
    condition: Expression | None


@frozen
class Pattern(Declaration):
    name: Name
    lines: tuple[TermLine, ...]


@frozen
class Ranking(Declaration):
    """`ranking poker of 5 by it.rank then it.motifs`"""

    name: Name
    size: Expression
    key: Expression
    tie_break: Expression | None
    lines: tuple[TermLine, ...]


@frozen
class Trigger(Node):
    """What narrows a hook or a `forbid`: `after I sail`, `before hit this during combat`.

    `doer` is `I` (also written `my`), `this`, `anyone` or None. `whose` follows the names, and
    is `this`, `my card` or None. `causes` are the traits or categories after `by`.
    """

    doer: str | None
    whose: str | None
    causes: tuple[Name, ...]
    during: tuple[Name, ...]


@frozen
class Hook(Declaration):
    """A rule whose `moment` is `before`, `instead` or `after` some routines.

    `prompt` is the text after `may`. `once` is `game` or a phase.
    """

    moment: str
    routines: tuple[Name, ...]
    condition: Expression | None
    may: bool
    prompt: Text | None
    once: Name | None
    priority: int
    body: Block
    trigger: Trigger | None = None
    repeatedly: bool = False


@frozen
class Forbid(Declaration):
    routines: tuple[Name, ...]
    condition: Expression | None
    reason: Text | None
    priority: int
    trigger: Trigger | None = None


@frozen
class Modifier(Declaration):
    """`set atk to 0 if …` or `change atk by -1 if …`; with a `subject`, `change this.atk by 1`."""

    sets: bool
    name: Name
    value: Expression
    condition: Expression | None
    priority: int
    subject: Expression | None = None


@frozen
class Ignore(Declaration):
    """`ignore stored of cards` if `borne`, else `ignore stored for cards`."""

    traits: tuple[Name, ...]
    borne: bool
    whom: Expression
    condition: Expression | None


@frozen
class Category(Declaration):
    """`category stored "Used once."`"""

    name: Name


@frozen
class Trait(Declaration):
    """A `trait`. `rules` are its Hook, Forbid, Modifier, Ignore and Action declarations."""

    name: Name
    parameters: tuple[Parameter, ...]
    categories: tuple[Name, ...]
    zones: tuple[Name, ...]
    rules: tuple[Declaration, ...]
    does_nothing: bool = False
    """Whether it says `nothing`, to show that it lacks rules on purpose."""
    card: Text | None = None
    """`card "Imp"` is a trait of that face alone. Its `name` has quotes, so no rule can say it."""

    @property
    def shown(self) -> str:
        return (self.card or self.name).shown


@frozen
class ScoreLine(Node):
    tie_break: bool
    label: Text
    value: Expression
    condition: Expression | None


@frozen
class Scoring(Declaration):
    lowest_wins: bool
    lines: tuple[ScoreLine, ...]


@frozen
class Always(Declaration):
    """`always sum(players.stones) == 18 "Stones are never lost."`"""

    condition: Expression
    reason: Text | None


@frozen
class Measure(Declaration):
    """`measure "Cards left": count(me.hand)`, which may end in an `if`."""

    label: Text
    value: Expression
    condition: Expression | None = None


@frozen
class Hint(Declaration):
    """`hint me.health - rival.health`"""

    value: Expression
