"""Whatever was built before, a build gives the bytes that a first build would."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.builder.edits import COURSE, EDITS, MISTAKES, OF_FONTS
from tests.builder.sites import EXPERIMENT, built, built_cold, differences, problems
from tests.command import theorylab, write_files
from tests.pages import FOR_HOSTS
from tests.published import cell
from theorylab import limits
from theorylab.builder import Builder
from theorylab.locations import MANIFEST
from theorylab.memo import memo_folder
from theorylab.model.problems import SourceError

NOT_SERVED = [".nojekyll", MANIFEST]
ADDED_FOR_HOSTS = re.compile(
    rb'<template data-theorylab-stamp="\w+"></template>|;self.theorylabStamp="\w+"$'
    rb'|<section class="keep-offline .*?</section>\n',
    re.DOTALL,
)


def save(source, files):
    shutil.rmtree(source)
    write_files(source, files)


def previewed(site):
    """A site without what lets a reader keep it offline, which the preview does not offer."""
    if isinstance(site, str):
        return site
    return {x: ADDED_FOR_HOSTS.sub(b"", y) for x, y in site.items() if not FOR_HOSTS.match(x)}


def rebuilt(builder, source):
    """As the preview builds: with everything that the last build left in memory."""
    try:
        return {path: read() for path, read in builder.site(builder.catalogue()).items()}
    except SourceError as error:
        return problems(error, source)


@pytest.mark.parametrize("compress", [True, False], ids=["of fonts", "of the rest"])
def test_after_any_sequence_of_edits(source, compress):
    """Fonts are slow to compress, so that is done only for the edits that change their glyphs."""
    random = Random(0)
    names = [x for x in EDITS | MISTAKES if (x in OF_FONTS) == compress]
    random.shuffle(names)
    files = dict(COURSE)
    save(source, files)
    last = built(source, compress=compress)
    with Builder(source, compress=compress) as running:
        for name in names:
            edited = dict(files)
            (EDITS | MISTAKES)[name](edited, random.randrange(100, 1000))
            save(source, edited)
            cold = built_cold(source, compress=compress)
            assert isinstance(cold, str) == (name in MISTAKES), (name, differences(cold, {}))
            assert differences(last, cold), name
            assert not differences(built(source, compress=compress), cold), name
            assert differences(rebuilt(running, source), previewed(cold)) in ([], NOT_SERVED), name
            if name in EDITS:
                files, last = edited, cold
            else:
                save(source, files)
                assert not differences(built(source, compress=compress), last), f"undo: {name}"
                rebuilt(running, source)


def test_after_other_flags(source):
    write_files(source, {"a.md": "# A\n\n[](b.md)", "b.md": "# B"})
    plain = built(source)
    for flags in ({"--zip": ""}, {"--single-file": ""}):
        assert not differences(built(source, **flags), built_cold(source, **flags))
        assert not differences(built(source), plain)


def test_after_an_experiments_module_changes(source):
    lesson = {"a.md": "::: experiment scale\n:::", "a.py": EXPERIMENT.format(default=3)}
    before = built(write_files(source, lesson | {"factor.py": "FACTOR = 7"}))
    after = built(write_files(source, {"factor.py": "FACTOR = 111"}))
    assert b">333<" in after["en/a.html"]
    assert not differences(after, built_cold(source))

    write_files(source, {"a.md": "Now with $x$.\n\n" + lesson["a.md"]})
    runtime = {path for path in before if path.startswith("assets/python-")}
    assert runtime
    assert runtime == {path for path in built(source) if path.startswith("assets/python-")}


def test_after_the_cache_is_damaged(source):
    whole = built(write_files(source, COURSE))
    damages = [
        lambda stored: b"",
        lambda stored: stored[: len(stored) // 2],
        lambda stored: stored.replace(b"Far", b"Fur").replace(b"doctype", b"ducktyp"),
    ]
    for damage in damages:
        entries = list(memo_folder(source).iterdir())
        assert len(entries) > 10
        for entry in entries:
            entry.write_bytes(damage(entry.read_bytes()))
        (source.with_name("site") / "en/first.html").unlink()
        assert not differences(built(source), whole)


def test_after_the_output_is_tampered_with(source):
    whole = built(write_files(source, {"a.md": "# Apple", "b.md": "# B"}))
    page = source.with_name("site") / "en/a.html"
    page.write_bytes(page.read_bytes().replace(b"Apple", b"Melon"))
    assert not differences(built(source), whole)


LATIN_1 = "# café\nX = 1".encode("latin-1")
HOMEWORK = "---\nanswers: false\n---\n::: solution\nSee [the key](key.csv).\n:::"
LAB = "---\ndata: ['*.csv']\n---\n" + cell("print(1)")
# A course, and then the files that change. None deletes one.
MENDED = {
    "a module": ({"a.md": cell("import helper"), "helper.py": LATIN_1}, {"helper.py": "X = 2"}),
    "an include": ({"a.qmd": "{{< include _b.qmd >}}", "_b.qmd": LATIN_1}, {"_b.qmd": "Two."}),
    "a withheld file": ({"a.md": HOMEWORK, "b.md": LAB, "b.csv": "1"}, {"key.csv": "2"}),
    "a moved file": (
        {"a.qmd": "[Old](old/t.csv) [new](new/t.csv)", "old/t.csv": "1"},
        {"old/t.csv": None, "new/t.csv": "1"},
    ),
    "the last lesson": ({"a.md": "A", "b.ipynb": "{"}, {"a.md": None}),
}


@pytest.mark.parametrize("case", MENDED)
def test_after_a_file_that_could_not_be_used_changes(source, case):
    files, changes = MENDED[case]
    before = built(write_files(source, files), execute=False)
    save(source, {name: x for name, x in (files | changes).items() if x is not None})
    cold = built_cold(source, execute=False)
    assert differences(before, cold)
    assert not differences(built(source, execute=False), cold)


def test_after_a_data_file_shrinks_below_the_limit(source, monkeypatch):
    monkeypatch.setattr(limits, "DATA_BYTES", 10)
    files = {"a.md": cell("open('big.csv')"), "big.csv": "1" * 11}
    built(write_files(source, files), execute=False)
    after = built(write_files(source, {"big.csv": "1"}), execute=False)
    assert any("big-csv" in name for name in after)


def test_after_the_folder_is_named_in_another_way(source):
    write_files(source, {"a.qmd": "{{< include _b.qmd >}}", "_b.qmd": "[Gone](gone.qmd) $\\nope$"})
    for given, cwd in ((source.name, source.parent), (".", source)):
        finished = theorylab("check", given, cwd=cwd)
        assert finished.stderr.startswith(f"{Path(given, '_b.qmd')}:1: warning: ")
