"""matplotlib's list of its fonts, for which it would otherwise read them all in every page."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from theorylab.runtime.archives import Files, archive
from theorylab.runtime.payloads import Payload, payload
from theorylab.runtime.process import BrowserPython, CrashError
from theorylab.toolchain.cache import digest

INSIDE = Path(__file__).with_name("inside") / "fonts.py"


def font_list(matplotlib: Payload, start: Callable[[Files], BrowserPython]) -> Payload | None:
    """None if matplotlib does not import, which the lesson's own code will then report."""

    def content() -> bytes:
        with closing(start({"_theorylab/fonts.py": INSIDE.read_bytes()})) as python:
            texts = python.call("_theorylab.fonts:listed", None)[0]
        return archive({path: text.encode() for path, text in texts.items()})

    try:
        return payload("font-list", digest(INSIDE.read_bytes(), matplotlib[0].name), content)
    except CrashError:
        return None
