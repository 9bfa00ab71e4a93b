"""Emulates the `!` commands that make sense without a shell: downloads and installs."""

import re
from contextlib import suppress
from pathlib import Path

from pycore.cells.fetching import fetched_by
from pycore.cells.messages import Remark
from pycore.cells.network import copies
from pycore.cells.scanning import to_install


def run_command(command: str) -> Remark | None:
    """Emulates the command, and returns the notice to show, if any."""
    from importlib.metadata import distributions

    if files := fetched_by(command):
        _save(files)
        return None
    wanted = [re.split(r"[^\w.-]", x)[0] for x in to_install(command)]
    if not wanted:
        return Remark(output_type="remark", about="shell", subject=command)
    present = {_normal(x.name) for x in distributions()} | {"numpy"}
    if missing := [name for name in wanted if _normal(name) not in present]:
        return Remark(output_type="remark", about="install", subject=", ".join(missing))
    return Remark(output_type="remark", about="installed", subject=", ".join(wanted))


def _save(files: list[tuple[str, str]]) -> None:
    for address, name in files:
        with suppress(ConnectionError):  # `copies` has already told the reader of the missing URL.
            content = copies.get(address)[1]
            if name == "-":
                print(content.decode(errors="replace"), end="")
            else:
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(content)


def _normal(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()
