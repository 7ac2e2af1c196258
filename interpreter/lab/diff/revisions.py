"""Reads the version of a rulebook that a name means: a file, a bundled game or git's `REV:path`."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from attrs import evolve

import dsl
import rulebooks
from dsl.imports.deck_lists import TEXT_ENDINGS
from dsl.imports.text_files import decode
from dsl.imports.translations import TranslationFiles
from dsl.text.span import BUNDLED
from interpreter.api.bundled_rulebooks import bundled, locate
from interpreter.catalogue import changes as words
from interpreter.lab.diff.commits import Commit
from interpreter.support.git import GitError

_REVISION = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.+)")
"""`REV:path`, but not a drive's letter. A revision may hold a time, as in `main@{9:30}`."""


def old_and_new_names(name: str) -> tuple[str, str]:
    """Completes one name to a pair: a file and its last commit, or `REV:path` and that file."""
    if not os.path.exists(name) and (named := _REVISION.fullmatch(name)):
        return name, file_named(named[1], named[2])
    try:
        path = os.path.relpath(locate(name)) if name in bundled() else name
    except ValueError:  # Windows has no way from one drive to another.
        return f"HEAD:{locate(name)}", name
    is_ambiguous = os.path.normpath(file_named("HEAD", path)) != os.path.normpath(path)
    return f"HEAD:./{path}" if is_ambiguous else f"HEAD:{path}", name


def read_version(name: str) -> dsl.Source:
    """Reads the named version. Raises GitError or RulebookError."""
    if os.path.exists(name) or not (named := _REVISION.fullmatch(name)):
        return dsl.read(locate(name))
    revision, path = named.groups()
    return read_revision(revision, str(locate(path)) if path in bundled() else path)


def file_named(revision: str, path: str) -> str:
    """The file that `revision:path` means, as a path from the current folder.

    As in git, a path starts from the top of the repository unless it starts with `./` or `../`.
    One that git would refuse starts from the current folder.
    """
    name = path.replace(os.sep, "/")
    if not name.startswith(("./", "../")):
        with suppress(GitError):
            commit = Commit(Path.cwd(), revision, path)
            if commit.has_file(name):
                return os.path.relpath(commit.top / name)
    return path


def read_revision(revision: str, path: str) -> dsl.Source:
    """Reads a rulebook as it was, with all that it brought in. Raises GitError or RulebookError."""
    commit, name = _found_in(revision, path)
    shown = f"{revision}:{path}"
    with TemporaryDirectory() as scratch:
        file = Path(scratch, posixpath.basename(name))
        file.write_bytes(commit.read(name))
        try:
            source = evolve(dsl.read(file), name=shown)
        except dsl.RulebookError as error:
            raise dsl.RulebookError(
                evolve(each, file=shown) for each in error.diagnostics
            ) from None
        document = _with_its_files(source, commit, posixpath.dirname(name), Path(scratch))
    if lacking := [each for each in document.diagnostics if each.code == "cannot-bring"]:
        raise document.error(lacking)
    attachments = dict(document.attachments)
    attachments |= dict(_bundled(commit, attachments))
    # It is read beside today's version, so it takes today's translations.
    today = dsl.Source(file.name, "", folder=Path(file_named(revision, path)).absolute().parent)
    translations = TranslationFiles(today, document.imports).carried
    return dsl.Source(shown, source.text, attachments, translations=translations)


def _found_in(revision: str, path: str) -> tuple[Commit, str]:
    """The commit, and the rulebook's name in it. A link that git keeps has its own folder."""
    named = Path(file_named(revision, path))
    link, real = Path(os.path.realpath(named.parent), named.name), Path(os.path.realpath(named))
    if link != real:
        with suppress(GitError):
            return _holding(link, revision, path)
    return _holding(real, revision, path)


def _holding(file: Path, revision: str, path: str) -> tuple[Commit, str]:
    commit = Commit(next(each for each in file.parents if os.path.isdir(each)), revision, path)
    name = commit.name_of(file)
    if name is None or not commit.has_file(name):
        raise GitError(words.NOT_IN_REVISION.format(path=path, revision=revision))
    return commit, name


def _with_its_files(source: dsl.Source, commit: Commit, folder: str, scratch: Path) -> dsl.Document:
    """Writes out each file that the rulebook asks for, until it asks for no new one."""
    tried: set[str] = set()
    while asked := (document := dsl.parse(source)).named.keys() - tried:
        for name in sorted(asked):
            names = [name]
            if document.named[name] == "folder":
                listed = commit.names_in(posixpath.join(folder, name))
                decks = (x for x in listed if x.lower().endswith(TEXT_ENDINGS) and x[0] not in ".~")
                names = [posixpath.normpath(f"{name}/{x}") for x in decks] or names
            for each in names:
                _write_out(commit, folder, each, scratch)
            tried.update(names)
        tried |= asked
    return document


def _write_out(commit: Commit, folder: str, name: str, scratch: Path) -> None:
    """A file that is neither in the commit nor on disk is left for the parser to report."""
    path = posixpath.join(folder, name)
    real, details = commit.resolve(path), {"path": path, "revision": commit.revision}
    is_disguised = Path(real or "").suffix.lower() != Path(name).suffix.lower()
    home = commit.resolve(folder) or ""
    if real is None or is_disguised or not PurePosixPath(real).is_relative_to(home):
        raise GitError(words.LINK_LEADS_OUT.format(**details))
    if commit.has_file(path):
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(commit.read(path))
    elif os.path.exists(commit.top / path):
        raise GitError(words.NOT_IN_REVISION.format(path=real, revision=commit.revision))


def _bundled(commit: Commit, attachments: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The bundled files as they then stood, if they are kept in this same repository."""
    folder = commit.name_of(Path(os.path.realpath(rulebooks.__file__)).parent)
    for file in attachments:
        name = f"{folder}{file.removeprefix(BUNDLED)}"
        if folder and file.startswith(BUNDLED) and commit.has_file(name):
            yield file, decode(name, commit.read(name))[0]
