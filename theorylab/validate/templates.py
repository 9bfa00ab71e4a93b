"""Mistakes in the author's templates, which would otherwise show only once a page is made."""

import re
from collections.abc import Iterator

from jinja2 import Environment, TemplateSyntaxError

from theorylab.locations import TEMPLATES
from theorylab.model.problems import Problem, suggestion
from theorylab.model.sources import Course


def template_problems(course: Course) -> Iterator[Problem]:
    environment = Environment()
    environment.filters["packed"] = str  # Compiling needs only the name of the renderer's filter.
    for name, source in course.templates.items():
        path = f"templates/{name}"
        others = (text for other, text in course.templates.items() if other != name)
        included = any(re.search(rf"(?<!\w){re.escape(name)}", text) for text in others)
        if not included and not (TEMPLATES / name).is_file():
            known = (x.relative_to(TEMPLATES).as_posix() for x in TEMPLATES.rglob("*.html"))
            cause = "no built-in template has this name, and no other template includes this one"
            yield course.folder.problem(path, 1, cause + suggestion(name, known))
        try:
            environment.compile(source)
        except TemplateSyntaxError as error:
            yield course.folder.problem(path, error.lineno, str(error.message))
