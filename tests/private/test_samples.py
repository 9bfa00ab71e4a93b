"""Small courses, each with a secret that must be nowhere in its site."""

import json
from pathlib import Path

import pytest

from tests.cli.pages import contents
from tests.private.sites import built

COURSES = sorted(Path(__file__).with_name("courses").iterdir())


@pytest.mark.parametrize("course", COURSES, ids=lambda x: x.name)
def test_the_secret_stays_out(course, tmp_path):
    files = contents(course)
    expected = json.loads(files["expect.json"])
    site = built(tmp_path, files, *expected["flags"])
    assert site.holds([expected["secret"], expected["public"]]) == [expected["public"]]
