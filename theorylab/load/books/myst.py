"""MyST and Jupyter Book 2: myst.yml."""

from dataclasses import replace

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.load.books.globs import in_any_folder, named_by
from theorylab.load.books.jupyter_book import table_of_contents
from theorylab.load.metadata import metadata_of
from theorylab.load.outline import Entry
from theorylab.load.value import Value
from theorylab.model.dialects import MYST
from theorylab.model.outline import Part


def read(config: Config) -> Book:
    folder, configs = config.folder, [config]
    for extending in configs:  # The list grows while it is read.
        for path in extending.files(extending.root["extends"]):
            if all(x.path != path for x in configs):
                configs.append(config.other(path))

    def giving(key: str) -> Config:
        return next((x for x in configs if x.root["project"][key]), config)

    def setting(key: str) -> Value:
        return giving(key).root["project"][key]

    toc = giving("toc")
    patterns = ["_build", *(x for each in configs for x in each.root["project"]["exclude"].texts)]
    excluded = named_by(patterns, folder.files)
    entries, hidden = _outline(toc, setting("toc"), excluded)
    front_page = entries[0].file.value if entries else ""
    entries[:1] = entries[0].sections if entries else []
    if not front_page and "_toc.yml" in folder.files:
        toc = config.other("_toc.yml")
        toc.excluded = excluded
        front_page, entries = table_of_contents(toc)
    left_out = named_by(map(in_any_folder, patterns), folder.files)
    if front_page or setting("toc"):
        left_out = set(folder.files)
    metadata: dict[str, str] = {}
    for each in reversed(configs):
        metadata |= metadata_of(each.root["project"]["settings"])
    return Book(
        dialect=MYST,
        settings={
            "title": (setting("title") or config.root["site"]["title"]).in_any_language,
            "description": (setting("description") or setting("subtitle")).in_any_language,
            "macros": setting("math").macros,
            "bibliography": giving("bibliography").files(setting("bibliography")),
        },
        outline_file=toc.path,
        entries=entries,
        front_page=front_page,
        left_out=left_out - hidden,
        metadata={"": metadata},
    )


def _outline(config: Config, toc: Value, excluded: set[str]) -> tuple[list[Entry], set[str]]:
    """The entries, and the pages that are built but not listed."""
    named: set[str] = set()
    hidden: set[str] = set()

    def entries(listed: Value, part: Part | None, depth: int) -> list[Entry]:
        found: list[Entry] = []
        for item in config.entries(listed, depth):
            if item["pattern"]:
                matches = config.matching(item["pattern"])
                files = [x for x in matches if x.value not in named and x.value not in excluded]
            else:
                files = config.named(item["file"])
            named.update(x.value for x in files)
            inner = part if depth or files else item["title"].part
            children = entries(item["children"], inner, depth + 1)
            if item["hidden"].is_on:
                hidden.update(x.value for x in files)
                files = []
            found += [Entry(file, children, part) for file in files] or children
        return found

    return _without(entries(toc, None, 0), hidden), hidden


def _without(entries: list[Entry], hidden: set[str]) -> list[Entry]:
    """The entries without the hidden pages. A pattern may match a page that a later line hides."""
    shown = (x for x in entries if x.file.value not in hidden)
    return [replace(x, sections=_without(x.sections, hidden)) for x in shown]
