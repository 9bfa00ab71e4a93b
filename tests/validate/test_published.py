"""Small courses, each with a secret that must be nowhere in its site."""

import json
from pathlib import Path

import pytest

from tests.pages import contents
from tests.published import built

COURSES = sorted(Path(__file__).with_name("courses").iterdir())


@pytest.mark.parametrize("course", COURSES, ids=lambda x: x.name)
def test_the_secret_stays_out(course, tmp_path):
    files = contents(course)
    expected = json.loads(files["expect.json"])
    site = built(tmp_path, files, *expected["flags"])
    assert site.holds([expected["secret"], expected["public"]]) == [expected["public"]]


def test_a_linked_assignment_is_the_students_copy(tmp_path):
    source = (COURSES[0].with_name("nbgrader-source") / "lesson.ipynb").read_bytes()
    site = built(tmp_path, {"a.md": "[Take it](_work.ipynb)", "_work.ipynb": source})
    words = ["def fence", "2 * (width", "fence(17, 29)", "inequality of the means"]
    assert site.holds(words) == ["def fence"]
