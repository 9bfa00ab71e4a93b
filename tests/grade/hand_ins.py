"""Writes hand-in files as a built page would."""

import base64
import csv
import gzip
import itertools
import json

from bs4 import BeautifulSoup

from tests.command import theorylab, write_files

HOMEWORK = "---\nhomework: true\n---\n"
CLOCK = itertools.count(1_790_000_000_000)


def graded(folder, files, source, *flags):
    """The table's rows by name, and what the command said."""
    out = folder / "grades.csv"
    finished = theorylab("grade", write_files(folder / "in", files), source, "--out", out, *flags)
    assert finished.returncode == 0, finished.stderr
    return rows_in(out), finished


def rows_in(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return {row["Name"]: row for row in csv.DictReader(file)}


class Homework:
    def __init__(self, site, slug):
        self.slug = slug
        self.page = BeautifulSoup((site / f"en/{slug}.html").read_text("utf-8"), "html.parser")
        self.site = json.loads(self.page.select_one("#tl-page").text)["site"]
        self.sheet = json.loads(self.page.select_one("#tl-sheet").text)

    def variant(self, number):
        packed = self.page.select_one("[data-variants]")["data-variants"]
        variants = json.loads(gzip.decompress(base64.b64decode(packed)))
        return BeautifulSoup(variants[number]["form"], "html.parser")

    def option(self, words):
        return next(x.input["value"] for x in self.page.select(".option") if words in x.text)

    def file(self, name, number="", *, answers=None, code=None, more=None, **fields):
        """`answers` are by id: a response, or an entry's fields. `code` is by id or place."""
        entries = dict(more or {})
        for question, given in (answers or {}).items():
            record = self.page.select_one(f"form#{question}")["data-question"]
            entry = given if isinstance(given, dict) else {"response": [given]}
            options = [x["value"] for x in self.page.select(f"form#{question} .option input")]
            usual = {"correct": True, "options": options}
            entries[f"answer/{self.slug}/en/{record}"] = usual | entry
        for position, cell in enumerate(self.sheet["cells"]):
            own = cell["names"][0].partition("/")[2]
            for written in (y for x, y in (code or {}).items() if x in (own, position)):
                entry = {"code": written, "position": position, "id": own, "original": cell["key"]}
                entries[f"cell/{self.slug}/{own}"] = entry | {"language": "en"}
        timed = {x: {"version": 1, "time": next(CLOCK)} | y for x, y in entries.items()}
        content = {
            **{"format": "theorylab-hand-in", "version": 1, "site": self.site},
            **{"lesson": self.slug, "language": "en", "name": name, "number": number},
            **{"time": next(CLOCK), "entries": timed},
        }
        return json.dumps(content | fields, ensure_ascii=False, indent=1)
