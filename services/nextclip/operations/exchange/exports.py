"""Writes labels, tracks, detections, events or the next clips to label as a file in any format."""

import mimetypes
from collections import Counter

from nextclip.formats.documents import pack
from nextclip.formats.registry import function
from nextclip.formats.sheets import Sheet
from nextclip.operations.exchange import splits
from nextclip.operations.exchange.imports import check_choice, worded
from nextclip.operations.exchange.sheets import Gathering, next_clips
from nextclip.runtime.workspace import Workspace
from nextclip.values.errors import InvalidArgument, NotReady
from nextclip.values.exchange import LARGEST_PART, Exported
from nextclip.values.formats import EXPORT_FORMATS, FORMATS, Format
from nextclip.values.requests.exports import DownloadRequest, ExportRequest, Formats, ListFormatsRequest, Part

_MEDIA_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".boris": "application/json",
    ".eaf": "application/xml",
    ".parquet": "application/vnd.apache.parquet",
    ".xml": "application/xml",
}


@ListFormatsRequest.handler
def list_formats(_workspace: Workspace, _request: ListFormatsRequest) -> Formats:
    return Formats(tuple(FORMATS.values()))


def sendable(workspace: Workspace, content: bytes) -> tuple[bytes, str]:
    """The content or, if it is too large for a message, the id to `download` it by."""
    return (content, "") if len(content) <= LARGEST_PART else (b"", workspace.folder.downloads.keep(content))


@DownloadRequest.handler
def download(workspace: Workspace, request: DownloadRequest) -> Part:
    return Part(*workspace.folder.downloads.read(request.download, request.offset, LARGEST_PART))


@ExportRequest.handler
def export(workspace: Workspace, request: ExportRequest) -> Exported:
    check_choice("format", request.format, EXPORT_FORMATS)
    check_choice("group", request.group, ("recording", "folder"))
    format, shares = FORMATS[request.format or "csv"], splits.shares_in(request.split)
    for part in request.include:
        check_choice(f"what {format.name} can hold", part, format.holds)
    if "events" in request.include and {"labels", "detections"} & set(request.include):
        raise InvalidArgument(
            "The events are people's actions and the detector's already. Include them alone."
        )
    if request.next:
        sheets, notes, partly_watched = next_clips(workspace, request, format), Counter[str](), 0
    else:
        gathered = Gathering(workspace, request, format)
        sheets, notes, partly_watched = gathered.sheets, gathered.notes, gathered.partly_watched
        if format.name == "clips":
            splits.assign(sheets, shares, request.group == "folder", gathered.held_out)
    # A caller that named no file is told of what is partly watched, and may ask again.
    if format.one_video and not sheets and not (partly_watched and request.archive is None):
        hint = ["Give --partial to write them."] * bool(partly_watched)
        raise NotReady(
            " ".join([f"There is nothing to export that {format.name} holds.", *worded(notes), *hint])
        )
    content, ending = _content(sheets, format, request.archive)
    _add_notes(sheets, format, notes)
    content, kept = sendable(workspace, content)
    viewings = [viewing for sheet in sheets for _, viewing in sheet.viewings]
    return Exported(
        f"nextclip-{format.name}.{ending}" if format.name != ending else f"nextclip.{ending}",
        _MEDIA_TYPES.get(f".{ending}", "application/octet-stream"),
        content,
        videos=len({sheet.video.row.id for sheet in sheets}),
        actions=sum(len(viewing.actions) for viewing in viewings),
        negatives=sum(not viewing.actions for viewing in viewings),
        tracks=sum(len(sheet.tracks) for sheet in sheets),
        detections=sum(len(sheet.detections) for sheet in sheets),
        notes=worded(notes),
        download=kept,
        partly_watched=partly_watched,
        events=sum(len(sheet.events) for sheet in sheets),
    )


def _content(sheets: list[Sheet], format: Format, archive: bool | None) -> tuple[bytes, str]:
    """The file, and its ending."""
    write, files = function(format.name, "write"), function(format.name, "files")
    if format.one_video and not sheets:
        return pack({}), "zip"
    several = len(sheets) > 1 and files is not None
    if archive is False and not write:
        raise InvalidArgument(f"{format.name} is many files. Write a .zip, or a folder.")
    if archive is False and several and format.one_video:
        raise InvalidArgument(
            f"{format.name} has a file for each of the {len(sheets)} videos. Write a .zip, or give --video."
        )
    if write and not (several if archive is None else archive):
        return write(sheets), format.ending
    if write and not (files and (several or format.one_video)):
        return pack({f"annotations.{format.ending}": write(sheets)}), "zip"
    assert files
    return pack(files(sheets)), "zip"


def _add_notes(sheets: list[Sheet], format: Format, notes: Counter[str]) -> None:
    disputed = sum(entry.conflict for sheet in sheets for entry in sheet.entries)
    notes["{} in conflict with another answer, and marked so. Settle the conflicts first.|action"] += disputed
    if format.in_seconds:
        guessed = sum(sheet.video.timeline.guessed for sheet in sheets)
        notes["{} with a guessed frame rate, so the seconds may be wrong. Add with --fps.|video"] += guessed
    if own := function(format.name, "notes"):
        notes.update(own(sheets))
