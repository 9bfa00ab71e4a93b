"""Emulates the `!` commands that make sense without a shell: downloads and installs."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from pycore.cells.fetching import Fetch, fetched_by
from pycore.cells.messages import Topic
from pycore.cells.network import copies
from pycore.cells.scanning import to_install


def run_command(command: str, remark: Callable[[Topic, str], object]) -> None:
    from importlib.metadata import distributions

    if files := fetched_by(command):
        _save(files)
    elif wanted := [re.split(r"[^\w.-]", x)[0] for x in to_install(command)]:
        present = {_normal(x.name) for x in distributions()} | {"numpy"}
        missing = [name for name in wanted if _normal(name) not in present]
        remark("install" if missing else "installed", ", ".join(missing or wanted))
    else:
        remark("shell", command)


def _save(files: list[Fetch]) -> None:
    for address, name, if_exists in files:
        with suppress(ConnectionError):  # `copies` has already told the reader of the missing URL.
            content = copies.get(address)[1]
            if name == "-":
                print(content.decode(errors="replace"), end="")
            elif if_exists != "keep" or not Path(name).exists():
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                (_unused(name) if if_exists == "number" else Path(name)).write_bytes(content)


def _unused(name: str) -> Path:
    """The first of NAME, NAME.1, NAME.2 and so on that is not a file yet."""
    choices = (Path(f"{name}.{n}" if n else name) for n in count())
    return next(x for x in choices if not x.exists())


def _normal(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()
