"""The best hand among some cards, which are given by id.

Wild cards are never tried face by face. A hand may use the faces that are held, for free, and
one copy of any other face, at the cost of a wild card. So the search first finds the best ranks
that it can afford, by counting, and only then the faces that give the best tie-breaks.
"""

from collections.abc import Sequence

from attrs import define

from interpreter.kernel.matching.kickers import MAX_LINES_IN_A_WORD, MISSING, code_of, hand_value
from interpreter.kernel.matching.ranking_tables import Ladder, Line, Ranking
from interpreter.kernel.matching.terms import (
    NO_FAMILY,
    Numbering,
    clashes,
)
from interpreter.kernel.state import State
from interpreter.wasm.intrinsics import INTERPRETED

Digits = tuple[int, ...]
"""A number for each card of a hand, most significant card first."""

_Hand = tuple[Digits, Digits]
"""Its ranks and its tie-breaks."""

_Offer = tuple[int, int, int]
"""A card to be had: its tie-break, its cost in wild cards, and its id."""


def best_hand(state: State, ranking: Ranking, ids: Sequence[int]) -> int:
    """The best hand's value, where the worst line is 1; or 0 if no line fits."""
    assert INTERPRETED or len(ranking.lines) < MAX_LINES_IN_A_WORD
    state.spend(len(ids) + len(ranking.lines))
    is_plain, is_wild = ranking.is_plain, ranking.is_wild
    held = [each for each in ids if is_plain[each]]
    wilds = sum([is_wild[each] for each in ids]) if len(held) < len(ids) else 0
    if wilds:
        wilds = min(wilds, ranking.plain - len(set(held)))
    if ranking.most_wild is not None:
        wilds = min(wilds, ranking.most_wild)
    count, piles = min(ranking.size, len(held) + wilds), _piles(ranking.key, held)
    for index, line in enumerate(ranking.lines):
        if count >= line.fewest and _lack(line, piles) <= wilds and line.terms.allows_count(count):
            hand = _best_of_line(state, ranking, line, held, wilds, count)
            if hand is not None:
                return _value(ranking, len(ranking.lines) - index, hand)
    return 0


def _value(ranking: Ranking, line: int, hand: _Hand) -> int:
    ranks, ties = hand
    codes = [code_of(rank, ranking.ranks) for rank in ranks]
    if ranking.has_ties:
        if len(ranks) < ranking.size:
            codes.append(code_of(MISSING, ranking.ranks))
        codes.extend([code_of(tie, ranking.ties) for tie in ties])
    return hand_value(line, codes)


def _piles(key: Numbering, ids: Sequence[int]) -> list[int]:
    """How many of the cards there are of each rank, most first."""
    piles: list[int] = []
    last = MISSING
    for rank in sorted([key[each] or 0 for each in ids]):
        if rank == last:
            piles[-1] += 1
        else:
            piles.append(1)
            last = rank
    piles.sort(reverse=True)
    return piles


def _lack(line: Line, piles: Sequence[int]) -> int:
    """How many cards the line's groups lack."""
    lack = 0
    for place, wanted in enumerate(line.piles):
        there = piles[place] if place < len(piles) else 0
        if wanted > there:
            lack += wanted - there
    return lack


@define(eq=False)
class _Search:
    """The search of one ladder. `counts` has the cards held on each rung."""

    state: State
    ranking: Ranking
    line: Line
    ladder: Ladder
    held: Sequence[int]
    wilds: int
    counts: list[int]
    offers: list[list[_Offer] | None]


def _best_of_line(
    state: State, ranking: Ranking, line: Line, held: Sequence[int], wilds: int, count: int
) -> _Hand | None:
    if count == 0:
        return (), ()
    family_of = line.families.family_of
    families = [family_of[each] for each in held]
    best: _Hand | None = None
    for family in list(range(len(line.ladders))) if wilds >= count else _distinct(families):
        if family == NO_FAMILY or families.count(family) + wilds < count:
            continue
        whole, members = line.families.members[family], [n for n in held if family_of[n] == family]
        spare = min(wilds, len(whole) - len(set(members))) if wilds else 0
        if len(members) + spare < count or (
            line.terms.different
            and not (
                line.families.can_differ(members, count - spare)
                and (spare == 0 or line.families.can_differ(whole, count))
            )
        ):
            continue
        for ladder in line.ladders[family]:
            state.spend(len(members) + len(ladder.ranks))
            offers: list[list[_Offer] | None] = [None] * len(ladder.ranks)
            counts = _counts(ladder, members)
            hand = _best_of_ladder(
                _Search(state, ranking, line, ladder, members, spare, counts, offers), count
            )
            if hand is not None and (best is None or hand > best):
                best = hand
    return best


def _distinct(numbers: Sequence[int]) -> list[int]:
    return list(dict.fromkeys(numbers))


def _counts(ladder: Ladder, ids: Sequence[int]) -> list[int]:
    counts = [0] * len(ladder.ranks)
    for each in ids:
        rank = ladder.numbering[each]
        if rank is not None:
            counts[ladder.rung_of[rank]] += 1
    return counts


