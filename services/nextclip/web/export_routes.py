"""Files to take away."""

import json
from collections.abc import Sequence

from fastapi import APIRouter, Response

from nextclip.model.exchange import ExportRequest
from nextclip.operations.exporting import write_file
from nextclip.web.access import Admitted

router = APIRouter()


@router.get("/export")
def export(workspace: Admitted, format: str, label: str = "", partial: bool = False) -> Response:
    file = write_file(workspace, ExportRequest(format=format, label=label, partial=partial))
    return _download(file.name, file.content, file.notes)


def _download(name: str, content: bytes, notes: Sequence[str] = ()) -> Response:
    about = {"Content-Disposition": "attachment", "Nextclip-File": json.dumps({"name": name, "notes": notes})}
    return Response(content, 200, about, "application/octet-stream")
