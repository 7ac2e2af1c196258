"""Quotes a span of the rulebook, and describes a rule that fired."""

from dsl import Document, Span, typed
from dsl.text.printable import printable
from interpreter.catalogue import examples as words
from interpreter.engine.tracing.trace import Fired
from interpreter.records.wording import MessageFormatter


def as_written(document: Document, span: Span) -> str:
    """The source text of the span, on one line."""
    lines = document.text_of(span).split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    lines[0] = lines[0][span.column - 1 :]
    return printable(" ".join(line.strip() for line in lines).strip())


def describe_fired_rule(fired: Fired, formatter: MessageFormatter) -> str:
    rule, program = fired.rule, formatter.program
    if isinstance(rule, typed.Routine):
        call = formatter.call(rule.name, fired.arguments)
        return words.EXAMPLES["routine"].format(role=rule.role.value, call=call)
    call = formatter.call(program.routines[rule.routine].name, fired.arguments)
    hook = words.EXAMPLES[f"hook.{rule.moment.value}"].format(call=call)
    if rule.trait is not None:
        own = program.traits[rule.trait]
        name = formatter.trait_name(own.name)
        is_alone = own.of_card and formatter.part(fired.bearer) == name
        trait = name if is_alone else formatter.borne(fired.bearer, name)
        hook = words.EXAMPLES["of-trait"].format(trait=trait, hook=hook)
    return words.EXAMPLES["skipped"].format(hook=hook) if fired.skipped else hook
