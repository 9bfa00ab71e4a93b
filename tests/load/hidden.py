"""Each way in which another tool hides something, as a row of that tool's book.

A row is a page, or several files. No file of the site may hold its QUOKKA, and one must hold
its HARBOUR.
"""

from tests.load.books import DOT, code, notebook, printed, text

KERNEL = {"name": "python3", "display_name": "Python", "language": "python"}
MYST_NOTEBOOK = """---
jupytext: {text_representation: {format_name: myst}}
kernelspec: {name: python3, display_name: Python}
---
"""


def stored(*cells, **metadata):
    return {"ROW.ipynb": notebook(text("# Page"), *cells, kernelspec=KERNEL, **metadata)}


def raw(source, **metadata):
    return {"cell_type": "raw", "metadata": metadata, "source": source}


def without_input(**metadata):
    """An output that no run can redraw needs no code."""
    tags = [*metadata.pop("tags", []), "skip-execution"]
    return code("QUOKKA", printed("HARBOUR"), tags=tags, **metadata)


def without_output(stream="stdout", **metadata):
    return code("HARBOUR", printed("QUOKKA", stream), **metadata)


def under(matter, cell):
    return {"ROW.ipynb": notebook(raw(f"---\ntitle: Page\n{matter}\n---"), cell, kernelspec=KERNEL)}


def directive(name, *lines):
    return "\n".join([f"````{name}", *lines, "````", ""])


def division(attributes, content="QUOKKA"):
    return f"::: {{{attributes}}}\n{content}\n:::\n"


