"""The selection loop's speed and memory: `./run python -m benchmarks.selection_loop`."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av
import cv2
import grpc
import numpy as np
import psutil
from grpc_health.v1 import health_pb2, health_pb2_grpc
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import MonteCarloEER
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

import nextclip
from al_core.detector.hough import HoughSettings
from al_core.examples import Example, Features
from al_core.selection.lookahead import lookahead
from al_core.selection.pool import Pool, Workers
from al_core.selection.round import LabelState, Round
from benchmarks.pools import LABEL, UCF, Source
from benchmarks.timing import heading, medians, p99, peak_gib, row, seconds, shown
from nextclip.media.analysis import word_features
from nextclip.scoring.ray_workers import RayWorkers
from nextclip.scoring.threads import ThreadWorkers
from tests.oracles import hough as oracle
from tests.support.long_videos import repeat
from tests.support.serving import serve_process


def ranking(clips: list[Features], examples: list[Example], workers: Workers):
    """A function that ranks them all: training, predicted intervals and every hypothesis on every clip."""
    state = LabelState(LABEL, examples, np.ones(len(clips), bool))
    round_ = Round(Pool(clips, workers), [state], ~state.unlabelled, len(clips), np.random.default_rng(0))
    return lambda: lookahead(round_)


def expected_error_reduction(clips: list[Features], examples: list[Example]) -> float:
    everything = [example.features for example in examples] + clips
    counts = np.array(
        [np.bincount((clip.words + np.array([0, 1000])).ravel(), minlength=2000) for clip in everything]
    )
    histograms = np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(1))
    labels = np.array([bool(example.actions) for example in examples] + [np.nan] * len(clips))
    classifier = SklearnClassifier(LogisticRegression(), classes=[0, 1])

    def pick(count: int) -> None:
        MonteCarloEER(random_state=0).query(histograms[:count], labels[:count], classifier)

    def trial(threads: int) -> float:
        with threadpool_limits(threads):
            return seconds(lambda: pick(len(examples) + 40))

    with threadpool_limits(min([2, 1], key=trial)):  # whichever suits it better
        return seconds(lambda: pick(len(labels)))


def rankings(source: Source) -> None:
    examples = [video.example() for video in source.labelled()]
    clips = [clip for clip in source.refilmed() if all(clip is not example.features for example in examples)]
    with contextlib.closing(ThreadWorkers(2)) as threads:
        (ours,) = medians(ranking(clips[:34], examples, threads))
        naive = seconds(lambda: oracle.look_ahead(examples, dict(enumerate(clips[:34])), HoughSettings()))
        row("exact ranking, 34 clips", f"{shown(ours)}, the oracle {shown(naive)}", naive / ours, least=200)
        for count in (250, 1000):
            (ours,) = medians(ranking(clips[:count], examples, threads))
            peer = expected_error_reduction(clips[:count], examples)
            row(
                f"exact ranking, {count} clips",
                f"{shown(ours)}, MonteCarloEER {shown(peer)}",
                peer / ours,
                least=4,
            )
        with contextlib.closing(RayWorkers(2)) as ray:
            two, on_threads = medians(
                *(ranking(clips[:1000], examples, each) for each in (ray, threads)), runs=9
            )
    with contextlib.closing(RayWorkers(1)) as ray:
        (one,) = medians(ranking(clips[:1000], examples, ray))
    row("two Ray workers against one", f"{shown(two)} and {shown(one)}", one / two, least=1.8)
    row("Ray against threads", f"{shown(two)} and {shown(on_threads)}", two / on_threads, most=1.15)


def words(source: Source) -> None:
    paths = sorted((UCF / "videos").iterdir())[::10]

    def decode_and_resize() -> None:
        for path in paths:
            with av.open(path) as container:
                container.streams.video[0].cctx.thread_count = 1
                for frame in container.decode(video=0):
                    luma = np.frombuffer(frame.planes[0], np.uint8).reshape(frame.height, -1)[
                        :, : frame.width
                    ]
                    cv2.resize(luma, (160, 120), interpolation=cv2.INTER_AREA)

    def to_words() -> None:
        for path in paths:
            word_features(path, source.vocabulary, lambda _: None, 1)

    cv2.setNumThreads(1)
    with threadpool_limits(1):
        floor, ours = medians(decode_and_resize, to_words, runs=3)
    row(
        "video to words, one core",
        f"{shown(ours)}, decoding and resizing {shown(floor)}",
        ours / floor,
        most=4,
    )


def served(source: Source, scratch: Path) -> None:
    folder = shutil.copytree(source.project(1000), scratch / "project")
    with serve_process(scratch / "log", "serve", "--project", folder) as (server, address):
        with nextclip.connect(address) as client, grpc.insecure_channel(address) as channel:
            source.teach(client)
            for strategy in ("lookahead", "auto"):
                client.release(client.select(LABEL, strategy=strategy)[0])
            check = health_pb2_grpc.HealthStub(channel).Check
            selects, checks = [], []
            for _ in range(2000):
                checks.append(seconds(lambda: check(health_pb2.HealthCheckRequest())))
                started = time.perf_counter()
                (task,) = client.select(LABEL, wait=False)
                selects.append(time.perf_counter() - started)
                client.release(task)
        ours, floor = p99(selects[100:]), p99(checks[100:])
        row("Select over gRPC, p99", f"{shown(ours)}, a health check {shown(floor)}", ours / floor, most=10)
        row(
            "memory of serve, 1,000 clips",
            "GiB beside Ray's own",
            peak_gib(psutil.Process(server.pid)),
            most=1,
        )


def indexing_memory(scratch: Path) -> None:
    peaks = []
    for frames in (100, 1800, 18_000):  # the first compiles the kernels; then one minute and ten
        path = repeat(UCF / "videos" / "v_BasketballDunk_g02_c01.mp4", scratch / f"{frames}.mp4", frames)
        script = (
            "import nextclip, psutil, sys; from benchmarks.timing import peak_gib\n"
            "with nextclip.open(sys.argv[1], model='none') as p: p.add(sys.argv[2], progress=False)\n"
            "print(peak_gib(psutil.Process()))"
        )
        peaks.append(
            float(subprocess.check_output([sys.executable, "-c", script, scratch / f"p{frames}", path]))
        )
    row(
        "memory of indexing, 10 times the length",
        f"{peaks[1]:.2f} and {peaks[2]:.2f} GiB",
        peaks[2] / peaks[1],
        most=1.25,
    )


def main() -> None:
    heading("UCF101-24 with 16 labelled clips, enlarged with flipped, cropped and re-timed copies.")
    source, parts = Source(), sys.argv[1:] or ["rankings", "words", "served", "memory"]
    with tempfile.TemporaryDirectory() as scratch:
        actions = {
            "rankings": lambda: rankings(source),
            "words": lambda: words(source),
            "served": lambda: served(source, Path(scratch)),
            "memory": lambda: indexing_memory(Path(scratch)),
        }
        for part in parts:
            actions[part]()


if __name__ == "__main__":
    main()
