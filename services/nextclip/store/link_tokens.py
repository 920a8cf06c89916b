"""Keeps platforms' tokens encrypted.

The key is a file beside the features. It is in neither the database nor a back-up, so a dump of one
reveals no token, and a restored project cannot call a platform until someone links it again.
"""

from typing import TYPE_CHECKING

from nextclip.store.project_folder import ProjectFolder
from nextclip.store.tables import links
from nextclip.values.errors import NotReady

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

KEY_FILE = "links.key"
_SEALED = "sealed "  # no platform's token holds a space


def _cipher(folder: ProjectFolder) -> "Fernet":
    from cryptography.fernet import Fernet

    with folder.database.holding("link-key"):
        if not folder.storage.details(KEY_FILE):
            with folder.storage.scratch() as scratch:
                scratch.touch(0o600)
                scratch.write_bytes(Fernet.generate_key())
                folder.storage.put(scratch, KEY_FILE)
    with folder.storage.open(KEY_FILE) as file:
        return Fernet(file.read())


def seal(folder: ProjectFolder, token: str) -> str:
    return _SEALED + _cipher(folder).encrypt(token.encode()).decode()


def unseal(folder: ProjectFolder, sealed: str) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher(folder).decrypt(sealed.removeprefix(_SEALED)).decode()
    except InvalidToken:
        raise NotReady(
            "This copy of the project does not have the platform's token. Link it again."
        ) from None


def seal_plain_tokens(folder: ProjectFolder) -> None:
    """Release 0.1.0 stored them in clear. A migration cannot mend that, as it cannot reach the key."""
    with folder.database.read() as db:
        plain = [link for link in links.active(db) if not link.token.startswith(_SEALED)]
    for link in plain:
        sealed = seal(folder, link.token)
        with folder.database.write() as db:
            links.replace_token(db, link.id, link.token, sealed)
