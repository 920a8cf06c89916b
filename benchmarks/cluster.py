"""The cluster column on one machine: `./run python -m benchmarks.cluster [PART...]`.

Run `.ci/install-cluster` first.
"""

import contextlib
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import numpy as np
from grpc_health.v1 import health_pb2, health_pb2_grpc

import nextclip
from benchmarks.pools import LABEL, Source
from benchmarks.selection_loop import ranking
from benchmarks.timing import heading, medians, p99, row, seconds, shown
from nextclip.scoring.ray_workers import RayWorkers
from nextclip.values.settings import load_settings
from tests.support.cluster import Cluster
from tests.support.projects import copy_between
from tests.support.serving import wait_until

ANNOTATORS, CLIPS_EACH = 50, 10
WATCHING_SECONDS = 4  # the mean; the clips last about that long


def nodes(source: Source) -> None:
    examples = [video.example() for video in source.labelled()]
    clips = [source.perturbed(number) for number in range(1500)]
    with Cluster() as cluster:
        cluster.start_ray(nodes=2)
        os.environ |= {name: value for name, value in cluster.env.items() if name.startswith("RAY_")}
        with contextlib.closing(RayWorkers(2, cluster.ray_address)) as workers:
            rank = ranking(clips, examples, workers)
            (two,), on_two = medians(rank), rank()
            cluster.ray_nodes[1].process.terminate()
            wait_until(lambda: workers.cores() == 1)
            (one,), same = medians(rank), rank() == on_two
    row(
        "two Ray nodes against one, 1,500 clips",
        f"{shown(two)} and {shown(one)}, same ranking: {same}",
        one / two,
        least=1.8,
    )


def annotators(source: Source) -> None:
    with Cluster() as cluster:
        cluster.start_postgres()
        cluster.start_nats()
        cluster.start_s3()
        os.environ |= cluster.s3_env
        settings = {
            "database_url": cluster.new_database(),
            "storage_url": cluster.new_bucket(),
            "queue_url": cluster.queue_url,
        }
        copy_between(load_settings(project=source.project(1000)), load_settings(**settings))
        gateways = [cluster.start_role("gateway", settings) for _ in range(2)]
        coordinator = cluster.start_role("coordinator", settings)
        addresses = [gateway.wait().address for gateway in gateways]
        coordinator.wait()
        for address in addresses:
            with nextclip.connect(address) as client:
                source.teach(client)
                client.release(client.select(LABEL)[0])
        selects, checks, videos, lags = [], [], [], []

        def simulated_annotator(number: int) -> None:
            address, rng = addresses[number % 2], np.random.default_rng(number)
            with nextclip.connect(address) as client, grpc.insecure_channel(address) as channel:
                check = health_pb2_grpc.HealthStub(channel).Check
                client.status(), check(health_pb2.HealthCheckRequest())
                for _ in range(CLIPS_EACH):
                    time.sleep(rng.exponential(WATCHING_SECONDS / 2))
                    checks.append(seconds(lambda: check(health_pb2.HealthCheckRequest())))
                    started = time.perf_counter()
                    (task,) = client.select(LABEL, annotator=f"simulated {number}", wait=False)
                    selects.append(time.perf_counter() - started)
                    videos.append(task.video)
                    lags.append(task.lag)
                    time.sleep(rng.exponential(WATCHING_SECONDS / 2))
                    client.annotate(task, source.truth(task.video))

        with ThreadPoolExecutor(ANNOTATORS) as threads:
            errors = [
                error
                for work in [threads.submit(simulated_annotator, n) for n in range(ANNOTATORS)]
                if (error := work.exception())
            ]
    row(
        "50 simulated annotators, errors and clips leased twice",
        f"{len(videos)} tasks {errors}",
        len(errors) + len(videos) - len(set(videos)),
        most=0,
    )
    figures = f"{shown(p99(selects))} (median {shown(np.median(selects))}, median lag {np.median(lags):g})"
    figures += f", a health check {shown(p99(checks))}"
    row("their Select, p99", figures, p99(selects) / p99(checks), most=20)


def main() -> None:
    heading("UCF101-24, enlarged by perturbing stored features.")
    source, parts = Source(), {part.__name__: part for part in (nodes, annotators)}
    for name in sys.argv[1:] or parts:
        parts[name](source)


if __name__ == "__main__":
    main()
