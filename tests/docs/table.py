"""Every tag, cell option, block, directive and role that the manual names, with its effect.

A row's `names` are spelt as in the manual. test_flags.py has the command line's part, and
tests/load/hidden.py has what a book's settings and text can hide.
"""

from itertools import combinations, takewhile

from tests.docs.rows import (
    ABSENT,
    EVERY_DIALECT,
    FOLDED,
    JUPYTER,
    MYST,
    OWN,
    PARTS,
    QUARTO,
    Cell,
    CellOption,
    Form,
)
from tests.load.books import BIBTEX, DOT, PNG, printed

FILES = {
    "dot.svg": DOT,
    "works.bib": BIBTEX,
    "_part.md": "Included *words*.\n",
    "listed.py": "first = 1\nsecond = 2\n",
    "numbers.csv": "1,2\n",
    "target.md": "# The target\n",
}
PYTHON = """
from typing import Annotated

from pycore.lab import Range, Readout, Seed


def double(n: Annotated[int, Range(1, 9)] = 2, seed: Seed = 0):
    return {"twice": Readout(2 * n, "d")}


def drawn(seed):
    return {"a": seed + 40}
"""

# Cells

OUTPUTS = PARTS[1:]
TAGS = {
    "hide-input": {"code": FOLDED},
    "hide-output": dict.fromkeys(OUTPUTS, FOLDED),
    "hide-cell": dict.fromkeys(PARTS, FOLDED),
    "remove-input": {"code": ABSENT},
    "remove-output": dict.fromkeys(OUTPUTS, ABSENT),
    "remove-cell": dict.fromkeys(PARTS, ABSENT),
    "remove-stdout": {"stdout": ABSENT},
    "remove-stderr": {"stderr": ABSENT},
    "skip-execution": {"runs": False},
    "raises-exception": {},
}
SWITCHES = {
    "code-fold: true": "hide-input",
    "echo: false": "remove-input",
    "output: false": "remove-output",
    "include: false": "remove-cell",
    "warning: false": "remove-stderr",
    "eval: false": "skip-execution",
    "error: true": "raises-exception",
}


def tagged(*tags):
    """What one tag leaves out, another cannot bring back in a fold-out."""
    effects = [pair for tag in tags for pair in TAGS[tag].items()]
    effect = dict(sorted(effects, key=lambda pair: pair[1] == ABSENT))
    return CellOption(list(tags), {"tags": list(tags)}, effect, "raises-exception" in tags)


def switched(switch, tag):
    key, value = switch.split(": ")
    return CellOption([switch], {key: value == "true"}, TAGS[tag], tag == "raises-exception")


# Every spelling of a list of tags becomes one set of flags, so one spelling gets all the pairs.
TAG_PAIRS = [tagged(*pair) for pair in combinations(TAGS, 2)]
CELL_OPTIONS = [
    CellOption(["code-cell"], {}, {}),
    *map(tagged, TAGS),
    tagged("hide-input", "remove-output"),
    *(switched(*pair) for pair in SWITCHES.items()),
    CellOption(["classes: hidden"], {"classes": "hidden"}, TAGS["remove-cell"]),
    *(
        CellOption([name], {"mystnb": options}, TAGS[tag])
        for name, options, tag in [
            ("remove_code_source", {"remove_code_source": True}, "remove-input"),
            ("remove_code_outputs", {"remove_code_outputs": True}, "remove-output"),
            ("output_stderr", {"output_stderr": "remove"}, "remove-stderr"),
        ]
    ),
    *(
        CellOption([name], options, TAGS[tag], only_in_metadata=True)
        for name, options, tag in [
            ("collapsed input", {"jupyter": {"source_hidden": True}}, "hide-input"),
            ("collapsed output", {"jupyter": {"outputs_hidden": True}}, "hide-output"),
            ("transient: remove_source", {"transient": {"remove_source": True}}, "remove-input"),
            ("Colab form", {"cellView": "form"}, "hide-input"),
        ]
    ),
]


def printing(**options):
    return Cell("print(6 * 7)", [printed("42\n")], options)


def captioned(names, options, label, kind):
    shows = {f"#{label} figcaption": f"{kind} … Said", f"a[href='#{label}']": f"{kind} …"}
    source = [printing(**options), f"See [](#{label})."]
    return Form(names, EVERY_DIALECT, source, shows, {f"figure#{label} output": "42"})


