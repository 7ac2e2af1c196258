"""Answers an editor's questions about a Document: completion, hover, references and renaming.

Lines and columns count from 1, as in a Span. A cursor's column is that of the character after it.
"""

from dsl.queries.completion import Completion, complete
from dsl.queries.edits import TextEdit, quick_fix
from dsl.queries.hover_text import Hover, hover
from dsl.queries.index import definitions, references
from dsl.queries.quick_check import check_near
from dsl.queries.renaming import RenameError, renamable, rename
from dsl.queries.table_of_contents import Heading, contents

__all__ = [
    "Completion",
    "Heading",
    "Hover",
    "RenameError",
    "TextEdit",
    "check_near",
    "complete",
    "contents",
    "definitions",
    "hover",
    "quick_fix",
    "references",
    "renamable",
    "rename",
]
