"""Each page's two languages run the same Python."""

import re

import pytest

from tests.content.units import CONTENT, prompts, source

PAGES = sorted(x.name.removesuffix(".en.md") for x in CONTENT.glob("*.en.md"))


@pytest.mark.parametrize("page", PAGES)
def test_the_translation_has_the_same_prompts_and_numbers(page):
    assert [x[1:] for x in prompts(page, "ko")] == [x[1:] for x in prompts(page)]
    # In the same order, so that the build computes them once for both languages.
    english, korean = (re.findall(r"\{\{ .*? \}\}", source(page, x)) for x in ("en", "ko"))
    assert korean == english
