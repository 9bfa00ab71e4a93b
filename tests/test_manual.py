"""The manual's examples build, and so does the manual itself."""

import pytest

from tests.command import PROJECT, theorylab, write_files
from tests.manual import examples, unmarked_examples

GUIDE = sorted(PROJECT.glob("docs/guide/*.md"))


@pytest.mark.parametrize("page", GUIDE, ids=lambda page: page.stem)
def test_each_example_is_a_file_or_says_why_it_is_not(page):
    assert unmarked_examples(page) == []


@pytest.mark.parametrize("page", list(filter(examples, GUIDE)), ids=lambda page: page.stem)
def test_the_examples_of_a_page_make_a_course(page, tmp_path):
    finished = theorylab("check", write_files(tmp_path, examples(page)), "--strict")
    assert finished.returncode == 0, finished.stderr
