"""Progress messages. They go to stdout, so that stderr holds problems alone."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def say(message: str) -> None:
    print(f"{message}\n", end="", flush=True)  # One write, as several threads may be speaking.


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def first_few(names: list[str], most: int) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def counted(activity: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Pass items through, saying about once a second how far the work has come."""
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - last > 1:
            say(f"{activity}: {done} of {total}")
            last = time.monotonic()
