"""Protects existing files: without `--force`, a command replaces only its own earlier output."""

import os
from collections.abc import Callable
from pathlib import Path

import dsl
from interpreter.api.documents import source_files
from interpreter.catalogue import files as words
from interpreter.cli.output import CommandError, writing
from interpreter.support.files import replace_file, try_writing

MAX_OUTPUT_BYTES = 1 << 29
"""A larger file is none of ours, and is not read to find out."""


class OutputFile:
    """A file that a command writes. Each method raises CommandError.

    `is_earlier` tells whether existing content is an earlier output of the same command.
    """

    def __init__(
        self, path: Path, force: bool, is_earlier: Callable[[bytes], bool] | None = None
    ) -> None:
        self.path = path
        self._force = force
        self._is_earlier = is_earlier

    def check(self, *inputs: dsl.Document) -> None:
        """Fails early if writing would. No rulebook and no file of the inputs is ever replaced."""
        is_rulebook = Path(os.path.realpath(self.path)).suffix.lower() == ".rules"
        if is_rulebook or any(_is_part_of(self.path, each) for each in inputs):
            raise CommandError(words.IS_AN_INPUT.format(file=self.path))
        with writing(self.path):
            self._refuse_other_content()
            try_writing(self.path)

    def write(self, content: bytes) -> None:
        with writing(self.path):
            self._refuse_other_content()  # It may have come since the check.
            replace_file(self.path, content)

    def _refuse_other_content(self) -> None:
        if self._force or not self.path.is_file() or not (size := self.path.stat().st_size):
            return
        if self._is_earlier is None:
            raise CommandError(words.IN_THE_WAY.format(file=self.path))
        if size > MAX_OUTPUT_BYTES or not self._is_earlier(self.path.read_bytes()):
            raise CommandError(words.NOT_OURS.format(file=self.path))


def _is_part_of(path: Path, document: dsl.Document) -> bool:
    files = source_files(document, Path(document.source.name))
    return any(is_same_file(path, each) for each in files)


def is_same_file(path: Path, other: Path) -> bool:
    if os.path.exists(path) and os.path.exists(other):
        return path.samefile(other)
    return os.path.realpath(path) == os.path.realpath(other)