def _best_of_ladder(search: _Search, count: int) -> _Hand | None:
    terms, counts = search.line.terms, search.counts
    if not terms.runs:
        blocks = terms.groups + (1,) * (count - sum(terms.groups))
        rungs = [rung for rung, held in enumerate(counts) if held or search.wilds]
        return _best_sets(search, blocks, rungs, 0, (), search.wilds)
    if len(counts) - counts.count(0) + search.wilds < count:
        return None
    for first in search.ladder.runs:
        if counts[first : first + count].count(0) <= search.wilds:
            hand = _hand(search, tuple(range(first, first + count)))
            if hand is not None:
                return hand
    return None


def _best_sets(
    search: _Search, blocks: Digits, rungs: Sequence[int], block: int, chosen: Digits, wilds: int
) -> _Hand | None:
    """The best affordable way to give a rung to each block from `block` on.

    The blocks are the line's groups, each of its own rank, then the kickers one by one.
    """
    if block == len(blocks):
        return _hand(search, chosen)
    search.state.spend(len(rungs))
    amount, groups = blocks[block], len(search.line.terms.groups)
    # Blocks that could swap ranks are tried in descending order only.
    descending = block != 0 and block != groups and amount == blocks[block - 1]
    for rung in rungs:
        used = chosen.count(rung)
        if (used and block < groups) or (descending and rung < chosen[-1]):
            continue
        cost = used + amount - max(used, search.counts[rung])
        if cost > 0 and (cost > wilds or used + amount > len(_offers(search, rung))):
            continue
        longer = chosen + (rung,) * amount
        if not search.line.is_picky or _ties(search, longer, (), (), search.wilds) is not None:
            hand = _best_sets(search, blocks, rungs, block + 1, longer, wilds - max(cost, 0))
            if hand is not None:
                return hand
    return None


def _hand(search: _Search, rungs: Digits) -> _Hand | None:
    """The best hand on these rungs, or None if no faces will do."""
    ties: Digits | None = ()
    if search.ranking.has_ties or search.line.is_picky:
        ties = _ties(search, rungs, (), (), search.wilds)
    return None if ties is None else (tuple([search.ladder.ranks[rung] for rung in rungs]), ties)


def _offers(search: _Search, rung: int) -> list[_Offer]:
    """The cards to be had on a rung: best, then cheapest."""
    offers = search.offers[rung]
    if offers is None:
        ladder, tie_of, held = search.ladder, search.ranking.tie_of, search.held
        rank = ladder.ranks[rung]
        offers = [(tie_of[each], 0, each) for each in held if ladder.numbering[each] == rank]
        if search.wilds:
            offers.extend([(tie_of[n], 1, n) for n in ladder.ids[rung] if n not in held])
        offers.sort(key=lambda offer: 2 * offer[0] - offer[1], reverse=True)
        search.offers[rung] = offers
    return offers


def _ties(
    search: _Search, rungs: Digits, picks: Digits, taken: Digits, wilds: int
) -> Digits | None:
    """The best tie-breaks of the cards after `picks`, which are places among their rungs' offers.

    The cards picked so far have the marks `taken`.
    """
    line = search.line
    if len(picks) == len(rungs):
        if line.terms.runs and line.terms.groups:
            ids = [_offers(search, rungs[card])[pick][2] for card, pick in enumerate(picks)]
            return None if _lack(line, _piles(search.ranking.key, ids)) else ()
        return ()
    if search.wilds and _cost(search, rungs, picks) > wilds:
        return None
    rung = rungs[len(picks)]
    offers = _offers(search, rung)
    search.state.spend(len(offers))
    best: Digits | None = None
    for pick in range(_passed(rungs, picks, rung), len(offers)):
        tie, cost, each = offers[pick]
        # An equal tie-break can lead to a better hand only where faces get in each other's way.
        if best is not None and (tie < best[0] or not (line.is_picky and search.ranking.has_ties)):
            break
        marks = line.families.marks[each]
        if cost <= wilds and not clashes(marks, taken):
            rest = _ties(search, rungs, (*picks, pick), taken + marks, wilds - cost)
            if rest is not None and (best is None or (tie, *rest) > best):
                best = (tie, *rest)
    return best


def _passed(rungs: Digits, picks: Digits, rung: int) -> int:
    """How many of a rung's offers are gone."""
    passed = 0
    for card, pick in enumerate(picks):
        if rungs[card] == rung:
            passed = pick + 1
    return passed


def _cost(search: _Search, rungs: Digits, picks: Digits) -> int:
    """The fewest wild cards with which the offers that are left can supply the rest of the hand."""
    cost, rest = 0, rungs[len(picks) :]
    for rung in _distinct(rest):
        left = _offers(search, rung)[_passed(rungs, picks, rung) :]
        cost += max(0, rest.count(rung) - sum([1 - offer[1] for offer in left]))
    return cost
