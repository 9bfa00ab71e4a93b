"""Rendering shared by the teacher's marking page and the students' feedback pages."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from markupsafe import Markup

from theorylab.grade.marker import asked, new_marker
from theorylab.grade.marks import Paper, as_number
from theorylab.grade.messages import Typesetting
from theorylab.render.templates import Templates
from theorylab.toolchain import bundle


class MarkedPages:
    def __init__(self, papers: list[Paper], more_texts: Iterable[str] = ()) -> None:
        self._templates = Templates(Path(), {})
        self._styles = bundle("styles/marked.css").read_text("utf-8")
        texts, macros = set(more_texts), dict[str, str]()
        for paper in papers:
            macros |= paper.lesson.macros
            for mark in paper.marks.values():
                texts |= {mark.prompt, *mark.comments, "" if mark.is_code else mark.answer}
        with closing(new_marker()) as marker:
            made = asked(marker, Typesetting(texts=(ordered := list(texts)), macros=macros))
        self._typeset = dict(zip(ordered, map(Markup, made), strict=True))

    def render(self, template: str, **values: Any) -> bytes:
        values |= {"styles": self._styles, "typeset": self._typeset, "number": as_number}
        return self._templates.render(f"marked/{template}", **values).encode(errors="replace")
