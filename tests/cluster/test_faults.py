"""Each part of the cluster fails in turn, with annotators at work.

After each fault, every acknowledged annotation is stored exactly once, and the service comes back by
itself to the ranking that one undisturbed process gives. The tests play the part of Kubernetes, and start
again what they killed.
"""

import asyncio
import contextlib
import itertools
import json
import os
import secrets
import signal
import subprocess
import threading
import urllib.request
import uuid
from concurrent.futures import ThreadPoolExecutor

import nats
import psutil
import pytest

import nextclip
from nextclip.jobs.jetstream import STREAM
from tests.support.cluster import Cluster
from tests.support.long_videos import fixed_camera
from tests.support.serving import wait_until

pytestmark = pytest.mark.timeout(600)

ANNOTATORS = 3
LABEL = "bounce"


class Deployed:
    def __init__(self, cluster, clips, reference):
        self.cluster, (folder, self.truth), self.reference = cluster, clips, reference
        cluster.start_postgres()
        cluster.start_nats()
        cluster.start_s3()
        settings = {"database_url": cluster.new_database(), "storage_url": cluster.new_bucket()}
        cluster.start_ray(nodes=2)
        settings |= {
            "queue_url": cluster.queue_url,
            "ray_address": cluster.ray_address,
            "lease_seconds": 3600,
        }
        self.gateways = [cluster.start_role("gateway", settings) for _ in range(2)]
        self.coordinators = [cluster.start_role("coordinator", settings) for _ in range(2)]
        for role in [*self.gateways, *self.coordinators]:
            role.wait()
        self.clients = [cluster.enter_context(nextclip.connect(gateway.address)) for gateway in self.gateways]
        for name in self.truth:  # each addition is a shard, so that a ranking needs both nodes
            assert self.clients[0].add(folder / name).added == reference.add(folder / name).added == (name,)
        self.acknowledged, self.refusals = [], []
        self._turns, self._own = itertools.count(), threading.local()
        self._held = set()

    def insist(self, call):
        """As a careful caller does: the same request again, through either gateway, until it is answered."""
        request_id = uuid.uuid4().hex
        vars(self._own).setdefault("gateway", next(self._turns) % 2)

        def attempt():
            try:
                return [call(self.clients[self._own.gateway], request_id)]
            except nextclip.Unavailable as error:
                self.refusals.append(str(error))
                self._own.gateway = 1 - self._own.gateway

        return wait_until(attempt, 240)[0]

    def annotate_until(self, stop, annotator):
        """Each answer is withdrawn a round later, so that the pool never runs out."""
        last = None
        while not stop.is_set():
            (task,) = self.insist(
                lambda client, key: client.select(LABEL, annotator=annotator, request_id=key)
            )
            assert task.video not in self._held
            self._held.add(task.video)
            actions = self.truth[task.video]
            answer = self.insist(lambda client, key, t=task, a=actions: client.annotate(t, a, request_id=key))
            self._held.remove(task.video)
            self.acknowledged += answer.annotations
            if last:
                self.insist(lambda client, key, gone=last: client.withdraw(gone, request_id=key))
            (last,) = answer.annotations
        return last

    @contextlib.contextmanager
    def annotators_at_work(self):
        stop = threading.Event()
        with ThreadPoolExecutor(ANNOTATORS) as threads:
            self._working = [
                threads.submit(self.annotate_until, stop, f"simulated {n}") for n in range(ANNOTATORS)
            ]
            try:
                self.wait_for_answers()
                yield
                self.wait_for_answers()
            finally:
                stop.set()
        standing = [last for work in self._working if (last := work.result())]
        self.check(standing)
        for annotation in standing:
            self.insist(lambda client, key, gone=annotation: client.withdraw(gone, request_id=key))

    def wait_for_answers(self):
        """Enough that some were chosen by a ranking made from now on."""
        wanted = len(self.acknowledged) + 2 * ANNOTATORS + 1
        wait_until(
            lambda: len(self.acknowledged) >= wanted or any(w.result() for w in self._working if w.done()),
            240,
        )

    def check(self, standing):
        stored = self.insist(lambda client, _: client.annotations())
        essence = [
            [(a.id, a.video, a.actions, a.annotator) for a in each]
            for each in (stored[1:], self.acknowledged)
        ]
        assert essence[0] == sorted(essence[1], key=lambda row: row[0])
        assert {a.id for a in stored[1:] if not a.withdrawn} == {a.id for a in standing}
        added = [self.reference.annotate_video(a.video, LABEL, a.actions).annotations[0] for a in standing]
        with nextclip.connect(self.gateways[0].address) as fresh:
            assert ranking(fresh) == ranking(self.reference)
            assert fresh.dead_jobs() == []
        for annotation in added:
            self.reference.withdraw(annotation)

    def leader(self):
        return wait_until(
            lambda: next((c for c in self.coordinators if 'leading{project="default"} 1' in metrics(c)), None)
        )


