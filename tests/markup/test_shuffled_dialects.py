"""Whatever pieces of MyST and Quarto are put together, the build gives pages and warnings."""

import random

import pytest

from tests.load.books import BIBTEX, built, code, notebook, printed, text
from tests.markup import test_myst, test_quarto

ODD = [None, 1, "x", [], {}, [None], {"tags": 1}, {"a": {"b": 1}}, "\ud800", True]


@pytest.mark.parametrize(
    ("settings", "sample"), [("myst.yml", test_myst), ("_quarto.yml", test_quarto)]
)
def test_shuffled_lines(tmp_path, settings, sample):
    chance = random.Random(1)
    texts = [x for name, x in sample.FILES.items() if name.endswith("md")]
    lines = "\n".join(texts).split("\n")

    def run():
        start, prefix = chance.randrange(len(lines)), chance.choice(["", "", "", "> ", "- "])
        return "\n".join(prefix + x for x in lines[start : start + chance.randint(1, 8)])

    files = {f"{n}.md": "Text.\n\n" + "\n".join(run() for _ in range(12)) for n in range(150)}
    book = built(tmp_path, files | {settings: "", "works.bib": BIBTEX})
    assert len(list((book.site / "en").glob("*.html"))) == len(files) + 1


def test_notebooks_with_odd_values(tmp_path):
    chance = random.Random(2)

    def spoilt(cell):
        return cell | {chance.choice([*cell, "attachments"]): chance.choice(ODD)}

    def cells():
        return [
            text("# Title"),
            spoilt(text("![a](attachment:a)")),
            spoilt(code("1", printed("1"))),
        ]

    files = {
        f"{n}.ipynb": notebook(*cells(), kernelspec=chance.choice(ODD), authors=chance.choice(ODD))
        for n in range(80)
    }
    assert len(list((built(tmp_path, files).site / "en").glob("*.html"))) == len(files) + 1


def test_deep_nesting_is_refused(tmp_path):
    fences = ["`" * length for length in range(300, 3, -1)]
    source = "".join(f"{x}{{note}}\n" for x in fences) + "\n".join(reversed(fences))
    [warning] = built(tmp_path, {"myst.yml": "", "a.md": source}).warnings
    assert warning == "a.md:34: warning: this is nested more than 32 levels deep"
