"""Files to take away."""

import json
from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from nextclip.operations.dispatch import perform
from nextclip.operations.exchange.exports import write_file
from nextclip.values.requests.detector_files import SaveDetectorRequest
from nextclip.values.requests.exports import ExportRequest
from nextclip.web.access import Admitted, admit

router = APIRouter()


@router.get("/export")
def export(workspace: Admitted, format: str, label: str = "", partial: bool = False) -> Response:
    file = write_file(workspace, ExportRequest(format=format, label=label, partial=partial))
    return _download(file.name, file.content, file.notes)


@router.get("/detector")
def detector(request: Request, label: str = "") -> Response:
    workspace = admit(request, SaveDetectorRequest.role)
    saved = perform(workspace, SaveDetectorRequest((label,) if label else ()))
    large = workspace.folder.uploads.find(saved.download) if saved.download else None
    return _download("detector.npz", large.read_bytes() if large else saved.content)


def _download(name: str, content: bytes, notes: Sequence[str] = ()) -> Response:
    about = {"Content-Disposition": "attachment", "Nextclip-File": json.dumps({"name": name, "notes": notes})}
    return Response(content, 200, about, "application/octet-stream")
