"""The LALR parser's automaton, which feeds the tokens of a line to a stack.

Lark's own parser changes its stack in place. These stacks are linked and never change, so going
back costs nothing: to read a keyword as a name instead, to try a repair, or to pass over a line.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from dsl.parsing.lalr import END, GrammarRule, table
from dsl.parsing.tokens import Token
from dsl.text.span import NOWHERE, Span

MAX_TRIES_PER_TOKEN = 20
"""Bounds the backtracking, which a line made only of keywords could make endless."""

Stack: TypeAlias = "tuple[int, Any, Span, Span, Any]"
"""The state, the value on top, the spans of its first and last tokens, and the stack below."""


class ParseTree(NamedTuple):
    """What a rule matched: a ParseTree or a Token for each of its symbols."""

    rule: GrammarRule
    symbols: list[Any]
    first: Span
    last: Span


class ParseResult(NamedTuple):
    """The stack after a line, or else None and the index of the furthest token refused."""

    stack: Stack | None
    refused: int


def begin(start: str) -> Stack:
    return (table().starts[start], None, NOWHERE, NOWHERE, None)


def mark(symbol: str, span: Span) -> Token:
    """A token that stands for layout, such as the end of a line."""
    return Token("", span, (symbol,))


def read(stack: Stack, tokens: Sequence[Token]) -> ParseResult:
    """Feeds a line, with backtracking: a token is the first terminal that lets the rest follow."""
    untried = [(stack, 0, 0)]
    furthest = 0
    for _ in range(MAX_TRIES_PER_TOKEN * (len(tokens) + 1)):
        if not untried:
            break
        stack, position, choice = untried.pop()
        if position == len(tokens):
            return ParseResult(stack, position)
        furthest = max(furthest, position)
        token = tokens[position]
        if choice + 1 < len(token.terminals):
            untried.append((stack, position, choice + 1))
        fed = feed(stack, token.terminals[choice], token, token.span)
        if fed is not None:
            untried.append((fed, position + 1, 0))
    return ParseResult(None, min(furthest, len(tokens) - 1))


def feed(stack: Stack, symbol: str, value: object, span: Span) -> Stack | None:
    """The stack after `symbol`, or None if it cannot come here. `END` gives the finished stack."""
    rules, actions, fallbacks, gotos, _, ends, _ = table()
    while True:
        state = stack[0]
        if symbol == END and state in ends.values():
            return stack
        action = actions[state].get(symbol, fallbacks[state])
        if action is None:
            return None
        if action >= 0:
            return (action, value, span, span, stack)
        rule = rules[~action]
        first = last = stack[3]
        symbols = [None] * rule.size
        for position in range(rule.size - 1, -1, -1):
            _, symbols[position], first, _, stack = stack
        only = rule.kept[0] if rule.passes else None
        made = ParseTree(rule, symbols, first, last) if only is None else symbols[only]
        stack = (gotos[stack[0]][rule.origin], made, first, last, stack)


def finish(stack: Stack) -> ParseTree | None:
    """The parse tree of all that was read, or None if it is incomplete."""
    finished = feed(stack, END, None, NOWHERE)
    return None if finished is None else finished[1]
