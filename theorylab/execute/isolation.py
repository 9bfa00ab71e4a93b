"""Answers each of the build's requests in a fresh process.

Python has too much shared state to reset: modules, the environment, numpy's and decimal's settings.
"""

import json
import os
import select
import shutil
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NoReturn

CAN_FORK = hasattr(os, "fork")
"""Without fork, a process answers one request, and the build starts another."""

Answer = Callable[..., object]


def serve(answer: Answer, scratch: str) -> NoReturn:
    """Answers requests until the build ends or is killed, and then removes `scratch`."""
    # Move the pipes off stdin and stdout, so that an author's print() and input() cannot reach
    # them.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def end_with_the_build() -> NoReturn:
        questions.read()
        shutil.rmtree(scratch, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)

    with suppress(BrokenPipeError):
        while (question := questions.readline()).endswith(b"\n"):
            if not CAN_FORK:
                threading.Thread(target=end_with_the_build).start()
                _reply(answer, question, answers)
            reply = _from_a_fork(answer, question, questions)
            if reply is None:
                break
            if not reply.endswith(b"\n"):
                os._exit(1)
            answers.write(reply)
            answers.flush()
    end_with_the_build()


def _from_a_fork(answer: Answer, question: bytes, questions: BinaryIO) -> bytes | None:
    """Answers in a forked process. Returns its reply, or None if the build ended first."""
    reading, writing = os.pipe()
    if not (fork := os.fork()):
        os.close(reading)
        _reply(answer, question, os.fdopen(writing, "wb"))
    os.close(writing)
    with os.fdopen(reading, "rb") as replies:
        # The build sends nothing while it waits, so its pipe is readable only once it is closed.
        if questions in select.select([questions, replies], [], [])[0]:
            return None
        reply = replies.readline()
    os.waitpid(fork, 0)
    return reply


def _reply(answer: Answer, question: bytes, pipe: BinaryIO) -> NoReturn:
    try:
        reply = json.dumps(answer(**json.loads(question))).encode() + b"\n"
        with suppress(OSError):
            pipe.write(reply)
            pipe.flush()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)  # This does not wait for the lesson's threads.
