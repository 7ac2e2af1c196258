"""Writes a game's page of the manual, in Markdown, from the rulebook's own texts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dsl import Document, Question, syntax
from dsl.settings.expressions import NotASetting, fill
from dsl.settings.questions import described
from dsl.settings.values import written
from dsl.settings.variants import nested_declarations
from dsl.text.span import BUNDLED
from interpreter.catalogue import game_page as words
from interpreter.catalogue.formats import from_to
from interpreter.publish.text.how_to_play import rule_descriptions, titled, trait_rows
from interpreter.publish.text.markdown import bullets, code, escaped, table
from interpreter.support.shell import as_typed

Declarations = Sequence[syntax.Declaration]
Blocks = Iterator[str]


def page(document: Document, name: str) -> str:
    """Returns the Markdown page. `name` is what a reader types to play the game."""
    outline, name = document.outline, as_typed(name)
    games = (each for each in document.tree.declarations if isinstance(each, syntax.Game))
    blocks = [f"# {escaped(outline.title)}"]
    blocks += (escaped(described(game)) for game in games if game.description)
    players = words.players(outline.least_players, outline.most_players)
    blocks.append(words.TO_PLAY.format(players=players, command=code(f"cardwright play {name}")))
    for heading, content in (
        (words.HOW_TO_PLAY, _by_variant(document, _rules)),
        (words.PRESETS, _presets(document)),
        (words.OPTIONS, _options(document)),
        (words.CARDS, _by_variant(document, partial(_tables, document))),
        (words.TRAITS, _by_variant(document, _traits)),
        (words.QUESTIONS, _rulings(document)),
    ):
        if section := list(content):
            blocks += f"## {heading}", *section
    blocks.append(words.MADE_BY.format(command=code(f"cardwright page {name}")))
    return "\n\n".join(blocks) + "\n"


def is_page(text: str) -> bool:
    """Whether `page` made this text, going by its last line."""
    return text.rstrip().rpartition("\n")[2].startswith(words.MADE_BY.partition("{")[0])


def _by_variant(document: Document, blocks_of: Callable[[Declarations], Blocks]) -> Blocks:
    """Yields the blocks of the base rules, and then those of each variant."""
    yield from blocks_of(document.tree.declarations)
    for variant, around in nested_declarations(document.tree.declarations):
        if not isinstance(variant, syntax.Variant):
            continue
        blocks = list(blocks_of(variant.declarations))
        if blocks_of is _rules and variant.description:
            blocks.insert(0, escaped(described(variant)))
        if blocks:
            tests = (_as_code(document, each.condition) for each in (*around, variant))
            yield f"### {_titled(variant.name)}"
            yield words.WHEN.format(conditions=words.AND.join(tests))
            yield from blocks


def _rules(declarations: Declarations) -> Blocks:
    if rules := rule_descriptions(declarations):
        yield bullets(
            f"**{escaped(title)}.** {escaped(text)}" if title else escaped(text)
            for title, text in rules
        )


def _presets(document: Document) -> Blocks:
    rows = []
    for preset in document.outline.presets:
        settings = dict(preset.options) | ({"players": preset.players} if preset.players else {})
        shown = ", ".join(code(f"{name}={written(value)}") for name, value in settings.items())
        rows.append((code(preset.name), escaped(preset.description), shown))
    if rows:
        yield words.ABOUT_PRESETS
        yield table(words.PRESET_HEADINGS, rows)


def _options(document: Document) -> Blocks:
    if options := document.outline.options:
        yield words.ABOUT_OPTIONS
        yield table(words.OPTION_HEADINGS, map(_question_row, options))
    rules = (each for each in document.tree.declarations if isinstance(each, syntax.Require))
    if reasons := [escaped(_filled(document, rule.reason)) for rule in rules if rule.reason]:
        yield words.ABOUT_LIMITS
        yield bullets(reasons)


def _filled(document: Document, text: syntax.Text) -> str:
    """Fills each `{…}` of a text from the default settings, where that is possible."""
    try:
        return fill(text, document.outline.assume(document.outline.least_players, {}))
    except NotASetting:
        return text.shown


def _rulings(document: Document) -> Blocks:
    if rulings := document.outline.rulings:
        yield words.ABOUT_QUESTIONS
        yield table(words.RULING_HEADINGS, map(_question_row, rulings))


def _tables(document: Document, declarations: Declarations) -> Blocks:
    for each in declarations:
        if not isinstance(each, syntax.Table):
            continue
        heading = f"**{_titled(each.name)}.** {escaped(described(each))}".rstrip()
        if each.span.file.startswith(f"{BUNDLED}/parts/"):
            # A game may use only some of a part's cards, so its rows would mislead.
            if each.of_cards:
                yield heading
            continue
        yield heading
        if each.product:
            yield _product(document, each.product)
        else:
            rows = ([escaped(cell.text) for cell in row.cells] for row in each.rows)
            yield table([_titled(heading) for heading in each.headings], rows)


def _product(document: Document, product: syntax.Product) -> str:
    axes = words.AND.join(_as_code(document, axis) for axis in product.axes)
    if product.condition is None:
        return words.PRODUCT.format(axes=axes)
    return words.PRODUCT_WHERE.format(axes=axes, test=_as_code(document, product.condition))


def _as_code(document: Document, node: syntax.Node) -> str:
    span = node.span
    lines = document.text_of(span).split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    return code(" ".join(lines)[span.column - 1 :])


def _traits(declarations: Declarations) -> Blocks:
    if rows := [[escaped(cell) for cell in row] for row in trait_rows(declarations)]:
        yield table(words.TRAIT_HEADINGS, rows)


def _question_row(question: Question) -> tuple[str, ...]:
    others = ", ".join(code(written(answer)) for answer in question.alternatives)
    if question.range:
        others = from_to(*question.range)
    default = code(written(question.default))
    return code(question.name), escaped(question.description), default, others


def _titled(name: syntax.Name) -> str:
    return escaped(titled(name))
