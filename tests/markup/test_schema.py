"""The parser makes what its schema declares, and nothing else."""

import json
from collections import defaultdict

import pytest

from tests.command import PROJECT
from tests.docs.table import FORMS
from tests.markup import test_myst, test_quarto
from theorylab.markup import Context, parse_pieces
from theorylab.markup.html.allowlist import ALLOWED, ATTRIBUTES, WHOLE
from theorylab.markup.schema import ELEMENTS, NOTES
from theorylab.model import dialects
from theorylab.model.lines import first_line_of_included
from theorylab.model.problems import Report
from theorylab.model.sources import CodeCell, Prose, Text

RARE = """
![[a.mp4]] ![[a.mp3]] ![[a.png]] [[a]] \\ref{a} $50% + 1$ <svg><text>a</text></svg> [-@a] @a

Term
: Meaning

(a) One
(b) Two

```{glue} a
```

{glue:text}`a:.2f` @eq-a

(one)=
(two)=
# Heading

```{figure} a.png
:enumerated: false
Words
```

```{math}
:enumerated: false
x
```

```{include} a.md
```

```{code-block} python
:class: solution
1
```

```{.python code-summary="Solution"}
1
```

```{python}
#| code-summary: Solution
1
```

```{note}
:class: solution
1
```

+++ {"tags": ["solution"]}

    answer = 1
"""
CELL = CodeCell("1", 1, "python", {"fig-alt": "A"}, json.dumps([]), "id", {"points": 1})
TEXTS = [
    RARE,
    *(row.source for row in FORMS if isinstance(row.source, str)),
    *(x for book in (test_myst, test_quarto) for name, x in book.FILES.items() if "md" in name),
    *(x.read_text("utf-8") for x in PROJECT.glob("tests/released/syntax/**/*.md")),
]


@pytest.fixture(scope="module")
def made():
    """The attributes that each tag had, in any dialect, with the answers and without."""
    found = defaultdict(set)

    def note(tree):
        for element in tree.iter():
            found[element.tag] |= element.attrib.keys() - {"line"}

    for dialect in (dialects.OWN, dialects.JUPYTER, dialects.MYST, dialects.QUARTO):
        for withhold in (None, note):
            context = Context(
                dialect,
                has_bibliography=True,
                include=lambda _: Text("Included.", first_line_of_included(1)),
                withhold=withhold,
            )
            for text in TEXTS:
                note(parse_pieces([Prose(text, 1), CELL], Report("a.md"), context, computed=True))
    return found


def test_all_that_is_made_is_declared(made):
    assert made.keys() - ELEMENTS.keys() <= ALLOWED | WHOLE | {"iframe", "track"}
    for tag, attributes in made.items():
        html = [*ATTRIBUTES["*"], *ATTRIBUTES.get(tag, ()), "hidden", "download"]
        declared = ELEMENTS[tag] if tag in ELEMENTS else [*html, *NOTES.get(tag, ())]
        assert attributes - set(declared) == set(), tag


def test_all_that_is_declared_is_made(made):
    assert ELEMENTS.keys() - made.keys() == set()
    for tag, attributes in (ELEMENTS | NOTES).items():
        assert attributes.keys() - made[tag] == set(), tag
