"""The client's calls for tying a project to one on a labelling platform."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import replace

from nextclip.client.calls import Calls
from nextclip.values.errors import InvalidArgument
from nextclip.values.links import Link
from nextclip.values.requests.platform_links import CreateLinkRequest, DeleteLinkRequest, ListLinksRequest
from nextclip.values.requests.status import GetStatusRequest


class LinkCalls(Calls):
    def link(
        self,
        platform: str,
        url: str,
        token: str,
        labels: str | Iterable[str] = (),
        *,
        ahead: int = 3,
        boxes: bool = False,
        callback: str = "",
        assignees: str | Iterable[str] = (),
    ) -> Link:
        """Tie the project to one in "label-studio" or "cvat", which a server then keeps in step.

        `url` is that project's page, or the platform's own address to have a project made there: for
        `labels`, and in Label Studio with `boxes` or else a timeline. `ahead` tasks are kept waiting.
        In CVAT they are shared among the `assignees`: by default the project's, or its organisation's.
        """
        from nextclip.connectors.platform import Remote
        from nextclip.connectors.registry import PLATFORMS
        from nextclip.operations.exchange.platform_links import check_link
        from nextclip.platforms.sync import chosen_labels

        names = (labels,) if isinstance(labels, str) else tuple(labels)
        people = (assignees,) if isinstance(assignees, str) else tuple(assignees)
        page = re.fullmatch(r"(.+?)/projects/(\d{1,9})([/?#].*)?", url.strip())
        base = page[1] if page else url.strip().rstrip("/").removesuffix("/projects")
        request = check_link(
            CreateLinkRequest(
                platform, base, int(page[2]) if page else 1, token, names, ahead, callback, people
            )
        )
        same = (link for link in self.links() if (link.platform, link.url) == (platform, request.url))
        made = None if page else next((link for link in same if set(names) <= set(link.labels)), None)
        if made:  # the same command again makes no second project
            request = replace(request, remote_project=made.remote_project, labels=made.labels)
        there = Remote(request.url, request.token, request.remote_project, request.assignees)
        with contextlib.closing(PLATFORMS[platform](there)) as remote:
            if not page and not made:
                names = request.labels or tuple(
                    known.label for known in self._backend.call(GetStatusRequest()).labels
                )
                if not names:
                    raise InvalidArgument(
                        "Name a label to look for, or give the address of a project's page."
                    )
                request = replace(request, remote_project=remote.create_project(names, boxes), labels=names)
            chosen_labels(list(request.labels), remote.labels())
        return self._backend.call(request).link

    def links(self) -> list[Link]:
        return list(self._backend.call(ListLinksRequest()).links)

    def unlink(self, link: Link | int) -> None:
        """Its labels stay, and the clips that wait on the platform are free again."""
        self._backend.call(DeleteLinkRequest(link.id if isinstance(link, Link) else link))
