import threading

from obolos.system.workers import InlineWorker, Worker
from tests.support.waiting import running, until


def test_jobs_are_done_in_turn_and_one_that_fails_is_logged(caplog):
    done = []
    with running(Worker("ratings")) as worker:
        for job in (lambda: done.append(1), lambda: 1 / 0, lambda: done.append(2)):
            worker.do(job)
        until(lambda: done == [1, 2])
    assert "ratings worker" in caplog.text and "ZeroDivisionError" in caplog.text


def test_a_step_that_fails_is_logged_and_leaves_the_worker_stuck(caplog):
    finished = threading.Event()
    with running(Worker("screen", lambda: 1 / 0, finished.set)) as worker:
        until(worker.stuck)
    assert finished.is_set() and "ZeroDivisionError" in caplog.text


def test_a_stop_hurries_the_job_whose_turn_it_is_and_drops_the_rest():
    done = []
    with running(Worker("upkeep")) as worker:
        worker.do(lambda: done.append("delayed"), after=3600)
        until(lambda: not worker._jobs)
        worker.do(lambda: done.append("next"))
        assert not done
    assert done == ["delayed"]


def test_an_inline_worker_logs_too_and_does_nothing_once_stopped(caplog):
    scheduled, done = [], []
    with running(InlineWorker("upkeep", lambda *job: scheduled.append(job))) as worker:
        worker.do(lambda: 1 / 0)
        worker.do(lambda: done.append(1), after=5)
        scheduled[0][0]()
    scheduled[1][0]()
    assert [after for _, after in scheduled] == [0, 5] and not done
    assert "ZeroDivisionError" in caplog.text
