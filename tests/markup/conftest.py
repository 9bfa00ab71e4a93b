from xml.etree.ElementTree import tostring

import pytest

from theorylab.markup import Context, parse_pieces
from theorylab.model.problems import Report
from theorylab.model.sources import Prose


@pytest.fixture(scope="session")
def read():
    """Parses a text, and gives its tree and its problems."""

    def read(text, *, warnings=True, first_line=1, computed=False):
        report = Report("a.md")
        root = parse_pieces([Prose(text, first_line)], report, Context(), computed=computed)
        return root, sorted(
            (x.line, x.cause) for x in report.problems if warnings or not x.is_warning
        )

    return read


@pytest.fixture(scope="session")
def render(read):
    """The XML for a text that has no problems, without its root and its line numbers."""

    def render(text, *, warnings=True):
        root, problems = read(text, warnings=warnings, computed=True)
        assert problems == []
        for element in root.iter():
            element.attrib = {k: v for k, v in sorted(element.items()) if k != "line"}
        xml = tostring(root, encoding="unicode", short_empty_elements=False)
        return xml.removeprefix("<div>").removesuffix("</div>").replace('"', "'")

    return render