TAGS = {
    "remove-cell": stored(code("QUOKKA", printed("QUOKKA"), tags=["remove-cell"])),
    "remove_cell": stored(code("QUOKKA", printed("QUOKKA"), tags=["remove_cell"])),
    "remove-cell, after the last cell that runs": stored(
        code("HARBOUR"), code("QUOKKA", tags=["remove-cell"])
    ),
    "remove-cell, on text": stored(text("QUOKKA", metadata={"tags": ["remove-cell"]})),
    "remove-input": stored(without_input(tags=["remove-input"])),
    "remove-output": stored(without_output(tags=["remove-output"])),
    "remove-stdout": stored(without_output(tags=["remove-stdout"])),
    "remove-stderr": stored(without_output("stderr", tags=["remove-stderr"])),
    "a raw cell for LaTeX": stored(raw("QUOKKA", raw_mimetype="text/latex")),
}
HTML = {
    "a comment": "<!-- QUOKKA\n\n```{python}\nQUOKKA\n```\n-->\n\nHARBOUR",
    "the attribute hidden": "<div hidden>\n\nQUOKKA[^a]\n\n</div>\n\nHARBOUR\n\n[^a]: QUOKKA",
    "display: none": 'A <span style="display:none">QUOKKA</span> HARBOUR',
}
SHOWN = {"output_type": "display_data", "metadata": {}}
HIDDEN_IN_HTML = '<div hidden><p>QUOKKA</div><i style="display: none">QUOKKA</i><p>HARBOUR'
NOTEBOOKS = TAGS | {
    "a draft": under("draft: true", text("QUOKKA")),
    "in an output": stored(code("1", {**SHOWN, "data": {"text/html": HIDDEN_IN_HTML}})),
    "a draft, below a badge": stored(raw("---\ndraft: true\n---"), text("QUOKKA")),
    "publish: false": under("published: 2020-01-01\npublish: false", text("QUOKKA")),
    "published: off": under("published: “off”", text("QUOKKA")),
    "published: false": under("published: false", text("QUOKKA")),
    "nbconvert's remove_source": stored(without_input(transient={"remove_source": True})),
    "nbdev's hide": stored(code("#|hide\nQUOKKA"), text("#| hide\nQUOKKA")),
    "options without a space": stored(code("#|include: false\nQUOKKA")),
    "options beside tags": stored(code("#| tags: [a]\nQUOKKA", tags=["remove-cell"])),
    "a division": stored(text(division(".content-hidden") + "\nHARBOUR")),
    "a module of code that readers cannot run": {
        **stored(code("import ROW_setup", tags=["remove-cell"]), code("import HARBOUR")),
        "ROW_setup.py": "QUOKKA = 1",
    },
    "code that readers cannot run": stored(
        code("QUOKKA", tags=["remove-cell"]), code("import HARBOUR")
    ),
    **{name: stored(text(source)) for name, source in HTML.items()},
}
EITHER_MYST = {
    **TAGS,
    **HTML,
    "% comments": "% QUOKKA\n\nHARBOUR",
    "+++": MYST_NOTEBOOK + '# Page\n\n+++ {"tags": ["remove-cell"]}\n\n## QUOKKA\n\n+++\n\nHARBOUR',
    "+++, up to a cell": MYST_NOTEBOOK
    + '# Page\n\n+++{"tags": ["remove-cell"]}\nQUOKKA\n\n```{code-cell}\n1\n```\n\nHARBOUR',
    "a cell's tags": MYST_NOTEBOOK + directive("{code-cell}", ":tags: [remove-cell]", "QUOKKA"),
    "a cell's tags, as YAML": MYST_NOTEBOOK
    + directive("{code-cell}", "---", "tags:", "- remove-cell", "---", "QUOKKA"),
    "a hidden exercise": directive("{exercise} QUOKKA", ":hidden:", "QUOKKA"),
    "a hidden solution": directive("{exercise}", ":label: ROW", "HARBOUR")
    + directive("{solution} ROW", ":hidden:", "QUOKKA"),
    "raw LaTeX": directive("{raw} latex", "QUOKKA"),
    "part of a file": {
        "ROW.md": directive("{literalinclude} ROW.py", ":start-after: Go", ":end-before: Stop"),
        "ROW.py": "QUOKKA\n# Go\nHARBOUR\n# Stop\nQUOKKA\n",
    },
    "part of a file, by a missing mark": {
        "ROW.md": directive("{literalinclude} ROW.py", ":start-after: Go"),
        "ROW.py": "QUOKKA\n",
    },
}
JUPYTER_BOOK = EITHER_MYST | {
    "exclude_patterns, against a glob": {"ROW-excluded.md": "# QUOKKA"},
    "exclude_patterns, for a folder": {"private/ROW.md": "# QUOKKA"},
    "a hidden toctree": directive("{toctree}", ":hidden:", "", "QUOKKA <https://example.org>"),
    "only": directive("{only} latex", "QUOKKA") + directive("{only} not latex", "HARBOUR"),
    "only, with a tag": directive("{only} html and teacher", "QUOKKA")
    + directive("{only} not (html or latex)", "QUOKKA")
    + directive("{only} teacher or html", "HARBOUR"),
    "ifconfig": directive("{ifconfig} todo_include_todos", "QUOKKA")
    + directive("{ifconfig} nb_merge_streams", "HARBOUR"),
    "todo": directive("{todo}", "QUOKKA"),
    "testsetup": directive("{testsetup}", "QUOKKA")
    + directive("{testcode}", ":hide:", "", "QUOKKA"),
    "eval-rst": directive(
        "{eval-rst}", ".. only:: latex\n\n   QUOKKA\n\n.. QUOKKA\n\n.. note::\n\n   HARBOUR"
    ),
    "a hidden gate": directive("{exercise-start}", ":label: ROW", ":hidden:")
    + "\nQUOKKA\n\n"
    + directive("{exercise-end}")
    + "\nHARBOUR",
    "d-none": directive("{div} d-none", "QUOKKA") + directive("{div} d-none d-md-block", "HARBOUR"),
    "d-none, on a card": directive("{card}", ":class-card: d-none", "QUOKKA"),
    "a raw cell": stored(raw("QUOKKA")),
    "remove_code_source": stored(without_input(mystnb={"remove_code_source": True})),
    "remove_code_source, in text": MYST_NOTEBOOK
    + directive(
        "{code-cell}",
        ":tags: [skip-execution]",
        ":mystnb:",
        ":  remove_code_source: true",
        "QUOKKA",
    ),
    "remove_code_outputs, for a notebook": stored(
        code("1", printed("QUOKKA")),
        code("2", printed("HARBOUR"), mystnb={"remove_code_outputs": False}),
        mystnb={"remove_code_outputs": True},
    ),
    "the caption of a removed output": stored(
        without_output(tags=["remove-output"], mystnb={"figure": {"caption": "QUOKKA"}})
    ),
    "a missing function": {
        "ROW.md": directive("{literalinclude} ROW.py", ":pyobject: absent"),
        "ROW.py": "QUOKKA = 1\n",
    },
    "lines count from the mark": {
        "ROW.md": directive("{literalinclude} ROW.py", ":start-after: Go", ":lines: 1"),
        "ROW.py": "QUOKKA\n# Go\nHARBOUR\nQUOKKA\n",
    },
}
STRICT_JUPYTER_BOOK = {
    "only_build_toc_files": {"other/ROW.md": "# QUOKKA"},
    "hide_solutions": directive("{exercise}", ":label: ROW", "HARBOUR")
    + directive("{solution} ROW", "QUOKKA"),
    "hide_solutions, in eval-rst": directive(
        "{eval-rst}", "HARBOUR\n\n.. solution:: a\n\n   QUOKKA"
    ),
    "hide_solutions, with gates": directive("{exercise}", ":label: ROW", "HARBOUR")
    + directive("{solution-start} ROW")
    + "\nQUOKKA\n\n"
    + directive("{solution-end}"),
    "stderr_output": stored(code("1", printed("QUOKKA", "stderr"), printed("HARBOUR"))),
    "nb_remove_code_source": stored(without_input()),
    "todo_include_todos": directive("{todo}", "HARBOUR"),
}
MYSTMD = EITHER_MYST | {
    "outside the toc": {"other/ROW.md": "# QUOKKA"},
    "exclude, against a pattern": {"ROW-excluded.md": "# QUOKKA"},
    "exclude, in a file that is extended": {"ROW-secret.md": "# QUOKKA"},
    "+++, around a cell": '+++ {"tags": ["remove-cell"]}\n```{code-cell}\nQUOKKA\n```\n\nQUOKKA',
    "+++, in bad JSON": "+++ {tags: ['remove-cell']}\nQUOKKA\n+++\nHARBOUR",
    "+++, with a footnote": '[^a]: QUOKKA\n\n+++ {"tags": ["remove-cell"]}\nA[^a]\n+++\nHARBOUR',
    ":tag:": directive("{code-cell}", ":tag: remove-cell", "QUOKKA"),
    "#| tags": stored(code("%%time\n#| tags: [remove-cell]\nQUOKKA")),
    "#| tags, in text": directive("{code-cell}", "#| tags: [remove-cell]", "QUOKKA"),
    "output_stderr": stored(without_output("stderr")),
    "output_stdout": under("settings: {output_stdout: remove-warn}", without_output()),
    "the class hidden": directive("{note}", ":class: hidden", "QUOKKA")
    + "\n{.hidden}\n- QUOKKA\n\n[QUOKKA]{.hidden} HARBOUR\n\n"
    + division(".hidden"),
    "an included notebook": {
        "ROW.md": directive("{include} other/ROW.ipynb"),
        "other/ROW.ipynb": notebook(code("QUOKKA", tags=["remove-cell"])),
    },
}
QUARTO_WEBSITE = {
    **HTML,
    "outside the render list": {"ROW.md": "# QUOKKA"},
    "refused by the render list": {"ROW-excluded.qmd": "# QUOKKA", "private/ROW.qmd": "# QUOKKA"},
    "an underscore": {"_ROW.qmd": "# QUOKKA", "_folder/ROW.qmd": "# QUOKKA"},
    "README": {"ROW/README.qmd": "# QUOKKA"},
    "the output folder": {"public/ROW.qmd": "# QUOKKA"},
    "a draft": "---\ndraft: true\n---\nQUOKKA",
    "a draft notebook": under("draft: true", text("QUOKKA")),
    "the list of drafts": {"listed.qmd": "# QUOKKA"},
    "the drafts of a profile": {"profiled.qmd": "# QUOKKA"},
    "a folder of drafts": {
        "ROW/_metadata.yml": "draft: true",
        "ROW/deep/a.qmd": "# QUOKKA",
        "ROW/ready.qmd": "---\ndraft: false\n---\nHARBOUR",
    },
    "a page's metadata-files": {
        "ROW.qmd": "---\nmetadata-files: [ROW.yml]\n---\n"
        + division('.content-hidden when-meta="a"'),
        "ROW.yml": "a: true",
    },
    "when-format": division('.content-visible when-format="pdf"')
    + division('.content-hidden when-format="pdf"', "HARBOUR"),
    "unless-format": division('.content-hidden unless-format="pdf"'),
    "either format": division('.content-hidden when-format="html" when-format="pdf"'),
    "when-profile": division('.content-visible when-profile="teacher"')
    + division('.content-visible when-profile="student"', "HARBOUR"),
    "unless-profile": division('.content-visible unless-profile="student"')
    + division('.content-hidden when-profile="student"')
    + division('.content-hidden unless-profile="teacher"'),
    "when-meta": "---\nexam: {open: true, marked: false}\n---\n"
    + division('.content-hidden when-meta="exam.open"')
    + division('.content-visible when-meta="exam.marked"')
    + division('.content-visible when-meta="exam.open"', "HARBOUR"),
    "unless-meta": division('.content-hidden unless-meta="absent"')
    + division('.content-visible unless-meta="in-term"'),
    "a span": 'A [*QUOKKA* $[0, 1)$^[QUOKKA]]{.content-visible when-profile="teacher"} HARBOUR',
    "a span, after a cry": "HARBOUR![QUOKKA]{.content-hidden}",
    "a span in a heading": "## HARBOUR [QUOKKA]{.content-hidden}",
    "a span in a title": '---\ntitle: "HARBOUR [QUOKKA]{.content-hidden}"\n---\n',
    "a span in a table": "| a |\n|---|\n| HARBOUR [QUOKKA]{.content-hidden} |",
    "a span in a callout's title": division(".callout-note", "## A [QUOKKA]{.content-hidden}\nB"),
    "a listing": '```{.python .content-visible when-format="pdf"}\nQUOKKA\n```\n\nHARBOUR',
    "a tag": '<div class="content-visible" when-format="pdf">\nQUOKKA\n</div>\n\nHARBOUR',
    "the class hidden": division(".hidden") + "\n[QUOKKA](a.html){.hidden} `QUOKKA`{.hidden}",
    "a hidden figure": {
        "ROW.qmd": "![QUOKKA](ROW.svg){.hidden}",
        "ROW.svg": DOT.replace("/>", "><text>QUOKKA</text></svg>"),
    },
    "a hidden section": "## A {#ROW .hidden}\n\nQUOKKA\n\n### QUOKKA\n\n## HARBOUR",
    "words beside a macro": division(".content-hidden", r"QUOKKA $\newcommand{\a}{b}$") + r"$\a$",
    "a hidden slide": "---\nformat: revealjs\n---\n"
    '## A {visibility="hidden"}\nQUOKKA\n\n## HARBOUR',
    "not for slides": "---\nformat: revealjs\n---\n"
    + division('.content-hidden when-format="revealjs"'),
    "a speaker's notes": division(".notes"),
    "slides, in HTML's words": "---\nformat: revealjs\n---\n"
    '## A {data-visibility="hidden"}\nQUOKKA\n\n## HARBOUR\n\n<aside class="notes">QUOKKA</aside>',
    "not for its own format": "---\nformat: live-html\n---\n"
    + division('.content-hidden when-format="live-html"'),
    "raw LaTeX": "```{=latex}\nQUOKKA\n```\n\n`QUOKKA`{=latex} HARBOUR",
    "a LaTeX environment": "\\begin{solution}\nQUOKKA\n\nQUOKKA\n\\end{solution}\n\nHARBOUR",
    "an included file's front matter": {
        "ROW.qmd": "{{< include _ROW.qmd >}}",
        "_ROW.qmd": "---\nnote: QUOKKA\n---\n\nHARBOUR",
    },
    "a division across cells": stored(
        raw("::: {.content-hidden}"),
        code("QUOKKA", printed("QUOKKA")),
        text(division(".callout-note") + "\nQUOKKA"),
        text("QUOKKA\n\n:::\n\nHARBOUR"),
    ),
    "include: false": stored(code("#| include: false\nQUOKKA", printed("QUOKKA"))),
    "echo: false": stored(code("#| echo: false\n#| eval: false\nQUOKKA")),
    "output: false": stored(
        code("#| output: false\n#| fig-cap: QUOKKA\nHARBOUR", printed("QUOKKA"))
    ),
    "warning, for the project": stored(without_output("stderr")),
    "classes: hidden": stored(code("#| classes: hidden\nQUOKKA")),
    "echo, for a page": under("execute: {echo: false}", without_input()),
    "echo, at the top": under("echo: false", without_input()),
    "echo, for a format": under("format: {html: {echo: false}}", without_input()),
    "echo, on slides": under("format: revealjs", without_input()),
    "echo, for a folder": {
        "ROW/_metadata.yml": "execute: {echo: false}",
        "ROW/a.ipynb": notebook(
            code("#| echo: true\nHARBOUR"), code("#| eval: false\nQUOKKA"), kernelspec=KERNEL
        ),
    },
}
QUARTO_BOOK = {"outside the chapters": {"ROW.qmd": "# QUOKKA"}}

