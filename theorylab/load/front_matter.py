"""The YAML at the top of a lesson."""

import re
from collections.abc import Callable, Container
from dataclasses import field
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from theorylab.load.fields import Fields
from theorylab.load.metadata import metadata_of
from theorylab.load.value import Value
from theorylab.model.frozen import frozen
from theorylab.model.problems import Report, suggestion
from theorylab.model.regex import regex
from theorylab.model.sources import LANGUAGE, Text

# A rule followed by a blank line or by prose is Markdown, not the start of front matter.
OPENING = regex(
    r"(?>\s*<!--(?s:.*?)-->)*+"
    r"""\s*---[ \t]*\n(?=\w+ \w+:\s|(?:[ \t]*+(?:#.*)?\n)*+[ \t]*(?:[\w"'-]+[ \t]*:|---))"""
)
CLOSING = regex(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
# Matches lines between two rules, or above one, which may be mistyped front matter.
RULE = r"(?:[-–—]++|\+\+\+)[ \t]*+"
ALMOST = regex(
    rf"\s*+(?P<opening>{RULE}\n)?(?P<lines>(?:(?!{RULE}$).++\n){{1,200}}+){RULE}$", re.MULTILINE
)
OUR_KEYS = "title|summary|description|subtitle|number|prerequisites|labels|macros|author|date|tags"
# A key that can keep a lesson out of the site or its search. A notebook's JSON escapes the quote.
PUBLISHING_KEY = regex(
    r"""(?i)(?:draft|publish(?:ed)?|release|search|metadata-files?)\\?["']?\s*:"""
)
# One of those, or a key that changes the lesson's URL.
PLACING_KEY = regex(PUBLISHING_KEY.pattern + r"""|(?:lang|language|slug)["']?\s*:""")
OFF = ("false", "no", "off", "0")
# A line that hides a lesson or its answers. It is looked for where the YAML may be unreadable.
HOLDS_BACK = regex(
    r"(?mi)^[ \t]*(?:draft *[:：=] *(?:true|yes)"
    rf"|(?:publish(?:ed)?|answers) *[:：=] *(?:{'|'.join(OFF)})"
    r"|release *[:：=] *[\"']?\d{4}-\d\d.*)[ \t]*(?:#.*)?$"
)
SAME_AS = {
    **dict.fromkeys(("description", "abstract", "excerpt"), "summary"),
    **dict.fromkeys(("weight", "nav_order", "sidebar_position"), "order"),
    "authors": "author",
    "lang": "language",
}
# Other tools' keys. They hold no content for a reader, so they are ignored without a warning.
OTHER_TOOLS = regex(
    r"""tags?|alias(es)?|cssclass(es)?|categor(y|ies)|keywords|layout|template|permalink|id|type
    |jupyt(er|ext)|kernel(spec|_info)|language_info|celltoolbar|colab|accelerator|nteract|widgets
    |execute|execution|engine|knitr|freeze|cache|format|output|editor(_options)?|filters|params
    |file_format|mystnb|myst|orphan|nosearch|html_meta|numbering|short_title|exports|thebe|site
    |(toc|code|fig|page|number|sidebar|nav|html|header|include|pagination)[-_].*|tocdepth
    |mathjax|use_math|katex|math|mermaid|comments|hide|search|sitemap|robots|menu|parent|icon
    |has_children|has_toc|css|theme|created|modified|updated|lastmod|date-(modified|format)
    """,
    re.VERBOSE,
)


@frozen
class FrontMatter:
    title: Text | None = None
    subtitle: Text | None = None
    summary: Text | None = None
    number: str = ""
    order: str = ""
    prerequisites: list[Text] = field(default_factory=list)
    labels: dict[str, Text] = field(default_factory=dict)
    macros: dict[str, str] = field(default_factory=dict)
    python: Text | None = None
    data: list[Text] = field(default_factory=list)
    requirements: list[Text] = field(default_factory=list)
    unit: bool = True
    author: list[str] = field(default_factory=list)
    date: str = ""
    glossary: bool | None = None
    toc: bool | None = None
    run: bool | None = None
    homework: bool = False
    answers: bool = True
    release: Text | None = None
    due: Text | None = None
    language: str = ""
    slug: str = ""
    draft: bool = False
    bibliography: list[Text] = field(default_factory=list)
    substitutions: dict[str, str] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    """The front matter as a flat table of other tools' options, from `metadata_of`."""
    metadata_files: list[str] = field(default_factory=list)
    label: str = ""


def split_front_matter(source: str, report: Report, start: int = 1) -> tuple[FrontMatter, str, int]:
    """The front matter, the Markdown after it, and the line on which that starts."""
    opening = OPENING.match(source)
    if not opening:
        _report_slip(source, report)
        return FrontMatter(), source, start
    first_line = source.count("\n", 0, opening.end()) + start
    closing = CLOSING.search(source, opening.end())
    # Bad YAML in another tool's file is only a warning, unless ignoring it would publish a draft.
    strict = report.lenient(False) if holds_back(source) else report
    if not closing:
        strict.error(first_line - 1, "the front matter is not closed; end it with a line of ---")
        return FrontMatter(), source, start
    written = source[opening.end() : closing.start()]
    is_readable = strict is report or Fields(written, strict, first_line).top_level()
    matter = _read(Fields(written, report, first_line), report) if is_readable else FrontMatter()
    return matter, source[closing.end() :], source.count("\n", 0, closing.end()) + start


def holds_back(source: str) -> bool:
    """Whether the front matter, readable or not, hides the lesson or its answers."""
    opening = OPENING.match(source)
    return bool(opening and HOLDS_BACK.search(CLOSING.split(source[opening.end() :], 1)[0]))


def placing_matter(source: str) -> FrontMatter:
    """The front matter if it affects the lesson's URL or visibility. Parsing every one is slow."""
    opening = OPENING.match(source)
    closing = opening and CLOSING.search(source, opening.end())
    if not closing or not PLACING_KEY.search(source, 0, closing.start()):
        return FrontMatter()
    return split_front_matter(source, Report(""))[0]


def _read(fields: Fields, report: Report) -> FrontMatter:
    schema = _schema(fields)
    found: dict[str, Any] = {}
    pairs = [(_uncapitalised(key), node) for key, node in fields.top_level()]
    whole = Value(MappingNode("", [(ScalarNode("", key.value), node) for key, node in pairs]))
    if report.is_lenient:
        named = whole["substitutions"] or whole["myst"]["substitutions"]
        values = whole.pairs | named.pairs
        found["substitutions"] = {key: x.text for key, x in values.items() if x.text}
        found["label"] = whole["label"].text
        pairs = [(key, x) for key, x in pairs if _is_ours(key.value, Value(x).text, schema)]
    # Our own name for a thing wins over another tool's.
    for key, node in sorted(pairs, key=lambda pair: pair[0].value in SAME_AS):
        name = SAME_AS.get(key.value, key.value)
        if name == "math" and isinstance(node, MappingNode):
            name = "macros"
        if name not in schema:
            _warn_of_unknown(key, [*schema, *SAME_AS], report)
        elif name in found:
            report.warn(key.line, f"'{key.value}' is not used, since the {name} is given already")
        elif node.value:
            found[name] = schema[name](node)
    if not all([found.pop("published", True), found.pop("publish", True)]):
        found["draft"] = True
    found["metadata"] = metadata_of(whole)
    found["metadata_files"] = [*whole["metadata-file"].texts, *whole["metadata-files"].texts]
    return FrontMatter(**found)


def _uncapitalised(key: Text) -> Text:
    """Accepts `Draft:` and the like, since ignoring one would publish the lesson or its answers."""
    name = key.value.lower()
    holds_back = name in ("draft", "publish", "published", "answers", "release")
    return Text(name, key.line) if holds_back else key


def _is_ours(key: str, text: str, schema: Container[str]) -> bool:
    """Whether a key in another tool's front matter means what it does in ours."""
    if key in ("release", "due"):  # These may hold something other than a date, such as a version.
        return bool(re.match(r"\d{4}-\d\d", text))
    if key == "date":
        return text not in ("today", "now", "last-modified")
    return key in schema or key in (*SAME_AS, "math")


def _schema(fields: Fields) -> dict[str, Callable[[Node], Any]]:
    def unless_off(node: Node) -> bool:
        """True for any value that does not say no, since other tools put a date or options here."""
        return not isinstance(node, ScalarNode) or node.value.lower().strip("“”‘’") not in OFF

    def people(node: Node) -> list[str]:
        return [person(x) for x in (node.value if isinstance(node, SequenceNode) else [node])]

    def person(node: Node) -> str:
        if not isinstance(node, MappingNode):
            return fields.text(node)
        parts = {key.value: value for key, value in fields.pairs(node)}
        names = [parts[x] for x in ("name", "literal", "given", "family") if x in parts]
        return " ".join(map(person, names))

    return {
        "title": fields.located,
        "subtitle": fields.located,
        "summary": fields.located,
        "number": fields.text,
        "order": fields.text,
        "prerequisites": fields.texts,
        "labels": fields.table(fields.located),
        "macros": fields.macros,
        "python": fields.located,
        "data": fields.texts,
        "requirements": fields.texts,
        "unit": fields.flag,
        "author": people,
        "date": fields.text,
        "glossary": fields.flag,
        "toc": unless_off,
        "run": fields.flag,
        "homework": fields.flag,
        "answers": fields.flag,
        "release": fields.located,
        "due": fields.located,
        "language": lambda node: _language(fields, node),
        "slug": lambda node: _slug(fields, node),
        "bibliography": fields.texts,
        "draft": fields.flag,
        "published": unless_off,
        "publish": unless_off,
    }


def _language(fields: Fields, node: Node) -> str:
    code, _, region = fields.text(node).replace("_", "-").partition("-")
    language = "-".join(filter(None, [code.lower(), region]))
    if re.fullmatch(LANGUAGE, language):
        return language
    fields.doubt(node, f"'{language}' is not a language code such as en or ko, and is not used")
    return ""


def _slug(fields: Fields, node: Node) -> str:
    slug = fields.text(node).strip("/").replace("/", "-")
    if re.fullmatch(r"(?:\w[\w .-]{0,119})?", slug):
        return slug
    fields.reject(node, f"a slug may hold only letters, digits and hyphens, not '{slug}'")
    return ""


def _warn_of_unknown(key: Text, known: list[str], report: Report) -> None:
    if not OTHER_TOOLS.fullmatch(key.value):
        hint = suggestion(key.value.lower(), known, 0.75) or ", which is not used"
        report.warn(key.line, f"unknown key '{key.value}'{hint}")


def _report_slip(source: str, report: Report) -> None:
    """Reports mistyped front matter, which would otherwise silently become a heading."""
    almost = ALMOST.match(source)
    if not almost:
        return
    lines, opening = almost["lines"], (almost["opening"] or "").strip()
    line = source.count("\n", 0, almost.start("lines")) + 1
    has_key = re.search(rf"(?m)^(?:{OUR_KEYS})\s*:", lines)
    if HOLDS_BACK.search(lines):
        cause = "this would be published as text; front matter is YAML, between lines of ---"
        report.lenient(False).error(line - bool(opening), cause)
    elif opening == "+++":
        report.warn(
            line - 1, "front matter in TOML is shown as text; write YAML, between lines of ---"
        )
    elif opening == "---" and (has_key or re.match(rf"(?:{OUR_KEYS})\b", lines)):
        report.error(
            line, "this line of the front matter lacks its colon, as in 'title: My lesson'"
        )
    elif has_key:
        cause = (
            "this is shown as text; front matter starts and ends with a line of three hyphens, ---"
        )
        report.warn(line - bool(opening), cause)
