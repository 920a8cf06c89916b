"""A project's tokens. Only their hashes are kept; they are random, so a plain hash is enough."""

import hashlib
import secrets
import time
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select

from nextclip.store.db.schema.access import tokens
from nextclip.values.calls import Role
from nextclip.values.errors import NotFound
from nextclip.values.requests.access import NewToken, Token


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create(db: Connection, role: str, name: str) -> NewToken:
    secret, token_id = f"nc_{secrets.token_urlsafe(32)}", secrets.token_hex(4)
    db.execute(
        insert(tokens).values(
            id=token_id, hash=fingerprint(secret), role=role, name=name, create_time=time.time()
        )
    )
    return NewToken(token_id, secret)


def roles(db: Connection) -> dict[str, Role]:
    """By fingerprint."""
    return {row.hash: row.role for row in db.execute(select(tokens.c.hash, tokens.c.role))}


def every(db: Connection) -> list[Token]:
    rows = db.execute(select(tokens).order_by(tokens.c.create_time))
    return [Token(row.id, row.name, row.role, datetime.fromtimestamp(row.create_time, UTC)) for row in rows]


def revoke(db: Connection, token_id: str) -> None:
    if not db.execute(delete(tokens).where(tokens.c.id == token_id)).rowcount:
        raise NotFound(f"There is no token with the id {token_id!r}. `nextclip tokens list` shows the ids.")
