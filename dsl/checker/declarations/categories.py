"""Checks that, where categories are declared, each trait is filed under those."""

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.text.joining import joined
from dsl.text.spelling import closest


def report_unknown_categories(context: CheckContext) -> None:
    declared = list(context.each(syntax.Category))
    names = [category.name.text for category in declared]
    files = {category.span.file for category in declared}
    for trait in context.each(syntax.Trait) if declared else ():
        for name in trait.categories:
            if name.text in names or context.is_on_broken_line(name.text):
                continue
            # A file that declares no category may be older than the one that it brings in.
            if trait.span.file in files:
                key = "unknown-category"
            elif not trait.span.file:
                key = "unknown-category.brought"
            else:
                continue
            suggestion, known = closest(name.text, names), joined(names, "or")
            context.report(name, key, name=name.text, known=known, suggestion=suggestion)
