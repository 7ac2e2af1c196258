"""Warns of descriptions that would tell players something other than the rules do."""

import re
from collections.abc import Iterator, Mapping

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.checker.declarations import descriptions
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.text.span import Span

_Named = Mapping[str, syntax.Declaration]

_RULES = (
    *(syntax.Setup, syntax.Play, syntax.Phase, syntax.Event, syntax.Action, syntax.Value),
    *(syntax.Trait, syntax.Hook, syntax.Modifier, syntax.Pattern, syntax.Scoring),
)
# A number in words is never compared, but shows that the digits may count something else.
_NUMBER = re.compile(
    r"(?<![\w.,])[0-9]{1,9}(?:[.,][0-9]+)?(?![\w%])|\b(?:two|three|four|five|six|seven|eight|nine"
    r"|ten|twice|double|half|deux|trois|quatre|cinq|sept|huit|neuf|dix|moitié)\b",
    re.IGNORECASE,
)


def unfilled_braces(context: CheckContext) -> Iterator[Diagnostic]:
    """Warns of each `{…}` that has no value before play, and so is printed as it stands."""
    for declaration in descriptions.described_in_force(context):
        if isinstance(declaration, syntax.Trait) or declaration.span.file:
            continue  # Its text is checked with its rules.
        for hole in (x for line in declaration.description for x in line.parts):
            if isinstance(hole, str) or descriptions.reads_parameter(hole, declaration):
                continue
            with descriptions.faults_set_aside(context) as faults:
                descriptions.hole_text(hole, context)
            if fault := min(faults, default=None):
                is_unknown = fault.code == "unknown-name"
                yield context.warning(
                    fault.span if is_unknown and not fault.span.file else hole.span,
                    "description-braces",
                    braces=f"{{{context.document.written(hole.span)}}}",
                    suggestion=fault.suggestion if is_unknown else None,
                )


def other_numbers(context: CheckContext, seen: set[Span]) -> Iterator[Diagnostic]:
    """Warns where a description has one number and its rule one other. It adds to `seen`."""
    named = {
        name.text: each
        for each in context.declarations
        if isinstance(each, _RULES) and not isinstance(each, syntax.Modifier)
        if (name := getattr(each, "name", None))
    }
    for rule in descriptions.described_in_force(context):
        if not isinstance(rule, _RULES) or rule.span.file or rule.span in seen:
            continue
        seen.add(rule.span)
        lines = [line for line in rule.description if descriptions.applies(line, context)]
        told = [(line, found) for line in lines for found in _NUMBER.findall(_words(line))]
        if len(told) != 1 or not told[0][1].isdecimal() or any(x.plain is None for x in lines):
            continue
        [(line, said)] = told
        own = _numbers(rule, context) or _numbers_nearby(rule, named, context)
        if len(own) != 1:
            continue
        [(number, source)] = own.items()
        nearby = (*_reached(rule, named), *_callers(rule, named, context))
        related = (number for each in nearby for number in _meant(each, context))
        if int(said) not in related:
            key = "description-number.named" if source else "description-number"
            details = {"said": said, "number": number, "name": source, "braces": f"{{{source}}}"}
            yield context.warning(line.span, key, **details)


def _words(line: syntax.Text) -> str:
    return " ".join(part for part in line.parts if isinstance(part, str))


def _expressions(rule: syntax.Node) -> Iterator[syntax.Node]:
    """All that a rule holds, but for its own name and its texts."""
    own = getattr(rule, "name", None) if isinstance(rule, syntax.Declaration) else None
    for child in syntax.children(rule):
        if child is not own and not isinstance(child, syntax.Text):
            yield child
            yield from _expressions(child)


def _numbers(rule: syntax.Node, context: CheckContext) -> dict[int, str]:
    """The numbers that a rule states or names, each with its name if it has one. 0 means none."""
    found = (
        (_number(node, context), node.text if isinstance(node, syntax.Name) else "")
        for node in _expressions(rule)
    )
    return {abs(number): name for number, name in found if number}


def _numbers_nearby(rule: syntax.Node, named: _Named, context: CheckContext) -> dict[int, str]:
    """The numbers of the traits that a rule gives, and the named ones in values that it reads."""
    found: dict[int, str] = {}
    for node in _expressions(rule):
        match node:
            case syntax.Give(trait=syntax.Name(name)) if name in named:
                found |= _numbers(named[name], context)
            case syntax.Name(name) if isinstance(named.get(name), syntax.Value):
                found |= {k: v for k, v in _numbers(named[name], context).items() if v}
    return found


def _number(node: syntax.Node, context: CheckContext) -> int | None:
    if isinstance(node, syntax.Number):
        return node.value
    if not isinstance(node, syntax.Name):
        return None
    if value := context.values.get(node.text):
        match value.node.body:
            case (syntax.Answer(syntax.Number(number), None),):
                return number
    setting = context.settings.options.get(node.text)
    return setting if type(setting) is int else None


def _meant(rule: syntax.Node, context: CheckContext) -> Iterator[int]:
    """The numbers by which a text could tell a rule: `> 2` is "at least 3"."""
    yield from (0, *_numbers(rule, context))
    for node in _expressions(rule):
        if isinstance(node, syntax.Binary) and node.operator in ("<", ">", "<=", ">="):
            is_least = node.operator in (">", "<=")
            for side, step in ((node.right, 1), (node.left, -1)):
                if (number := _number(side, context)) is not None:
                    yield number + (step if is_least else -step)


def _reached(rule: syntax.Declaration, named: _Named) -> list[syntax.Declaration]:
    """A rule, and all those that it names, at any remove."""
    found, seen = [rule], {id(rule)}
    for each in found:
        for node in _expressions(each):
            other = named.get(node.text) if isinstance(node, syntax.Name) else None
            if other is not None and id(other) not in seen:
                seen.add(id(other))
                found.append(other)
    return found


def _callers(
    rule: syntax.Declaration, named: _Named, context: CheckContext
) -> Iterator[syntax.Node]:
    """The rules that run a phase. Its text may also tell what they do around it."""
    for caller in context.declarations if isinstance(rule, syntax.Phase) else ():
        runs = (node.name for node in _expressions(caller) if isinstance(node, syntax.Perform))
        if isinstance(caller, _RULES) and any(named.get(name.text) is rule for name in runs):
            yield caller
