"""What every group of the client's calls stands on."""

import os
import uuid
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nextclip.client.backend import Backend
from nextclip.client.waiting import shown_to_a_person
from nextclip.media.files import StrPath, absolute
from nextclip.values.calls import Request
from nextclip.values.labels import Receipt
from nextclip.values.limits import LARGEST_PAGE


class Calls:
    def __init__(self, backend: Backend) -> None:
        self._backend = shown_to_a_person(backend)
        self._last_write: int | None = None

    def _write(self, request: Request[Receipt]) -> Receipt:
        receipt = self._backend.call(request)
        self._wrote(receipt.version)
        return receipt

    def _wrote(self, version: int) -> None:
        self._last_write = max(version, self._last_write or 0)

    def _pages(self, request: Any) -> Iterator[Any]:
        token = ""
        while True:
            page = self._backend.call(replace(request, page_size=LARGEST_PAGE, page_token=token))
            yield page
            if not (token := page.next_page_token):
                return


def or_new(request_id: str | None) -> str:
    return request_id or uuid.uuid4().hex


def video_reference(video: StrPath) -> str:
    """A path that starts with a dot or a tilde means something only here, so it is made absolute."""
    text = os.fspath(video)
    return absolute(text).as_posix() if text.startswith(("./", "../", "~/")) else text.replace(os.sep, "/")
