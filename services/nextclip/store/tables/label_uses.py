"""What uses each label."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, func, select, update

from nextclip.store.db.schema.labels import annotations, conflicts, watched
from nextclip.store.db.schema.tracks import tracks
from nextclip.store.tables import label_names, second_opinions
from nextclip.values.labels import Label


def described(db: Connection) -> list[Label]:
    def by_label(table: Table, total: ColumnElement[Any], *conditions: ColumnElement[bool]) -> dict[str, int]:
        rows = db.execute(select(table.c.label, total).where(*conditions).group_by(table.c.label))
        return {label: int(count) for label, count in rows}

    actions = by_label(watched, func.sum(watched.c.action_count))
    answers = by_label(annotations, func.count(), ~annotations.c.withdrawn, ~annotations.c.replaced)
    tracked, disputed = by_label(tracks, func.count(), ~tracks.c.withdrawn), by_label(conflicts, func.count())
    return [
        Label(
            name,
            actions.get(name, 0),
            answers.get(name, 0),
            tracked.get(name, 0),
            disputed.get(name, 0),
            second_opinions.agreement(db, name),
        )
        for name in label_names.existing(db)
    ]


def withdraw_tracks(db: Connection, label: str) -> list[int]:
    withdrawing = update(tracks).where(tracks.c.label == label, ~tracks.c.withdrawn).values(withdrawn=True)
    return sorted(db.scalars(withdrawing.returning(tracks.c.id)))
