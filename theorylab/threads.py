"""Lets threads do independent work at once, and the same work only once."""

from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

First = TypeVar("First")
Second = TypeVar("Second")

_turns: dict[Hashable, Future[None]] = {}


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
