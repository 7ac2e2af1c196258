"""The first pass of the checker: enters every declared name in the symbol tables."""

from collections.abc import Iterable, Mapping

from dsl import limits, syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.clashes import report_clash
from dsl.checker.context import CheckContext
from dsl.checker.declarations import grids
from dsl.checker.features import features_of
from dsl.checker.scope import CheckScope
from dsl.settings.variants import nested_declarations
from dsl.text.span import opening
from dsl.text.spelling import spelling
from dsl.typed import CARD, PLAYER, TRAIT, ZONE, Holder, Role

_BUILT_IN_ROUTINES: dict[str, tuple[Role, dict[str, typed.Type]]] = {
    "move": (Role.EVENT, {"card": CARD, "origin": ZONE, "destination": ZONE}),
    "aim": (Role.EVENT, {"target": CARD}),
    "aim_player": (Role.EVENT, {"target": PLAYER}),
    "use": (Role.EVENT, {"trait": TRAIT, "card": CARD}),
    "setup": (Role.PHASE, {}),
    "play": (Role.PHASE, {}),
}
_ROLES = {syntax.Phase: Role.PHASE, syntax.Event: Role.EVENT, syntax.Action: Role.ACTION}
_SINGLE = (
    *(syntax.Setup, syntax.Play, syntax.Scoring, syntax.Teams),
    *(syntax.Clock, syntax.Hint, syntax.Decks),
)


def declare(context: CheckContext) -> None:
    """Declares everything but the faces that a table makes with `every`."""
    context.features = features_of(context.declarations)
    declarer = _Declarer(context)
    for option, _ in nested_declarations(context.document.tree.declarations):
        if isinstance(option, syntax.Option):  # A ruling counts even where its variant is off.
            declarer.setting(option)
    for declaration in context.declarations:
        declarer.declaration(declaration)
    declarer.seating()
    if context.features.turns_cards:
        context.spares = len(context.zones)
        spares = syntax.Zone(False, syntax.Name("former faces"), "hidden", active=False, quiet=True)
        context.zones.append(symbols.Zone(context.spares, spares, Holder.TABLE))
    _declare_parameters(CheckScope(context))


def add_face(context: CheckContext, face: symbols.Face) -> bool:
    """Adds a row to its table, unless that is a fault."""
    if earlier := context.face(face.name, face.table.family):
        key = "duplicate.named" if earlier.node is face.node else "duplicate"
        context.report(face.node, key, name=face.name, line=earlier.node.span.line)
        return False
    if len(context.faces) >= limits.MAX_FACES:
        context.report(face.table.node.name, "too-large.faces")
        face.table.complete = False
        return False
    context.faces.append(face)
    face.table.faces.append(face)
    context.add_meaning(face.name, face)
    return True


