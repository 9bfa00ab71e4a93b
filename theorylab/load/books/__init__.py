"""Reads the settings files of courses that were written for another tool."""

from dataclasses import replace
from importlib import import_module

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.model.folder import Folder
from theorylab.model.problems import Problem
from theorylab.model.regex import regex

# Jekyll has a _config.yml too, but none of these keys.
JUPYTER_BOOKS = regex(r"(?m)^(?:sphinx|execute|parse|bibtex_bibfiles):")
READERS = {
    "myst.yml": "myst",
    "_toc.yml": "jupyter_book",
    "_quarto.yml": "quarto",
    "_quarto.yaml": "quarto",
}


def read_book(folder: Folder, problems: list[Problem]) -> Book:
    """Reads another tool's settings. The Book is empty if the folder has none."""
    has_config = JUPYTER_BOOKS.search(folder.text_if_any("_config.yml"))
    for path, reader in READERS.items():
        if path in folder.files or (reader == "jupyter_book" and has_config):
            book: Book = import_module(f"{__name__}.{reader}").read(Config(folder, path, problems))
            return replace(book, left_out=book.left_out - book.outlined)
    return Book()
