"""Carries jobs from the database's outbox to the queue."""

from nextclip.jobs.queue import Job, JobQueue
from nextclip.store import rankings
from nextclip.store.database import Database


def relay(database: Database, queue: JobQueue) -> None:
    """Jobs leave the outbox only once the queue has them, so a crash may repeat one but never loses one."""
    with database.read() as db:
        if not rankings.outbox_waiting(db):
            return
    with database.write(durable=False) as db:
        for ranking_id in rankings.empty_outbox(db):
            queue.publish(Job(ranking_id))
