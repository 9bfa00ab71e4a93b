"""The event loop in which cells run, as they do in Jupyter. In the browser it uses no sockets."""

import asyncio
import sys
import threading
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


class _Timers(asyncio.BaseEventLoop):
    """An event loop that waits only for timers, and acts as its own selector."""

    def __init__(self) -> None:
        super().__init__()
        self._selector = self

    def select(self, timeout: float | None) -> list[object]:
        if timeout is None:
            raise RuntimeError("this await would wait forever, since no other task is left to run")
        time.sleep(timeout)
        return []

    def _process_events(self, events: object) -> None:
        pass

    def _write_to_self(self) -> None:
        pass


@cache
def _loop() -> asyncio.AbstractEventLoop:
    return _Timers() if sys.platform == "emscripten" else asyncio.new_event_loop()


@contextmanager
def in_loop() -> Iterator[None]:
    """Marks the loop as running, so that cells can create tasks but not call `asyncio.run`."""
    with _running(_loop()):
        yield
    if asyncio.all_tasks(_loop()):
        finish(asyncio.sleep(0))


def finish(coroutine: Coroutine[Any, Any, object]) -> object:
    with _running(None):
        return _loop().run_until_complete(coroutine)


@contextmanager
def _running(loop: asyncio.AbstractEventLoop | None) -> Iterator[None]:
    state = vars(_loop())
    usual = asyncio._get_running_loop(), state["_thread_id"]
    asyncio._set_running_loop(loop)
    state["_thread_id"] = loop and threading.get_ident()
    try:
        yield
    finally:
        asyncio._set_running_loop(usual[0])
        state["_thread_id"] = usual[1]
