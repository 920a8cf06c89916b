"""What a process counts about its own work, for Prometheus."""

from prometheus_client import Histogram

CALL_SECONDS = Histogram(
    "nextclip_call_seconds",
    "gRPC calls, by method and status code.",
    ["method", "code"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120),
)
JOB_SECONDS = Histogram(
    "nextclip_job_seconds",
    "The coordinator's jobs, by kind and outcome: done, abandoned, postponed or failed.",
    ["kind", "outcome"],
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800),
)
