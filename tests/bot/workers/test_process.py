"""Worker processes that die, hang, are interrupted or lose their parent."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from operator import getitem

import psutil
import pytest

from bot.workers.process import Closed, JobFailed, TooSlow, Worker
from tests.rigs.hosts import ROOT
from tests.rigs.jobs import die_in_mid_answer

HANG = partial(time.sleep, 600)


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.mark.parametrize("fatal", [partial(os._exit, 3), die_in_mid_answer])
def test_a_job_that_kills_its_process_fails_alone(worker, fatal):
    guilty, innocent, cancelled = (worker.submit(job) for job in (fatal, partial(abs, -7), HANG))
    assert cancelled.cancel()

    assert innocent.result(60) == 7
    with pytest.raises(JobFailed, match="exit status 3"):
        guilty.result()


def test_each_answer_reaches_its_own_job_even_if_both_overflow_the_pipe():
    words = [bytes([number]) * 500_000 for number in range(40)]
    with closing(Worker(2)) as worker:
        jobs = [worker.submit(partial(bytes, each)) for each in words]

        assert [job.result(60) == each for job, each in zip(jobs, words, strict=True)] == [True] * 40


def test_starting_up_has_a_time_limit_of_its_own(monkeypatch):
    with closing(Worker(seconds=1, prepare=partial(time.sleep, 1.1))) as slow:
        assert slow.submit(partial(abs, -7)).result(60) == 7

    monkeypatch.setattr("bot.workers.child._LONGEST_START", 0.05)
    with closing(Worker(prepare=HANG)) as stuck, pytest.raises(TooSlow):
        stuck.submit(os.getpid).result(60)


def test_a_job_that_hangs_is_given_up_with_its_process(worker):
    hanging = worker.submit(os.getpid).result()
    worker.seconds, usual = 0.01, worker.seconds
    with pytest.raises(JobFailed, match="took more than"):
        worker.submit(HANG).result(60)
    worker.seconds = usual

    assert not psutil.pid_exists(hanging)
    assert worker.submit(partial(abs, -7)).result() == 7


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_the_time_limit_covers_sending_a_large_job_to_a_stopped_process(worker):
    stopped = worker.submit(os.getpid).result()
    os.kill(stopped, signal.SIGSTOP)
    worker.seconds, usual = 0.05, worker.seconds
    with pytest.raises(TooSlow):
        worker.submit(partial(len, bytes(5_000_000))).result(60)
    worker.seconds = usual

    assert not psutil.pid_exists(stopped)
    assert worker.submit(partial(abs, -7)).result() == 7


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_stopped_process_is_noticed_and_replaced_even_while_it_has_no_work(worker, monkeypatch):
    stopped = worker.submit(os.getpid).result()
    assert worker.responds()
    os.kill(stopped, signal.SIGSTOP)
    monkeypatch.setattr("bot.workers.process._LONGEST_PROBE", 1.5)

    assert not worker.responds()

    assert worker.submit(os.getpid).result(60) != stopped
    assert worker.responds()


def test_a_process_that_gets_no_more_jobs_ends_although_its_health_is_checked():
    with closing(Worker(keep=0.1)) as worker:
        idle, patience = worker.submit(os.getpid).result(60), time.monotonic() + 60
        while psutil.pid_exists(idle):
            assert worker.responds() and time.monotonic() < patience
            time.sleep(0.01)

        assert worker.submit(partial(time.sleep, 0.2)).result(60) is None


def test_a_failure_says_where_it_was_and_keeps_its_words_out_of_the_log(worker):
    with pytest.raises(JobFailed) as failed:
        worker.submit(partial(getitem, {}, "Ambush")).result()

    assert "KeyError" in str(failed.value) and "Ambush" not in str(failed.value)
    assert failed.value.__notes__ == ["'Ambush'"]


def test_closing_waits_for_no_job(worker):
    busy = worker.submit(os.getpid).result()
    jobs = [worker.submit(HANG), worker.submit(HANG)]

    worker.close()

    assert [type(job.exception(0)) for job in jobs] == [Closed, Closed]
    assert not psutil.pid_exists(busy)
    with pytest.raises(Closed):
        worker.submit(os.getpid)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_leaves_even_a_process_that_is_still_starting(worker):
    before = set(multiprocessing.active_children())
    job = worker.submit(os.getpid)
    while not (started := set(multiprocessing.active_children()) - before):
        time.sleep(0.001)
    (process,) = started

    os.kill(process.pid, signal.SIGINT)

    assert job.result() == process.pid


def test_a_busy_process_ends_silently_when_its_parent_is_killed():
    program = (
        "import functools, os, time; from bot.workers.process import Worker; worker = Worker();"
        "worker.submit(os.getpid).result(); job = worker.submit(functools.partial(time.sleep, 600));"
        "print('busy', flush=True); job.result()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as parent:
        assert parent.stdout.readline().strip() == b"busy"
        parent.kill()

        # The pipe ends only when every process that has inherited it is gone.
        assert parent.communicate(timeout=60)[0] == b""
