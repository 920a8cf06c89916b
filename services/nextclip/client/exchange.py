"""The client's calls for bringing labels in and taking them out."""

import dataclasses
import io
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from nextclip.client.calls import or_new, video_reference
from nextclip.client.links import LinkCalls
from nextclip.media.files import StrPath, absolute
from nextclip.values import exchange
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.exchange import Exported, ImportOptions, ImportReport
from nextclip.values.formats import FORMATS, Format, format_for
from nextclip.values.limits import check_count
from nextclip.values.requests.detector_files import SaveDetectorRequest
from nextclip.values.requests.exports import DownloadRequest, ExportRequest, ListFormatsRequest
from nextclip.values.requests.imports import ImportRequest


class PartlyWatchedWarning(UserWarning):
    """An export left out actions that people confirmed."""


class ExchangeCalls(LinkCalls):
    def import_labels(
        self,
        path: StrPath,
        format: str = "",
        *,
        dry_run: bool = False,
        label: str = "",
        video: StrPath = "",
        negatives: Literal["stated", "mentioned", "all"] = "stated",
        boxes: Literal["tracks", "actions"] | None = None,
        unit: Literal["frames", "seconds"] | None = None,
        fps: float | None = None,
        offset: float = 0.0,
        picture: str = "",
        label_map: StrPath | None = None,
        detections: bool = False,
        again: bool = False,
        replace: bool = False,
        columns: Mapping[str, str | Iterable[str]] | None = None,
        annotator: str = "",
    ) -> ImportReport:
        """Store all that is new in a file, zip or folder of labels, or nothing. See `ImportOptions`.

        `columns` says what a table's columns are: `{"video": "Media file name", "ignore": ["a", "b"]}`.
        """
        mapped = tuple(
            f"{role}={heading}"
            for role, headings in (columns or {}).items()
            for heading in ([headings] if isinstance(headings, str) else headings)
        )
        names = read_whole(label_map).decode(errors="replace") if label_map else ""
        options = ImportOptions(
            format, label, video_reference(video), negatives, boxes or "", unit or "", fps, offset, picture,
            names, detections, again, annotator, dry_run, replace, mapped,
        )  # fmt: skip
        request = ImportRequest(absolute(path).as_posix(), read_whole(path), options=options)
        if len(request.content) > exchange.LARGEST_PART:
            with tempfile.TemporaryDirectory() as scratch:
                Path(scratch, "labels").write_bytes(request.content)
                request = dataclasses.replace(
                    request, content=b"", upload=self._backend.offer(Path(scratch, "labels"))
                )
                report = self._backend.call(request)
        else:
            report = self._backend.call(request)
        self._last_write = None  # the next selection waits for everything so far
        return report

    def export(
        self,
        output: StrPath | None = None,
        format: str = "",
        *,
        label: str = "",
        video: StrPath = "",
        include: str | Iterable[str] = (),
        min_score: float | None = None,
        partial: bool = False,
        every_frame: bool = False,
        next: int = 0,
        recall: float | None = None,
        precision: float | None = None,
        split: str = "",
        group: Literal["recording", "folder"] = "recording",
    ) -> Exported:
        """Write labels and tracks, or what `include` names (also detections or events), or the `next` clips.

        The format is that of the file's ending. A file that ends in .zip is an archive, and a training set
        (`clips`) without that ending is a folder. Without `output`, the file is only returned.
        """
        ending = Path(output).suffix.lower() if output else ""
        format = format or format_for(ending)
        unpacked = bool(output) and ending != ".zip" and format in FORMATS and FORMATS[format].ending == "zip"
        if output:
            _check_writable(output, unpacked)  # before any clip is leased or cut
        contents = tuple(
            (include if isinstance(include, str) else " ".join(include)).replace(",", " ").split()
        )
        archive = ending == ".zip" or unpacked if output else None
        request = ExportRequest(
            format, label, video_reference(video), contents, min_score, partial, every_frame, archive, next,
            or_new(None), recall, precision, split, group,
        )  # fmt: skip
        file = self._backend.call(request)
        if file.download:
            file = dataclasses.replace(file, content=self._download(file.download), download="")
        if file.partly_watched:
            left_out = " ".join(note for note in file.notes if "partly watched" in note)
            warnings.warn(f"{left_out} partial=True writes them.", PartlyWatchedWarning, stacklevel=2)
        if output:
            (_unpack if unpacked else write_whole)(output, file.content)
        return file

    def formats(self) -> tuple[Format, ...]:
        """The formats that the project imports and exports."""
        return self._backend.call(ListFormatsRequest()).formats

    def save_detector(self, output: StrPath, labels: str | Iterable[str] = ()) -> tuple[str, ...]:
        """Write one file for `nextclip.Detector`: of these labels, or all with an example. Returns them."""
        file = self._backend.call(
            SaveDetectorRequest((labels,) if isinstance(labels, str) else tuple(labels))
        )
        write_whole(output, self._download(file.download) if file.download else file.content)
        return file.labels

    def _download(self, download: str) -> bytes:
        content = bytearray()
        while True:
            part = self._backend.call(DownloadRequest(download, len(content)))
            content += part.content
            if len(content) >= part.size:
                return bytes(content)


def _check_writable(output: StrPath, as_folder: bool) -> None:
    path = absolute(output)
    if not path.parent.is_dir():
        raise InvalidArgument(f"Cannot write {output} (its folder does not exist).")
    if as_folder and path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise InvalidArgument(
            f"{output} is there already. Name a new folder, so that no old clip is mixed in."
        )


def _unpack(folder: StrPath, content: bytes) -> None:
    """It appears whole or not at all."""
    try:
        with tempfile.TemporaryDirectory(dir=absolute(folder).parent) as scratch:
            zipfile.ZipFile(io.BytesIO(content)).extractall(Path(scratch, "all"))
            if absolute(folder).is_dir():
                absolute(folder).rmdir()
            Path(scratch, "all").rename(absolute(folder))
    except OSError as error:
        raise InvalidArgument(f"Cannot write {folder} ({error.strerror}).") from None


def write_whole(path: StrPath, content: bytes) -> None:
    """An older file survives a failure."""
    try:
        with tempfile.TemporaryDirectory(dir=absolute(path).parent) as scratch:
            Path(scratch, "file").write_bytes(content)
            Path(scratch, "file").replace(absolute(path))
    except OSError as error:
        raise InvalidArgument(f"Cannot write {path} ({error.strerror}).") from None


def read_whole(given: StrPath) -> bytes:
    """A file's content, or a folder's label files as an archive."""
    path = absolute(given)
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                check_count(path.stat().st_size, exchange.LARGEST_LABEL_FILE, "bytes")
                return file.read(exchange.LARGEST_LABEL_FILE + 1)
        from nextclip.formats.documents import holds_labels, pack

        files = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*"))}
        files = {name: file for name, file in files.items() if holds_labels(name) and file.is_file()}
        check_count(sum(file.stat().st_size for file in files.values()), exchange.LARGEST_LABEL_FILE, "bytes")
        return pack({name: file.read_bytes() for name, file in files.items()})
    except FileNotFoundError:
        raise NotFound(f"There is no file or folder {given}.") from None
    except OSError as error:
        raise InvalidArgument(f"Cannot read {given} ({error.strerror}).") from None
