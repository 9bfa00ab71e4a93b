"""Detects whether a lesson's figures may need a Korean font, for its author or its readers."""

from collections.abc import Iterable
from itertools import chain

from pycore.korean import HANGUL, STOOD_IN_FOR, THEIR_FILES
from theorylab.compile.state import LessonState


def is_korean(texts: Iterable[str]) -> bool:
    """Whether the texts contain Hangul or name a Korean font."""
    text = "\n".join(texts).lower()
    names = (f"{mark}{x.lower()}{mark}" for x in STOOD_IN_FOR for mark in "'\"")
    return bool(HANGUL.search(text) or THEIR_FILES.search(text)) or any(x in text for x in names)


def may_label_in_korean(state: LessonState) -> bool:
    """Checks the lesson's language, text and code. Data files are checked later, for matplotlib."""
    if state.file.language.partition("-")[0] == "ko" or state.has_korean_text:
        return True
    modules = (path for path, stamp in state.consulted.items() if stamp and path.endswith(".py"))
    program = state.program["files"].values() if state.program else ()
    return is_korean(chain(program, map(state.tools.course.folder.text, modules)))
