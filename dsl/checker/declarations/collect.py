"""The first pass: the declarations in force in, a Book that knows every name out."""

from collections.abc import Mapping

from dsl import limits, syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext
from dsl.checker.scope import Scope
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
_SINGLE = (syntax.Setup, syntax.Play, syntax.Scoring, syntax.Teams, syntax.Clock, syntax.Hint)


def declare(book: CheckContext) -> None:
    """Names everything but the faces that a table makes with `every`."""
    declarer = _Declarer(book)
    for option, _ in nested_declarations(book.document.tree.declarations):
        if isinstance(option, syntax.Option):  # A ruling counts even where its variant is off.
            declarer.setting(option)
    for declaration in book.declarations:
        declarer.declaration(declaration)
    _declare_parameters(Scope(book))


def add_face(book: CheckContext, face: symbols.Face) -> bool:
    """Adds a row to its table, unless that is a fault."""
    if earlier := book.face(face.name, face.table.family):
        key = "duplicate.named" if earlier.node is face.node else "duplicate"
        book.report(face.node, key, name=face.name, line=earlier.node.span.line)
        return False
    if len(book.faces) >= limits.MAX_FACES:
        book.report(face.table.node.name, "too-large.faces")
        face.table.complete = False
        return False
    book.faces.append(face)
    face.table.faces.append(face)
    book.mean(face.name, face)
    return True


