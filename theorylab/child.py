"""A long-lived helper process that answers each line of JSON with a line of JSON."""

import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from theorylab.model.problems import BuildError

# A large buffer takes an answer in one read. After each read, the thread must wait for the GIL.
BUFFER_BYTES = 1 << 18
# A dead pipe is EPIPE, or EINVAL on Windows; one that another thread has closed is a ValueError.
DEAD_PIPE = (OSError, ValueError)


class ChildStoppedError(BuildError):
    """The process died, or ran out of time, before it answered."""


class Child:
    """A process that starts at the first request, and again if it dies. It is thread-safe.

    Ctrl+C does not reach the process, which must exit by itself when its stdin closes.
    """

    def __init__(
        self,
        name: str,
        command: Callable[[], list[str]],
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._environment = environment or {}
        self._name = name
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()
        self._deadline = math.inf

    def start(self) -> None:
        """Starts the process early, so that it is ready for the first request."""
        with self._turn:
            self._started()

    @property
    def has_started(self) -> bool:
        return self._process is not None

    def ask(self, question: object, seconds: float = 600) -> Any:
        line = json.dumps(question).encode() + b"\n"
        with self._turn:
            process = self._started()
            assert process.stdin and process.stdout
            deadline = self._deadline = time.monotonic() + seconds
            answer = b""
            with suppress(*DEAD_PIPE):
                process.stdin.write(line)
                process.stdin.flush()
                answer = process.stdout.readline()
            self._deadline = math.inf
            if not answer.endswith(b"\n"):
                self.close()
                timed_out = time.monotonic() > deadline
                why = f"did not finish in {seconds:g} seconds" if timed_out else "stopped abruptly"
                raise ChildStoppedError(f"{self._name} {why}")
        return json.loads(answer)

    def _started(self) -> subprocess.Popen[bytes]:
        process = self._process
        if process is None or process.poll() is not None:
            self.close()
            process = self._process = subprocess.Popen(
                self._command(),
                bufsize=BUFFER_BYTES,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, **self._environment},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            threading.Thread(target=self._enforce_deadlines, args=[process], daemon=True).start()
        return process

    def _enforce_deadlines(self, process: subprocess.Popen[bytes]) -> None:
        while self._process is process:
            if time.monotonic() > self._deadline:
                _kill(process)
            time.sleep(0.2)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(*DEAD_PIPE), process:
                _kill(process)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills the process and, except on Windows, the processes that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
