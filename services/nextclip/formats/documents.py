"""Opens what a user hands over (text, JSON, XML, archives) within stated limits, and packs archives."""

import contextlib
import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, Literal, TypeVar
from xml.etree.ElementTree import Element, ParseError, indent, tostring

from defusedxml import DefusedXmlException, ElementTree
from pydantic import TypeAdapter, ValidationError

from al_core.arrays import Bools
from nextclip.values.errors import InvalidArgument, NextclipError
from nextclip.values.exchange import LARGEST_LABEL_FILE, MOST_ARCHIVED_FILES
from nextclip.values.formats import LABEL_ENDINGS
from nextclip.values.limits import check_count
from nextclip.values.text import printable

Shape = TypeVar("Shape")


@dataclass
class Document:
    path: PurePosixPath
    content: bytes = field(repr=False)
    beside: Mapping[PurePosixPath, "Document"] = field(default_factory=dict, repr=False)
    """The other files of its archive."""

    @cached_property
    def text(self) -> str:
        try:
            return self.content.decode(json.detect_encoding(self.content))  # by its byte-order mark
        except UnicodeDecodeError as error:
            line = self.content.count(b"\n", 0, error.start) + 1
            raise InvalidArgument(f"line {line}: the text is not UTF-8. Save the file as UTF-8.") from None

    @cached_property
    def syntax(self) -> Literal["parquet", "xml", "json", "text"]:
        ending = self.path.suffix.lower()
        if self.content.startswith(b"PAR1"):
            return "parquet"
        if ending in (".xml", ".eaf") or self.content[:1000].lstrip().startswith(b"<"):
            return "xml"
        start = self.text[:1000].lstrip()[:1]
        if start in ("{", "[") and ending not in (".json", ".boris"):
            with contextlib.suppress(InvalidArgument):  # a table's title may start so too
                return "json" if self.json is not None else "text"
        return "json" if ending in (".json", ".boris") else "xml" if start == "<" else "text"

    @cached_property
    def xml(self) -> Element:
        return parse_xml(self.content)

    @cached_property
    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except json.JSONDecodeError as error:
            raise InvalidArgument(f"line {error.lineno}: this is not JSON ({error.msg}).") from None
        except (RecursionError, ValueError):
            raise InvalidArgument("the JSON is nested too deeply, or holds an endless number.") from None


def parse_xml(content: bytes | str) -> Element:
    try:
        return ElementTree.fromstring(content.lstrip())
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise InvalidArgument(f"line {error.position[0]}: this is not XML ({cause}).") from None
    except DefusedXmlException:
        raise InvalidArgument("the XML declares entities, which are refused. Remove its DOCTYPE.") from None
    except (ValueError, LookupError) as error:
        raise InvalidArgument(f"line 1: the XML's encoding cannot be read ({error}).") from None


def xml_bytes(root: Element) -> bytes:
    """XML cannot hold control characters in any form, so a name that has them shows their escapes."""
    for element in root.iter():
        if element.text and not element.text.isprintable():
            element.text = printable(element.text)
        if not "".join(element.attrib.values()).isprintable():
            element.attrib = {name: printable(value) for name, value in element.attrib.items()}
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def shaped(shape: TypeAdapter[Shape], value: object, place: str) -> Shape:
    """Parsed JSON as typed values, or an error that says where it has another shape."""
    try:
        return shape.validate_python(value)
    except ValidationError as error:
        problem = error.errors()[0]
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"])
        found = "" if problem["type"] == "missing" else f", not {repr(problem['input'])[:60]}"
        raise InvalidArgument(f"{place}{steps}: {problem['msg'].lower()}{found}.") from None


def unpack(name: str, content: bytes) -> list[Document]:
    """The file itself or, if it is a zip archive, the label files in it."""
    check_count(len(content), LARGEST_LABEL_FILE, "bytes")
    path = PurePosixPath(name.replace("\\", "/"))
    if not content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return [_document(path, content, {})]
    check_count(content.count(b"PK\x01\x02"), 10 * MOST_ARCHIVED_FILES, "entries in the archive")
    documents: dict[PurePosixPath, Document] = {}
    unpacked = 0
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if "[Content_Types].xml" in archive.NameToInfo or "content.xml" in archive.NameToInfo:
                raise InvalidArgument(f"{path.name} is a workbook. Save the sheet as CSV.")
            members = [member for member in archive.infolist() if holds_labels(member.filename)]
            check_count(len(members), MOST_ARCHIVED_FILES, "label files in the archive")
            check_count(sum(member.file_size for member in members), LARGEST_LABEL_FILE, "unpacked bytes")
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError("only deflate unpacks within a bound")
                inner = path / member.filename.lstrip("/")
                with archive.open(member) as file:  # no more than it declares is ever unpacked
                    documents[inner] = _document(inner, file.read(member.file_size), documents)
                unpacked += len(documents[inner].content)
                check_count(unpacked, LARGEST_LABEL_FILE, "unpacked bytes")
    except NextclipError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InvalidArgument(f"{path.name} cannot be unpacked ({error}).") from None
    return list(documents.values())


def _document(path: PurePosixPath, content: bytes, beside: Mapping[PurePosixPath, Document]) -> Document:
    """BORIS can save its projects with gzip."""
    if not content.startswith(b"\x1f\x8b"):
        return Document(path, content, beside)
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_LABEL_FILE + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidArgument(f"{path.name} cannot be unpacked ({error}).") from None
    check_count(len(content), LARGEST_LABEL_FILE, "unpacked bytes")
    return Document(path.parent / path.stem if path.suffix == ".gz" else path, content, beside)


def holds_labels(name: str) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(name).parts)
    return name.lower().endswith(LABEL_ENDINGS) and not hidden


def pack(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes. A name that ends in / is a folder."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            inside = "/".join(part for part in name.replace("\\", "/").split("/") if part.strip("."))
            member = zipfile.ZipInfo(inside + "/" * name.endswith("/"))
            member.external_attr = (0o40755 if member.is_dir() else 0o644) << 16
            packed = member.is_dir() or name.endswith(".mp4")
            archive.writestr(member, content, zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED, 3)
    return buffer.getvalue()


Place = Callable[[int], str]
"""Says where a row came from, such as "line 7"."""


def refuse(wrong: Bools, place: Place, cause: Place, error: type[NextclipError] = InvalidArgument) -> None:
    if wrong.any():
        at, others = int(wrong.argmax()), int(wrong.sum()) - 1
        raise error(f"{place(at)}: {cause(at)}" + (f" (Rows like it: {others:,} more.)" if others else ""))
