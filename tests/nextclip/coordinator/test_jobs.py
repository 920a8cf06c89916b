"""How rankings are superseded, fenced off, retried and given up."""

import contextlib
import itertools
import threading
import time

import pytest

import nextclip
from al_core.selection.at_random import at_random
from nextclip.runtime.workspace import Workspace
from nextclip.store.tables import jobs, versions
from nextclip.values.settings import load_settings
from tests.support.serving import wait_until


@pytest.fixture
def project(folder):
    with nextclip.open(folder) as opened:
        yield opened


@pytest.fixture
def beside(folder):
    with contextlib.closing(Workspace(load_settings(project=folder))) as workspace:
        yield workspace.database


@pytest.fixture
def during_each_ranking(monkeypatch):
    """Runs a function on a worker in the middle of each ranking. Returns the rounds that got to their end."""

    def install(function):
        finished, numbers = [], itertools.count(1)

        def strategy(round_):
            number = next(numbers)
            round_.pool.workers.map(function, [(number,)])
            finished.append(number)
            return at_random(round_)

        monkeypatch.setattr("nextclip.coordinator.ranker.load_strategy", lambda name: strategy)
        return finished

    return install


def test_a_newer_annotation_supersedes_a_ranking_but_a_steady_stream_starves_nobody(
    project, during_each_ranking
):
    second_began = threading.Event()

    def annotate_meanwhile(number):
        project.annotate_video("clip-01.mp4", "bounce", [])
        if number == 1:
            assert second_began.wait(60)
        second_began.set()
        time.sleep(0.3)  # long enough to be superseded, were that allowed twice running

    finished = during_each_ranking(annotate_meanwhile)
    (task,) = project.select("bounce")
    assert finished[0] == 2 and task.lag > 0


def test_a_coordinator_that_was_replaced_cannot_publish(project, beside, during_each_ranking):
    project.release(project.select("bounce")[0])

    def replace_the_coordinator(number):
        if number == 1:
            with beside.write() as db:
                versions.next_epoch(db)

    finished = during_each_ranking(replace_the_coordinator)
    receipt = project.annotate_video("clip-01.mp4", "bounce", [])

    assert project.select("bounce")[0].version == receipt.version
    assert finished == [1, 2]  # the first was turned away; the second is of a new term


def test_a_job_that_keeps_failing_dies_in_sight_and_can_be_tried_again(project, during_each_ranking):
    tries = []
    during_each_ranking(lambda number: tries.append(time.monotonic()) or 1 / 0)
    with pytest.raises(nextclip.NextclipError, match="ZeroDivisionError"):
        project.select("bounce")
    (dead,) = project.dead_jobs()
    assert (dead.kind, dead.attempts, len(tries)) == ("rank", jobs.MOST_ATTEMPTS, jobs.MOST_ATTEMPTS)
    assert tries[3] - tries[2] >= 1.8

    during_each_ranking(lambda number: None)
    assert project.retry_dead_jobs() == [dead]
    wait_until(lambda: project.status().pending_rankings == 0)
    assert project.dead_jobs() == []


def test_an_outage_never_kills_a_job(project, during_each_ranking, monkeypatch):
    def away(number):
        if number <= 2 * jobs.MOST_ATTEMPTS:
            raise nextclip.Unavailable("away")

    monkeypatch.setattr("nextclip.coordinator.service._OUTAGE_SECONDS", 0.01)
    during_each_ranking(away)
    assert len(project.select("bounce")) == 1


def test_a_lease_can_be_renewed_until_its_clip_goes_to_someone_else(reach, folder):
    with reach(folder) as project:
        (task,) = project.select("bounce")
        assert project.renew(task) > task.expire_time
        project.release(task)
        project.select("bounce", 12)
        with pytest.raises(nextclip.NotReady, match="someone else"):
            project.renew(task)
