"""Prints a game as one file, for a browser to download."""

import zipfile
from pathlib import Path

from dsl import Settings
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import printing as words
from interpreter.publish.print.images import file_stem
from interpreter.publish.print.job import print_job
from interpreter.publish.print.options import PrintOptions
from interpreter.publish.print.outputs import file_names, make_files


def write_download(
    file: Path, rulebook: Rulebook, options: PrintOptions, settings: Settings
) -> tuple[str, list[str]]:
    """Writes a PDF, or a zip file of another format. Returns the name to give it, and the warnings.

    Raises PrintError and RulebookError.
    """
    job = print_job(rulebook, settings, options)
    if options.format == "pdf":
        return file_names(job)[0], make_files(job, lambda _, pdf: file.write_bytes(pdf), None)
    with zipfile.ZipFile(file, "w") as archive:
        warnings = make_files(job, archive.writestr, None)
    if options.format == "tts":
        warnings.append(words.UNPACK_TTS)
    return f"{file_stem(job.title)}.zip", warnings
