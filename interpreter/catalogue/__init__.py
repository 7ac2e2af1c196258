"""The text that the interpreter shows, as `str.format` templates, so that it can be translated.

`formats` spells counts, lists, ranges and shares. Each other module has the text of one subject.
"""
