"""The browser's Python in a Node process."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from theorylab import limits
from theorylab.child import Child, ChildStoppedError
from theorylab.runtime.parts import Parts
from theorylab.toolchain import bundle, node
from theorylab.toolchain.programs import LOW_MEMORY_FLAGS, OFFLINE_NODE

NAME = "the browser's Python"


class CrashError(ChildStoppedError):
    """Python itself failed, where another ChildStoppedError may be the machine's doing."""


class BrowserPython:
    """Runs Python as a reader's browser will, from the same payloads that the site publishes.

    It starts at the first request, and again after a crash, which raises ChildStoppedError.
    """

    def __init__(self, parts: Callable[[], Parts]) -> None:
        def command() -> list[str]:
            script = bundle("scripts/node/python.ts", platform="node")
            return [node(), *LOW_MEMORY_FLAGS, str(script)]

        self.parts = parts
        """What the next Python starts from."""
        self._description = ""
        self._child = Child(NAME, command, OFFLINE_NODE)

    def run(
        self, program: Mapping[str, Any], function: str, settings: Mapping[str, Any]
    ) -> dict[str, Any]:
        """The reply of `pycore.lab.program.Runner.run`."""
        request = {"program": program, "function": function, "settings": dict(settings)}
        reply: dict[str, Any] = self.call(None, request, repeatable=True)[0]
        return reply

    def call(
        self, entry: str | None, argument: object, *, repeatable: bool = False
    ) -> tuple[Any, list[Any]]:
        """What `module:function` returns, and the events that it emits: see client.ts's `call`.

        With no `entry`, the argument is a request to run an experiment.
        """
        call = {"entry": entry, "argument": json.dumps(argument), "repeatable": repeatable}
        self._description = description = self._description or self.parts().description()
        reply = self._child.ask(call | {"parts": description}, limits.PYTHON_SECONDS)
        if "crash" in reply:
            self.close()
            raise CrashError(f"{NAME} crashed: {reply['crash']}")
        return reply["value"], reply["events"]

    def end(self) -> None:
        """Ends this Python and frees its memory. Node stays, and starts the next one sooner."""
        self._description = ""
        if self._child.has_started:
            with suppress(ChildStoppedError):
                self._child.ask(None, limits.PYTHON_SECONDS)

    def close(self) -> None:
        self._description = ""
        self._child.close()
