"""What was written for the first release builds to the same pages."""

import json
import shutil
from pathlib import Path

import pytest

from tests.command import theorylab
from tests.pages import dead_links, page
from tests.released.summary import api, summary

HERE = Path(__file__).parent


@pytest.mark.parametrize("templates", ["today's", "released"])
@pytest.mark.parametrize("name", ["starter", "syntax"])
def test_a_course_keeps_its_addresses_text_numbers_and_questions(name, templates, tmp_path):
    source = shutil.copytree(HERE / name, tmp_path / "content")
    if templates == "released":
        shutil.copytree(HERE / "templates", source / "templates")
    finished = theorylab("build", "--zip", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    built = summary(tmp_path / "site")
    for path, expected in json.loads((HERE / f"{name}.expected.json").read_bytes()).items():
        for part, values in expected.items():
            assert [x for x in values if x not in built[path][part]] == [], (path, part)
        assert dead_links(tmp_path / "site" / path) == []
        assert "hidden" not in "".join(
            x.text for x in page(tmp_path / "site" / path).select(".prose p")
        )


def test_pycore_keeps_its_names_and_their_parameters():
    today = api()
    for name, parameters in json.loads((HERE / "api.json").read_bytes()).items():
        assert [x for x in today[name] if x in parameters] == parameters, name
