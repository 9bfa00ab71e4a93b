"""Jupyter Book 1: _toc.yml and _config.yml."""

from dataclasses import replace

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.load.books.globs import in_any_folder, named_by
from theorylab.load.metadata import metadata_of
from theorylab.load.outline import Entry
from theorylab.load.value import Value
from theorylab.model.dialects import MYST
from theorylab.model.outline import Part

LISTS = ("parts", "subtrees", "chapters", "sections", "entries")


def read(toc: Config) -> Book:
    folder, config = toc.folder, toc.other("_config.yml")
    root, sphinx = config.root, config.root["sphinx"]["config"]
    macros: dict[str, str] = {}
    for key in ("mathjax_config", "mathjax2_config", "mathjax3_config", "mathjax4_config"):
        for tex in (sphinx[key]["TeX"], sphinx[key]["tex"]):
            macros |= tex["Macros"].macros | tex["macros"].macros
    substitutions = root["parse"]["myst_substitutions"] or sphinx["myst_substitutions"]
    others, execute = sphinx["intersphinx_mapping"], root["execute"]
    patterns = ["_build", *root["exclude_patterns"].texts, *sphinx["exclude_patterns"].texts]
    # In Sphinx, **/ matches at least one folder.
    toc.excluded = named_by((x.replace("**/", "**/*/") for x in patterns), folder.files)
    if wanted := sphinx["include_patterns"].texts:
        toc.excluded |= folder.files.keys() - named_by(wanted, folder.files)
    front_page, entries = table_of_contents(toc)
    left_out = toc.excluded | named_by(map(in_any_folder, patterns), folder.files)
    if root["only_build_toc_files"].is_on or sphinx["external_toc_exclude_missing"].is_on:
        left_out = set(folder.files)
    metadata = {
        "raw-cells": "false",
        "error": "true" if execute["allow_errors"].is_on else "false",
        "output_stderr": execute["stderr_output"].text,
    }
    # Jupyter Book's YAML has more spellings of true than Quarto's.
    metadata |= {
        x: "true" if y in ("yes", "on", "1") else y for x, y in metadata_of(sphinx).items()
    }
    return Book(
        dialect=MYST,
        settings={
            "title": root["title"].in_any_language,
            "description": root["description"].in_any_language,
            "language": (sphinx["language"] or root["language"]).language,
            "macros": macros,
            "bibliography": config.files(root["bibtex_bibfiles"] or sphinx["bibtex_bibfiles"]),
            "run": False if execute["execute_notebooks"].is_off else None,
            "other_books": {name: x.items[0].text for name, x in others.pairs.items() if x},
            "substitutions": {name: x.text for name, x in substitutions.pairs.items()},
        },
        outline_file=toc.path,
        entries=entries,
        front_page=front_page,
        left_out=left_out,
        metadata={"": metadata},
    )


def table_of_contents(toc: Config) -> tuple[str, list[Entry]]:
    """Reads _toc.yml into the front page's path and the other entries."""

    def below(holder: Value, part: Part | None, numbered: bool, depth: int) -> list[Entry]:
        numbered |= holder["numbered"].is_on or holder["options"]["numbered"].is_on
        if not depth:
            part = (
                holder["caption"] or holder["part"] or holder["options"]["caption"]
            ).part or part
        items = [x for key in LISTS for x in toc.entries(holder[key], depth)]
        return [entry for item in items for entry in entries(item, part, numbered, depth)]

    def entries(item: Value, part: Part | None, numbered: bool, depth: int) -> list[Entry]:
        numbering = "1" * numbered
        if item["glob"]:
            return [Entry(x, [], part, numbering) for x in toc.matching(item["glob"])]
        if files := toc.named(item["file"]):
            return [Entry(files[0], below(item, part, True, depth + 1), part, numbering)]
        return below(item, part, numbered, depth)

    # Before Jupyter Book 0.11, _toc.yml was one list, whose first item was the front page.
    first, *rest = toc.root.items or [Value()]
    front_page = toc.named(first["root"] or first["file"])
    numbered = first["defaults"]["numbered"].is_on or first["numbered"].is_on
    found = below(first, None, numbered, 0)
    found += [entry for item in rest for entry in entries(item, None, numbered, 0)]
    if not any(entry.numbering for entry in found):
        found = [replace(entry, numbering="1") for entry in found]
    return front_page[0].value if front_page else "", found
