"""Citations, captions and algorithms in a lesson of our own."""

import subprocess
import sys

import pytest

from tests.command import write_files
from tests.load.books import BIBTEX, built
from tests.pages import dead_links, formulas, page, problems, prose

LESSON = """# A lesson

It holds [@one, p. 12; @again], as @two says. Ask @someone.[^1] See [](#faces) and [](#roll).

| Face | Chance |
|---|---|
| 1 | 1/6 |

: The *faces* {#faces}

::: table Another
| a |
|---|
:::

::: algorithm Rolling {#roll}
1. Throw.
   1. Look.
:::

[^1]: A note.
"""
AGAIN = "@misc{again, author = {Müller, A and de la Rue, B}, year = 2001, title = {Twice?}}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {"site.yml": "bibliography: works.bib", "works.bib": BIBTEX + AGAIN, "a.md": LESSON}
    return built(tmp_path_factory.mktemp("own"), files | {"a.ko.md": "[@two]에 따르면"})


def test_citations_lead_to_a_list_of_the_cited_works(course):
    assert course.warnings == []
    assert course.texts("a", "p")[0] == (
        "It holds (Müller and de la Rue, 2001a, p. 12; Müller and de la Rue, 2001b), "
        "as Kim et al. (1999) says. Ask @someone. See Table 1 and Algorithm 1."
    ).replace("someone.", "someone.1")
    assert course.texts("a", "h2 + .references:has(+ .footnotes) li") == [
        "A Kim, B Lee, C Park (1999). Coins & Urns. A Press.",
        "Ada Müller, Bo de la Rue (2001a). On Bayes and . Journal of Dice, 3(2), 10–20. "
        "doi.org/10.1000/a_b",
        "A Müller, B de la Rue (2001b). Twice?",
    ]
    assert formulas(course.article("a")) == [r"\pi^2"]
    assert dead_links(course.site / "en/a.html") == []
    korean = prose(page(course.site / "ko/a.html").article)
    assert korean.startswith("(Kim 외, 1999)에 따르면참고 문헌")


def test_captions_and_algorithms(course):
    assert course.texts("a", "figcaption") == ["Table 1 The faces", "Table 2 Another"]
    assert course.texts("a", "#roll .block-heading") == ["Algorithm 1 Rolling"]


def test_a_citation_with_no_bibliography_is_not_passed_in_silence(tmp_path):
    [warning] = built(tmp_path, {"a.md": "Text.\n\nSee [@key]."}).warnings
    assert warning.startswith("a.md:3: warning: [@key] is shown as it is, since there is no bibl")


def test_mistakes(tmp_path):
    files = {
        "site.yml": "bibliography:\n  - works.bib\n  - work.bib",
        "works.bib": "@misc{bad,\n title = {x}\n year = 1}\n" + BIBTEX,
        "a.md": "[@one]\n\n[@twoo]",
    }
    assert problems(write_files(tmp_path, files)) == [
        "a.md:3: the bibliography has no 'twoo'; did you mean 'two'?",
        "site.yml:3: there is no file 'work.bib' in the source folder; did you mean 'works.bib'?",
        "works.bib:3: warning: bad BibTeX: '}' expected",
    ]


def test_an_ordinary_build_loads_no_other_format(tmp_path):
    source = write_files(tmp_path, {"a.md": "# A\n\n::: note\n$x$ and `code`\n:::\n"})
    command = [sys.executable, "-X", "importtime", "-m", "theorylab", "check", source]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "theorylab.markup.blocks.outline" in imported
    for name in ("myst", "quarto", "pybtex", "nbformat", "citations", "load.notebook\n"):
        assert name not in imported


def test_a_plus_starts_a_folded_block_open(tmp_path):
    text = "???+ note\n    A\n\n??? note\n    B\n\n> [!tip]+\n> C\n\n> [!tip]-\n> D"
    site = built(tmp_path, {"a.md": text})
    assert site.texts("a", "details[open] p") == ["A", "C"]
    assert site.texts("a", "details:not([open]) p") == ["B", "D"]
