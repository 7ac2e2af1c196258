"""The best hand among some cards, as a number that compares with other hands.

In go a ranking's lines, as tables of keys by face id, and a list of faces. Out comes
`line * HAND_STEP + kickers`. The kickers are the digits of the hand's ranks, most significant
card first, followed by the digits of the same cards' tie-breaks.

Wild cards are never tried face by face. A hand may use the faces that are held, for free, and
one copy of any other face, at the cost of a wild card. So the search first finds the best ranks
that it can afford, by counting, and only then the faces that give the best tie-breaks.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import cast

from dsl.limits import MAX_NUMBER, MIN_NUMBER
from dsl.typed import HAND_STEP
from interpreter.kernel.patterns import Keys, Numbering, Terms, by_rank
from interpreter.kernel.remembering import Spend

# A number for each card of a hand, most significant card first.
Digits = tuple[int, ...]

_WIDE_BASE = MAX_NUMBER - MIN_NUMBER + 2


class RankingMatcher:
    """One ranking, over the `faces` that exist. `lines` go from best to worst.

    Raises ValueError if a hand of `size` cards has too many kickers to fit under HAND_STEP.

    If the ranks `vary` in play, hands must compare with those of other matchers. Then each digit
    has room for any number, and the kickers are a fraction of HAND_STEP.
    """

    def __init__(
        self,
        size: int,
        key: Keys,
        tie_break: Keys | None,
        lines: tuple[Terms, ...],
        faces: tuple[int, ...],
        wild: frozenset[int],
        most_wild: int | None,
        vary: bool = False,
    ) -> None:
        self._size = size
        self._key = cast("Numbering", key)
        self._wild = wild
        self._most_wild = most_wild
        self._plain = frozenset(f for f in faces if f not in wild and key[f] is not None)

        numberings = [self._key, *(numbering for line in lines for numbering in line.numberings)]
        self._digit = _digits(numbering[face] for numbering in numberings for face in self._plain)
        ties = cast("Numbering", tie_break or (None,) * len(key))
        tie_digit = _digits(ties[face] for face in self._plain)
        self._rank_base = len(self._digit) + 1
        self._tie_base = len(tie_digit) + 1
        self._scale = 1
        fits = (self._rank_base * self._tie_base) ** min(size, HAND_STEP.bit_length()) <= HAND_STEP
        if size >= HAND_STEP.bit_length() if vary else not fits:
            raise ValueError(f"a hand of {size} cards has too many kickers to compare")
        if vary:
            self._digit, tie_digit = _wide(self._digit), _wide(tie_digit)
            self._rank_base = self._tie_base = _WIDE_BASE
            self._scale = cast("int", Fraction(HAND_STEP, _WIDE_BASE ** (2 * size)))

        tie_of = {face: tie_digit.get(ties[face], 0) for face in self._plain}
        self._lines = [_Line(terms, size, self._key, tie_of) for terms in lines]

    def best(self, faces: Sequence[int], spend: Spend) -> int:
        """The best hand's value, where the worst line is 1; or 0 if no line fits."""
        spend(len(faces) + len(self._lines))
        held = [face for face in faces if face in self._plain]
        wilds = len([face for face in faces if face in self._wild]) if self._wild else 0
        if wilds:
            wilds = min(wilds, len(self._plain) - len(set(held)))
        if self._most_wild is not None:
            wilds = min(wilds, self._most_wild)
        count = min(self._size, len(held) + wilds)
        piles = sorted(_tally(held, self._key).values(), reverse=True)
        for index, line in enumerate(self._lines):
            if line.may_fit(piles, wilds, count) and (hand := line.best(held, wilds, count, spend)):
                return (len(self._lines) - index) * HAND_STEP + self._kickers(*hand) * self._scale
        return 0

    def _kickers(self, ranks: Digits, ties: Digits) -> int:
        """Missing cards count as the digit 0, which is below every other."""
        kickers = 0
        for base, digits in (
            (self._rank_base, [self._digit[rank] for rank in ranks]),
            (self._tie_base, list(ties)),
        ):
            for digit in digits + [0] * (self._size - len(digits)):
                kickers = kickers * base + digit
        return kickers


def _digits(values: Iterable[int | None]) -> dict[int | None, int]:
    """Number the distinct values from 1, in ascending order."""
    distinct = sorted({value for value in values if value is not None})
    return {value: digit for digit, value in enumerate(distinct, start=1)}


