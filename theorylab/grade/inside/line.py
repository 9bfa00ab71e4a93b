"""The line between the two Pythons. scripts/node/marking/sandbox.ts carries the messages."""

import json
import os
import sys
from pathlib import Path
from typing import Any, cast

from pycore.cells import kernel
from pycore.cells.messages import CellRequest, Output, Workspace
from pycore.importing import when_imported

_device = os.open("/dev/events", os.O_WRONLY)


def ask(message: object) -> Any:
    """The other Python's reply."""
    os.write(_device, b"?" + json.dumps(message).encode())
    return json.loads(Path("/tmp/answer").read_bytes())


def reply(message: object) -> None:
    os.write(_device, b"=" + json.dumps(message).encode())


def enter(workspace: Workspace) -> dict[str, Any]:
    """Returns the namespace of the cells."""
    kernel.run(CellRequest(name="<start>", code="", workspace=workspace), lambda _: None)
    when_imported("threadpoolctl", _find_no_libraries)
    # pickle looks for a cell's classes there.
    main = sys.modules["__main__"] = kernel.main_module()
    return vars(main)


def _find_no_libraries(threadpoolctl: Any) -> None:
    """scikit-learn would ask JavaScript for them, which marking refuses. None has threads."""
    threadpoolctl.ThreadpoolController._load_libraries = lambda _: None


def run_step(step: Any) -> dict[str, object]:
    """As a page runs a cell. Returns the parts of an Outcome that can be told here."""
    outputs: list[Output] = []
    request = {key: step[key] for key in ("code", "checks", "afresh", "continues") if key in step}
    kernel.run(cast(CellRequest, request | {"name": "<cell>"}), outputs.append)
    match outputs[-1:]:
        case [{"output_type": "error", "hint": "input"}]:
            return {"fault": "asks for input"}
        case [{"output_type": "error", "ename": name}]:
            return {"raised": f"raises {name}"}
        case [{"output_type": "verdict", "shares": shares, "checks": list(checks)}]:
            return {"shares": shares, "failed": [x for x in checks if not x["passed"]]}
    return {}