class _Declarer:
    def __init__(self, book: CheckContext) -> None:
        self.book = book
        self.taken: dict[tuple[object, str], syntax.Node] = {}
        for name, (role, declared) in _BUILT_IN_ROUTINES.items():
            routine = self._add_routine(name, role)
            routine.declared = tuple(book.local(*parameter) for parameter in declared.items())

    def _claim(self, space: object, name: syntax.Name) -> bool:
        """Takes a name among those that could be mistaken for one another."""
        earlier = self.taken.setdefault((space, name.text), name)
        if earlier is not name:
            first, second = sorted((earlier, name), key=lambda node: node.span)
            self.book.report(second, "duplicate", name=name.text, line=first.span.line)
        return earlier is name

    def setting(self, node: syntax.Option) -> None:
        book, name = self.book, node.name.text
        if name not in book.settings.options or (Holder.TABLE, name) in self.taken:
            return  # Its fault is among those of the settings.
        self._claim(Holder.TABLE, node.name)
        value = book.settings[name]
        answers = [answer.text for answer in node.answers if isinstance(answer, syntax.Name)]
        words = tuple(answers) if isinstance(value, str) else ()
        book.mean(name, symbols.Setting(node, value, words))
        for word in words:
            if word not in book.words:
                book.words[word] = symbols.Word(len(book.words))
                book.mean(word, book.words[word])

    def declaration(self, node: syntax.Declaration) -> None:
        book = self.book
        if isinstance(node, _SINGLE):
            keyword = type(node).__name__.lower()
            span = opening(node.span, len(keyword))
            if not self._claim(syntax.Declaration, syntax.Name(keyword, span=span)):
                return
        match node:
            case syntax.Setup() | syntax.Play():
                book.routines[typed.PLAY if type(node) is syntax.Play else typed.SETUP].node = node
            case syntax.Phase() | syntax.Event() | syntax.Action():
                self._routine(node, None)
            case syntax.Zone() | syntax.Track() | syntax.Display():
                self._held(node, Holder.TABLE)
            case syntax.Look():
                book.looks.append((node, None))
            case syntax.Each():
                for member in node.members:
                    self._held(member, Holder(node.holder))
            case syntax.Table() if self._claim(syntax.Table, node.name):
                self._table(node)
            case syntax.Value() if self._claim(Holder.TABLE, node.name):
                value = symbols.Value(len(book.values), node, book.local("me", PLAYER))
                book.values[node.name.text] = value
                book.mean(node.name.text, value)
            case syntax.Comparison() if self._claim(syntax.Comparison, node.name):
                index, me = len(book.comparisons), book.local("me", PLAYER)
                book.comparisons[node.name.text] = symbols.Comparison(index, node, me)
            case syntax.Pattern() if self._claim(syntax.Pattern, node.name):
                book.patterns[node.name.text] = symbols.Pattern(len(book.patterns), node)
                book.mean(node.name.text, book.patterns[node.name.text])
            case syntax.Ranking() if self._claim(syntax.Ranking, node.name):
                ranking = book.rankings[node.name.text] = symbols.Ranking(len(book.rankings), node)
                for name in dict.fromkeys(line.name.text for line in node.lines if line.name):
                    book.mean(name, symbols.RankingLine(ranking, name))
            case syntax.Trait() if self._claim(syntax.Trait, node.name):
                self._trait(node)

    def _add_routine(self, name: str, role: Role) -> symbols.Routine:
        book = self.book
        source = (book.local("me", PLAYER), book.local("card", CARD), book.local("trait", TRAIT))
        routine = symbols.Routine(len(book.routines), name, role, source)
        book.routines.append(routine)
        book.routines_by_name[name] = routine
        return routine

    def _routine(
        self, node: syntax.Phase | syntax.Event | syntax.Action, trait: symbols.Trait | None
    ) -> None:
        if self._claim(Role, node.name):
            routine = self._add_routine(node.name.text, _ROLES[type(node)])
            routine.node, routine.trait = node, trait

    def _trait(self, node: syntax.Trait) -> None:
        book = self.book
        own = book.local("me", PLAYER), book.local("this", CARD), book.local("trait", TRAIT)
        trait = book.traits[node.name.text] = symbols.Trait(len(book.traits), node, *own)
        book.mean(node.name.text, trait)
        for category in node.categories:
            book.categories.setdefault(category.text, []).append(trait.index)
        for rule in node.rules:
            if isinstance(rule, syntax.Action):
                self._routine(rule, trait)

    def _held(self, node: syntax.Declaration, holder: Holder) -> None:
        book = self.book
        if isinstance(node, syntax.Display):
            book.displays.append((node, holder))
        elif isinstance(node, syntax.Look) and holder is Holder.CARD:
            book.looks.append((node, None))
        elif isinstance(node, syntax.Look):
            book.report(node, "misplaced.look")
        elif isinstance(node, syntax.Zone | syntax.Track) and self._claim(holder, node.name):
            held: symbols.Zone | symbols.Track
            if isinstance(node, syntax.Zone):
                book.zones.append(held := symbols.Zone(len(book.zones), node, holder))
            else:
                book.tracks.append(held := symbols.Track(len(book.tracks), node, holder))
            book.held[holder, node.name.text] = held
            if holder is Holder.TABLE:
                book.mean(node.name.text, held)

    def _table(self, node: syntax.Table) -> None:
        book = self.book
        table = book.tables[node.name.text] = symbols.Table(len(book.tables), node)
        table.complete = not book.is_broken(node)
        readable = node.headings[: len(node.headings) - len(node.notes)]
        for heading in readable:
            self._column(table, heading, heading)
        for axis in node.product.axes if node.product else ():
            self._column(table, axis.name, axis)
        for member in node.members:
            if isinstance(member, syntax.Column):
                self._column(table, member.name, member)
            elif node.of_cards and isinstance(member, syntax.Look):
                book.looks.append((member, table))
            elif node.of_cards:
                self._held(member, Holder.CARD)
            elif not isinstance(member, syntax.Broken):
                book.report(member, "misplaced.under-kind", kind=node.name.text)
        headings = [heading.text for heading in readable]
        if node.rows and "name" not in headings:
            if table.complete:
                book.report(node.name, "missing-name.column", table=node.name.text)
            table.complete = False
            return
        for row in node.rows:
            self._row(table, dict(zip(headings, row.cells, strict=False)), row)

    def _row(self, table: symbols.Table, cells: Mapping[str, syntax.Cell], row: syntax.Row) -> None:
        cell = cells["name"]
        if not cell.text:
            self.book.report(row, "missing-name.row")
            return
        quoted = any(isinstance(item, syntax.Text) for item in cell.items)
        name = cell.text if quoted else cell.text.replace("_", " ")
        add_face(self.book, symbols.Face(len(self.book.faces), name, table, cell, dict(cells)))

    def _column(
        self,
        table: symbols.Table,
        name: syntax.Name,
        source: syntax.Name | syntax.Axis | syntax.Column,
    ) -> None:
        book, key = self.book, (table.family, spelling(name.text))
        if name.text == "name" and source is not name:
            book.report(name, "misplaced.name-column")
            return
        if not self._claim(table, name) or name.text == "name":
            return
        if name.text == "copies" and table.node.of_cards:
            book.copies = book.copies or symbols.Column(-1, name)
            book.copies.sources[table] = source
            return
        if key not in book.columns:
            if table.node.of_cards and not self._claim(Holder.CARD, name):
                return
            book.columns[key] = symbols.Column(len(book.columns), name)
        book.columns[key].sources[table] = source
        table.columns.append(book.columns[key])


def _declare_parameters(scope: Scope) -> None:
    """Sorts may name tables and rankings, so these wait until all are known."""
    book = scope.book
    for value in book.values.values():
        value.parameters = lookup.parameters(value.node.parameters, scope)
    for trait in book.traits.values():
        trait.parameters = lookup.parameters(trait.node.parameters, scope)
    for comparison in book.comparisons.values():
        comparison.item = lookup.find_sort(comparison.node.sort, scope)
    for routine in book.routines:
        if isinstance(routine.node, syntax.Phase | syntax.Event):
            routine.declared = lookup.parameters(routine.node.parameters, scope)
