"""`{{< name arguments >}}`."""

from html import escape
from xml.etree.ElementTree import Element

from markdown.util import AtomicString

from theorylab.markup.extensions import nested
from theorylab.markup.html.media import player_for
from theorylab.markup.inline.tokens import leaf
from theorylab.markup.parser import Inline, Parser
from theorylab.model.regex import regex

_SHORTCODE = regex(r"""\{\{< *+([\w-]++) *+("[^"]*+"|[^\s>]*+)(.{0,500}?)>\}\}""")
_YOUTUBE = regex(r"https?://(?:youtu\.be/|(?:www\.)?youtube\.com/watch\?v=)([\w-]+).*")
_NOTHING_TO_SHOW = ("pagebreak", "fa", "iconify", "bi")


def as_blocks(text: str, line: int, parser: Parser) -> Element | None:
    match = _SHORTCODE.fullmatch(text)
    if not match or match[1] != "include":
        return None
    return nested.included(nested.file(match[2].strip("\"'"), line, parser), parser)


def inline(text: str, at: int, line: int, parser: Parser) -> Inline | None:
    match = _SHORTCODE.match(text, at)
    if not match:
        return None
    name, argument = match[1], match[2].strip("\"'")
    if name in _NOTHING_TO_SHOW:
        return [], match.end()
    if name == "kbd":
        return [leaf("kbd", argument.rpartition("=")[2])], match.end()
    if name == "video":
        tag = player_for(argument) or "iframe"
        address = _YOUTUBE.sub(r"https://www.youtube-nocookie.com/embed/\1", argument)
        html = f'<{tag} src="{escape(address)}"></{tag}>'
        return nested.tokens(html, line, parser), match.end()
    if name not in ("var", "meta"):
        parser.report.warn(line, f"the shortcode '{name}' is not supported; its argument is shown")
    elif value := parser.context.substitutions.get(argument):
        return nested.tokens(value, line, parser), match.end()
    else:
        parser.report.warn(line, f"there is no variable '{argument}', so its name is shown")
    return [AtomicString(argument)], match.end()
