"""A Quarto book or website: _quarto.yml."""

import re

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.load.books.globs import in_any_folder, named_by
from theorylab.load.books.quarto_settings import folders_metadata, merged, project_files
from theorylab.load.metadata import flattened, metadata_of
from theorylab.load.outline import Entry
from theorylab.load.value import Value
from theorylab.model.dialects import QUARTO
from theorylab.model.folder import Folder, beside, naturally
from theorylab.model.outline import Part
from theorylab.model.regex import regex
from theorylab.model.sources import ENDINGS, FRONT_PAGE, Text
from theorylab.status import say

# In a notebook's JSON, a heading starts after a quote.
HEADING = regex(
    r"""^(?:\ *+")?(?:\#\ ++|title:\ ++['"]?)(?P<title>.{0,300}?)['"]?
        \ *+(?P<options>\{[^{}\n]*\})?\ *+(?:\\n)?"?,?$""",
    re.MULTILINE | re.VERBOSE,
)
UNNUMBERED = regex(r"\.unnumbered|[{ ]-[ }]")
DEFINITION = regex(r"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b.*\}")
NEVER_PAGES = (
    *("_*", "README.md", "README.qmd", "CLAUDE*.md", "AGENTS*.md", "*.llms.md", "*.html.md"),
    *("site_libs", "/renv", "/packrat", "/rsconnect", "/venv", "/env"),
)


def read(project: Config) -> Book:
    profiles, configs = project_files(project)
    if profiles:
        say(f"Quarto's profile is {', '.join(profiles)}")
    folder, root = project.folder, merged(configs)
    config = next((x for x in configs if _has_outline(x.root)), project)
    book, site = root["book"], root["website"]
    has_chapters = bool(book["chapters"])
    if not has_chapters:
        config.excluded = _not_rendered(folder, root["project"])
    about = book or site or root
    entries = _entries(config, book["chapters"], None, "1", 0)
    appendices = Part({"": "Appendices", "ko": "부록"})
    entries += _entries(config, book["appendices"], appendices, "A", 0)
    for sidebar in site["sidebar"].items:
        entries += _entries(config, sidebar["contents"], sidebar["title"].part, "1", 0)
    for side in ("left", "right"):
        entries += _entries(config, site["navbar"][side], None, "1", 0)
    metadata = folders_metadata(project)
    metadata[""] = metadata_of(root) | metadata.get("", {})
    metadata[""] |= {f"profile {name.lower()}": "true" for name in profiles}
    return Book(
        dialect=QUARTO,
        settings={
            "title": about["title"].in_any_language,
            "description": (about["description"] or about["subtitle"]).in_any_language,
            "language": root["lang"].language,
            "bibliography": config.files(root["bibliography"] or book["bibliography"]),
            "substitutions": flattened(project.other("_variables.yml").root),
            "run": False if root["execute"]["enabled"].is_off else None,
            "preamble": _preamble(root, folder),
        },
        outline_file=config.path,
        entries=_without_repeats(entries),
        left_out=set(folder.files) if has_chapters else config.excluded,
        drafts=named_by([*site["drafts"].texts, *book["drafts"].texts], folder.files),
        metadata=metadata,
    )


def _has_outline(root: Value) -> bool:
    return bool(root["book"]["chapters"] or root["website"]["sidebar"] or root["website"]["navbar"])


def _not_rendered(folder: Folder, project: Value) -> set[str]:
    listed = project["render"].texts
    refused = [*NEVER_PAGES, *(x[1:] for x in listed if x.startswith("!"))]
    if (output := beside("", project["output-dir"].text)) != ".":
        refused.append(f"/{output}")
    found = named_by(map(in_any_folder, refused), folder.files)
    if wanted := [in_any_folder(x) if "*" in x else x for x in listed if not x.startswith("!")]:
        found |= folder.files.keys() - named_by(wanted, folder.files)
    return found


def _entries(
    config: Config, listed: Value, part: Part | None, numbering: str, depth: int
) -> list[Entry]:
    found = []
    for item in config.entries(listed, depth):
        title = item["part"] or item["section"] or item["text"]
        name = item["href"] or item["file"] or item["auto"] or item
        if title.text.endswith(ENDINGS):
            name = title
        inner = item["chapters"] or item["contents"] or item["menu"]
        files = _files(config, name)
        own = part
        if inner and not depth:
            heading = _heading(config.folder, files[0]) if name is title and files else None
            own = Part({"": heading["title"]}) if heading else title.part or part
        for file in files:
            heading = _heading(config.folder, file)
            is_plain = bool(inner or (heading and UNNUMBERED.search(heading["options"] or "")))
            is_bare_front = not heading and file.value.startswith(f"{FRONT_PAGE}.")
            found.append(Entry(file, [], own, "" if is_plain or is_bare_front else numbering))
        found += _entries(config, inner, own, numbering, depth + 1)
    return found


def _files(config: Config, name: Value) -> list[Text]:
    written, files = name.text, config.folder.files
    if not written or re.match(r"[a-z]+:|-{3,}$", written):
        return []
    if "*" in written:
        return list(config.matching(name))
    start = "" if written in ("auto", "true") else f"{beside('', written)}/"
    inside = [x for x in files if x.startswith(start) and x.endswith(ENDINGS)]
    if inside:
        shown = (x for x in inside if x not in config.excluded)
        return [Text(x, name.located.line) for x in sorted(shown, key=naturally)]
    if not written.lower().endswith((*ENDINGS, ".rmd")):
        return []  # A website's menu also links to files that are not pages.
    return config.named(name)


def _heading(folder: Folder, file: Text) -> re.Match[str] | None:
    return HEADING.search(folder.text_if_any(file.value))


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """Keeps each page's first entry, since a website may list it in both sidebar and menu."""
    firsts: dict[str, Entry] = {}
    for entry in entries:
        firsts.setdefault(entry.file.value, entry)
    return list(firsts.values())


def _preamble(root: Value, folder: Folder) -> str:
    """The TeX definitions in the texts that Quarto puts before every page."""
    texts = []
    for holder in (root, root["format"]["html"]):
        for key in ("include-in-header", "include-before-body"):
            for item in holder[key].items:
                path = beside("", (item["file"] or item).text)
                is_file = path in folder.files
                texts.append(folder.text(path) if is_file else (item["text"] or item).text)
    return "\n".join(DEFINITION.findall("\n".join(texts)))
