"""The parser, which turns clean text into a syntax tree. `parser` drives these steps:

`tokens`, `cells` and `indentation` cut the text into nested lines; `automaton` reads each line with
the grammar's `lalr` table; `building` makes the nodes, and `flattening` keeps them shallow. For a
line that does not parse, `syntax_errors` tries `repairs` to name the mistake.
"""
