"""Notes sit in the margin of a wide screen, and figures may be wider than the text."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.accessibility import assert_accessible
from tests.command import build_once, write_files
from tests.scripts.cells.test_takeaway import taken
from tests.scripts.holding import NO_PYTHON

LESSON = f"""---
bibliography: works.bib
---
# Notes

One claim[^a] and another,[^b] from @coins.

::: theorem
A claim in a box.[^c]
:::

::: note
A short aside.
:::

::: warning
Not to be skipped.
:::

::: note
{"A long aside. " * 40}
:::

::: figure bars {{.wide .plain}}
A wide figure.
:::

[^a]: The first, with $x^2$.
[^b]: The second.
[^c]: The third.
"""
PUZZLE = """# A puzzle

Half is enough.[^a] Why?[^b]

## A proof

### Its first step

#### A detail[^c]

```{code-cell} python
1
```

[^a]: Or so.
[^c]: Cited in a heading.
[^b]: Think first.

    ::: solution
    Symmetry.
    :::
"""
FILES = {
    "notes.md": LESSON,
    "other.md": PUZZLE,
    "notes.py": "from pycore.lab import Bars\ndef bars(): return {'b': Bars([1], {'y': [2]})}",
    "works.bib": "@book{coins, author={Anon}, title={On Coins}, year=1713, url={https://example.org/a}}",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source = write_files(tmp_path_factory.mktemp("margin"), FILES)
    return build_once(tmp_path_factory, source, "margin")


@pytest.mark.parametrize("width", [1280, 1920])
def test_notes_are_beside_the_text_and_clear_of_everything_else(visit, site, width):
    page = visit(site, "en/notes.html", viewport={"width": width, "height": 900})
    notes = page.locator(".margin-note, .in-margin")
    expect(notes).to_contain_text(["The first", "The second", "On Coins", "The third", "A short"])
    text, figure = page.locator(".prose").bounding_box(), page.locator(".figure").bounding_box()
    page.wait_for_function(
        "[...document.querySelectorAll('.margin-note')].every((x) => x.style.length)"
    )
    boxes = [note.bounding_box() for note in notes.all()]
    assert len(boxes) == 5 and len({round(box["x"]) for box in boxes}) == 1
    assert text["x"] + text["width"] < boxes[0]["x"] < width - boxes[0]["width"]
    assert boxes[0]["y"] == pytest.approx(text["y"], abs=30)
    assert all(x["y"] + x["height"] <= y["y"] for x, y in itertools.pairwise([*boxes, figure]))
    assert figure["width"] > text["width"] + 200
    assert_accessible(page, "light")


def test_a_phone_and_a_printer_have_the_notes_in_the_text(visit, site):
    page = visit(site, "en/notes.html", viewport={"width": 390, "height": 800})
    for media, width in (("screen", 390), ("print", 1280)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator(".margin-note")).to_have_count(4)
        expect(page.locator(".margin-note:visible")).to_have_count(0)
        expect(page.locator(".footnotes")).to_be_visible()
        widths = [
            page.locator(x).bounding_box()["width"] for x in (".in-margin", ".figure", ".prose")
        ]
        assert len(set(widths)) == 1


def test_a_note_unfolds_no_solution_and_stays_out_of_the_notebook(visit, site):
    page = visit(site, "en/other.html", before=NO_PYTHON, viewport={"width": 1280, "height": 900})
    page.add_style_tag(content="html { margin-right: 17px }")  # The width of a scroll bar.
    expect(page.locator(".margin-note:visible")).to_have_text(["Or so."])
    assert "Or so." not in taken(page).cells[0].source
