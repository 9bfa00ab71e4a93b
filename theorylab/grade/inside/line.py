"""The channel between the judge and the student's Python, and the code that both share.

scripts/node/marking/sandbox.ts carries the messages.
"""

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
    """Sends a message to the other Python, and returns its reply."""
    os.write(_device, b"?" + json.dumps(message).encode())
    return json.loads(Path("/tmp/answer").read_bytes())


def reply(message: object) -> None:
    os.write(_device, b"=" + json.dumps(message).encode())


def enter(workspace: Workspace) -> dict[str, Any]:
    """Sets up the lesson's workspace, and returns the cells' namespace."""
    start = CellRequest(name="<start>", code="", workspace=workspace, undoable=True)
    kernel.run(start, lambda _: None)
    when_imported("threadpoolctl", _find_no_libraries)
    # pickle looks in `__main__` for the classes that a cell defines.
    main = sys.modules["__main__"] = kernel.main_module()
    return vars(main)


def _find_no_libraries(threadpoolctl: Any) -> None:
    """Stops scikit-learn from asking JavaScript, which is blocked, for threaded libraries.

    No library here has threads.
    """
    threadpoolctl.ThreadpoolController._load_libraries = lambda _: None


def run_step(step: Any) -> dict[str, object]:
    """Runs a cell as a page does. Returns the fields of an Outcome that are known here."""
    outputs: list[Output] = []
    known = ("code", "checks", "afresh", "continues", "keeps")
    request = {key: step[key] for key in known if key in step}
    kernel.run(cast(CellRequest, request | {"name": "<cell>"}), outputs.append)
    match outputs[-1:]:
        case [{"output_type": "error", "hint": "input"}]:
            return {"fault": "asks for input"}
        case [{"output_type": "error", "ename": name}]:
            return {"raised": f"raises {name}"}
        case [{"output_type": "verdict", "shares": shares, "checks": list(checks)}]:
            return {"shares": shares, "failed": [x for x in checks if not x["passed"]]}
    return {}
