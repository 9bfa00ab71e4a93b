"""An author's words for a cell's pictures: stored, executed, and after the reader's run."""

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files
from tests.load.books import PNG, code, notebook
from tests.reader import WORDS, press

TWO = "for _ in 'ab': display({'image/png': PNG}, raw=True)".replace("PNG", repr(PNG))
STORED = [{"output_type": "display_data", "data": {"image/png": PNG}, "metadata": {}}] * 2
ODD = 'It\'s <b> & "so"'
MYST_NB = "---\nmystnb:\n  image:\n    alt: Rises\n---"
# Each lesson's cells, with the texts of their two pictures.
LESSONS = {
    "quarto.qmd": {
        f'```{{python}}\n#| fig-alt: "Rises"\n{TWO}\n```': ["Rises"] * 2,
        f"```{{python}}\n#| fig-alt: [Up, Down]\n{TWO}\n```": ["Up", "Down"],
    },
    "myst.md": {
        f"```{{code-cell}} python\n{MYST_NB}\n{TWO}\n```": ["Rises"] * 2,
        f"```{{code-cell}} python\n:alt: Falls\n{TWO}\n```": ["Falls"] * 2,
        f"```{{python}}\n{TWO}\n```": [WORDS["cell_picture"]] * 2,
    },
    "stored.ipynb": {notebook(code(f"#| fig-alt: {ODD}\n{TWO}", *STORED)): [ODD] * 2},
}
TEXTS = "(cells) => cells.map((cell) => [...cell.querySelectorAll('img')].map((x) => x.alt))"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    files = {name: "\n\n".join(cells) for name, cells in LESSONS.items()}
    return build(write_files(folder / "source", files), folder / "site", "--strict")


@pytest.mark.parametrize("name", LESSONS)
def test_a_picture_has_its_text(visit, site, name):
    page = visit(site, f"en/{name.partition('.')[0]}.html")
    cells, texts = page.locator("[data-cell]"), list(LESSONS[name].values())
    assert cells.evaluate_all(TEXTS) == texts
    for cell in cells.all():
        press(cell, "run")
        expect(cell).to_have_attribute("data-state", "ready")
        expect(cell.locator("img[src^='data:']")).to_have_count(2)
    assert cells.evaluate_all(TEXTS) == texts