def described(name, options):
    stored = {"output_type": "display_data", "data": {"image/png": PNG}, "metadata": {}}
    cell = Cell(f"display({stored['data']}, raw=True)", [stored], options | {"label": "SLUG"})
    return Form([name], EVERY_DIALECT, [cell], {}, {"#SLUG img[alt=Said]": ""})


def magic(names, code, output, inside="", before=""):
    cells = [*[Cell(before)] * bool(before), Cell(code, options={"label": "SLUG"})]
    return Form(names.split("; "), EVERY_DIALECT, cells, {}, {f"#SLUG output {inside}": output})


CAPTIONS = [
    captioned(["label", "fig-cap"], {"label": "fig-SLUG", "fig-cap": "Said"}, "fig-SLUG", "Figure"),
    captioned(["tbl-cap"], {"label": "tbl-SLUG", "tbl-cap": "Said"}, "tbl-SLUG", "Table"),
    captioned(
        ["mystnb: figure: {caption, name}"],
        {"mystnb": {"figure": {"caption": "Said", "name": "SLUG"}}},
        "SLUG",
        "Figure",
    ),
    described("fig-alt", {"fig-alt": "Said"}),
    described("mystnb: image: {alt}", {"mystnb": {"image": {"alt": "Said"}}}),
    described(":alt:", {"alt": "Said"}),
]
OTHER_LANGUAGES = [
    Form(
        ["Cells in R"],
        EVERY_DIALECT,
        [Cell("x <- 42", [printed("42")])],
        {"[data-cell]:not(:has(.cell-run)) output": "42"},
        only_stored=True,
        kernel="R",
    )
]
NBDEV = [
    Form(
        ["hide"],
        EVERY_DIALECT,
        ["Before SLUG", Cell("#| hide\nunseen = 7"), Cell("unseen", options={"label": "SLUG"})],
        {'p:-soup-contains("Before SLUG") + .cell pre:not(output *)': "unseen"},
        {"#SLUG output": "7"},
    )
]
MAGICS = [
    magic("%time", "%time a = 7\na", "CPU times: … Wall time: …s7"),
    magic("%%time", "%%time\n7", "CPU times: … Wall time: …s7"),
    magic("%timeit", "%timeit -n2 -r3 1", "… of 3 runs, 2 loops each)"),
    magic("%%timeit", "%%timeit -n2 -r3\n1", "… of 3 runs, 2 loops each)"),
    magic("%%capture", "int(c.stdout) + 1", "8", before="%%capture c\nprint(7)"),
    magic("%%writefile", "int(open('w.txt').read())", "7", before="%%writefile w.txt\n7"),
    magic("%%html", "%%html\n<b>a</b>", "a", "b"),
    magic("%%markdown", "%%markdown\n*a*", "a", "em"),
    magic("%%latex", "%%latex\n$a^2$", "a^2", "annotation"),
    magic("%%svg", f"%%svg\n{DOT}", "", "img[src$='.svg'][width='40']"),
    magic("%pwd", "%pwd", "'/…'"),
    *(magic(f"name{x}", f"len{x}", "…Return the number of items…") for x in ("?", "??")),
    magic("%xmode", "%xmode Plain", "Exception reporting mode: Plain"),
    magic("%prun", "%prun sorted([1])", "…function calls…sorted…"),
    magic("%%prun", "%%prun\nsorted([1])", "…function calls…sorted…"),
    magic(
        "%matplotlib; %config; %load_ext; %autoreload",
        "%matplotlib inline\n%config A.b = 1\n%load_ext autoreload\n%autoreload 2\n7",
        "7",
    ),
    *(
        magic(x, f"{x} numpy", "…numpy…", ".output-remark")
        for x in ("%pip install", "!pip install")
    ),
    magic("!command", "!ls\n%debug", "…not run… | …not run…", ".output-remark"),
]

# Our own blocks

NUMBERED = """theorem lemma proposition corollary definition example exercise assumption axiom
    conjecture criterion notation observation property algorithm""".split()  # noqa: SIM905
ASIDES = {
    **{name: name for name in ("note", "tip", "important", "warning", "caution")},
    **{"info": "note", "remark": "note", "danger": "caution", "callout-note": "note"},
}
TABLE = "| A | B |\n|---|---|\n| 1 | 2 |"
CHOICES = "Which?\n\n- [x] This\n- [ ] That"


