"""Says what `translate` or `settle` did to a `.po` file."""

from collections.abc import Iterator

from interpreter.catalogue import translating as words
from interpreter.lab.translating import UpdatedFile


def update_lines(file: UpdatedFile) -> Iterator[str]:
    update, heading = file.update, words.WRITTEN if file.is_changed else words.UNCHANGED
    yield heading.format(file=file.path, translated=update.translated, entries=update.entries)
    if update.fuzzy:
        yield words.FUZZY.format(count=update.fuzzy)
    if update.obsolete:
        yield words.OBSOLETE.format(count=update.obsolete)
