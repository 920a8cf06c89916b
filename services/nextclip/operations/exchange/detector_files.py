"""Trains the labels' detectors, and hands them over as one file."""

from nextclip.formats import detector_file
from nextclip.indexing.waiting import await_refined
from nextclip.operations.exchange.exports import sendable
from nextclip.operations.labels.label_names import known_label
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import stream_records, versions
from nextclip.values.errors import NotReady
from nextclip.values.requests.detector_files import DetectorFile, SaveDetectorRequest


@SaveDetectorRequest.handler
def save_detector(workspace: Workspace, request: SaveDetectorRequest) -> DetectorFile:
    await_refined(workspace)
    with workspace.database.read() as db:
        choice, catalogue = stream_records.choice(db), workspace.catalogues.current(db)
        if choice.own_width:
            raise NotReady(
                "This project's detector uses your own embeddings, so it cannot run on a video alone."
            )
        labels = [known_label(db, label) for label in request.labels] or versions.label_names(db)
        by_label = {label: detector for label in labels if (detector := catalogue.detector(db, label))}
    lacking = [label for label in labels if label not in by_label]
    if not by_label or (request.labels and lacking):
        which = repr(lacking[0]) if lacking else "The project"
        raise NotReady(f"{which} has no example to learn from yet. Annotate at least one action first.")
    content = detector_file.write(detector_file.SavedDetectors(choice.model, choice.steps, by_label))
    return DetectorFile(tuple(by_label), *sendable(workspace, content))
