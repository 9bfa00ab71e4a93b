"""A Jupyter Book, from its files to its pages."""

import pytest

from tests.load.books import BIBTEX, DOT, built
from tests.pages import dead_links, formulas, page, prose

FILES = {
    "_toc.yml": """
root: intro
chapters:
- file: boxes
  sections: [{file: part/floats}]
- file: links
- file: faults
- file: references
- file: design
""",
    "_config.yml": """
bibtex_bibfiles: [works.bib]
parse: {myst_substitutions: {course: "*Dice* 101", steps: "- Shake\\n- Throw"}}
sphinx: {config: {intersphinx_mapping: {other: ["https://example.org/book/", null]}}}
""",
    "works.bib": BIBTEX,
    "part/dot.svg": DOT,
    "part/_shared.md": "---\na: b\n---\n## Included\n\n{ref}`nowhere-included`\n",
    "part/tool.py": "import os\n\n\ndef roll():\n    return 4\n\n\nX = 1\n",
    "intro.md": "# Welcome\n\n```{tableofcontents}\n```\n",
    "references.md": "# References\n\n```{bibliography}\n```\n",
    "boxes.md": """(boxes)=
```{raw} html
<div>
        <b>Banner</b>
</div>
```

```{index} single: boxes
```

# Boxes

% a comment
+++
In {{ course }}, 1--2.

```{tableofcontents}
```

````{admonition} Mind $x$
:class: warning, dropdown
```{note} Starts here,
and goes on.
```
````

:::{seealso}
Elsewhere.
:::

```{prf:theorem} Big
---
label: thm:big
---
True.
```

```{prf:remark}
:nonumber:
Aside.
```

```{prf:algorithm} Roll
1. Throw.
```

```{exercise-start}
:label: ex1
```
Gated.

```{code-cell} ipython3
:tags: [hide-input]
1 + 1
```
```{exercise-end}
```

```{solution-start} ex1
:class: dropdown
```
Solved.
```{solution-end}
```

::::{tab-set}
:::{tab-item} One
First.
:::
:::{tab-item} Two
:selected:
Second.
:::
::::

```{dropdown} More
:open:
Shown.
```

```{only} latex
Paper only.
```

```{only} html
## Web only
```

```{raw} latex
\\newpage
```

```{glossary}
[Die](https://example.org)
Dice
    A cube.
```
""",
    "part/floats.md": """(same)=
# Floats

```{figure} dot.*
:name: fig-dot
:width: 50%
:alt: A dot

The *dot*.
```

```{code-cell} python
---
mystnb:
  figure:
    caption: Drawn
    name: fig:drawn
---
plot()
```

```{list-table} Faces
:header-rows: 1
:name: faces

* - Face
  - Chance
* - 1
  - $1/6$
```

```{csv-table}
:header: a, b

"x, y", 2
```

```{math}
:label: same
a &= b

c &= d
```

$$ e &= f $$ (rows)

```{literalinclude} tool.py
:pyobject: roll
```

```{include} _shared.md
```
""",
    "links.md": """# Links

{ref}`boxes` {ref}`the *start* <BOXES>` {prf:ref}`thm:big` {eq}`same` {ref}`same` {eq}`rows`
{numref}`fig-dot` {numref}`Plot %s <fig:drawn>` [](faces) [](thm:big)
{doc}`part/floats` {doc}`B <other:page>`
{term}`dice` [old](part/floats.md#floats), in figure {numref}`fig-dot`

- {download}`part/tool.py`, {math}`x^2`, H{sub}`2`O, {abbr}`CLT (central limit)`, {py:func}`~a.b`

> {cite}`one,two` and {cite:t}`two`
""",
    "part/rolls.csv": 'Roll,Faces\r\n1,"2, 3"\r\n',
    "design.md": """# Design

````{tab-set-code}
```julia
roll()
```
```{code-block} r
:caption: In R
sample(6, 1)
```
```{literalinclude} part/tool.py
:language: python
:lines: 1
```
````

````{panels}
Left
---
Right
````

```{button-link} https://a.test
Go
```

{bdg-primary}`new` {octicon}`heart` {bdg-link-info}`site <https://b.test>` {any}`boxes`
{ref}`other:dice`

```{versionadded} 1.2
Coins.
```

{{ steps }}

```{csv-table}
:file: part/rolls.csv
:header-rows: 1
```

```{image} part/dot.svg
:height: 10px
:alt: A small
  dot
```

:::{figure}
![Left](part/dot.svg)
![Right](part/dot.svg)

Two dots.
:::

```{code-cell} python
:load: part/tool.py
```
""",
    "faults.md": """# Faults

```{sparkle} Title
Still *shown*.
```

{glitter}`kept` {ref}`gone` [dead](gone.md) ![A far plot](https://example.org/a.png) {cite}`none`

$\\nosuch{x}$ ![Lost](lost.png)

(thm:big)=
## Twice

(thm:big)=
## Thrice

```{sparkle}
```
```{sparkle}
```

<script>
run()
</script>

```{solution-end}
```
""",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return built(tmp_path_factory.mktemp("myst"), FILES)


def test_boxes(book):
    assert page(book.site / "en/boxes.html").h1.text == "Boxes"
    assert book.texts("boxes", "details.block-warning > summary") == ["Mind"]
    assert book.texts("boxes", ".block-warning .block-note p") == ["Starts here, and goes on."]
    headings = book.texts("boxes", "article > .block > .block-heading")
    assert headings == [
        "See also",
        "Theorem 1.1 Big",
        "Remark",
        "Algorithm 1.1 Roll",
        "Exercise 1.1",
    ]
    assert book.article("boxes").select_one("#ex1 [data-cell]")
    assert book.texts("boxes", "details.block-solution") == ["Solution to Exercise 1.1 Solved."]
    assert book.texts("boxes", "[role=tab][aria-selected=true]") == ["Two"]
    assert book.texts("boxes", ".block-dropdown[open]") == ["More Shown."]
    assert book.texts("boxes", "article > h2") == ["Web only"]
    assert book.links("boxes", "article > ul a") == [("Floats", "floats.html")]


def test_what_is_not_for_the_page_is_not_on_it(book):
    words = prose(book.article("boxes"))
    assert "Banner" in words
    assert "In Dice 101, 1–2." in words
    for mark in ("comment", "+++", "single", "Paper only", "newpage", "{", ":class:", ")="):
        assert mark not in words


def test_figures_tables_equations_and_included_files(book):
    article = book.article("floats")
    captions = ["Figure 1.1.1 The dot.", "Figure 1.1.2 Drawn", "Table 1.1.1 Faces"]
    assert book.texts("floats", "figcaption") == captions
    assert (article.img["alt"], article.img["style"]) == ("A dot", "width: 50%")
    assert book.texts("floats", "th") == ["Face", "Chance", "a", "b"]
    assert book.texts("floats", "td")[-2:] == ["x, y", "2"]
    assert formulas(article)[1].startswith(r"\begin{aligned}a&=b\\c&=d")
    assert article.select("pre")[-1].text == "def roll():\n    return 4"
    assert book.texts("floats", "h2") == ["Included"]


def test_the_directives_of_sphinx_design(book):
    assert book.texts("design", "[role=tab]") == ["julia", "r", "python"]
    assert book.texts("design", "[role=tabpanel] pre") == ["roll()", "sample(6, 1)", "import os"]
    assert book.texts("design", ".card") == ["Left", "Right"]
    assert book.texts("design", "mark") == ["new", "site"]
    assert book.texts("design", ".block-note") == ["Added in 1.2 Coins."]
    assert book.links("design") == [
        ("Go", "https://a.test"),
        ("site", "https://b.test"),
        ("Boxes", "boxes.html"),
        ("dice", "https://example.org/book/"),
    ]


def test_content_from_files_and_settings_and_pictures_with_options(book):
    article = book.article("design")
    assert book.texts("design", "article > ul li") == ["Shake", "Throw"]
    assert book.texts("design", "th, td") == ["Roll", "Faces", "1", "2, 3"]
    assert "def roll" in article.select_one("[data-cell] pre").text
    assert [x["alt"] for x in article.select("img")] == ["A small dot", "Left", "Right"]
    assert "max-height: 10px" in article.img["style"]
    assert book.texts("design", ".figure figcaption") == ["Figure 5.1 Two dots."]


def test_labels_hold_across_the_book(book):
    assert book.links("links", "article > p a") == [
        ("Boxes", "boxes.html#boxes"),
        ("the start", "boxes.html#boxes"),
        ("Theorem 1.1", "boxes.html#thm:big"),
        ("(1.1.1)", "floats.html#equation-same"),
        ("Floats", "floats.html#same"),
        ("(1.1.2)", "floats.html#rows"),
        ("Figure 1.1.1", "floats.html#fig-dot"),
        ("Plot 1.1.2", "floats.html#fig:drawn"),
        ("Table 1.1.1", "floats.html#faces"),
        ("Theorem 1.1", "boxes.html#thm:big"),
        ("Floats", "floats.html"),
        ("B", "https://example.org/book/page.html"),
        ("dice", "boxes.html#term-dice"),
        ("old", "floats.html#same"),
        ("1.1.1", "floats.html#fig-dot"),
    ]
    for file in (book.site / "en").glob("*.html"):
        assert dead_links(file) == []


def test_other_roles(book):
    item = book.article("links").li
    assert prose(item) == "tool.py, , H2O, CLT, b"
    assert (item.a["download"], item.abbr["title"]) == ("tool.py", "central limit")
    cited = "(Müller and de la Rue, 2001; Kim et al., 1999) and Kim et al. (1999)"
    assert book.texts("links", "blockquote") == [cited]


def test_the_page_of_references_has_what_any_page_cites(book):
    listed = book.article("references").select(".references li")
    assert [x["id"] for x in listed] == ["ref-Two", "ref-one"]


def test_every_fault_is_a_warning_and_the_content_is_shown(book):
    assert [line.partition(";")[0] for line in book.warnings] == [
        "faults.md:3: warning: unknown directive 'sparkle', shown as plain content (3 times",
        "faults.md:7: warning: broken link: there is no file 'gone.md'",
        "faults.md:7: warning: broken link: there is no label 'gone'",
        "faults.md:7: warning: the bibliography has no 'none'",
        "faults.md:7: warning: the image 'https://example.org/a.png' "
        "is on another site, so text is shown in its place",
        "faults.md:7: warning: unknown role 'glitter', shown as plain text",
        r"faults.md:9: warning: bad TeX: Undefined control sequence: \nosuch",
        "faults.md:9: warning: broken image: there is no file 'lost.png'",
        "faults.md:12: warning: duplicate label 'thm:big'",
        "faults.md:15: warning: duplicate id 'thm:big', first used on line 12",
        "faults.md:22: warning: a <script> is not run, and is left out",
        "faults.md:26: warning: this {solution-end} has no {solution-start} before it",
        "part/_shared.md:6: warning: broken link: there is no label 'nowhere-included'",
    ]
    assert book.warnings[0].endswith("(3 times; also faults.md:17, faults.md:19)")
    assert book.texts("faults", "p, h2") == [
        "Title Still shown.",
        "kept gone dead A far plot (none)",
        r"\nosuch{x} Lost",
        "Twice",
        "Thrice",
    ]
    assert not book.article("faults").img


def test_an_edit_to_an_included_file_or_a_bibliography_reaches_the_page(tmp_path):
    files = {"myst.yml": "", "a.md": "```{include} _b.md\n```\n\n{cite}`one`", "w.bib": BIBTEX}
    built(tmp_path, files | {"_b.md": "Before."})
    assert "After." in built(tmp_path, {"_b.md": "After."}).article("a").text
    assert "2002" in built(tmp_path, {"w.bib": BIBTEX.replace("2001", "2002")}).article("a").text


def test_files_that_include_each_other_are_stopped(tmp_path):
    twice = "```{{include}} {0}\n```\n```{{include}} {0}\n```\n".format
    files = {"myst.yml": "", "a.md": twice("_b.md"), "_b.md": twice("_c.md")}
    warnings = built(tmp_path, files | {"_c.md": twice("_b.md")}).warnings
    assert any("does one include itself?" in line for line in warnings)


def test_an_embedded_target_is_left_out_with_a_warning(tmp_path):
    book = built(tmp_path, {"myst.yml": "", "a.md": "# A\n\n```{embed} #my-plot\n```\n\nAfter."})
    [warning] = book.warnings
    assert warning.startswith("a.md:3: warning: {embed} is not supported, so '#my-plot' is not")
    assert book.texts("a", "p, .block") == ["After."]


def test_a_card_with_a_link_keeps_its_header(tmp_path):
    card = "# A\n\n```{card} Title\n:header: Above\n:link: https://a.test\n\nBody\n```"
    book = built(tmp_path, {"myst.yml": "", "a.md": card})
    assert book.texts("a", ".card > *") == ["Above", "Title", "Body"]


def test_an_attribute_line_names_a_block_between_gates(tmp_path):
    text = "# A\n\n```{exercise-start}\n```\n\n{#step}\nFirst.\n\n```{exercise-end}\n```"
    book = built(tmp_path, {"myst.yml": "", "a.md": text})
    assert book.texts("a", "#step + p") == ["First."]


def test_what_cannot_be_shown_as_meant_gets_a_warning(tmp_path):
    text = (
        "```{only} html and (\nquokka\n```\n```{ifconfig} a == 1\nquokka\n```\n"
        "```{literalinclude} b.txt\n:lines: a-b\n```\n```{figure} #b\n```\n\n(b)=\n## B\n\n"
        '{eval}`1 + 1`\n\n<iframe src="https://a.test">Words</iframe>\n\n```{glue} none\n```'
    )
    book = built(tmp_path, {"myst.yml": "", "a.md": text, "b.txt": "quokka"})
    assert [x.replace(" warning:", "").split(",")[0] for x in book.warnings] == [
        "a.md:1: this condition cannot be read",
        "a.md:4: this condition cannot be read",
        "a.md:7: 'lines' is not a list such as 1",
        "a.md:10: a cell's output cannot be shown a second time",
        "a.md:16: code in a sentence is not run",
        "a.md:18: the text between <iframe> and </iframe> is not shown",
        "a.md:20: no cell of this lesson has glued 'none'",
    ]
    assert "quokka" not in str(book.article("a"))


@pytest.mark.parametrize("more", [{}, {"a.bib": BIBTEX}])
def test_a_label_after_an_at_sign_is_a_reference_and_a_handle_stays_text(more, tmp_path):
    files = {
        "myst.yml": "",
        "a.md": "# A\n\nBy @eq-line [sic] and @sec-b, says @some-one.",
        "b.md": "# B\n\n(sec-b)=\n## Lines\n\n```{math}\n:label:eq-line\ny = x\n```",
    }
    book = built(tmp_path, files | more)
    assert book.links("a") == [("(1) (B)", "b.html#eq-line"), ("Lines", "b.html#sec-b")]
    assert book.texts("a", ".prose p") == ["By (1) (B) [sic] and Lines, says @some-one."]
    assert book.warnings == []


def test_a_handle_is_unchanged_in_a_title_a_link_and_alt_text(tmp_path):
    text = "# By @org/repo\n\n(b)=\n## B\n\n[see @b now](https://a.test) ![by @org/kim](dot.svg)"
    book = built(tmp_path, {"myst.yml": "", "a.md": text, "dot.svg": DOT})
    assert "By @org/repo" in page(book.site / "en/a.html").title.text
    assert book.links("a") == [("see @b now", "https://a.test")]
    assert book.article("a").select_one("p img")["alt"] == "by @org/kim"


def test_a_link_to_a_box_reads_as_the_title_that_the_box_shows(tmp_path):
    boxes = "```{danger} The rule\n:label: a\nSo.\n```\n\n```{danger}\n:label: b\nSo.\n```"
    book = built(tmp_path, {"myst.yml": "", "a.md": f"# A\n\n[](#a) [](#b)\n\n{boxes}"})
    assert book.links("a") == [("The rule", "#a"), ("Danger", "#b")]


def test_a_number_of_the_authors_own_gets_a_warning(tmp_path):
    book = built(tmp_path, {"myst.yml": "", "a.md": "```{prf:theorem}\n:enumerator: 7\nSo.\n```"})
    assert book.warnings == [
        "a.md:1: warning: 'enumerator' is not used, so this gets the next number"
    ]


@pytest.mark.parametrize("more", [{}, {"myst.yml": ""}])
def test_a_link_to_a_folder_leads_to_its_index(more, tmp_path):
    files = {"index.md": "# Top", "b/index.md": "# B", "b/a.md": "[](./) [](../) [](/) [](/b)"}
    book = built(tmp_path, files | more)
    [page_of_a] = [x.stem for x in (book.site / "en").glob("*a.html")]
    assert [words for words, _ in book.links(page_of_a)] == ["B", "Top", "Top", "B"]
