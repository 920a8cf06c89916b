"""A label's counts with their intervals, and the files that present them."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np

from al_core.results import audit_plan
from al_core.results.audit import COUNT, SECONDS
from al_core.results.thresholds import accuracy
from nextclip.coordinator.estimates import as_interval, estimate
from nextclip.formats.documents import pack
from nextclip.formats.report_files import Example, Section, report_files
from nextclip.media.files import is_video_name
from nextclip.media.stills import stills
from nextclip.operations.exchange.exports import sendable
from nextclip.operations.results import report_rows
from nextclip.operations.results.events import Aim, Listing
from nextclip.operations.results.report_method import method
from nextclip.runtime.workspace import Workspace
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.tables import unreadable, versions, videos
from nextclip.values.errors import NextclipError, NotReady
from nextclip.values.events import PERSON
from nextclip.values.limits import MOST_LABELS, check_count
from nextclip.values.reports import Draw, Recording, Report, Row
from nextclip.values.requests.reports import GetReportRequest, OneReport, ReportFiles, WriteReportRequest
from nextclip.values.status import Interval

_EXAMPLES = 3  # of people's events, and of the detector's
_FOLDERS_WITH_INTERVALS = 500


@GetReportRequest.handler
@one_blas_thread()
def get_report(workspace: Workspace, request: GetReportRequest) -> OneReport:
    return OneReport(_report(workspace, request.label, request)[0])


@WriteReportRequest.handler
@one_blas_thread()
def write_report(workspace: Workspace, request: WriteReportRequest) -> ReportFiles:
    check_count(len(request.labels), MOST_LABELS, "labels")
    with workspace.database.read() as db:
        labels = list(dict.fromkeys(request.labels)) or versions.label_names(db)
    if not labels:
        raise NotReady("There is nothing to report yet. Label some clips first.")
    sections = []
    for label in labels:
        workspace.check_wanted()
        report, recordings = _report(workspace, label, request)
        sections.append(Section(report, recordings, list(_examples(workspace, recordings))))
    return ReportFiles(*sendable(workspace, pack(report_files(sections))))


def _report(
    workspace: Workspace, label: str, request: GetReportRequest | WriteReportRequest
) -> tuple[Report, list[Recording]]:
    listing = Listing(workspace, label, Aim(request.threshold, request.recall, request.precision))
    tally, audit = listing.tally, listing.audit
    recordings = sorted([*_indexed(listing), *_not_indexed(workspace, listing)], key=lambda each: each.name)
    bins, total = report_rows.by_time(recordings, request.bin_seconds), report_rows.summary("all", recordings)
    expected = audit_plan.corrected(audit)
    count = audit.total(COUNT, expected[COUNT])
    listed = listing.scores[listing.scores >= listing.threshold]
    rates = accuracy(listing.by_people, listed, listing.threshold, count, listing.audited)
    hours = max(total.seconds - total.seconds_watched, 1e-3) / 3600
    folders: list[Row] = []
    for name, own in report_rows.folders_of(recordings).items():
        row = report_rows.summary(name, own)
        if row.seconds and len(folders) < _FOLDERS_WITH_INTERVALS:
            inside = tally.layout.of_videos(recording.video_id for recording in own)
            row = replace(row, count=as_interval(audit.total(COUNT, expected[COUNT], inside)))
        folders.append(row)
    report = Report(
        label=tally.label,
        count=as_interval(count),
        seconds=as_interval(audit.total(SECONDS, expected[SECONDS])),
        recall=as_interval(rates.recall),
        precision=as_interval(rates.precision),
        false_alarms_per_hour=Interval(*(alarms / hours for alarms in astuple(rates.false_alarms))),
        threshold=listing.threshold,
        audited_clips=len(audit.drawn),
        method=method(listing, total, as_interval(count)),
        advice=estimate(tally, audit).advice,
        total=total,
        recordings=report_rows.by_recording(recordings),
        folders=tuple(folders),
        bins=bins,
        draws=tuple(_draws(listing)),
    )
    return report, recordings


def _indexed(listing: Listing) -> Iterator[Recording]:
    tally = listing.tally
    for video_id, own in tally.layout.of_video.items():
        video, times = tally.layout.videos[video_id], tally.catalogue.timeline(video_id).seconds
        # What comes before the first picture belongs to it.
        watched = tuple(
            (float(times[s.start]) * bool(s.start), float(times[s.end]))
            for s in tally.stretches.get(video_id, ())
        )
        whole = (tally.layout.ends[own] - tally.layout.starts[own]).sum() >= video.frames
        usable = tally.catalogue.has_steps(video_id) or (tally.watched_share[own] >= 1).all()
        problem = "" if whole and usable else "not all of it is indexed"
        events, clock_time = tuple(listing.events(video_id)), listing.clock_time(video_id)
        yield Recording(
            listing.name(video_id), float(times[-1]), watched, events, clock_time, problem, video_id
        )


def _not_indexed(workspace: Workspace, listing: Listing) -> Iterator[Recording]:
    with workspace.database.read() as db:
        rows, files = videos.every(db), unreadable.every(db)
    for row in rows:
        if row.id in listing.sources and not (
            row.id in listing.tally.layout.videos or row.replaced or row.removed
        ):
            yield Recording(listing.name(row.id), problem="it is not indexed yet")
    # A file is named as its neighbours are: by its path under the folder that was added.
    named = (source for own in listing.sources.values() for source in own if source.path)
    roots = {str(source.path).removesuffix(source.name) for source in named} if files else set()
    for file in files:
        path = Path(file.path)
        elsewhere = is_video_name(file.path) and not path.parent.exists()  # as an upload is
        if path.exists() or elsewhere:
            root = max((root for root in roots if file.path.startswith(root)), key=len, default=None)
            yield Recording(file.path.removeprefix(root) if root else path.name, problem=file.reason)


def _draws(listing: Listing) -> Iterator[Draw]:
    clips, layout = listing.audit.clips, listing.tally.layout
    for round_ in listing.tally.rounds:
        for place, chance in zip(
            clips.places(round_.keys[round_.drawn]), round_.chances().tolist(), strict=True
        ):
            if place >= 0:
                clip, actions = (
                    layout.clips[place],
                    int(clips.seen[COUNT, place]) if clips.watched[place] else None,
                )
                yield Draw(listing.name(clip.video_id), clip.start_frame, clip.end_frame, chance, actions)


def _examples(workspace: Workspace, recordings: Sequence[Recording]) -> Iterator[Example]:
    """People's events from all over, and the detector's from its best down to its worst."""
    events = [event for recording in recordings for event in recording.events]
    found = sorted((event for event in events if event.source != PERSON), key=lambda event: -event.score)
    for kind in ([event for event in events if event.source == PERSON], found):
        for place in np.linspace(0, len(kind) - 1, min(_EXAMPLES, len(kind))).round().astype(int).tolist():
            event = kind[place]
            with workspace.database.read() as db:
                video = videos.get(db, event.video_id)
            with contextlib.suppress(NextclipError):  # its file is gone; the figures stand without a picture
                if video:
                    source = workspace.folder.video_file(video.id)
                    yield Example(event, stills(source, workspace.folder.streams.timeline(video), event))
