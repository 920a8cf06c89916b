"""A project's tokens. Only their hashes are kept; they are random, so a plain hash is enough."""

import hashlib
import secrets
import time
from datetime import UTC, datetime
from typing import NamedTuple, get_args

from sqlalchemy import Connection, insert, select, update

from nextclip.store.db.schema.access import tokens
from nextclip.values.calls import Role
from nextclip.values.errors import NotFound, PermissionDenied
from nextclip.values.requests.access import NewToken, Token

_ALL = select(tokens)


class Holder(NamedTuple):
    """Whoever presents a token."""

    role: Role
    token_id: str = ""
    name: str = ""
    revoked: bool = False

    def check_role(self, role: Role) -> None:
        if get_args(Role).index(self.role) < get_args(Role).index(role):
            raise PermissionDenied(f"This needs an {role}'s token, and the one given is an {self.role}'s.")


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


def holders(db: Connection) -> dict[str, Holder]:
    """By fingerprint."""
    return {row.hash: Holder(row.role, row.id, row.name, row.revoked) for row in db.execute(_ALL)}


def every(db: Connection) -> list[Token]:
    rows = db.execute(_ALL.where(~tokens.c.revoked).order_by(tokens.c.create_time))
    return [Token(row.id, row.name, row.role, datetime.fromtimestamp(row.create_time, UTC)) for row in rows]


def revoke(db: Connection, token_id: str) -> None:
    """Its row stays, so that its holder learns why it is refused, and the project stays closed."""
    live = (tokens.c.id == token_id) & ~tokens.c.revoked
    if not db.execute(update(tokens).where(live).values(revoked=True)).rowcount:
        raise NotFound(f"There is no token with the id {token_id!r}. `nextclip tokens list` shows the ids.")
