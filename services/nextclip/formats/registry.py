"""Finds each format's code, and reads a file, or those of an archive, in whichever format it has.

The module of a format in `values.formats` has its name, with _ for -, and defines what it can do:

    recognises(document, options) -> bool     whether a file is in this format
    read(document, findings)
    write(sheets) -> bytes
    files(sheets) -> dict[str, bytes]         an archive's files, if each video has its own
    notes(sheets) -> Iterable[str]            what a reader of the export should know
"""

import importlib
from collections.abc import Callable
from typing import Any

from nextclip.formats.documents import Document
from nextclip.formats.findings import Findings
from nextclip.values.errors import InvalidArgument, NextclipError
from nextclip.values.exchange import ImportOptions
from nextclip.values.formats import IMPORT_FORMATS


def function(format_name: str, name: str) -> Callable[..., Any] | None:
    return getattr(importlib.import_module(f"nextclip.formats.{format_name.replace('-', '_')}"), name, None)


def format_of(document: Document, options: ImportOptions) -> str | None:
    """By its content, as names are no guide: most formats end in .csv, .txt or .json."""
    for name in reversed(IMPORT_FORMATS):
        if (recognises := function(name, "recognises")) and recognises(document, options):
            return name
    return None


def read_all(documents: list[Document], name: str, findings: Findings) -> str:
    """Returns the format, or formats."""
    found: dict[str, None] = {}
    for document in documents:
        archived = bool(document.beside)
        try:
            if told := _archived_format(document, findings) if archived else _own_format(document, findings):
                read = function(told, "read")
                assert read
                read(document, findings)
                findings.flush()
                found[told] = None
        except NextclipError as error:
            folder = name.replace("\\", "/").rpartition("/")[0]
            shown = document.path.relative_to(folder) if archived else document.path.name
            raise type(error)(f"{shown}, {error}") from None
    if not found:
        raise InvalidArgument(f"{name} holds no file of labels. The formats are {', '.join(IMPORT_FORMATS)}.")
    return ", ".join(found)


def _own_format(document: Document, findings: Findings) -> str:
    if not document.content.strip():
        raise InvalidArgument("line 1: the file is empty.")
    # The table reader's message says what a table needs.
    return findings.options.format or format_of(document, findings.options) or "csv"


def _archived_format(document: Document, findings: Findings) -> str | None:
    if document.path.suffix == ".ini" or document.path.name == "labels.txt" or not document.content.strip():
        return None
    told, asked = format_of(document, findings.options), findings.options.format
    if told and asked.replace("tsv", "csv") in ("", told):
        return told
    findings.note(f"{document.path.name!r} was left out: it is in no format that was asked for.")
    return None
