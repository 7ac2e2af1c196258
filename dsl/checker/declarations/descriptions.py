"""Works out descriptions under one set of settings: which lines hold, and what each `{…}` says."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from typing import Any

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.declarations.folding import ConstantFolder, NotFoldedError, fold
from dsl.checker.dispatch import infer
from dsl.checker.scope import CheckScope, idle_variant_declaring
from dsl.diagnostics.catalogue import translations as catalogue
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.imports.translations import Translation
from dsl.settings.expressions import NotASetting, evaluate, fill, holds
from dsl.settings.values import Result, Settings, written
from dsl.settings.variants import variants_on
from dsl.text.joining import joined
from dsl.typed.wording import Wording


def described_in_force(context: CheckContext) -> Iterator[syntax.Declaration]:
    """Each declaration in force that has a description, with the variants that are on."""

    def with_inner(declaration: syntax.Declaration) -> Iterator[syntax.Declaration]:
        yield declaration
        for inner in (*getattr(declaration, "members", ()), *getattr(declaration, "rules", ())):
            yield from with_inner(inner)

    variants = variants_on(context.document.tree, context.settings)
    inner = (each for declaration in context.declarations for each in with_inner(declaration))
    return (each for each in (*inner, *variants) if each.description)


def check_conditions(context: CheckContext) -> None:
    """Reports each `if` of a description that cannot be answered before play."""
    for declaration in () if context.setting_tracks else described_in_force(context):
        is_example = isinstance(declaration, syntax.Example)
        if is_example and declaration.span.line not in context.example_faults:
            continue  # It is not being checked, and must not stop a game.
        for line in declaration.description:
            applies(line, context)


def applies(line: syntax.Text, context: CheckContext) -> bool:
    """Whether a line of a description holds under the settings."""
    if not isinstance(line, syntax.ConditionalText):
        return True
    with suppress(NotASetting):
        return holds(line.condition, context.settings)
    with faults_set_aside(context) as faults:
        result = fold(line.condition, CheckScope(context), typed.TRUTH)
    context.diagnostics |= faults
    return bool(result)


def hole_text(
    hole: syntax.Expression, context: CheckContext, words: Translation | None = None
) -> str | None:
    """What a `{…}` says, or after a fault, None. Only with `words` is it for a reader."""
    with suppress(NotASetting):
        return setting_text(hole, context.settings, words)
    folder, result = ConstantFolder(context), infer(hole, CheckScope(context))
    with suppress(NotFoldedError):
        return value_text(folder.value(result, {}), result.type, folder.wording(result), words)
    return None


def setting_text(hole: syntax.Expression, settings: Settings, words: Translation | None) -> str:
    """What a `{…}` that reads only settings says. Raises NotASetting."""
    if words is None:
        return fill(syntax.Text((hole,)), settings)
    return _answer_text(evaluate(hole, settings), words)


def _answer_text(answer: Result, words: Translation) -> str:
    if isinstance(answer, tuple):
        return ", ".join(_answer_text(each, words) for each in answer)
    if isinstance(answer, bool):
        return catalogue.VALUES[written(answer)]
    return words.name(str(answer).replace("_", " "), "answer", "card")


def value_text(value: Any, type: typed.Type, wording: Wording, words: Translation | None) -> str:
    """As `wording` gives it to the rules, or with `words`, in the reader's language."""
    original = wording.words(value, type)
    if words is None:
        return original
    if value is None or type == typed.TRUTH:
        return catalogue.VALUES[original]

    def several(values: Iterable[Any], types: Iterable[typed.Type]) -> list[str]:
        return [value_text(*each, wording, words) for each in zip(values, types, strict=False)]

    match type.sort:
        case typed.Sort.TEXT:
            text = wording.texts[value[0]]
            return words.text(text.pieces, several(value[1:], text.types))
        case typed.Sort.LIST:
            return joined(several(value, repeat(type.item or typed.NOTHING)))
        case typed.Sort.TRAIT:
            details = ", ".join(several(value[1:], wording.parameters(value[0])))
            name = words.name(wording.name(value[0], type), "trait", "card")
            return f"{name} ({details})" if details else name
        case typed.Sort.PLAYER | typed.Sort.TEAM:
            return catalogue.VALUES[type.sort.value].format(number=value + 1)
        case typed.Sort.WORD:
            return words.name(original, "answer")
    return words.name(original)


def reads_parameter(hole: syntax.Expression, declaration: syntax.Declaration) -> bool:
    """Whether a `{…}` names a parameter or a pick, and so stands for whatever that will be."""
    return any(each.name in syntax.walk(hole) for each in syntax.parameters_or_picks(declaration))


@contextmanager
def faults_set_aside(context: CheckContext) -> Iterator[set[Diagnostic]]:
    """Collects the faults that are reported meanwhile, and keeps them out of `context`.

    A name that only an idle variant declares is no fault: a description may speak of that variant.
    """
    kept, faults = context.diagnostics, set[Diagnostic]()
    context.diagnostics = faults
    try:
        yield faults
    finally:
        context.diagnostics = kept
        unknown = (fault for fault in faults if fault.code == "unknown-name")
        faults -= {
            x for x in unknown if idle_variant_declaring(context.document.written(x.span), context)
        }