class _Declarer:
    def __init__(self, context: CheckContext) -> None:
        self.context = context
        self.taken: dict[tuple[object, str], syntax.Name] = {}
        for name, (role, declared) in _BUILT_IN_ROUTINES.items():
            routine = self._add_routine(name, role)
            routine.declared = tuple(context.local(*parameter) for parameter in declared.items())

    def _claim(self, space: object, name: syntax.Name) -> bool:
        """Reserves a name in a namespace, or reports it as a duplicate."""
        files = {"", *self.context.document.imports}  # Not the card lists.
        earlier = self.taken.setdefault((space, name.text), name)
        if earlier.span.file != name.span.file and {earlier.span.file, name.span.file} <= files:
            report_clash(self.context, earlier, name)
        elif earlier is not name:
            first, second = sorted((earlier, name), key=lambda node: node.span)
            shown = name.shown[1:-1] if name.text.startswith('"') else name.text
            self.context.report(second, "duplicate", name=shown, line=first.span.line)
        return earlier is name

    def setting(self, node: syntax.Option) -> None:
        context, name = self.context, node.name.text
        if name not in context.settings.options or (Holder.TABLE, name) in self.taken:
            return  # Its fault is among those of the settings.
        self._claim(Holder.TABLE, node.name)
        value = context.settings[name]
        answers = map(str, context.document.outline.question(name).answers)
        words = tuple(answers) if isinstance(value, str) and node.table is None else ()
        context.add_meaning(name, setting := symbols.Setting(node, value, words))
        if name in context.open_settings.names and node.table is not None:
            context.open_settings.read_before_play.add(name)  # Its rows are not declared yet.
        elif name in context.open_settings.names:
            track = syntax.Track(syntax.Name(name), None, None, None, False, True, None)
            setting.track = symbols.Track(len(context.tracks), track, Holder.TABLE)
            setting.track.type.known = setting.type
            context.setting_tracks[setting.track.index] = setting
            context.tracks.append(setting.track)
        self._words(words)

    def _words(self, words: Iterable[str]) -> None:
        context = self.context
        for word in words:
            if word not in context.words:
                context.words[word] = symbols.Word(len(context.words))
                context.add_meaning(word, context.words[word])

    def seating(self) -> None:
        """The direction is a public track like any other. Rules cannot name that of the sides."""
        context, features = self.context, self.context.features
        for other in list(context.each(syntax.PlayDirection))[1:]:
            assert features.direction is not None
            context.report(other, "duplicate", name="direction", line=features.direction.span.line)
        if (node := features.direction) is not None:
            self._words(syntax.DIRECTIONS)
            sense = node.sense if isinstance(node, syntax.PlayDirection) else syntax.DIRECTIONS[0]
            name, start = (syntax.Name(word, span=node.span) for word in ("direction", sense))
            if self._claim(Holder.TABLE, name):
                track = self._own_track(name, start, typed.WORD)
                context.held[Holder.TABLE, name.text], context.direction = track, track.index
                context.add_meaning(name.text, track)
        if features.sides is not None:
            name = syntax.Name("sides", span=features.sides.span)
            context.sides = self._own_track(name, None, typed.list_of(typed.NUMBER)).index

    def _own_track(
        self, name: syntax.Name, start: syntax.Name | None, type_: typed.Type
    ) -> symbols.Track:
        node = syntax.Track(name, None, start, None, False, start is None, None, span=name.span)
        self.context.tracks.append(
            track := symbols.Track(len(self.context.tracks), node, Holder.TABLE)
        )
        track.type.known = type_
        return track

    def declaration(self, node: syntax.Declaration) -> None:
        context = self.context
        if isinstance(node, _SINGLE):
            keyword = type(node).__name__.lower()
            span = opening(node.span, len(keyword))
            if not self._claim(syntax.Declaration, syntax.Name(keyword, span=span)):
                return
        match node:
            case syntax.Setup() | syntax.Play():
                start = typed.PLAY if type(node) is syntax.Play else typed.SETUP
                context.routines[start].node = node
            case syntax.Phase() | syntax.Event() | syntax.Action():
                self._routine(node, None)
            case syntax.Zone() | syntax.Track() | syntax.Display():
                self._held(node, Holder.TABLE)
            case syntax.Decks():
                self._decklist(node)
            case syntax.Look():
                context.looks.append((node, None))
            case syntax.Each():
                for member in node.members:
                    self._held(member, Holder(node.holder))
            case syntax.Table() if self._claim(syntax.Table, node.name):
                self._table(node)
            case syntax.Value() if self._claim(Holder.TABLE, node.name):
                value = symbols.Value(len(context.values), node, context.local("me", PLAYER))
                context.values[node.name.text] = value
                context.add_meaning(node.name.text, value)
            case syntax.Comparison() if self._claim(syntax.Comparison, node.name):
                index, me = len(context.comparisons), context.local("me", PLAYER)
                context.comparisons[node.name.text] = symbols.Comparison(index, node, me)
            case syntax.Pattern() if self._claim(syntax.Pattern, node.name):
                context.patterns[node.name.text] = symbols.Pattern(len(context.patterns), node)
                context.add_meaning(node.name.text, context.patterns[node.name.text])
            case syntax.Ranking() if self._claim(syntax.Ranking, node.name):
                ranking = symbols.Ranking(len(context.rankings), node)
                context.rankings[node.name.text] = ranking
                for name in dict.fromkeys(line.name.text for line in node.lines if line.name):
                    context.add_meaning(name, symbols.RankingLine(ranking, name))
            case syntax.Trait() if self._claim(syntax.Trait, node.name):
                self._trait(node)
            case syntax.Category() if self._claim(syntax.Category, node.name):
                context.categories.setdefault(node.name.text, [])

    def _decklist(self, node: syntax.Decks) -> None:
        name = syntax.Name("decklist", span=opening(node.span, len("decks")))
        faces, index = syntax.SortName(syntax.Name("face"), lists=1), len(self.context.tracks)
        self._held(syntax.Track(name, faces, None, None, False, True, None), Holder.PLAYER)
        self.context.decklist = index if index < len(self.context.tracks) else None

    def _source_locals(self, card: str) -> tuple[typed.Local, typed.Local, typed.Local]:
        local = self.context.local
        return local("me", PLAYER), local(card, CARD), local("trait", TRAIT)

    def _add_routine(self, name: str, role: Role) -> symbols.Routine:
        context = self.context
        source = self._source_locals("card")
        routine = symbols.Routine(len(context.routines), name, role, source)
        context.routines.append(routine)
        context.routines_by_name[name] = routine
        return routine

    def _routine(
        self, node: syntax.Phase | syntax.Event | syntax.Action, trait: symbols.Trait | None
    ) -> None:
        if self._claim(Role, node.name):
            routine = self._add_routine(node.name.text, _ROLES[type(node)])
            routine.node, routine.trait = node, trait

    def _trait(self, node: syntax.Trait) -> None:
        context = self.context
        own = self._source_locals("this")
        trait = context.traits[node.name.text] = symbols.Trait(len(context.traits), node, *own)
        if node.card is None:
            context.add_meaning(node.name.text, trait)
        for category in node.categories:
            context.categories.setdefault(category.text, []).append(trait.index)
        for rule in node.rules:
            if isinstance(rule, syntax.Action):
                self._routine(rule, trait)

    def _held(self, node: syntax.Declaration, holder: Holder) -> None:
        context = self.context
        if isinstance(node, syntax.Display):
            context.displays.append((node, holder))
        elif isinstance(node, syntax.Look) and holder is Holder.CARD:
            context.looks.append((node, None))
        elif isinstance(node, syntax.Look):
            context.report(node, "misplaced.look")
        elif isinstance(node, syntax.Zone | syntax.Track) and self._claim(holder, node.name):
            held: symbols.Zone | symbols.Track
            if isinstance(node, syntax.Zone):
                held = self._zones(node, holder)
            else:
                context.tracks.append(held := symbols.Track(len(context.tracks), node, holder))
            context.held[holder, node.name.text] = held
            if holder is Holder.TABLE:
                context.add_meaning(node.name.text, held)

    def _zones(self, node: syntax.Zone, holder: Holder) -> symbols.Zone:
        """Declares a zone, or all those of a row or grid, and gives the first."""
        zones, first = self.context.zones, len(self.context.zones)
        cells = list(grids.cells(node, self.context)) if node.size else []
        zones += (symbols.Zone(n, node, holder, x) for n, x in enumerate(cells or [None], first))
        # Saves and views tell zones apart by these names. One clash is enough to report.
        names = (grids.cell_name(node, cell).replace(" ", "_") for cell in cells)
        all(self._claim(holder, syntax.Name(name, span=node.name.span)) for name in names)
        return zones[first]

    def _table(self, node: syntax.Table) -> None:
        context = self.context
        table = context.tables[node.name.text] = symbols.Table(len(context.tables), node)
        table.complete = not context.is_broken(node)
        readable = node.headings[: len(node.headings) - len(node.notes)]
        for heading in readable:
            self._column(table, heading, heading)
        for axis in node.product.axes if node.product else ():
            self._column(table, axis.name, axis)
        for member in node.members:
            if isinstance(member, syntax.Column):
                self._column(table, member.name, member)
            elif node.of_cards and isinstance(member, syntax.Look):
                context.looks.append((member, table))
            elif node.of_cards:
                self._held(member, Holder.CARD)
            elif not isinstance(member, syntax.Broken):
                context.report(member, "misplaced.under-kind", kind=node.name.text)
        headings = [heading.text for heading in readable]
        if node.rows and "name" not in headings:
            if table.complete:
                context.report(node.name, "missing-name.column", table=node.name.text)
            table.complete = False
            return
        for row in node.rows:
            self._row(table, dict(zip(headings, row.cells, strict=False)), row)

    def _row(self, table: symbols.Table, cells: Mapping[str, syntax.Cell], row: syntax.Row) -> None:
        cell = cells["name"]
        if not cell.text:
            self.context.report(row, "missing-name.row")
            return
        quoted = any(isinstance(item, syntax.Text) for item in cell.items)
        name = cell.text if quoted else cell.text.replace("_", " ")
        index = len(self.context.faces)
        add_face(self.context, symbols.Face(index, name, table, cell, dict(cells)))

    def _column(
        self,
        table: symbols.Table,
        name: syntax.Name,
        source: syntax.Name | syntax.Axis | syntax.Column,
    ) -> None:
        context, key = self.context, (table.family, spelling(name.text))
        if name.text == "name" and source is not name:
            context.report(name, "misplaced.name-column")
            return
        if not self._claim(table, name) or name.text == "name":
            return
        if name.text == "copies" and table.node.of_cards:
            context.copies = context.copies or symbols.Column(-1, name)
            context.copies.sources[table] = source
            return
        if key not in context.columns:
            if table.node.of_cards and not self._claim(Holder.CARD, name):
                return
            context.columns[key] = symbols.Column(len(context.columns), name)
        context.columns[key].sources[table] = source
        table.columns.append(context.columns[key])


def _declare_parameters(scope: CheckScope) -> None:
    """Types the parameters. This comes last, since their types may name tables and rankings."""
    context = scope.context
    for value in context.values.values():
        value.parameters = lookup.parameters(value.node.parameters, scope)
    for trait in context.traits.values():
        trait.parameters = lookup.parameters(trait.node.parameters, scope)
    for comparison in context.comparisons.values():
        comparison.item = lookup.find_sort(comparison.node.sort, scope)
    for routine in context.routines:
        if isinstance(routine.node, syntax.Phase | syntax.Event):
            routine.declared = lookup.parameters(routine.node.parameters, scope)