def block(header, body="Body", colons=3):
    return f"{':' * colons} {header}\n{body}\n{':' * colons}\n"


def own(names, source, shows, dialects=EVERY_DIALECT):
    return Form(names.split("; "), dialects, source, shows)


def question(names, options, shows, body="What?"):
    return own(names, block(f"question {{#SLUG {options}}}", body), shows)


def sheet(text):
    """The data with which the page marks its questions includes `text`."""
    return {"html #tl-sheet": f"…{text}…"}


def checked(fence, dialects):
    parts = [
        f"```{fence}\nhalf = 0\n```\n",
        block("solution", "```python\nhalf = 21\n```"),
        block("checks", "```python\nassert half == 21\n```"),
    ]
    later = Cell("2 * half", options={"label": "after-SLUG"})
    source = [block("exercise {#SLUG}", "".join(parts), 4), later]
    shows = {"#SLUG .cell-run": "Run and check", "#SLUG pre:not(output *)": "half = 0 | half = 21"}
    return Form(["checks"], dialects, source, shows, {"#after-SLUG output": "42"})


BLOCKS = [
    own(
        '::: name Title {#id key=value key="a b" flag}; :::',
        block('note {#SLUG title="A b" folded}'),
        {"details#SLUG": "A b Body"},
    ),
    own(":::{name} Title", block("{tip} T"), {".block-tip": "T Body"}, (OWN, JUPYTER, MYST)),
    *(
        own(
            f"{name}; unnumbered; folded",
            block(f"{name} T {{#{name}-a}}")
            + block(f"{name} U {{unnumbered}}")
            + block(f"{name} V {{folded}}")
            + f"\n[](#{name}-a)",
            {
                f"div.block-{name}": f"{name.title()} 1 T Body | {name.title()} U Body",
                "details:not([open])": f"{name.title()} 2 V Body",
                "p a": f"{name.title()} 1",
            },
        )
        for name in NUMBERED
    ),
    *(
        own(
            name,
            block(f"{name} T") + block(f"{name} U {{folded}}"),
            {f"div.block-{kind}": "T Body", f"details.block-{kind}": "U Body"},
        )
        for name, kind in ASIDES.items()
    ),
    own("> [!NOTE]", "> [!NOTE]\n> Body", {".block-note": "Note Body"}),
    own("> [!tip]- Title", "> [!tip]- T\n> Body", {"details.block-tip": "T Body"}),
    own('!!! name "Title"', '!!! note "T"\n    Body', {"div.block-note": "T Body"}),
    own("??? name", "??? note\n    Body", {"details.block-note": "Note Body"}),
    own("::: {.name}", block("{.proof}"), {".block-proof": "Proof Body"}, (OWN, JUPYTER, QUARTO)),
    own("proof", block("proof"), {"div.block-proof": "Proof Body"}),
    own("solution", block("solution"), {"details.block-solution:not([open])": "Solution Body"}),
    own("table", block("table T", TABLE), {"figcaption": "Table 1 T", "figure td": "1 | 2"}),
    own(": Caption {#id}", f"{TABLE}\n\n: T {{#tbl-o}}", {"#tbl-o figcaption": "Table 1 T"}),
    own(
        "listing",
        block("listing T", "```python\na = 1\n```"),
        {"figcaption": "Listing 1 T", "figure pre": "a = 1"},
    ),
    own(
        "tabs; tab; selected",
        block("tabs", block("tab A", "One") + block("tab B {selected}", "Two"), 4),
        {"[role=tab]": "A | B", ".tab-panel.is-selected": "B Two"},
        (OWN, JUPYTER, MYST),  # To Quarto, one word is the class of a division.
    ),
    own(
        "dropdown; open",
        block("dropdown A") + block("dropdown B {open}"),
        {"details:not([open])": "A Body", "details[open]": "B Body"},
    ),
    own(
        "hints",
        block("exercise T", block("hints", "1. One\n2. Two"), 4),
        {".hint": "One | Two", "details details .hint": "Two"},
    ),
    own(
        "figure",
        block("figure {#fig-o}", "![](dot.svg)\n\nSaid"),
        {"#fig-o:has(img) figcaption": "Figure 1 Said"},
        (OWN, JUPYTER, QUARTO),
    ),
    own(
        "references",
        f"[@one]\n\n{block('references', '')}\nAfter",
        {"li:has(a[href*='doi.org'])": "Ada Müller…2001…"},
        (OWN, JUPYTER, MYST),
    ),
    own(
        "all",
        block("references {all}", ""),
        {"li:-soup-contains('Never cited')": "The Urn Society…"},
    ),
    own("[TOC]", "[TOC]\n\n## A\n\n## B", {"nav.contents a": "A | B"}),
    question("question", "", {"label:has([type=radio])": "This | That"}, CHOICES),
    question("multiple", "multiple", {"label:has([type=checkbox])": "This | That"}, CHOICES),
    question(
        "answer; tolerance",
        "answer=1/4 tolerance=0.01",
        {".question-prompt p": "What?", **sheet('"value": 0.25, "tolerance": 0.01}')},
    ),
    question("tolerance", "answer=50 tolerance=2%", sheet('"tolerance": 1.0}')),
    question("text", 'text="a b | c"', sheet('"texts": ["a b", "c"]')),
    question("points", "answer=1 points=3", {".question-points": "· 3 points"}),
    question("attempts", "answer=1 attempts=2", sheet('"attempts": 2,')),
    question("was", 'answer=1 was="686844e9"', sheet("686844e9")),
    question("written", "written", {".written label:has(textarea)": "Your answer"}),
    own(
        "partial; visible; hidden",
        block(
            "exercise {#e partial}",
            "```{code-cell} python\nx = 0\n```\n\n"
            + block("solution", "```python\nx = 1\n```")
            + block("checks {visible points=1}", "```python\nassert x\n```")
            + block("checks {hidden points=2}", "```python\nassert x == 1\n```"),
            4,
        ),
        {"#e > .block-heading": "…3 points…", ".cell-solved": "✓ Passes the visible checks"},
        (OWN,),
    ),
    checked("{code-cell} python", (OWN, JUPYTER, MYST)),
    checked("{python}", (QUARTO,)),
]
# A lesson's Python is for our own Markdown.
WITH_PYTHON = [
    own(
        "figure",
        block("figure double {n=4}", "Said"),
        {"figure [data-value='8']": "8", "figcaption": "Figure 1 Said"},
        (OWN,),
    ),
    own(
        "stepper; step; show",
        block("stepper double", block('step A {show="twice"}') + block("step B"), 4),
        {".step[data-parts=twice]": "Step 1 A Body", ".stepper-count": "1 / 2"},
        (OWN,),
    ),
    own(
        "experiment; try; notice; run",
        block("experiment double {run=button}", block("try T {n=9}") + block("notice", "Mind"), 4),
        {
            "[data-experiment=double] output[name=twice]": "4",
            ".prompt:has([data-try*='9']) b": "T",
            ".fixed-notice p": "Mind",
            "[data-experiment] script": '…"manual":true…',
        },
        (OWN,),
    ),
    own("source", block("source drawn", "Said"), {"figure pre": "def drawn(seed):…"}, (OWN,)),
    own(
        "seeded; variants",
        block('question {#q seeded=drawn variants=3 answer="a"}', "Is it {{ a }}?"),
        {"[data-variants] p": "Is it 40?", **sheet('"keys": [{"value": 40,')},
        (OWN,),
    ),
]