def ranking(project):
    tasks = project.select(LABEL, 50)
    for task in tasks:
        project.release(task)
    return [(task.video, task.reason) for task in tasks]


def ray_workers(deployed, *doing):
    workers = []
    for process in (process for node in deployed.cluster.ray_nodes for process in node.family()):
        with contextlib.suppress(psutil.NoSuchProcess):
            workers += [process] * process.name().startswith(doing)
    return workers


def metrics(role, path="metrics"):
    with urllib.request.urlopen(
        f"http://127.0.0.1:{role.ports['metrics_port']}/{path}", timeout=30
    ) as answer:
        return answer.read().decode()


@pytest.fixture(scope="module")
def deployed(clips, tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    with Cluster(small_disk=os.geteuid() == 0) as cluster, nextclip.open(folder) as reference:
        whole = Deployed(cluster, clips, reference)
        for project in (whole.clients[0], reference):
            project.annotate_video("clip-00.mp4", LABEL, whole.truth["clip-00.mp4"])
        yield whole


def test_a_gateway_is_killed(deployed):
    with deployed.annotators_at_work():
        deployed.gateways[0].kill()
        deployed.wait_for_answers()
        deployed.gateways[0].start().wait()


def test_a_gateway_drains_on_sigterm_and_its_log_is_json_with_request_ids(deployed):
    gateway = deployed.gateways[1]
    with deployed.annotators_at_work():
        with nextclip.connect(gateway.address) as client:
            client.status()
        assert 'nextclip_call_seconds_count{code="OK",method="GetStatus"}' in metrics(gateway)
        assert metrics(gateway, "readyz") == "200 OK"
        gateway.process.send_signal(signal.SIGTERM)
        assert gateway.process.wait(60) == 0
        lines = [json.loads(line) for line in gateway.log.read_text().splitlines()]
        gateway.start().wait()
    assert lines[-1]["event"] == "Stopped."
    calls = [line for line in lines if line.get("method") == "GetStatus"]
    assert calls and all(len(line["request_id"]) == 32 and line["code"] == "OK" for line in calls)


def test_the_coordinator_is_killed_and_the_standby_takes_over(deployed):
    with deployed.annotators_at_work():
        leader = deployed.leader()
        leader.kill()
        deployed.wait_for_answers()
        leader.start().wait()
    assert deployed.leader() is not leader


def test_the_coordinator_freezes_and_wakes_up_replaced(deployed):
    with deployed.annotators_at_work():
        leader = deployed.leader()
        leader.signal_all("suspend")
        deployed.wait_for_answers()
        leader.signal_all("resume")
    wait_until(lambda: 'leading{project="default"} 0' in metrics(leader))


def test_rays_workers_are_killed(deployed):
    with deployed.annotators_at_work():
        for worker in wait_until(lambda: ray_workers(deployed, "ray::IDLE", "ray::_several")):
            worker.kill()


def test_rays_workers_are_killed_while_they_index(deployed, tmp_path):
    recording = fixed_camera(tmp_path / "night.mp4", 4800, [(0, 4800)])
    deployed.clients[0].create_project("night")
    with (
        nextclip.connect(deployed.gateways[0].address, "night") as disturbed,
        nextclip.open(tmp_path / "project") as undisturbed,
        ThreadPoolExecutor(1) as beside,
    ):
        adding = beside.submit(disturbed.add, recording, progress=False)
        wait_until(lambda: disturbed.indexing().stage == "Indexing")
        for worker in wait_until(lambda: ray_workers(deployed, "ray::_attempt")):
            worker.kill()
        report = adding.result()

        assert report == undisturbed.add(recording) and disturbed.status().clips == 16
        for project in (disturbed, undisturbed):
            project.annotate_video("night.mp4", "turn", [nextclip.Action(40, 70)], watched=(0, 300))
        assert disturbed.detect("night.mp4", "turn") == undisturbed.detect("night.mp4", "turn") != []


def test_a_ray_node_freezes(deployed):
    frozen = deployed.cluster.ray_nodes[0]
    with deployed.annotators_at_work():
        frozen.signal_all("suspend")
        wait_until(
            lambda: any("nodes do not answer" in each.log.read_text() for each in deployed.coordinators)
        )
        deployed.wait_for_answers()
    frozen.restart()


def test_a_ray_node_is_killed(deployed):
    with deployed.annotators_at_work():
        deployed.cluster.ray_nodes[1].kill()
        deployed.wait_for_answers()


def test_the_ray_head_is_killed(deployed):
    cluster = deployed.cluster
    with deployed.annotators_at_work():
        for server in [cluster.ray_head, *cluster.ray_nodes]:  # nodes do not outlive their head
            server.kill()
        cluster.ray_head.start().wait()
        cluster.ray_nodes[0].start()


def test_nats_is_killed(deployed):
    with deployed.annotators_at_work():
        deployed.cluster.nats.restart()


def test_the_queue_is_wiped(deployed):
    async def wipe():
        client = await nats.connect(deployed.cluster.queue_url)
        await client.jetstream().delete_stream(STREAM)
        await client.close()

    with deployed.annotators_at_work():
        asyncio.run(wipe())


def test_every_message_is_delivered_twice(deployed):
    stop, doubled = threading.Event(), []

    async def double():
        client = await nats.connect(deployed.cluster.queue_url)

        async def again(message):
            if not message.headers:
                doubled.append(
                    await client.jetstream().publish(message.subject, message.data, headers={"Copy": "1"})
                )

        await client.subscribe("nextclip.>", cb=again)
        await asyncio.to_thread(stop.wait)
        await client.close()

    with ThreadPoolExecutor(1) as thread:
        doubling = thread.submit(asyncio.run, double())
        try:
            with deployed.annotators_at_work():
                wait_until(lambda: len(doubled) > 10)
        finally:
            stop.set()
        doubling.result()


def test_postgres_is_killed(deployed):
    with deployed.annotators_at_work():
        deployed.cluster.postgres.restart()


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to mount a small disk")
def test_the_disk_of_the_database_and_the_queue_fills(deployed):
    cluster, ballast = deployed.cluster, deployed.cluster.disk / "ballast"
    with deployed.annotators_at_work():
        subprocess.run(["dd", "if=/dev/zero", f"of={ballast}", "bs=4096"], capture_output=True)

        def refused():  # the annotators may all be waiting for a ranking, which writes nothing
            try:
                deployed.clients[0].create_label(secrets.token_hex(100))
            except nextclip.Unavailable:
                return True

        wait_until(refused, 240)
        assert "No space left on device" in cluster.postgres.log.read_text()
        ballast.unlink()
        if cluster.postgres.process.poll() is not None or "PANIC" in cluster.postgres.log.read_text():
            cluster.postgres.restart()  # it stops when it cannot write its log
