"""The client's calls for bringing labels in and taking them out."""

import dataclasses
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from nextclip.client.calls import or_new, video_reference
from nextclip.client.links import LinkCalls
from nextclip.media.files import StrPath, absolute
from nextclip.values import exchange
from nextclip.values.errors import InvalidArgument, NotFound
from nextclip.values.exchange import Exported, ImportOptions, ImportReport
from nextclip.values.limits import check_count
from nextclip.values.requests.detector_files import SaveDetectorRequest
from nextclip.values.requests.exports import DownloadRequest, ExportRequest
from nextclip.values.requests.imports import ImportRequest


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
        annotator: str = "",
    ) -> ImportReport:
        """Store all that is new in a file, zip or folder of labels, or nothing. See `ImportOptions`."""
        names = read_whole(label_map).decode(errors="replace") if label_map else ""
        options = ImportOptions(
            format, label, video_reference(video), negatives, boxes or "", unit or "", fps, offset, picture,
            names, detections, again, annotator, dry_run, replace,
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
    ) -> Exported:
        """Write labels and tracks, or what `include` names of those and detections, or the `next` clips.

        The format is that of the file's ending, or CSV. A file that ends in .zip is an archive. Without
        `output`, the file is only returned.
        """
        ending = Path(output).suffix.lower() if output else ""
        format = format or {".parquet": "parquet", ".xml": "cvat", ".json": "", ".zip": "", ".txt": ""}.get(
            ending, "csv"
        )
        if not format:
            raise InvalidArgument(
                f"Several formats end in {ending}. Name one: {', '.join(exchange.EXPORT_FORMATS)}."
            )
        if output and not absolute(output).parent.is_dir():  # before any clip is leased
            raise InvalidArgument(f"Cannot write {output} (its folder does not exist).")
        contents = (include,) if isinstance(include, str) else tuple(include)
        archive = ending == ".zip" if output else None
        file = self._backend.call(
            ExportRequest(
                format,
                label,
                video_reference(video),
                contents,
                min_score,
                partial,
                every_frame,
                archive,
                next,
                or_new(None),
            )
        )
        if file.download:
            file = dataclasses.replace(file, content=self._download(file.download), download="")
        if output:
            write_whole(output, file.content)
        return file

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
