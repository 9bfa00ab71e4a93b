"""An author's words for a cell's pictures: stored, executed, and after the reader's run."""

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.load.books import PNG, code, notebook
from tests.reader import WORDS, press

TWO = "for _ in 'ab': display({'image/png': PNG}, raw=True)".replace("PNG", repr(PNG))
STORED = [{"output_type": "display_data", "data": {"image/png": PNG}, "metadata": {}}] * 2
ODD = 'It\'s <b> & "so"'
LESSONS = {
    "one.qmd": (f'```{{python}}\n#| fig-alt: "Rises"\n{TWO}\n```', ["Rises"] * 2),
    "each.qmd": (f"```{{python}}\n#| fig-alt: [Up, Down]\n{TWO}\n```", ["Up", "Down"]),
    "myst.md": (
        f"```{{code-cell}} python\n---\nmystnb:\n  image:\n    alt: Rises\n---\n{TWO}\n```",
        ["Rises"] * 2,
    ),
    "option.md": (f"```{{code-cell}} python\n:alt: Rises\n{TWO}\n```", ["Rises"] * 2),
    "stored.ipynb": (notebook(code(f"#| fig-alt: {ODD}\n{TWO}", *STORED)), [ODD] * 2),
    "none.md": (f"```{{python}}\n{TWO}\n```", [WORDS["cell_picture"]] * 2),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    source = write_files(folder / "source", {name: x for name, (x, _) in LESSONS.items()})
    return build(source, folder / "site", "--strict")


@pytest.mark.parametrize("name", LESSONS)
def test_a_picture_has_its_text(visit, site, name):
    page = visit(site, f"en/{name.partition('.')[0]}.html")
    pictures = page.locator("[data-cell] img")
    assert [x.get_attribute("alt") for x in pictures.all()] == LESSONS[name][1]
    press(page, "run")
    expect(page.locator("[data-state=ready] img[src^='data:']")).to_have_count(2)
    assert [x.get_attribute("alt") for x in pictures.all()] == LESSONS[name][1]