def _wide(values: Iterable[int | None]) -> dict[int | None, int]:
    """Number the values from 1, whatever others there are."""
    return {value: value - MIN_NUMBER + 1 for value in values if value is not None}


def _tally(faces: Iterable[int], numbering: Numbering) -> dict[int, int]:
    counts: dict[int, int] = {}
    for face in faces:
        if (rank := numbering[face]) is not None:
            counts[rank] = counts.get(rank, 0) + 1
    return counts


class _Ladder:
    """The faces of one family by their rank in one numbering, highest rank first."""

    def __init__(self, faces: list[int], numbering: Numbering, size: int) -> None:
        self.numbering = numbering
        self.faces = dict(sorted(by_rank(faces, numbering).items(), reverse=True))
        self.bit = {rank: 1 << step for step, rank in enumerate(self.faces)}
        ranks = tuple(self.faces)
        # Each run that the family has, highest first, with the mask of its ranks' bits.
        self.runs = [
            (ranks[step : step + size], ((1 << size) - 1) << step)
            for step in range(len(ranks) - size + 1)
            if size and ranks[step] - ranks[step + size - 1] == size - 1
        ]


class _Line:
    """One line of a ranking, with the tables that its searches read."""

    def __init__(self, terms: Terms, size: int, key: Numbering, tie_of: dict[int, int]) -> None:
        self.terms = terms
        self.key = key
        self.tie_of = tie_of
        self.has_ties = any(tie_of.values())
        self.marks = terms.marks(tie_of)
        # Whether the right ranks can still fail to make a hand, for want of the right faces.
        self.picky = bool(terms.different or (terms.runs and terms.groups))
        self._groups = sorted(terms.groups, reverse=True)
        self._fewest = max(
            sum(terms.groups), size if terms.same or terms.different or terms.runs else 0
        )
        families = terms.families(tie_of)
        self._family_of = {face: family for family, faces in enumerate(families) for face in faces}
        self._takes_all = len(families) == 1 and len(self._family_of) == len(tie_of)
        self._ladders = [
            [_Ladder(faces, numbering, size) for numbering in terms.numberings or (key,)]
            if terms.can_differ(faces, size)
            else []
            for faces in families
        ]
        self._family_sizes = [len(faces) for faces in families]

    def may_fit(self, piles: list[int], wilds: int, count: int) -> bool:
        """A quick test by counts alone. `piles` are the cards held of each rank, largest first."""
        return (
            count >= self._fewest
            and (not self._groups or self.shortfall(piles) <= wilds)
            and self.terms.allows_count(count)
        )

    def shortfall(self, piles: list[int]) -> int:
        """How many cards the line's groups lack."""
        return sum(self._groups) - sum(map(min, self._groups, piles))

    def best(
        self, held: list[int], wilds: int, count: int, spend: Spend
    ) -> tuple[Digits, Digits] | None:
        """The ranks and tie-breaks of the best `count` cards that make this line."""
        if not count:
            return (), ()
        best = None
        for family, members in self._by_family(held, every=wilds >= count).items():
            spare = wilds and min(wilds, self._family_sizes[family] - len(set(members)))
            if len(members) + spare < count or not self.terms.can_differ(members, count - spare):
                continue
            for ladder in self._ladders[family]:
                hand = _Search(self, ladder, members, spare, spend).best(count)
                if hand and (best is None or hand > best):
                    best = hand
        return best

    def _by_family(self, held: list[int], every: bool) -> dict[int, list[int]]:
        if self._takes_all:
            return {0: held}
        members: dict[int, list[int]] = {}
        if every:
            members = {family: [] for family in range(len(self._ladders))}
        for face in held:
            if face in self._family_of:
                members.setdefault(self._family_of[face], []).append(face)
        return members