# MyST

WITH_DIRECTIVES = (OWN, JUPYTER, MYST)
ADMONITIONS = {
    **{name: name for name in ("note", "tip", "important", "warning", "caution")},
    **{"hint": "tip", "attention": "warning", "danger": "caution", "error": "caution"},
    **{"seealso": "note", "admonition": "note"},
}


def myst(name, argument, body, shows, *, before="", after="", warns="", also=()):
    """Rows for backticks and colons, each with options as `:key: value` lines and as YAML."""
    options = list(takewhile(lambda line: line.startswith(":"), body.splitlines()))
    rest = body.splitlines()[len(options) :]
    as_yaml = "\n".join(["---", *(line[1:] for line in options), "---", *rest])
    for fence, content in [("````", body), ("::::", body), *[("````", as_yaml)] * bool(options)]:
        source = f"{before}\n\n{fence}{{{name}}} {argument}\n{content}\n{fence}\n\n{after}"
        # Outside a book, these colons open our own block, whose first line is a title.
        is_ours = fence == "::::" and name in ("solution", "prf:remark")
        yield Form(
            [name, *also], (MYST,) if is_ours else WITH_DIRECTIVES, source, shows, warns=warns
        )


def role(name, source, shows, before="", dialects=WITH_DIRECTIVES):
    return Form([name], dialects, f"{before}\n\n{source}", shows)


