"""Stores the tracks that were read. One that the project has already is brought up to date, not doubled."""

import hashlib
from array import array
from collections import defaultdict
from itertools import chain

from sqlalchemy import Connection

from nextclip.formats.findings import Findings, FoundTrack
from nextclip.operations.tracks.key_frames import store_track
from nextclip.store.tables import annotations, imports, tracks
from nextclip.values.errors import NextclipError
from nextclip.values.requests.key_frames import CreateTrackRequest
from nextclip.values.tracks import KeyFrame, TrackInfo


def store_tracks(db: Connection, findings: Findings, annotator: str) -> int:
    """Returns how many are new or changed."""
    options, count = findings.options, 0
    by_video: dict[str, list[FoundTrack]] = defaultdict(list)
    for track in findings.tracks:
        by_video[findings.videos[track.video].row.id].append(track)
    for video_id, found in by_video.items():
        held = [tracks.get(db, track_id).info for track_id in tracks.ids(db, "", video_id)]
        same = {
            (
                info.label,
                info.start_frame,
                info.end_frame,
                hash(tuple((k.frame, k.box) for k in info.key_frames)),
            ): info
            for info in held
        }
        keys = [(findings.labels[t.label], *t.frames, hash(tuple(t.key_frames.items()))) for t in found]
        prints = [
            imports.fingerprint(f"{video_id}\n{key[:3]}\n{_digest(t)}")
            for key, t in zip(keys, found, strict=True)
        ]
        before = imports.known(db, prints)
        unclaimed = {same[key].id for key in same.keys() - keys}
        owners = {(info.label, k.frame, k.box): info for info in held for k in info.key_frames if k.box}
        for track, key, mark in zip(found, keys, prints, strict=True):
            if key in same:
                continue
            if mark in before and not options.again:
                findings.notes[
                    "{} imported before and changed since; the change stands. --again overrules it.|track"
                ] += 1
                continue
            count += 1
            # A box that is the same to the last digit shows that it is the same object.
            shared = (
                owners.get((key[0], frame, box)) for frame, box in track.key_frames.items() if box and owners
            )
            older = next(
                (info for info in shared if info and info.id in unclaimed and _can_go(db, video_id, info)),
                None,
            )
            if older:
                unclaimed.remove(older.id)
                findings.notes["{} in the project replaced. The history keeps what it said.|track"] += 1
                tracks.withdraw(db, older.id)
            key_frames = tuple(map(KeyFrame, track.key_frames, track.key_frames.values()))
            try:
                store_track(
                    db, CreateTrackRequest(video_id, key_frames, key[0], "", *track.frames, annotator)
                )
            except NextclipError as error:
                raise type(error)(f"A track in {findings.videos[track.video].name}: {error}") from None
        imports.remember(db, set(prints) - before)
    return count


def _can_go(db: Connection, video_id: str, track: TrackInfo) -> bool:
    return not annotations.using_track(db, video_id, track.id)


def _digest(track: FoundTrack) -> str:
    sides = array(
        "d", chain.from_iterable((frame, *(box or (0, 0, 0, 0))) for frame, box in track.key_frames.items())
    )
    return hashlib.sha256(sides).hexdigest()
