"""Warns of a `let` that names a zone where a copy was meant, and of a cleanup that is skipped."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.taints import is_of_cards_or_zones
from dsl.checker.lint.walks import StepBudget, statements
from dsl.checker.types import core
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.typed import Op, Over

_Owner = typed.Routine | typed.Hook


class _ZoneRef(NamedTuple):
    """A zone as the rules spell it. `holder` is None for the table's, and for each player's."""

    number: int
    holder: str | None


def _zones(node: typed.Node) -> list[_ZoneRef]:
    """The zones that an expression names."""
    return _zones_among(typed.walk(node))


def _spelling(holder: typed.Expression | None) -> str | None:
    """A key for comparing holders. Every `me` has the same one, since phases inherit it."""
    match holder:
        case None | typed.Read(typed.Local(name="it")):
            return None
        case typed.Read():
            return holder.local.name
        case typed.Operation():
            return f"{holder.op} {[*map(_spelling, holder.operands)]}"
    return repr(holder)


def _overlap(first: Iterable[_ZoneRef], second: list[_ZoneRef]) -> bool:
    """Whether a zone of the first may be one of the second."""
    holders = ((x.holder, y.holder) for x in first for y in second if x.number == y.number)
    return any(one is None or two is None or one == two for one, two in holders)


def zone_mistakes(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    owners: list[_Owner] = [*program.routines, *program.hooks]
    budget = StepBudget()
    for owner in owners:
        if not owner.span.file:
            body = _ZoneLint(context, program, owner, budget)
            yield from body.named_zones()
            yield from body.skipped_cleanups()


class _ZoneLint:
    def __init__(
        self, context: CheckContext, program: typed.Program, owner: _Owner, budget: StepBudget
    ) -> None:
        self.budget = budget
        self.context = context
        self.program = program
        self.owner = owner
        self.nodes = list(statements(owner.body))
        self.sources: dict[typed.Local, typed.Expression] = {}
        """What each `let`, pick and loop takes its value from."""
        for node in (*getattr(owner, "picks", ()), *self.nodes):
            match node:
                case typed.Let(local, source) | typed.Pick(local, source):
                    self.sources.setdefault(local, source)
                case typed.ForEach(local, source):
                    self.sources[local] = source

    def _origins(self, node: typed.Node, but: typed.Local | None = None) -> list[_ZoneRef]:
        """The zones from which the cards of an expression come, through any local except `but`."""
        found, seen = list(typed.walk(node)), {but}
        for part in found:
            if (
                isinstance(part, typed.Read)
                and part.local not in seen
                and is_of_cards_or_zones(part.type)
            ):
                seen.add(part.local)
                found += typed.walk(self.sources.get(part.local))
        queries = (x for x in found if isinstance(x, typed.Query))
        tests = [x.body for x in queries if x.over not in (Over.JOINED, Over.EACH)]
        tested = {id(x) for x in typed.walk(*tests)}
        zones = (x for x in found if isinstance(x, typed.ZoneOf) and id(x) not in tested)
        return [zone for x in zones for zone in _zones(x)[:1]]

    def _with_calls(self, node: typed.Node) -> list[typed.Node]:
        """A statement, and all that the phases, events and actions which it runs may do."""
        found, seen = [node], set[int]()
        for each in found:
            if isinstance(each, typed.Call | typed.ActionOffer) and each.routine not in seen:
                seen.add(each.routine)
                found += statements(self.program.routines[each.routine].body)
        self.budget.spend(len(found))
        return found

    # ---- `let mine = me.hand`

    def named_zones(self) -> Iterator[Diagnostic]:
        lets = [x for x in self.nodes if isinstance(x, typed.Let)]
        for node in lets:
            is_zone = core(node.local.type) == typed.ZONE
            if not (is_zone and isinstance(node.value, typed.ZoneOf | typed.Query)):
                continue
            is_fixed = sum(other.local == node.local for other in lets) == 1
            if is_fixed and self.context.document.written(node.span).startswith("let"):
                yield from self._stale_reading(node)

    def _stale_reading(self, let: typed.Let) -> Iterator[Diagnostic]:
        """Warns of a read after the zone has changed, if the name is only ever used as cards."""
        parts = list(typed.walk(*self.owner.body))
        self.budget.spend(len(parts))
        reads = [x for x in parts if isinstance(x, typed.Read) and x.local == let.local]
        as_cards = [zones for x in parts if (zones := _cards_of(x)) in reads]
        if len(as_cards) < len(reads) and not self._is_swapped(let):
            return
        changes = [x for x in self.nodes if x.span > let.span and self._changes(x, let)]
        tests = (x.pool for x in self.nodes if isinstance(x, typed.Pick))
        offered = {id(part) for part in typed.walk(*tests)}
        for read in (x for x in reads if id(x) not in offered):
            start = read.span.line, read.span.column
            for change in changes:
                is_before = (change.span.end_line, change.span.end_column) <= start
                if is_before and not self._are_apart(change, read):
                    zone, line = self.context.document.written(let.value.span), change.span.line
                    yield self.context.warning(
                        read.span, "named-zone", name=let.local.name, zone=zone, line=line
                    )
                    return

    def _is_swapped(self, let: typed.Let) -> bool:
        """Whether a whole zone is moved to this one, and then the whole of this one back."""
        moves = [
            (self._origins(zone), self._origins(x.destination))
            for x in self.nodes
            if isinstance(x, typed.Move) and (zone := _cards_of(x.cards))
        ]
        own = self._origins(let.value)
        return any(first[1] == own and then == first[::-1] for first, then in pairwise(moves))

    def _changes(self, node: typed.Node, let: typed.Let) -> bool:
        emptied = _cards_of(node.cards) if isinstance(node, typed.Move) else None
        if getattr(emptied, "local", None) == let.local:
            return True
        changed: list[_ZoneRef] = []
        for each in self._with_calls(node):
            match each:
                case typed.Move():
                    changed += self._origins(each.destination)
                    changed += self._origins(each.cards, let.local)
                case typed.Deal():
                    changed += _zones(each.destinations) + _zones(each.origin)
                case typed.Shuffle() | typed.Create() | typed.Arrange():
                    changed += self._origins(each.zone, let.local)
                case typed.ActionOffer():
                    picks = self.program.routines[each.routine].picks
                    changed += [zone for pick in picks for zone in _zones(pick.pool)[:1]]
        return _overlap(changed, _zones(let.value))

    def _are_apart(self, first: typed.Node, second: typed.Node) -> bool:
        """Whether they stand in two branches, of which only one runs."""
        self.budget.spend(len(self.nodes))
        both = id(first), id(second)
        for node in self.nodes:
            branches: list[typed.Block | tuple[typed.Node]] = []
            if isinstance(node, typed.If):
                branches = [node.then, node.otherwise]
            elif isinstance(node, typed.Choose):
                branches = [node.otherwise or (), *((offer,) for offer in node.offers)]
            if sum(any(id(x) in both for x in typed.walk(*block)) for block in branches) == 2:
                return True
        return False

    # ---- `show`, then a `choose` that finds nothing, then `shuffle`

    def skipped_cleanups(self) -> Iterator[Diagnostic]:
        for at, node in enumerate(self.nodes):
            if not isinstance(node, typed.Choose):
                continue
            inside = len(list(statements([node])))
            if node.otherwise is None and self._is_in_trait():
                skipped, instead = self.nodes[at + 1 :], []
            elif node.otherwise is not None and len(node.offers) == 1:
                skipped = list(statements(node.offers))
                instead = [*statements(node.otherwise), *self.nodes[at + inside :]]
            else:
                continue
            earlier = [x for each in self.nodes[:at] for x in self._with_calls(each)]
            for cleanup, zone, key in self._cleanups(earlier, skipped):
                done = (_zones(x) for _, x, _ in self._cleanups(earlier, instead))
                if _zones(zone) in done or self._are_apart(node, cleanup):
                    continue
                if self._may_be_empty(at, node, zone, key):
                    if node.otherwise is not None and key == "skipped-cleanup":
                        key += ".otherwise"
                    words, where = (
                        self.context.document.written(cleanup.span),
                        self.context.quote(zone),
                    )
                    span, line = self.context.first_line(node.span), cleanup.span.line
                    yield self.context.warning(span, key, line=line, zone=where, cleanup=words)
                    break

    def _is_in_trait(self) -> bool:
        if isinstance(self.owner, typed.Hook):
            return self.owner.trait is not None
        return any(isinstance(pick.pool, typed.Bearers) for pick in self.owner.picks)

    def _cleanups(
        self, earlier: list[typed.Node], later: list[typed.Node]
    ) -> Iterator[tuple[typed.Node, typed.Expression, str]]:
        """Each later statement that shuffles a shown zone, or empties one that was filled."""
        shown = [z for x in earlier if isinstance(x, typed.Show) for z in self._origins(x.cards)]
        filled = [z for x in earlier if isinstance(x, typed.Deal) for z in _zones(x.destinations)]
        for node in later:
            for each in self._with_calls(node):
                if isinstance(each, typed.Shuffle) and _overlap(self._origins(each.zone), shown):
                    yield node, each.zone, "skipped-cleanup"
                zone = _cards_of(each.cards) if isinstance(each, typed.Move) else None
                if zone is not None and _overlap(_zones(zone), filled):
                    yield node, zone, "skipped-cleanup.cards"

    def _may_be_empty(self, at: int, node: typed.Choose, zone: typed.Node, key: str) -> bool:
        """Whether each offer can fail while `zone` has cards, and no earlier test looked."""
        tests: list[typed.Node] = [x.condition for x in self.nodes[:at] if isinstance(x, typed.If)]
        tests += getattr(self.owner, "requirements", ())
        tests += filter(None, [getattr(self.owner, "condition", None)])
        looked = [self._worked_out(test) for test in tests]
        for offer in node.offers:
            if not isinstance(offer, typed.Offer) or not offer.picks:
                return False
            pick = offer.picks[0]
            pool = self._worked_out(pick.pool)
            zones, least = _zones_among(pool), getattr(pick.least, "value", 1)
            is_filtered = _is_filtered(pool) or offer.requirements or pick.forming
            is_elsewhere = zones and not _overlap(zones, self._origins(zone))
            if least == 0 or (is_elsewhere and key.endswith(".cards")):
                return False
            if not (is_filtered or is_elsewhere or least > 1):
                return False
            guards = [parts for parts in looked if _overlap(_zones_among(parts), zones)]
            if any(_is_filtered(parts) or not is_filtered for parts in guards):
                return False
        return True

    def _worked_out(self, node: typed.Node) -> list[typed.Node]:
        """An expression's parts, with those of the names and the values that it reads."""
        found, seen = list(typed.walk(node)), set[object]()
        for part in found:
            if isinstance(part, typed.Read) and part.local not in seen:
                seen.add(part.local)
                found += typed.walk(self.sources.get(part.local))
            elif isinstance(part, typed.CallValue) and part.function not in seen:
                seen.add(part.function)
                found += typed.walk(self.program.functions[part.function])
        self.budget.spend(len(found))
        return found


def _cards_of(node: typed.Node) -> typed.Expression | None:
    """The zone, or the zones, of which `node` is all the cards."""
    match node:
        case typed.Operation(Op.CARDS, (zone,)):
            return zone
        case typed.Query(Over.JOINED, zones, item, typed.Operation(Op.CARDS, (typed.Read(read),))):
            return zones if read == item else None
    return None


def _zones_among(parts: Iterable[typed.Node]) -> list[_ZoneRef]:
    return [_ZoneRef(x.zone, _spelling(x.holder)) for x in parts if isinstance(x, typed.ZoneOf)]


def _is_filtered(parts: list[typed.Node]) -> bool:
    """Whether something looks at each card of a list."""
    return any(isinstance(x, typed.Query) and x.over is not Over.JOINED for x in parts)
