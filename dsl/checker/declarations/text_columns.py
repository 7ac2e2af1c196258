"""Reports the cells, and not the rule, when a column such as `$1`, `$3` is used as numbers."""

import re

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.declarations.columns import counting_line
from dsl.diagnostics.catalogue import WORDINGS
from dsl.diagnostics.diagnostic import Diagnostic

_MAX_SHOWN = 20


def report_texts_used_as_numbers(context: CheckContext) -> None:
    faults = sorted(x for x in context.diagnostics if _mixes_text_and_number(x, context))
    for column in context.columns.values() if faults else ():
        if column.type.known != typed.TEXT:
            continue
        name = column.name.text
        faces = (face for table in column.sources for face in table.faces)
        cells = [cell for face in faces if (cell := face.written.get(name)) and cell.text]
        words = [cell for cell in cells if [type(item) for item in cell.items] != [syntax.Number]]
        with_digits = sum(bool(re.fullmatch(r"\D{0,2}[0-9]\S*( \S+)?", x.text)) for x in cells)
        direct = [x for x in faults if name in re.findall(r"\w+", context.line_at(x.span))]
        # Through a `let` or a value, only a column that is all amounts is surely the cause.
        if not words or not with_digits or not (direct or with_digits == len(cells)):
            continue
        context.diagnostics.difference_update(direct)
        distinct = list(dict.fromkeys(cell.text for cell in words))
        line = counting_line(name, distinct)
        context.report(
            words[0],
            "wrong-cell.used-as-number",
            cell=words[0].text,
            column=name,
            rule=(direct or faults)[0].span.line,
            line=line if line.count('", "') < _MAX_SHOWN else counting_line(name, distinct[:1]),
        )


def _mixes_text_and_number(fault: Diagnostic, context: CheckContext) -> bool:
    if fault.code != "wrong-type":
        return False
    is_sum = fault.message == WORDINGS["wrong-type.joined-texts"].message
    return is_sum or all(context.describe(x) in fault.message for x in (typed.TEXT, typed.NUMBER))
