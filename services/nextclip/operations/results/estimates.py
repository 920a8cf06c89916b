"""Brings the estimates in `status` up to date, for a project in which nobody is selecting."""

from nextclip.coordinator.ranker import estimate, label_state
from nextclip.indexing.step_streams import catch_up
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import estimates, versions
from nextclip.values.calls import Done
from nextclip.values.requests.estimates import RefreshEstimatesRequest


@RefreshEstimatesRequest.handler
def refresh_estimates(workspace: Workspace, _: RefreshEstimatesRequest) -> Done:
    catch_up(workspace)
    with workspace.database.read() as db:
        version, catalogue = versions.state(db).version, workspace.catalogues.current(db)
        stale = [
            name for name in versions.label_names(db) if not ((e := estimates.get(db, name)) and e.current)
        ]
        fresh = {
            name: estimate(catalogue.pool, label_state(db, catalogue, name), catalogue.detector(db, name))
            for name in stale
        }
    with workspace.database.write(durable=False) as db:
        for name, value in fresh.items():
            estimates.put(db, name, version, value)
    return Done()
