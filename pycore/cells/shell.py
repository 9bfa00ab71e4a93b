"""The commands after `!` that mean something in a page, which has no shell."""

import re

from pycore.cells.messages import Remark
from pycore.cells.scanning import to_install


def run_command(command: str) -> Remark | None:
    """Returns what the page should say of it, if anything."""
    from importlib.metadata import distributions

    wanted = [re.split(r"[^\w.-]", x)[0] for x in to_install(command)]
    if not wanted:
        return Remark(output_type="remark", about="shell", subject=command)
    present = {_normal(x.name) for x in distributions()} | {"numpy"}
    if missing := [name for name in wanted if _normal(name) not in present]:
        return Remark(output_type="remark", about="install", subject=", ".join(missing))
    return Remark(output_type="remark", about="installed", subject=", ".join(wanted))


def _normal(package: str) -> str:
    return re.sub(r"[-_.]+", "-", package).lower()
