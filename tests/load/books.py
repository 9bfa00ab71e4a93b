"""Small courses in other tools' formats, and how to read what becomes of them."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from tests.command import theorylab, write_files
from tests.pages import page, prose

DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>'
PNG = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJ"
    "RU5ErkJggg=="
)
BIBTEX = r"""
% Kept by hand; ask at someone@example.org.
@string{jd = "Journal of Dice"}
@article{one, author = {M{\"u}ller, Ada and de la Rue, Bo}, year = 2001, journal = jd,
  title = {On {B}ayes and $\pi^2$}, volume = 3, number = {2}, pages = {10--20}, doi = {10.1000/a_b}}
@book{Two, author = {A Kim and B Lee and C Park}, title = {Coins \& Urns}, date = {1999-05},
  publisher = {A Press}}
@misc{uncited, author = {{The Urn Society}}, title = {Never cited}}
"""


@dataclass
class Built:
    site: Path
    warnings: list[str]

    def article(self, name):
        return page(self.site / "en" / f"{name}.html").article

    def texts(self, name, selector):
        return [prose(x) for x in self.article(name).select(selector)]

    def links(self, name, selector="p a"):
        found = self.article(name).select(selector)
        return [(prose(x), x["href"].removeprefix("../en/")) for x in found]


def built(folder, files):
    source = write_files(folder / "source", files)
    finished = theorylab("build", source, "--out", folder / "site", "--no-execute")
    assert finished.returncode == 0, finished.stderr
    lines = finished.stderr.replace(f"{source}{os.sep}", "").splitlines()
    return Built(folder / "site", [line for line in lines if ": warning: " in line])


def notebook(*cells, **metadata):
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def text(source, **fields):
    lines = source.splitlines(keepends=True)
    return {"cell_type": "markdown", "metadata": {}, "source": lines} | fields


def code(source, *outputs, **metadata):
    return {"cell_type": "code", "metadata": metadata, "source": source, "outputs": outputs}


def printed(words, name="stdout"):
    return {"output_type": "stream", "name": name, "text": [words]}
