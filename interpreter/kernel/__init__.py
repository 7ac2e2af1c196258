"""What a rulebook means in play, written once for two back ends.

CPython runs this package as it is, and `interpreter.wasm` translates it, so its functions keep to
that subset of Python. The constructors of the parts, such as `Moves`, are exempt: they run before
the translation, which takes what they built as constants.
"""
