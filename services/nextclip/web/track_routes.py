"""Tracks: their key frames, and what the tracker makes of them."""

from dataclasses import dataclass

from fastapi import APIRouter
from pydantic import BaseModel

from nextclip.operations.dispatch import perform
from nextclip.values import tracks
from nextclip.values.labels import Box
from nextclip.values.requests.key_frames import (
    CreateTrackRequest,
    GetTrackRequest,
    ListTracksRequest,
    TrackPage,
    UpdateTrackRequest,
    WithdrawTrackRequest,
)
from nextclip.values.requests.paths import GetTrackPathRequest, NextFrameRequest
from nextclip.web.access import Admitted

router = APIRouter()


class Key(BaseModel):
    frame: int
    box: list[float] | None


class Keyed(BaseModel):
    key_frames: list[Key] = []
    annotator: str = ""
    request_id: str = ""

    def as_key_frames(self) -> tuple[tracks.KeyFrame, ...]:
        return tuple(
            tracks.KeyFrame(key.frame, None if key.box is None else Box.of(key.box))
            for key in self.key_frames
        )


class NewTrack(Keyed):
    video: str
    label: str = ""
    start_frame: int
    end_frame: int


class TrackChange(Keyed):
    track: int
    removed_frames: tuple[int, ...] = ()


class OfTrack(BaseModel):
    track: int
    request_id: str = ""


@dataclass(frozen=True)
class Followed:
    path: tracks.TrackPath
    next_frame: int | None
    """The frame whose box would help most, even if the track is good enough."""


@router.get("/tracks")
def list_tracks(workspace: Admitted, video: str = "", page_token: str = "") -> TrackPage:
    return perform(workspace, ListTracksRequest(video=video, page_token=page_token))


@router.get("/track")
def get_track(workspace: Admitted, track: int) -> tracks.TrackInfo:
    return perform(workspace, GetTrackRequest(track)).track


@router.get("/track/path")
def follow(workspace: Admitted, track: int) -> Followed:
    path = perform(workspace, GetTrackPathRequest(track))
    return Followed(path, perform(workspace, NextFrameRequest((track,), force=True)).frame)


@router.post("/track/warm-up", status_code=204)
def warm_up(_: Admitted) -> None:
    """On a fresh install the tracker is compiled while the first box is drawn."""
    from al_core.tracking import strategies

    strategies.warm_up()


@router.post("/track/create")
def create(workspace: Admitted, new: NewTrack) -> tracks.TrackInfo:
    request = CreateTrackRequest(key_frames=new.as_key_frames(), **new.model_dump(exclude={"key_frames"}))
    return perform(workspace, request).track


@router.post("/track/update")
def update(workspace: Admitted, change: TrackChange) -> tracks.TrackInfo:
    request = UpdateTrackRequest(
        key_frames=change.as_key_frames(), **change.model_dump(exclude={"key_frames"})
    )
    return perform(workspace, request).track


@router.post("/track/withdraw")
def withdraw(workspace: Admitted, given: OfTrack) -> tracks.TrackInfo:
    return perform(workspace, WithdrawTrackRequest(given.track, given.request_id)).track
