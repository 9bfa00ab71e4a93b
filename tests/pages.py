"""Reads built sites, and the problems of failed builds."""

import copy
import json
import os
import re
from functools import cache
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup

from tests.command import theorylab

FOR_HOSTS = re.compile(r"offline|\w+/app\.webmanifest|assets/(keep-offline|kept-notice|icon-\d+)\.")
"""The files with which a reader keeps a hosted site. Only the output folder has them."""


def page(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def formulas(element):
    return ["".join(x.text.split()) for x in element.select("annotation")]


def prose(element):
    """The text outside formulas and scripts."""
    element = copy.copy(element)
    for hidden in element.select(".katex, script"):
        hidden.extract()
    return " ".join(element.text.split())


def answer_keys(lesson):
    """What the page marks each question against: a key for each variant."""
    sheet = json.loads(lesson.select_one("#tl-sheet").text)
    return {x["id"]: x["keys"] for x in sheet["questions"]}


def dead_links(file):
    dead, parsed = [], cache(page)
    for element in parsed(file).select("[href], [src]"):
        address = urlsplit(element.get("href") or element["src"])
        target = file.parent / unquote(address.path) if address.path else file
        if address.scheme:
            continue
        if not target.is_file() or (
            address.fragment and not parsed(target).find(id=unquote(address.fragment))
        ):
            dead.append(address.geturl())
    return dead


def contents(folder):
    files = (x for x in folder.rglob("*") if x.is_file())
    return {x.relative_to(folder).as_posix(): x.read_bytes() for x in files}


def problems(source):
    """The lines that `check` writes to stderr, with paths from the source folder."""
    finished = theorylab("check", source)
    assert finished.returncode == 1, finished.stdout
    return finished.stderr.replace(f"{source}{os.sep}", "").splitlines()
