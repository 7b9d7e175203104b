import operator
import os
import subprocess
import sys
import time
from functools import partial
from queue import SimpleQueue

import psutil
import pytest

from engine import Request, analyze, analyze_many, to_json
from engine.corpus.cluster import shares
from engine.examples import EXAMPLES
from engine.parallel.crew import CREW, default_workers
from engine.parallel.sharing import aside, shared
from engine.pipeline import warm_up

SLOW_PID = "__import__('time').sleep(0.02) or __import__('os').getpid()"


@pytest.fixture
def crew():
    def with_a_ready_helper(start=int):
        CREW.hire(1, 1, start)
        CREW.offer(str, 0, None).result(timeout=120)
        return CREW.helpers[0]

    CREW.dismiss()
    yield with_a_ready_helper
    CREW.dismiss()


def test_both_processes_work_and_the_order_is_kept(crew):
    helper = crew()
    results = list(shared(eval, [f"({number}, {SLOW_PID})" for number in range(30)]))
    assert [number for number, _ in results] == list(range(30))
    assert {pid for _, pid in results} == {os.getpid(), helper.process.pid}


def test_work_put_aside_goes_to_an_idle_helper_and_never_waits_for_a_busy_one(crew):
    answers = SimpleQueue()
    aside(eval, SLOW_PID, answers.put)
    assert answers.get_nowait() == os.getpid()
    helper = crew()
    for _ in range(20):  # a loaded machine may be slow to take one up
        aside(eval, SLOW_PID, answers.put)
        if (pid := answers.get(timeout=60)) != os.getpid():
            break
    assert pid == helper.process.pid
    CREW.offer(time.sleep, 60, None)
    aside(eval, SLOW_PID, answers.put)
    assert answers.get_nowait() == os.getpid()


def test_each_call_has_its_own_context(crew):
    crew()
    for factor in (2, 3):
        assert list(shared(operator.mul, range(1, 500), context=factor)) == list(range(factor, 500 * factor, factor))


def test_a_helper_that_dies_costs_no_result(crew):
    crew()
    dying = f"__import__('os').getpid() == {os.getpid()} or __import__('os')._exit(1)"
    assert list(shared(eval, [f"({SLOW_PID}) and ({dying})"] * 10)) == [True] * 10


@pytest.mark.parametrize("items", [[*"123456", "x"], map(str, map(int, [*"123456", "x"]))], ids=["run", "reading"])
def test_an_error_is_raised_here_after_the_results_before_it(crew, items):
    crew()
    results = []
    with pytest.raises(ValueError, match="'x'"):
        results.extend(shared(int, items))
    assert results == [1, 2, 3, 4, 5, 6]


def test_a_helper_ends_when_its_parent_is_killed():
    script = "from engine.parallel.crew import CREW; CREW.hire(1, 1, int); print(CREW.helpers[0].process.pid); input()"
    with subprocess.Popen([sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        helper = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def is_running():
        return helper.is_running() and helper.status() != psutil.STATUS_ZOMBIE

    for _ in range(600):
        time.sleep(0.05 * is_running())
    assert not is_running()


def test_a_small_job_starts_no_helper(crew):
    assert len(list(analyze_many((Request(example.text) for example in EXAMPLES), workers=4))) == len(EXAMPLES)
    assert not CREW.helpers


def test_a_machine_short_of_memory_gets_one_worker(crew, monkeypatch):
    memory = psutil.virtual_memory()._replace(available=1_500_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    assert default_workers() == 1


def test_a_corpus_and_a_long_document_are_the_same_with_a_helper(crew, monkeypatch):
    texts = [example.text.replace(" h", f".{number} h") for number in range(100) for example in EXAMPLES][:150]
    offers, offer = [], CREW.offer
    crew(partial(warm_up))
    monkeypatch.setattr(CREW, "offer", lambda *task: offers.append(offer(*task)) or offers[-1])
    for run in (
        lambda workers: list(analyze_many(map(Request, texts), workers=workers)),
        lambda workers: [analyze("\n\n".join(texts[:50]), workers=workers)],
    ):
        offers.clear()
        assert list(map(to_json, run(2))) == list(map(to_json, run(1)))
        assert any(not found.cancelled() and found.result() for found in offers)


@pytest.mark.parametrize(
    ("resources", "asked", "expected"),
    [
        ({"CPU": 16, "GPU": 1}, None, (16, 1, 0.0625)),
        ({"CPU": 16, "GPU": 2}, 5, (5, 1, 0.3333)),
        ({"CPU": 64, "GPU": 1}, None, (16, 1, 0.0625)),
        ({"CPU": 8}, None, (8, 1, 0)),
        ({"CPU": 2}, 4, (4, 0.5, 0)),
    ],
)
def test_rays_workers_share_the_cards_and_their_number_is_honoured(resources, asked, expected):
    assert shares(resources, asked, use_gpus=True) == expected
