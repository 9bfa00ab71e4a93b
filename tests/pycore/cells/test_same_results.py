"""The same cells in a real ipykernel, in the host's Python, at build time and in Chromium."""

from importlib.metadata import version

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from IPython.lib.pretty import pretty

from pycore.cells.pretty import text_of
from tests import browsers
from tests.command import build, write_files
from tests.pycore.cells import judge

PLAIN, COMPILED = judge.cells_in("plain.ipy"), judge.cells_in("compiled.ipy")
# Jupyter shows these in a pager, which is no output. Each has its argument and a part of its text.
PAGED = {
    "%pdoc": ("textwrap.dedent", "Remove any common leading whitespace"),
    "%psource": ("textwrap.dedent", "return"),
    "%pfile": ("textwrap.dedent", "TextWrapper"),
    "%psearch": ("textwrap.ded*", "textwrap.dedent"),
    "%pycat": ("script.py", "quokka"),
    "%lsmagic": ("", "%%timeit"),
}
# Notes each cell's events as the worker sends them.
LISTENER = """
window.heard = [];
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            if (data.event) heard.at(-1).push(JSON.parse(data.event));
        });
    }
    postMessage(message) {
        if (message.call) heard.push([]);
        super.postMessage(message);
    }
};
"""
SHOWN = """[...document.querySelectorAll("[data-cell] output")].map((output) =>
    [...output.children].map(({ firstElementChild: x }) => `${x.className}: ${x.textContent}`))"""


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    return judge.in_jupyter(PLAIN, tmp_path_factory.mktemp("jupyter"))


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """What the built page shows, what it shows after a run, and the events of that run."""
    folder = tmp_path_factory.mktemp("judged")
    front = f"---\nrequirements: [tqdm=={version('tqdm')}, sympy=={version('sympy')}]\n---\n# A\n"
    fences = (
        f"```{{code-cell}} python\n:tags: [raises-exception]\n{x}\n```\n" for x in PLAIN.values()
    )
    source = write_files(folder / "source", {"lesson.md": "\n".join([front, *fences])})
    site = build(source, folder / "site", "--strict")
    with browsers.chromium() as browser:
        browser.page.add_init_script(LISTENER)
        browser.open((site / "en/lesson.html").as_uri())
        built = browser.evaluate(SHOWN)
        browser.click("[data-action=run-all]")
        browser.page.locator("[data-cell]").last.and_(
            browser.page.locator("[data-state=ready]")
        ).wait_for()
        live, events = browser.evaluate(SHOWN), browser.evaluate("heard")
        seconds = browser.evaluate("document.querySelector('audio').duration")
        assert not browser.console
    return {"built": built, "live": live, "events": events, "seconds": seconds}


def test_the_hosts_python(jupyter, tmp_path):
    assert judge.on_host(PLAIN, tmp_path) == jupyter


def test_packages_that_the_tests_have_only_on_the_host(tmp_path):
    assert judge.on_host(COMPILED, tmp_path) == judge.in_jupyter(COMPILED, tmp_path)


def test_what_jupyter_would_page_is_printed(tmp_path):
    write_files(tmp_path, {"script.py": "quokka = 1"})
    cells = {name: f"import textwrap\n{name} {given}" for name, (given, _) in PAGED.items()}
    for name, outputs in judge.on_host(cells, tmp_path).items():
        assert outputs[0][0] != "error"
        assert PAGED[name][1] in str(outputs)


def test_chromium(jupyter, page):
    assert judge.by_title(PLAIN, page["events"]) == jupyter


def test_the_build_shows_what_chromium_does(page):
    built, live = (
        {title: [*map(judge.steady, x)] for title, x in zip(PLAIN, page[when], strict=True)}
        for when in ("built", "live")
    )
    assert built == live
    assert built["a progress bar"] == ["output-stdout: epochs 4/4"]
    assert built["a line that is written over"][0].endswith(".\nXYcdef")


def test_a_sound_can_be_played(page):
    assert page["seconds"] == 0.25


class Lines:
    def __repr__(self):
        return "first line\n  second"


WORDS = st.integers(0, 60).map(lambda length: "w" * length)
KEYS = st.integers() | WORDS | st.tuples(WORDS, WORDS)
VALUES = st.recursive(
    KEYS | st.builds(Lines) | st.sets(WORDS),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=25,
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(VALUES)
@example({("", ""): Lines(), ("", "w" * 5): ("w" * 60, "")})
def test_lines_break_where_ipython_breaks_them(value):
    assert text_of(value) == pretty(value)
