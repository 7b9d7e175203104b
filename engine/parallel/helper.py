"""A helper process. It answers pickled calls on its standard streams, and so ends when its parent does.

Unlike multiprocessing's, it never imports the user's script again, and leaves nothing behind if the parent is killed.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_PIPE_BYTES = 1 << 20
_MARK = "CHEMLENS_IS_HELPER"


class HelperFailed(Exception):
    """The call raised an error there, or the process has gone. The caller can make the call itself."""


def is_helper() -> bool:
    return _MARK in os.environ


class Helper:
    """For one thread at a time."""

    def __init__(self) -> None:
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", _MARK), "1")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | threads | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            pipesize=_PIPE_BYTES if sys.platform == "linux" else -1,
        )

    def call(self, function: Callable[..., Any], *arguments: object) -> bytes:
        """Gives the result still pickled, so that the next call need not wait for it to be unpacked."""
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write(pickle.dumps((function, arguments)))
            self.process.stdin.flush()
            result: bytes | None = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise HelperFailed from error
        if result is None:
            raise HelperFailed
        return result

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not pass for an answer
    calls = os.fdopen(sys.stdin.fileno(), "rb")
    while calls.peek():
        function, arguments = pickle.load(calls)
        try:
            result = pickle.dumps(function(*arguments))
        except Exception:
            result = None
        answers.write(pickle.dumps(result))
        answers.flush()
