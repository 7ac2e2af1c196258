"""Clean text in, its syntax tree out. `parser` leads the other modules through these steps:

`tokens`, `cells` and `layout` cut the text into nested lines; `machine` reads each line with the
grammar's `lalr` table; `building` makes the nodes, and `flattening` keeps them shallow. For a line
that does not parse, `slips` tries `repairs` to name the fault.
"""