TOC = "format: jb-book\nroot: index\nchapters:\n- glob: row*\n"
SPHINX = "sphinx:\n  extra_extensions: [sphinx_exercise, sphinx.ext.todo, sphinx.ext.ifconfig]\n"
# A book's own files, the ending of its pages, and its rows.
BOOKS = {
    "notebooks": ({}, "", NOTEBOOKS),
    "jupyter-book": (
        {
            "index.md": "# Home",
            "_toc.yml": TOC,
            "_config.yml": f"exclude_patterns: ['*-excluded.md', private]\n{SPHINX}"
            "  config: {nb_merge_streams: true}",
        },
        ".md",
        JUPYTER_BOOK,
    ),
    "strict-jupyter-book": (
        {
            "index.md": "# Home",
            "_toc.yml": TOC,
            "_config.yml": "only_build_toc_files: true\n"
            f"execute: {{stderr_output: remove}}\n{SPHINX}"
            "  config: {hide_solutions: yes, nb_remove_code_source: true,"
            " todo_include_todos: true}",
        },
        ".md",
        STRICT_JUPYTER_BOOK,
    ),
    "mystmd": (
        {
            "index.md": "# Home",
            "base.yml": "project: {exclude: '*-secret.md', settings: {output_stderr: remove}}",
            "myst.yml": "extends: base.yml\nproject:\n  exclude: ['**/*-excluded.md']\n"
            "  toc: [{file: index.md}, {pattern: 'row*'}]",
        },
        ".md",
        MYSTMD,
    ),
    "quarto-website": (
        {
            "index.qmd": "# Home",
            "_quarto.yml": "project:\n  type: website\n  output-dir: public\n"
            "  render: ['*.qmd', '*.ipynb', '!*-excluded.qmd', '!private/']\n"
            "website: {sidebar: {contents: '*'}}\nmetadata-files: [_more.yml]\n"
            "profile: {group: [[student, teacher]]}\nin-term: true\nwarning: false",
            "_more.yml": "website: {drafts: [listed.qmd]}",
            "_quarto-student.yml": "website: {drafts: [profiled.qmd]}",
        },
        ".qmd",
        QUARTO_WEBSITE,
    ),
    "quarto-book": (
        {
            "index.qmd": "# Home",
            "_quarto.yml": "project: {type: book}\nprofile: {default: student}",
            "_quarto-student.yml": "book: {title: A, chapters: [index.qmd]}",
        },
        ".qmd",
        QUARTO_BOOK,
    ),
}


def files_of(book, name):
    """A row's files, in which its words and its paths are unlike any other row's."""
    _, ending, rows = BOOKS[book]
    row, number = rows[name], f"{list(rows).index(name):02}"
    files = {f"ROW{ending}": row} if isinstance(row, str) else row

    def own(words):
        words = words.replace("ROW", f"row{number}")
        return words.replace("QUOKKA", f"quokka{number}").replace("HARBOUR", f"harbour{number}")

    return {own(path): own(content) for path, content in files.items()}


def whole(book):
    files, _, rows = BOOKS[book]
    return files | {x: y for name in rows for x, y in files_of(book, name).items()}