def directive(name, argument="", body="Body"):
    return f"```{{{name}}} {argument}\n{body}\n```\n"


def stored_by_glue(name, **data):
    prefix = "application/papermill.record/"
    forms = {prefix + kind.replace("_", "/"): form for kind, form in data.items()}
    metadata = {"scrapbook": {"name": name, "mime_prefix": prefix}}
    return {"output_type": "display_data", "data": forms, "metadata": metadata}


DIRECTIVE_GROUPS = [
    *(myst(x, "T", "Body", {f"div.block-{kind}": "T Body"}) for x, kind in ADMONITIONS.items()),
    myst("admonition", "T", ":class: tip dropdown\nBody", {"details.block-tip": "T Body"}),
    myst("dropdown", "T", "Body", {"details:not([open])": "T Body"}),
    myst("dropdown", "T", ":open:\nBody", {"details[open]": "T Body"}),
    myst("toggle", "", "Body", {"details:not([open]) p": "Body"}),
    myst(
        "tab-set",
        "",
        directive("tab-item", "A") + directive("tab-item", "B", ":selected:\nTwo"),
        {"[role=tab]": "A | B", ".is-selected": "B Two"},
    ),
    *(myst(x, "T", "Body", {".side-note": "TBody"}) for x in ("margin", "sidebar", "topic")),
    myst("card", "T", ":link: target.md\nBody", {".card a[href$='target.html']": "T"}),
    myst("grid", "2", directive("grid-item-card") * 2, {".side-by-side .card": "Body | Body"}),
    myst("epigraph", "", "Body\n\n-- Ada", {"blockquote p": "Body | — Ada"}),
    myst("glossary", "", "UrnSLUG\n  A pot", {"dt": "UrnSLUG", "dd": "A pot"}),
    *(
        myst(
            f"prf:{x}",
            "T",
            ":label: SLUG\nBody",
            {f"#SLUG.block-{x}": f"{x.title()} 1 T Body", "p a": f"{x.title()} 1"},
            after="{prf:ref}`SLUG`",
            also=["prf:*", "prf:ref"],
        )
        for x in [*NUMBERED, "remark"]
        if x != "exercise"
    ),
    myst("prf:proof", "", "Body", {".block-proof": "Proof Body"}),
    myst("exercise", "T", ":label: SLUG\nBody", {"#SLUG": "Exercise 1 T Body"}),
    myst(
        "solution",
        "SLUG",
        "Body",
        {"details.block-solution": "Solution to Exercise 1 Body"},
        before=directive("exercise", "", ":label: SLUG\nAsked"),
    ),
    myst(
        "figure",
        "dot.svg",
        ":name: SLUG\n:alt: Dot\n:width: 80px\nSaid",
        {"#SLUG:has(img[alt=Dot][width='80']) figcaption": "Figure 1 Said", "p a": "Figure 1"},
        after="{numref}`SLUG`",
        also=["numref"],
    ),
    myst(
        "figure-md",
        "SLUG",
        "![Dot](dot.svg)\n\nSaid",
        {"#SLUG:has(img) figcaption": "Figure 1 Said"},
    ),
    myst("image", "dot.svg", ":alt: Dot", {"p:has(img[alt=Dot][src$='.svg'])": ""}),
    myst("iframe", "https://a.test/b", "", {"a[data-embed][href='https://a.test/b']": "…a.test…"}),
    myst("youtube", "abc", "", {"a[data-embed][href$='/embed/abc']": "…youtube…"}),
    *(
        myst(x, "T", body, {"#SLUG figcaption": "Table 1 T", "th": "A | B", "td": "1 | 2"})
        for x, body in {
            "table": f":name: SLUG\n{TABLE}",
            "list-table": ":name: SLUG\n:header-rows: 1\n* - A\n  - B\n* - 1\n  - 2",
            "csv-table": ":name: SLUG\n:header: A, B\n1, 2",
        }.items()
    ),
    myst("code-cell", "python", ":tags: [hide-input]\n7", {"[data-cell] details pre": "7"}),
    myst("code-block", "python", ":caption: T\na = 1", {"figure pre": "a = 1", "figcaption": "…T"}),
    myst("literalinclude", "listed.py", ":lines: 2", {"pre": "second = 2"}),
    myst("math", "", ":label: SLUG\na^2", {"annotation": "a^2…", "p a": "(1)"}, after="{eq}`SLUG`"),
    myst("include", "_part.md", "", {"p": "Included words.", "em": "words"}),
    myst("only", "html", "Body", {"p": "Body"}),
    myst("only", "latex", "Body", {"p": "Kept"}, after="Kept"),
    myst("ifconfig", "todo_include_todos", "Body", {"p": "Kept"}, after="Kept"),
    myst("raw", "html", "<b>Body</b>", {"b": "Body"}),
    myst("raw", "latex", "Body", {"p": "Kept"}, after="Kept"),
    myst("contents", "", "", {"nav.contents a": "A | B"}, after="## A\n\n## B"),
    myst(
        "bibliography",
        "",
        "",
        {"li:has(a[href*='doi.org'])": "Ada Müller…2001…"},
        before="{cite}`one`",
    ),
    myst("eval-rst", "", ".. a::", {"pre": ".. a::"}, warns="is not supported"),
]
DIRECTIVES = [
    *(row for group in DIRECTIVE_GROUPS for row in group),
    Form(
        ["-start", "-end"],
        WITH_DIRECTIVES,
        [
            directive("exercise-start", "", ":label: SLUG"),
            "Asked",
            directive("exercise-end", "", ""),
            directive("solution-start", "SLUG", ""),
            printing(),
            directive("solution-end", "", ""),
        ],
        {"#SLUG": "Exercise … Asked", ".block-solution .cell-code": "print(6 * 7)"},
        {".block-solution output": "42"},
    ),
    Form(
        ["tableofcontents"],
        (MYST,),
        directive("tableofcontents", "", ""),
        {"li a[href$='target.html']": "The target"},
    ),
    role("(label)=", "[](#SLUG)", {"p a[href='#SLUG']": "A", "h2#SLUG": "A"}, "(SLUG)=\n## A"),
    role("[](#label)", "[](#SLUG)", {"p a": "(1)"}, "$$a$$ (SLUG)"),
    role("@label", "@SLUG", {"p a": "(1)"}, "$$a$$ (SLUG)", dialects=(MYST,)),
    role("ref", "{ref}`SLUG`, {ref}`b <SLUG>`", {"p a[href='#SLUG']": "A | b"}, "(SLUG)=\n## A"),
    role("eq", "{eq}`SLUG`", {"p a": "(1)"}, "$$a$$ (SLUG)"),
    role("doc", "{doc}`target`", {"p a[href$='target.html']": "The target"}),
    role(
        "term",
        "{term}`PotSLUG`",
        {"p a[href*='#term-']": "PotSLUG"},
        directive("glossary", "", "PotSLUG\n  A"),
    ),
    role("download", "{download}`it <numbers.csv>`", {"a[download][href$='.csv']": "it"}),
    role(
        "cite",
        "{cite}`one`; {cite:t}`Two`; {cite:p}`Two`",
        {"p:has(a[href^='#'])": "(Müller…, 2001); Kim et al. (1999); (Kim et al., 1999)"},
    ),
    role("math", "{math}`a^2`", {"annotation": "a^2"}),
    *(role(x, f"a {{{x}}}`b`", {x: "b"}) for x in ("sub", "sup", "kbd")),
    role("abbr", "{abbr}`PAC (Probably)`", {"abbr[title=Probably]": "PAC"}),
    role("% comments", "% Unseen\nKept", {"p": "Kept"}, dialects=(MYST,)),
    role("+++", "One\n\n+++\n\nTwo", {"p": "One | Two"}, dialects=(MYST,)),
    role("{{ name }}", "A {{ name }}.", {"p": "A value."}, dialects=(MYST,)),
    Form(
        ["glue"],
        (JUPYTER, MYST),
        [
            Cell("pass", [stored_by_glue("n", text_plain="0.126")]),
            "It is {glue:text}`n:.2f`.",
            directive("glue:figure", "n", "Said"),
        ],
        {},
        {"p:has(span)": "It is 0.13.", "figure output": "0.126", "figcaption": "Figure 1 Said"},
        only_stored=True,
    ),
]

