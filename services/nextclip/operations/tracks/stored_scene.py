"""All that is stored and bears on a track's boxes: its key frames, its fixed boxes, and the tracks around."""

from typing import NamedTuple

from sqlalchemy import Connection

from nextclip.store.tables import track_boxes, tracks
from nextclip.store.tables.track_boxes import BoxRun
from nextclip.store.tables.tracks import StoredTrack

MOST_NEIGHBOURS = 30
LONG_NEIGHBOUR = 2000
"""A short track does not wait for one that has more frames than this, and four times its own."""


class TrackState(NamedTuple):
    track: StoredTrack
    stored: tuple[BoxRun, ...]


class TrackInScene(NamedTuple):
    own: TrackState
    others: tuple[TrackState, ...]


def read_state(db: Connection, track: StoredTrack) -> TrackState:
    return TrackState(track, track_boxes.read(db, track.info.id, track.info.span))


def read_scenes(db: Connection, wanted: list[StoredTrack]) -> list[TrackInScene]:
    """Each with the newest of the tracks that share frames with it. The poster's tracker works alone."""
    states = {track.info.id: read_state(db, track) for track in wanted}

    def around(track: StoredTrack) -> tuple[TrackState, ...]:
        info = track.info
        if info.finished or info.strategy == "ecl":
            return ()
        longest = max(4 * (info.end_frame - info.start_frame), LONG_NEIGHBOUR)
        crossing = tracks.ids(db, "", track.video.id, during=info.span, longest=longest)
        ids = [other for other in crossing if other != info.id][-MOST_NEIGHBOURS:]
        states.update({other: read_state(db, tracks.get(db, other)) for other in ids if other not in states})
        found = (states[other] for other in ids)
        return tuple(each for each in found if each.track.info.finished or each.track.info.strategy != "ecl")

    return [TrackInScene(states[track.info.id], around(track)) for track in wanted]