class _Search:
    """The search for one line's best hand within one family and one numbering."""

    __slots__ = ("_counts", "_held", "_ladder", "_line", "_offers", "_spend", "_wilds")

    def __init__(
        self, line: _Line, ladder: _Ladder, held: list[int], wilds: int, spend: Spend
    ) -> None:
        spend(len(held) + len(ladder.faces))
        self._line = line
        self._ladder = ladder
        self._held = held
        self._wilds = wilds
        self._spend = spend
        self._counts = _tally(held, ladder.numbering)
        self._offers: dict[int, list[tuple[int, int, int]]] = {}

    def best(self, count: int) -> tuple[Digits, Digits] | None:
        line = self._line
        if line.terms.runs:
            candidates = self._runs(count)
        else:
            blocks = line.terms.groups + (1,) * (count - sum(line.terms.groups))
            ranks = self._ladder.faces if self._wilds else sorted(self._counts, reverse=True)
            candidates = self._sets(blocks, list(ranks), 0, (), self._wilds)
        for candidate in candidates:
            ties = self._ties(candidate) if line.has_ties or line.picky else ()
            if ties is not None:
                return candidate, ties
        return None

    def _runs(self, count: int) -> Iterator[Digits]:
        """The runs that the cards can afford, best first."""
        held = sum(map(self._ladder.bit.__getitem__, self._counts))
        needed = count - self._wilds
        return (ranks for ranks, bits in self._ladder.runs if (held & bits).bit_count() >= needed)

    def _sets(
        self, blocks: Digits, ranks: list[int], block: int, chosen: Digits, wilds: int
    ) -> Iterator[Digits]:
        """The affordable ways to give a rank to each block from `block` on, best first.

        The blocks are the line's groups, each of its own rank, then the kickers one by one.
        """
        if block == len(blocks):
            yield chosen
            return
        self._spend(len(ranks))
        amount = blocks[block]
        groups = len(self._line.terms.groups)
        # Blocks that could swap ranks are tried in descending order only.
        descending = block not in (0, groups) and amount == blocks[block - 1]
        for rank in ranks:
            used = chosen.count(rank)
            if (used and block < groups) or (descending and rank > chosen[-1]):
                continue
            held = self._counts.get(rank, 0)
            cost = used + amount - max(used, held)
            if cost > 0 and (cost > wilds or used + amount > len(self._offered(rank))):
                continue
            longer = chosen + (rank,) * amount
            if not self._line.picky or self._ties(longer) is not None:
                yield from self._sets(blocks, ranks, block + 1, longer, wilds - max(cost, 0))

    def _offered(self, rank: int) -> list[tuple[int, int, int]]:
        """The tie-break, cost and face of each card to be had of a rank: best, then cheapest."""
        if rank not in self._offers:
            tie_of, numbering, held = self._line.tie_of, self._ladder.numbering, self._held
            offers = [(tie_of[face], 0, face) for face in held if numbering[face] == rank]
            if self._wilds:
                offers += [(tie_of[f], 1, f) for f in self._ladder.faces[rank] if f not in held]
            self._offers[rank] = sorted(offers, key=lambda offer: (-offer[0], offer[1]))
        return self._offers[rank]

    def _ties(self, ranks: Digits) -> Digits | None:
        """The best tie-breaks of cards with these ranks, or None if no faces will do."""
        return self._pick(ranks, (), dict.fromkeys(ranks, 0), 0, self._wilds)

    def _pick(
        self, ranks: Digits, faces: Digits, passed: dict[int, int], taken: int, wilds: int
    ) -> Digits | None:
        """Go on from `faces`. Each rank's first `passed` offers are gone, and marks `taken`."""
        line = self._line
        if len(faces) == len(ranks):
            if line.terms.runs and line.terms.groups:
                piles = sorted(_tally(faces, line.key).values(), reverse=True)
                return None if line.shortfall(piles) else ()
            return ()
        if self._wilds and self._cost(ranks[len(faces) :], passed) > wilds:
            return None
        rank = ranks[len(faces)]
        offers = self._offered(rank)
        self._spend(len(offers))
        best: Digits | None = None
        for index in range(passed[rank], len(offers)):
            tie, cost, face = offers[index]
            # An equal tie-break can lead to a better hand only where faces get in each other's way.
            if best is not None and (tie < best[0] or not (line.picky and line.has_ties)):
                break
            mark = line.marks[face]
            if cost <= wilds and not mark & taken:
                gone = {**passed, rank: index + 1}
                rest = self._pick(ranks, (*faces, face), gone, taken | mark, wilds - cost)
                if rest is not None and (best is None or (tie, *rest) > best):
                    best = (tie, *rest)
        return best

    def _cost(self, ranks: Digits, passed: dict[int, int]) -> int:
        """The fewest wild cards with which the offers that are left can supply `ranks`."""
        cost = 0
        for rank in set(ranks):
            free = [face for _, paid, face in self._offered(rank)[passed[rank] :] if not paid]
            cost += max(0, ranks.count(rank) - len(free))
        return cost
