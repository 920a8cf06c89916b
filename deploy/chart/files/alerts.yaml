groups:
  - name: nextclip
    rules:
      - alert: NextclipDatabaseDown
        expr: max(nextclip_database_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "No process reaches PostgreSQL, so no annotation can be stored."}
      - alert: NextclipNoCoordinator
        expr: sum by (project) (nextclip_leading) == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Nobody coordinates project {{ $labels.project }}, so its rankings grow stale."}
      - alert: NextclipDeadJobs
        expr: max by (project) (nextclip_dead_jobs) > 0
        labels: {severity: warning}
        annotations: {summary: "A job of project {{ $labels.project }} failed each time. See `nextclip jobs list`."}
      - alert: NextclipQueueDown
        expr: min by (project) (min_over_time(nextclip_outbox_jobs[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Jobs of project {{ $labels.project }} stay in the outbox. Check NATS."}
      - alert: NextclipJobsPostponed
        expr: sum(rate(nextclip_job_seconds_count{outcome="postponed"}[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Jobs keep waiting for Ray or S3. The coordinator's log says which."}
      - alert: NextclipCallsFailing
        expr: |
          sum(rate(nextclip_call_seconds_count{code=~"INTERNAL|UNAVAILABLE"}[5m]))
            > 0.05 * sum(rate(nextclip_call_seconds_count[5m]))
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "More than one call in twenty fails through no fault of the caller."}
