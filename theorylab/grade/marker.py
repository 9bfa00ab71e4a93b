"""The Node process that matches stored work as a page does, and runs students' code."""

from typing import Any

from theorylab.child import Child
from theorylab.grade.messages import ToMark
from theorylab.model.problems import BuildError
from theorylab.toolchain import bundle, node


def new_marker() -> Child:
    script = bundle("scripts/node/marker.ts", platform="node")
    return Child("marking", lambda: [node(), "--liftoff-only", str(script)])


def asked(marker: Child, question: ToMark, seconds: float = 600) -> Any:
    reply = marker.ask(question, seconds)
    if isinstance(reply, dict) and "crash" in reply:
        raise BuildError(f"the grader failed, so nothing was marked: {reply['crash']}")
    return reply
