"""A result that the reader saves as a file."""

import pytest
from playwright.sync_api import expect

from pycore.plots import Download
from tests.command import build, write_files
from tests.reader import Experiment, downloaded

TEXT = '상계 "<b>" #100% & a+b\r\n'
FILES = {
    "save.md": "---\ntitle: Save\nlabels:\n  file: Save it\n---\n\n::: experiment f\n:::\n",
    "save.py": f"""
from typing import Annotated
from pycore.lab import Range
from pycore.plots import Download

def f(times: Annotated[int, Range(1, 9)] = 1):
    return {{"times": times, "file": Download("결과.txt", {TEXT!r} * times)}}
""",
}


def test_the_file_is_the_text_for_the_settings_on_screen(visit, tmp_path):
    site = build(write_files(tmp_path / "source", FILES), tmp_path / "site", "--strict")
    page = visit(site, "en/save.html")
    experiment, link = Experiment(page), page.get_by_role("link", name="Save it")
    assert downloaded(link).path().read_bytes() == TEXT.encode()

    assert experiment.set(times=3).readouts() == {"times": "3"}
    file = downloaded(link)
    assert (file.suggested_filename, file.path().read_bytes()) == ("결과.txt", TEXT.encode() * 3)

    experiment.set(times=99).reaches("error")
    expect(link).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("../a.txt", "", "no folder"),
        ("", "", "no folder"),
        ("a.bin", b"", "must be a text, not bytes"),
        ("a.txt", "x" * 1_000_001, "too many characters"),
    ],
    ids=["folder", "no name", "bytes", "long"],
)
def test_what_cannot_be_saved_is_refused(name, content, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Download(name, content)