# Quarto

STATEMENTS = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"},
    **{"cnj": "conjecture", "def": "definition", "exm": "example", "exr": "exercise"},
}


def quarto(names, source, shows):
    return Form(names.split("; "), (QUARTO,), source, shows)


DIVISIONS = [
    *(
        quarto(
            f"callout-{x}",
            block(f"{{.callout-{x}}}", "## T\nBody") + block(f'{{.callout-{x} collapse="true"}}'),
            {f"div.block-{x}": "T Body", f"details.block-{x} p": "Body"},
        )
        for x in ("note", "tip", "important", "warning", "caution")
    ),
    *(
        quarto(
            "#thm-",
            block(f"{{#{prefix}-SLUG}}", "## T\nBody") + f"\n@{prefix}-SLUG",
            {f".block-{x}": f"{x.title()} 1 T Body", "p a": f"{x.title()} 1"},
        )
        for prefix, x in STATEMENTS.items()
    ),
    quarto(".proof", block("{.proof}"), {".block-proof": "Proof Body"}),
    quarto(
        "panel-tabset",
        block("{.panel-tabset}", "## A\nOne\n\n## B\nTwo"),
        {"[role=tab]": "A | B", ".is-selected": "A One"},
    ),
    quarto(
        "#fig-; @fig-a; -@fig-a; [Plot @fig-a]",
        block("{#fig-SLUG}", "![A](dot.svg){#fig-aSLUG}\n\n![B](dot.svg){#fig-bSLUG}\n\nSaid")
        + "\n@fig-SLUG, [-@fig-SLUG], [Plot @fig-SLUG]",
        {
            "figcaption": "Figure 1(a) A | Figure 1(b) B | Figure 1 Said",
            "p a": "Figure 1 | 1 | Plot 1",
        },
    ),
    quarto(
        "#tbl-; tbl",
        block("{#tbl-SLUG}", f"{TABLE}\n\nSaid") + "\n@tbl-SLUG",
        {"figcaption": "Table 1 Said", "p a": "Table 1"},
    ),
    quarto("eq", "$$a$$ {#eq-SLUG}\n\n@eq-SLUG", {"p a[href='#eq-SLUG']": "…1…"}),
    quarto("sec", "## A {#sec-SLUG}\n\n@sec-SLUG", {"p a[href='#sec-SLUG']": "A"}),
    quarto(
        "lst",
        '```{#lst-SLUG .python lst-cap="Said"}\na = 1\n```\n\n@lst-SLUG',
        {"figcaption": "Listing 1 Said", "p a": "Listing 1"},
    ),
    quarto(
        "#refs", f"[@one]\n\n{block('{#refs}', '')}", {"li:has(a[href*='doi.org'])": "Ada Müller…"}
    ),
    quarto(
        "columns",
        block("{.columns}", block("{.column}", "A") + block("{.column}", "B"), 4),
        {".side-by-side > div": "A | B"},
    ),
    quarto("margins", block("{.column-margin}"), {".side-note": "Body"}),
    *(
        quarto(
            name,
            block(f'{{.{name} when-format="html"}}', "Web")
            + block(f'{{.{name} when-format="pdf"}}', "Paper"),
            {"p": shown},
        )
        for name, shown in {"content-visible": "Web", "content-hidden": "Paper"}.items()
    ),
    quarto("{-}", "## A {-}", {"h2": "A"}),
    quarto("x^2^; H~2~O", "x^2^ and H~3~O", {"sup": "2", "sub": "3"}),
    quarto("{=html}", "```{=html}\n<b>A</b>\n```\n\n```{=latex}\n<b>B</b>\n```", {"b, pre": "A"}),
    quarto("include", "{{< include _part.md >}}", {"p": "Included words."}),
    quarto("var", "A {{< var name >}}.", {"p": "A value."}),
    quarto("meta", "A {{< meta title >}}.", {"p": "A Lesson."}),
    quarto(
        "video",
        "{{< video https://youtu.be/abc >}}",
        {"a[data-embed][href$='/embed/abc']": "…youtube…"},
    ),
    quarto("kbd", "{{< kbd Ctrl-C >}}", {"kbd": "Ctrl-C"}),
]

FORMS = [
    *CAPTIONS,
    *OTHER_LANGUAGES,
    *NBDEV,
    *MAGICS,
    *BLOCKS,
    *WITH_PYTHON,
    *DIRECTIVES,
    *DIVISIONS,
]
