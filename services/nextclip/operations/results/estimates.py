"""Brings the estimates in `status` up to date, for a project in which nobody is selecting."""

from nextclip.coordinator.estimates import estimates_of, store_estimates
from nextclip.runtime.workspace import Workspace
from nextclip.scoring.blas import one_blas_thread
from nextclip.store.tables import estimates, versions
from nextclip.values.calls import Done
from nextclip.values.requests.estimates import RefreshEstimatesRequest


@RefreshEstimatesRequest.handler
def refresh_estimates(workspace: Workspace, _: RefreshEstimatesRequest) -> Done:
    with workspace.database.read() as db, one_blas_thread():
        version, epoch, catalogue = (
            versions.state(db).version,
            versions.epoch(db),
            workspace.catalogues.current(db),
        )
        stale = [
            name for name in versions.label_names(db) if not ((e := estimates.get(db, name)) and e.current)
        ]
        fresh = estimates_of(db, catalogue, catalogue.pool, stale) if stale else {}
    with workspace.database.write(durable=False) as db:
        # A coordinator that was frozen meanwhile must not write over its successor.
        if versions.epoch(db) == epoch or versions.state(db).version == version:
            store_estimates(db, version, fresh)
    return Done()
