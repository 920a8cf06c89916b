"""The frame rates that people gave for videos without timestamps."""

from sqlalchemy import Connection, delete, insert, select

from nextclip.store.db.schema.rates import given_rates


def get(db: Connection, video_id: str) -> float | None:
    fps: float | None = db.scalar(select(given_rates.c.fps).where(given_rates.c.video_id == video_id))
    return fps


def put(db: Connection, video_id: str, fps: float) -> None:
    db.execute(delete(given_rates).where(given_rates.c.video_id == video_id))
    db.execute(insert(given_rates).values(video_id=video_id, fps=fps))
