"""Helpers that build the Program of a rulebook's text, and write a typed node as a short string."""

from textwrap import dedent

from attrs import fields

import dsl
import dsl.checker
from dsl import typed
from tests.support.soundness import breaches


def document(text):
    return dsl.parse(dsl.Source("test.rules", f'game "Test"\nplayers 2 to 4\n{dedent(text)}\n'))


def build(text, **options):
    """With all its examples. Whatever a test builds must also be sound."""
    parsed = document(text)
    lines = [example.line for example in parsed.outline.examples]
    settings = parsed.outline.settle(options.pop("players", None), None, options)
    program = dsl.checker.build(parsed, settings, lines)
    assert not list(breaches(program))
    return program


def named(parts, name):
    [part] = [part for part in parts if part.name == name]
    return part


def sketch(part, program):
    """`COUNT(CARDS(stock))`: operations in capitals, and things by their names."""

    def of(*parts):
        return ", ".join(sketch(each, program) for each in parts)

    def held(component, holder):
        return f"{of(holder)}.{component.name}" if holder else component.name

    match part:
        case tuple():
            return f"[{of(*part)}]"
        case typed.Local():
            return part.name
        case typed.Read():
            return part.local.name
        case typed.Constant(value=int(face), type=typed.Type(typed.Sort.FACE)):
            return f"'{program.faces[face].name}'"
        case typed.Constant(value=int(hand), type=typed.Type(typed.Sort.HAND)):
            return f"line {hand / typed.HAND_STEP:g}"
        case typed.Constant():
            return str(part.value)
        case typed.Operation():
            return f"{part.op.name}({of(*part.operands)})"
        case typed.Query():
            return f"{part.over.name}({of(part.items, part.body)})"
        case typed.ZoneOf():
            return held(program.zones[part.zone], part.holder)
        case typed.ReadTrack():
            return held(program.tracks[part.track], part.holder)
        case typed.ReadColumn():
            return held(program.columns[part.column], part.subject)
        case typed.Call():
            return f"{program.routines[part.routine].name}({of(*part.arguments)})"
        case typed.Node():
            own = [field.name for field in fields(type(part)) if not field.kw_only]
            parts = [getattr(part, name) for name in own]
            shown = [each for each in parts if each not in (None, ()) and each is not False]
            return f"{type(part).__name__}({of(*shown)})"
    return getattr(part, "name", str(part))
