"""Reads the version of a rulebook that a name means: a file, a bundled game or git's `REV:path`."""

import os
import posixpath
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

import dsl
import rulebooks
from dsl.imports.text_files import decode
from dsl.text.source import clean
from dsl.text.span import BUNDLED
from interpreter.api.bundled_rulebooks import bundled, locate
from interpreter.catalogue import changes as words

# A repository's own configuration can name programs: one that watches its files, and ones that
# fetch what it lacks. These settings win over it, and the commands used here run no others.
_NO_WATCHER = ("-c", "core.fsmonitor=")
_NO_FETCHING = {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1"}

_REVISION = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.+)")
"""`REV:path`, but not a drive's letter. A revision may hold a time, as in `main@{9:30}`."""


class RevisionError(Exception):
    """Git cannot give that file. The message says why."""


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
    """Reads the named version. Raises RevisionError or RulebookError."""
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
        with suppress(RevisionError):
            commit = _Commit(Path.cwd(), revision, path)
            if posixpath.normpath(name) in commit.blobs:
                return os.path.relpath(commit.top / name)
    return path


def read_revision(revision: str, path: str) -> dsl.Source:
    """Reads a rulebook as it was. Raises RevisionError, or RulebookError if it is not text."""
    file = Path(os.path.realpath(file_named(revision, path)))
    commit = _Commit(next(each for each in file.parents if os.path.isdir(each)), revision, path)
    name = commit.name_of(file)
    if name is None or name not in commit.blobs:
        raise RevisionError(words.NOT_IN_REVISION.format(path=path, revision=revision))
    shown = f"{revision}:{path}"
    with TemporaryDirectory() as scratch:
        try:
            source = commit.write_out(name, Path(scratch))
        except dsl.RulebookError as error:
            raise dsl.RulebookError(
                evolve(each, file=shown) for each in error.diagnostics
            ) from None
        attachments = dict(dsl.parse(source).attachments)
    return dsl.Source(shown, source.text, attachments | dict(commit.bundled(attachments)))


class _Commit:
    def __init__(self, folder: Path, revision: str, path: str) -> None:
        outside = words.NOT_IN_GIT.format(path=path)
        top = _git(folder, outside, "rev-parse", "--show-toplevel")
        self.top = Path(os.path.realpath(os.fsdecode(top.rstrip(b"\r\n"))))
        unknown = words.NO_REVISION.format(revision=revision)
        wanted = ("--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
        tree = _git(self.top, unknown, "rev-parse", *wanted).decode().strip()
        listing = _git(self.top, unknown, "ls-tree", "-r", "-z", tree)
        self.blobs: dict[str, str] = {}
        for entry in filter(None, os.fsdecode(listing).split("\0")):
            about, _, name = entry.partition("\t")
            mode, _, blob = about.split()
            if mode.startswith("100") and _stays_inside(name):  # No links.
                self.blobs[name] = blob

    def name_of(self, file: Path) -> str | None:
        return file.relative_to(self.top).as_posix() if file.is_relative_to(self.top) else None

    def write_out(self, name: str, scratch: Path) -> dsl.Source:
        """Writes a rulebook, and each file near it whose name it holds, however indirectly."""
        folder = posixpath.dirname(name)
        near = {each for each in self.blobs if each.startswith(folder) and each != name}
        main = dsl.read(self._write(name, scratch))
        texts = [main.text]
        while texts:
            text = texts.pop()
            for each in [each for each in near if _is_named(each, text)]:
                near.remove(each)
                written = self._write(each, scratch)
                if each.endswith(".rules"):
                    with suppress(dsl.RulebookError):  # It is reported if it is brought in.
                        texts.append(dsl.read(written).text)
        return main

    def bundled(self, attachments: dict[str, str]) -> Iterator[tuple[str, str]]:
        """The bundled files as they then stood, if they are kept in this same repository."""
        folder = self.name_of(Path(os.path.realpath(rulebooks.__file__)).parent)
        for file in attachments:
            name = f"{folder}{file.removeprefix(BUNDLED)}"
            if folder and file.startswith(BUNDLED) and name in self.blobs:
                yield file, decode(name, self._content(name))[0]

    def _write(self, name: str, scratch: Path) -> Path:
        file = scratch / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(self._content(name))
        return file

    def _content(self, name: str) -> bytes:
        problem = words.GIT_FAILED.format(path=name)
        return _git(self.top, problem, "cat-file", "blob", self.blobs[name])


def _stays_inside(name: str) -> bool:
    """Whether a path stays in the repository. One received from someone else may hold any name."""
    path = Path(name)
    return not path.anchor and all(part.strip(". ") for part in path.parts)


def _is_named(file: str, text: str) -> bool:
    name = clean(posixpath.basename(file))
    return "." in name and name in text


def _installed_git() -> Path:
    """Finds git on the PATH. By itself, Windows would prefer a `git.exe` in the current folder."""
    name = "git.exe" if os.name == "nt" else "git"
    for file in (Path(folder, name) for folder in os.get_exec_path()):
        if file.is_absolute() and os.path.isfile(file) and os.access(file, os.X_OK):
            return file
    raise RevisionError(words.NO_GIT)


def _git(folder: Path, problem: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(
            [_installed_git(), *_NO_WATCHER, "-C", folder, *arguments],
            env=os.environ | _NO_FETCHING,
            capture_output=True,
            check=False,
        )
    except OSError:
        raise RevisionError(words.NO_GIT) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise RevisionError(f"{problem}\n{words.GIT_SAID.format(said=said)}" if said else problem)
    return done.stdout
