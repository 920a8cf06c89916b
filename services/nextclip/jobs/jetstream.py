"""The queue on NATS JetStream: one work-queue stream, with a consumer for each project and kind of job."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import nats
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.js import JetStreamContext
from nats.js.api import ConsumerConfig, RetentionPolicy
from nats.js.errors import NotFoundError

from nextclip.values.errors import Unavailable
from nextclip.values.jobs import Job, JobKind

Result = TypeVar("Result")

STREAM = "NEXTCLIP"
_TIMEOUT_SECONDS = 5
_REDELIVER_SECONDS = 120  # if a job is not settled by then; a longer one is just delivered twice
_RECHECK_SECONDS = 2  # a consumer that was deleted is silent, like one with no work
_KEPT_SECONDS = 24 * 3600


def subject_of(project: str, kind: JobKind) -> str:
    return f"nextclip.{project}.{kind}"


class JetStreamQueue:
    """After any failure it connects afresh and makes the stream again, so a wiped server heals."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._client: Client | None = None
        self._connecting = asyncio.Lock()
        self._consumers: dict[str, tuple[float, JetStreamContext.PullSubscription]] = {}
        self._received: dict[Job, Msg] = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="nextclip-nats", daemon=True)
        self._thread.start()

    def publish(self, job: Job) -> None:
        self._run(lambda stream: stream.publish(subject_of(job.project, job.kind), str(job.subject).encode()))

    def receive(self, project: str, kind: JobKind, timeout: float) -> Job | None:
        async def fetch(stream: JetStreamContext) -> Job | None:
            consumer = await self._consumer(stream, subject_of(project, kind))
            try:
                (message,) = await consumer.fetch(1, timeout)
            except TimeoutError:
                return None
            if not message.data.isdigit():
                await message.term()
                return None
            job = Job(project, kind, int(message.data))
            self._received[job] = message
            return job

        return self._run(fetch, timeout)

    def settle(self, job: Job, again_in: float | None = None) -> None:
        message = self._received.pop(job)
        self._run(lambda _: message.ack() if again_in is None else message.nak(again_in))

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._disconnect(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(
        self, action: Callable[[JetStreamContext], Awaitable[Result]], extra_seconds: float = 0
    ) -> Result:
        async def attempt() -> Result:
            client = None
            try:
                async with asyncio.timeout(_TIMEOUT_SECONDS + extra_seconds):
                    client = await self._connected()
                    return await action(client.jetstream())
            except (nats.errors.Error, OSError) as error:
                if client is self._client:
                    await self._disconnect()
                raise Unavailable(f"NATS cannot be used ({str(error) or type(error).__name__}).") from error

        return asyncio.run_coroutine_threadsafe(attempt(), self._loop).result()

    async def _connected(self) -> Client:
        async def ignore(_: Exception) -> None:
            """The call that meets a failure reports it."""

        async with self._connecting:
            if self._client is None or not self._client.is_connected:
                await self._disconnect()
                self._client = client = await nats.connect(
                    self._url.split(","),
                    name="nextclip",
                    allow_reconnect=False,
                    max_reconnect_attempts=1,
                    reconnect_time_wait=0,
                    error_cb=ignore,
                )
                try:
                    await client.jetstream().stream_info(STREAM)  # an operator's own, with replicas, is kept
                except NotFoundError:
                    await client.jetstream().add_stream(
                        name=STREAM,
                        subjects=["nextclip.>"],
                        retention=RetentionPolicy.WORK_QUEUE,
                        max_age=_KEPT_SECONDS,
                    )
            return self._client

    async def _consumer(self, stream: JetStreamContext, subject: str) -> JetStreamContext.PullSubscription:
        if subject in self._consumers:
            checked_at, consumer = self._consumers[subject]
            if time.monotonic() - checked_at < _RECHECK_SECONDS:
                return consumer
            await consumer.consumer_info()
        else:
            config = ConsumerConfig(ack_wait=_REDELIVER_SECONDS)
            consumer = await stream.pull_subscribe(subject, subject.replace(".", "_"), STREAM, config)
        self._consumers[subject] = (time.monotonic(), consumer)
        return consumer

    async def _disconnect(self) -> None:
        client, self._client = self._client, None
        self._consumers.clear()
        if client:
            with contextlib.suppress(nats.errors.Error, OSError):
                await asyncio.wait_for(client.close(), 1)
