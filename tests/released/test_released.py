"""What was written for the first release builds to the same pages."""

import json
import shutil
from pathlib import Path

import pytest

from tests.command import theorylab
from tests.pages import dead_links, page
from tests.released.summary import api, summary

HERE = Path(__file__).parent
TEMPLATES = ["today's", "released"]


@pytest.fixture(scope="module", params=["starter", "syntax"])
def name(request):
    return request.param


@pytest.fixture(scope="module")
def sites(name, tmp_path_factory):
    """The course under each set of templates. With one source folder, its Python runs once."""
    folder = tmp_path_factory.mktemp(name)
    source = shutil.copytree(HERE / name, folder / "content")
    for templates in TEMPLATES:
        if templates == "released":
            shutil.copytree(HERE / "templates", source / "templates")
        finished = theorylab("build", "--zip", cwd=folder)
        assert finished.returncode == 0, finished.stderr
        (folder / "site").rename(folder / templates)
    return folder


@pytest.mark.parametrize("templates", TEMPLATES)
def test_a_course_keeps_its_addresses_text_numbers_and_questions(name, sites, templates):
    site = sites / templates
    built = summary(site)
    for path, expected in json.loads((HERE / f"{name}.expected.json").read_bytes()).items():
        for part, values in expected.items():
            assert [x for x in values if x not in built[path][part]] == [], (path, part)
        assert dead_links(site / path) == []
        assert "hidden" not in "".join(x.text for x in page(site / path).select(".prose p"))


def test_pycore_keeps_its_names_and_their_parameters():
    today = api()
    for name, parameters in json.loads((HERE / "api.json").read_bytes()).items():
        assert [x for x in today[name] if x in parameters] == parameters, name
