"""A Quarto book or website: _quarto.yml."""

import re
from contextlib import suppress

from theorylab.load.books.book import Book
from theorylab.load.books.config import Config
from theorylab.load.outline import Entry
from theorylab.load.value import Value
from theorylab.model.folder import Folder, beside, naturally
from theorylab.model.outline import Part
from theorylab.model.problems import Problem, SourceError
from theorylab.model.regex import regex
from theorylab.model.sources import ENDINGS, FRONT_PAGE, Text

# In a notebook's JSON, a heading starts after a quote.
HEADING = regex(
    r"""^(?:\ *+")?(?:\#\ ++|title:\ ++['"]?)(?P<title>.{0,300}?)['"]?
        \ *+(?P<options>\{[^{}\n]*\})?\ *+(?:\\n)?"?,?$""",
    re.MULTILINE | re.VERBOSE,
)
UNNUMBERED = regex(r"\.unnumbered|[{ ]-[ }]")
DEFINITION = regex(r"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\b.*\}")
NEVER_PAGES = ("README.md", "README.qmd", "site_libs")


def read(folder: Folder, path: str, problems: list[Problem]) -> Book:
    config = Config.read(folder, path, problems)
    root = config.root
    book, site = root["book"], root["website"]
    about = book or site or root
    entries = _entries(config, book["chapters"], None, "1", 0)
    appendices = Part({"": "Appendices", "ko": "부록"})
    entries += _entries(config, book["appendices"], appendices, "A", 0)
    for sidebar in site["sidebar"].items:
        entries += _entries(config, sidebar["contents"], sidebar["title"].part, "1", 0)
    for side in ("left", "right"):
        entries += _entries(config, site["navbar"][side], None, "1", 0)
    variables = Config.read(folder, "_variables.yml", problems).root
    fold = root["format"]["html"]["code-fold"] or root["code-fold"]
    execute = root["execute"].pairs | {"code-fold": fold}
    unrendered = [x.text[1:] for x in root["project"]["render"].items if x.text[:1] == "!"]
    return Book(
        flavour="quarto",
        settings={
            "title": about["title"].in_any_language,
            "description": (about["description"] or about["subtitle"]).in_any_language,
            "language": root["lang"].language,
            "bibliography": config.files(root["bibliography"] or book["bibliography"]),
            "substitutions": _flattened(variables, "", 0),
            "cell_options": {name: x.text for name, x in execute.items() if x},
            "run": False if root["execute"]["enabled"].is_off else None,
            "preamble": _preamble(config),
        },
        outline_file=path,
        entries=_without_repeats(entries),
        only_outlined=bool(book and entries),
        excluded=[*NEVER_PAGES, *unrendered],
    )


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
        shown = (x for x in inside if not re.search(r"(?:^|/)(?:_|README\.)", x))
        return [Text(x, name.located.line) for x in sorted(shown, key=naturally)]
    if not written.lower().endswith((*ENDINGS, ".rmd")):
        return []  # A website's menu also links to files that are no pages.
    return list(filter(None, [config.lesson(name)]))


def _heading(folder: Folder, file: Text) -> re.Match[str] | None:
    with suppress(SourceError):  # It is reported when the lesson is compiled.
        return HEADING.search(folder.text(file.value))
    return None


def _without_repeats(entries: list[Entry]) -> list[Entry]:
    """A website may name a page in its sidebar and again in its menu."""
    firsts: dict[str, Entry] = {}
    for entry in entries:
        firsts.setdefault(entry.file.value, entry)
    return list(firsts.values())


def _flattened(value: Value, prefix: str, depth: int) -> dict[str, str]:
    found = {}
    for name, inner in value.pairs.items():
        found[prefix + name] = inner.text
        if depth < 3:
            found |= _flattened(inner, f"{prefix}{name}.", depth + 1)
    return found


def _preamble(config: Config) -> str:
    """The TeX definitions in the texts that Quarto puts before every page."""
    texts = []
    for holder in (config.root, config.root["format"]["html"]):
        for key in ("include-in-header", "include-before-body"):
            for item in holder[key].items:
                path = beside("", (item["file"] or item).text)
                is_file = path in config.folder.files
                texts.append(config.folder.text(path) if is_file else (item["text"] or item).text)
    return "\n".join(DEFINITION.findall("\n".join(texts)))
