"""Keeps labels to a zone of the picture, and declares which exclude each other."""

from collections.abc import Callable

from sqlalchemy import Connection

from nextclip.operations.labels.label_names import known_label
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import label_rules, rankings, versions
from nextclip.values.errors import InvalidArgument
from nextclip.values.labels import Box
from nextclip.values.limits import check_count
from nextclip.values.requests.label_rules import (
    ListLabelRulesRequest,
    Rules,
    SetExclusiveRequest,
    SetZoneRequest,
)

_MOST_EXCLUSIVE = 100
_ROUNDING = 1e-6


@ListLabelRulesRequest.handler
def list_label_rules(workspace: Workspace, request: ListLabelRulesRequest) -> Rules:
    with workspace.database.read() as db:
        return Rules(tuple(label_rules.in_force(db).values()))


@SetZoneRequest.handler
def set_zone(workspace: Workspace, request: SetZoneRequest) -> Rules:
    zone = Box.of(request.zone) if request.zone else None
    if zone and (min(zone.x, zone.y) < 0 or max(zone.x + zone.w, zone.y + zone.h) > 1 + _ROUNDING):
        raise InvalidArgument(
            f"The zone {zone} does not lie in the picture. Give x, y, w and h as shares of it, from 0 to 1: "
            "0,0,0.5,1 is the left half."
        )
    return _changed(workspace, lambda db: label_rules.set_zone(db, known_label(db, request.label), zone))


@SetExclusiveRequest.handler
def set_exclusive(workspace: Workspace, request: SetExclusiveRequest) -> Rules:
    check_count(len(request.labels), _MOST_EXCLUSIVE, "labels")

    def change(db: Connection) -> None:
        names = list(dict.fromkeys(known_label(db, label) for label in request.labels))
        if len(names) < 2 and not request.release:
            raise InvalidArgument("Name at least two labels that exclude each other.")
        label_rules.set_exclusive(db, names, request.release)

    return _changed(workspace, change)


def _changed(workspace: Workspace, change: Callable[[Connection], None]) -> Rules:
    """The labels whose rules differ afterwards are trained and ranked again."""
    with workspace.database.write() as db:
        before = label_rules.in_force(db)
        change(db)
        after = label_rules.in_force(db)
        if differing := [label for label in before | after if before.get(label) != after.get(label)]:
            versions.labels_changed(db, differing)
            rankings.ask_for_stale(db)
    workspace.jobs_added()
    return Rules(tuple(after.values()))
