"""Lets threads do independent work at once, and the same work only once."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from typing import Generic, TypeVar

First = TypeVar("First")
Second = TypeVar("Second")
Member = TypeVar("Member")

# How many Pythons of one kind may be busy. Each can take half a gigabyte, so more cores add none.
AT_ONCE = min(2, os.cpu_count() or 1)

_turns: dict[Hashable, Future[None]] = {}


class Pool(Generic[Member]):
    """Lends each member to one thread at a time. The last one used goes first, as it is warm."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.members = members
        self.busy: set[Member] = set()
        self._idle = LifoQueue[Member]()
        for member in members:
            self._idle.put(member)

    @contextmanager
    def borrowed(self) -> Iterator[Member]:
        self.busy.add(member := self._idle.get())
        try:
            yield member
        finally:
            self.busy.remove(member)
            self._idle.put(member)


def together(first: Callable[[], First], second: Callable[[], Second]) -> tuple[First, Second]:
    """Calls both at once. It returns or raises only when both have ended."""
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(second)
        return first(), other.result()


@contextmanager
def in_turn(work: Hashable) -> Iterator[None]:
    """Waits for any thread that is doing the same work, whose result may then be in a cache.

    If that thread fails, so does this one. Otherwise each would wait for a dead network in turn.
    """
    own: Future[None] = Future()
    while (ahead := _turns.setdefault(work, own)) is not own:
        ahead.result()
    try:
        try:
            yield
        finally:
            del _turns[work]
    except BaseException as error:
        own.set_exception(error)
        raise
    own.set_result(None)
