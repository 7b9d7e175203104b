"""This process's helpers. They start when there is work for them, and stop when there has been none for a while."""

import atexit
import gc
import multiprocessing
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import psutil

from engine.memory import collector_paused
from engine.parallel.helper import Helper, HelperFailed, is_helper

_IDLE_SECONDS = 900
_MOST_BY_DEFAULT = 8
_WORKER_BYTES = 1 << 30


class Task(NamedTuple):
    run: Callable[..., Any]
    item: object
    context: bytes | None  # pickled; a helper is sent it once for all the tasks that share it
    result: Future[bytes]


def default_workers() -> int:
    """Counting this process: one for each core that it may use, as far as the free memory goes."""
    if is_helper() or multiprocessing.parent_process():
        return 1
    from loky import cpu_count  # it knows of affinity and of a container's quota

    room = psutil.virtual_memory().available // _WORKER_BYTES + len(CREW.helpers)
    return int(max(1, min(cpu_count(), psutil.cpu_count(logical=False) or 1, room, _MOST_BY_DEFAULT)))


def _settings() -> object:
    return os.getcwd(), {name: value for name, value in os.environ.items() if name.startswith("CHEMLENS_")}


_context: list[object] = []  # in a helper


@collector_paused()
def _keep(context: bytes | None) -> None:
    _context[:] = [pickle.loads(context)] if context else []


def _run(run: Callable[..., Any], item: object) -> Any:
    return run(*_context, item)


class Crew:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        """After a fork, the helpers are the parent's."""
        self.helpers: list[Helper] = []
        self._tasks: SimpleQueue[Task] = SimpleQueue()
        self._lock, self._is_broken = threading.RLock(), False
        self._settings: object = None

    def hire(self, wanted: int, most: int, warm_up: Callable[[], object]) -> None:
        """Returns at once. A helper takes no task until it has run `warm_up`."""
        with self._lock:
            if self.helpers and (len(self.helpers) > most or self._settings != _settings()):
                self.dismiss()
            while len(self.helpers) < min(wanted, most) and not self._is_broken:
                try:
                    self.helpers.append(helper := Helper())
                except OSError:
                    return
                self._settings = _settings()
                threading.Thread(target=self._feed, args=(helper, self._tasks, warm_up), daemon=True).start()

    def offer(self, run: Callable[..., Any], item: object, context: bytes | None) -> Future[bytes]:
        """Whoever offers a task may take it back by cancelling it, and must if no helper does it."""
        task = Task(run, item, context, Future())
        self._tasks.put(task)
        return task.result

    def dismiss(self) -> None:
        with self._lock:
            for helper in self.helpers:
                helper.process.kill()
            self.helpers, self._tasks = [], SimpleQueue()

    def _feed(self, helper: Helper, tasks: SimpleQueue[Task], warm_up: Callable[[], object]) -> None:
        has_started, context = False, None
        with suppress(Empty, HelperFailed):
            helper.call(warm_up)
            helper.call(gc.freeze)  # the models stay, so no collection need walk them again
            has_started = True
            while helper.is_alive:
                task = tasks.get(timeout=_IDLE_SECONDS)
                if task.result.set_running_or_notify_cancel():
                    try:
                        if task.context is not context:
                            helper.call(_keep, context := task.context)
                        task.result.set_result(helper.call(_run, task.run, task.item))
                    except Exception as error:
                        task.result.set_exception(error)
        helper.stop()
        with self._lock:
            if helper in self.helpers:
                self.helpers.remove(helper)
                self._is_broken |= not has_started  # another would fail as this one did
            if not self.helpers:
                self._tasks = SimpleQueue()


CREW = Crew()
atexit.register(CREW.dismiss)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=CREW.forget)
