"""One pass over the lines, by CommonMark's container rules, giving the outline of a text.

The outline is an element tree whose `paragraph`s, and elements with a `source-line`, still hold
their Markdown source.
"""

from xml.etree.ElementTree import Element

from theorylab.markup.blocks import directives, lettered, openers, shapes, terms
from theorylab.markup.blocks.leaves import FencedCode, IndentedCode, Paragraph, Table, as_heading
from theorylab.markup.blocks.lines import TAB, Container, Line
from theorylab.markup.blocks.lookahead import Lookahead
from theorylab.markup.blocks.nesting import Nesting
from theorylab.markup.html import tags
from theorylab.markup.parser import Parser
from theorylab.model.regex import regex

_FENCE = regex(r"(`{3,}+(?!.*`)|~{3,}+)(.*)")
_COLONS = regex(r":{3,}+ *+")
_ALMOST_COLONS = regex(r"(?i)[:：;]{2,}+ *+(solution|question|exercise|checks|hints)\b")
_SCRIPT = regex(r"<script[ >]")
_UNDERLINE = regex(r"(?:=++|-++)$")
_OPEN_TAG = regex(r"<[A-Za-z][^<>]*+$|^[\w-]++=[^<>]*+$")


def outline(text: str, first_line: int, parser: Parser) -> Element:
    return _Reader(text.removesuffix("\n").split("\n"), first_line, parser).read()


class _Reader:
    def __init__(self, sources: list[str], first_line: int, parser: Parser) -> None:
        self._sources = sources
        self._first_line = first_line
        self._parser = parser
        self._nesting = Nesting(parser)
        self._lookahead = Lookahead(sources, first_line, self._nesting.containers, parser)
        self._index = 0
        self._in_html = False  # True from a block tag to a blank line, where indents are not code.

    def read(self) -> Element:
        while self._index < len(self._sources):
            self._line(Line(self._sources[self._index], self._first_line + self._index))
            self._index += 1
        self._nesting.close_to(1)
        return self._nesting.containers[0].element

    def _line(self, line: Line) -> None:
        nesting = self._nesting
        nesting.match(line)
        leaf = nesting.leaf if nesting.all_matched else None
        if isinstance(leaf, FencedCode):
            if leaf.is_closed_by(line):
                leaf.is_closed = True
                nesting.close_leaf()
            else:
                line.dedent(leaf.indent)
                leaf.lines.append(line.code())
        elif isinstance(leaf, IndentedCode) and (line.indent >= TAB or not line.first):
            line.dedent(TAB)
            leaf.lines.append(line.code())
            nesting.after_blank = not line.first
        elif line.first:
            self._content(line)
        else:
            nesting.close_to(nesting.matched)
            nesting.after_blank = nesting.containers[-1].kind != "quote"
            self._in_html = False

    def _content(self, line: Line) -> None:
        while line.first:
            if self._parser.extensions and self._aligned(line):
                return
            is_deep = line.indent >= TAB and not self._in_html
            if is_deep and self._is_code(line):
                line.dedent(TAB)
                self._nesting.start(IndentedCode(line.number, [line.code()]))
                return
            if self._fence(line) or self._colons(line) or self._ruler(line):
                return
            if self._parser.extensions and (self._whole_line(line) or self._script(line)):
                return
            if not is_deep and (self._underline(line) or self._heading_or_rule(line)):
                return
            if not self._container(line, is_deep):
                self._text(line)
                return
            if line.first and "task" in self._nesting.containers[-1].element.attrib:
                self._text(line)  # The option `- [ ] > 0` holds no quote.
                return

    def _is_code(self, line: Line) -> bool:
        nesting = self._nesting
        if isinstance(nesting.leaf, Paragraph | Table):
            return False
        if _COLONS.match(line.text, line.start):
            return all(container.kind != "colons" for container in nesting.containers)
        is_sibling = not nesting.all_matched and nesting.containers[nesting.matched].margin >= TAB
        markers = (openers.ITEM, lettered.MARKER)
        return not (is_sibling and any(x.match(line.text, line.start) for x in markers))

    def _container(self, line: Line, is_deep: bool) -> bool:
        first, nesting = line.first, self._nesting
        if first in "-+*0123456789":
            return openers.item(line, nesting, self._next_source())
        if lettered.MARKER.match(line.text, line.start):
            following = self._lookahead.following(self._index, nesting.matched)
            return lettered.item(line, nesting, following)
        if is_deep:
            return False
        if first == ":":
            return terms.definition(line, nesting)
        if first == ">":
            return not self._ends_tag(line) and openers.quote(line, nesting)
        if first == "[":
            return openers.footnote(line, nesting)
        return first in "!?" and openers.admonition(line, nesting)

    def _next_source(self) -> str:
        return "".join(self._sources[self._index + 1 : self._index + 2])

    def _ends_tag(self, line: Line) -> bool:
        """Whether this `>` ends a tag that is written over several lines."""
        leaf = self._nesting.leaf
        return (
            isinstance(leaf, Paragraph)
            and leaf.lines[0].startswith("<")
            and bool(_OPEN_TAG.search(leaf.lines[-1]))
        )

    def _fence(self, line: Line) -> bool:
        match = _FENCE.match(line.text, line.start)
        if match:
            self._nesting.start(FencedCode(line.number, match[1], line.indent, match[2]))
        return bool(match)

    def _whole_line(self, line: Line) -> bool:
        text = line.prose()
        element = self._parser.first(lambda extension: extension.line(text, line.number))
        if element is not None:
            self._nesting.make_way().append(element)
        return element is not None

    def _aligned(self, line: Line) -> bool:
        nesting = self._nesting
        leaf = nesting.leaf
        if isinstance(leaf, Table) or (isinstance(leaf, Paragraph) and not leaf.starts_with_tag):
            return False
        following = self._lookahead.following(self._index, nesting.matched, is_lazy=False)
        block = self._parser.first(lambda extension: extension.block(line, following))
        if block:
            nesting.make_way().append(block[0])
            self._index += block[1] - 1
        return bool(block)

    def _script(self, line: Line) -> bool:
        """Skips a `<script>` in an imported file, with a warning. Its source is not for reading."""
        if not self._parser.dialect.hides_content or not _SCRIPT.match(line.text, line.start):
            return False
        self._parser.report.warn(line.number, "a <script> is not run, and is left out")
        while self._index + 1 < len(self._sources) and "</script" not in self._sources[self._index]:
            self._index += 1
        return True

    def _colons(self, line: Line) -> bool:
        nesting, report = self._nesting, self._parser.report
        match = _COLONS.match(line.text, line.start)
        if not match:
            if slip := _ALMOST_COLONS.match(line.text, line.start):
                cause = f"this {slip[1]} would be published as text; start it with ':::'"
                report.lenient(False).error(line.number, cause)
            return False
        if match.end() == len(line.text):
            nesting.close_leaf()
            if not nesting.close_colons():
                report.error(line.number, "this ::: closes nothing, since no block is open here")
            return True
        if not nesting.has_room(line):
            return False
        header = line.prose().lstrip(": ")
        if any(extension.is_fence(header) for extension in self._parser.extensions):
            nesting.start(FencedCode(line.number, match[0].rstrip(), line.indent, header))
            return True
        element = self._parser.first(lambda extension: extension.container(header, line.number))
        if element is None:
            element = directives.fenced(header, line.number, report)
        nesting.enter(Container("colons", element))
        if header.startswith("{") and element.tag == "block":
            self._myst_options(element)
        return True

    def _myst_options(self, element: Element) -> None:
        while option := directives.MYST_OPTION.match(self._next_source().strip(" \t>")):
            self._index += 1
            name = "id" if option[1] in ("label", "name") else option[1]
            shapes.add_option(element, name, option[2] or "", self._first_line + self._index)

    def _open_paragraph(self) -> Paragraph | None:
        """The paragraph whose last line this one could turn into a heading or a table's header."""
        leaf = self._nesting.leaf
        if isinstance(leaf, Paragraph) and self._nesting.all_matched and not leaf.ends_in_span:
            return leaf
        return None

    def _ruler(self, line: Line) -> bool:
        paragraph = self._open_paragraph() if line.first in "|:-" else None
        if not paragraph or not self._parser.tables.starts(paragraph.lines[-1], line.prose()):
            return False
        self._nesting.start(Table(line.number - 1, [paragraph.lines.pop(), line.prose()]))
        return True

    def _underline(self, line: Line) -> bool:
        paragraph = self._open_paragraph() if _UNDERLINE.match(line.text, line.start) else None
        if not paragraph or paragraph.starts_with_tag or paragraph.lines[-1].startswith("$$"):
            return False
        heading = paragraph.finish(self._parser)
        if heading is None or heading.tag != "paragraph":
            return False
        heading.tag = "h1" if line.first == "=" else "h2"
        self._nesting.leaf = None
        as_heading(heading, int(heading.attrib["line"]), self._parser)
        self._nesting.make_way().append(heading)
        return True

    def _heading_or_rule(self, line: Line) -> bool:
        if line.first not in "#-*_":
            return False
        processor = self._parser.headings if line.first == "#" else self._parser.rules
        text = line.prose()
        if line.first != "#" and not text.strip(f"{line.first} "):
            text = text.replace(" ", "")  # Python-Markdown allows only two spaces between marks.
        if not processor.test(self._nesting.containers[-1].element, text):
            return False
        parent = self._nesting.make_way()
        processor.run(parent, [text])
        if line.first == "#":
            as_heading(parent[-1], line.number, self._parser)
        return True

    def _text(self, line: Line) -> None:
        nesting, text = self._nesting, line.prose()
        leaf = nesting.leaf
        is_tag = bool(tags.BLOCK_TAG.match(text))
        is_comment = text.startswith("<!--")
        is_row = "|" in text and not is_tag and not (is_comment and text.endswith("-->"))
        if isinstance(leaf, Table) and nesting.all_matched and is_row:
            leaf.lines.append(text)
            return
        is_outer_row = not nesting.all_matched and text[0] == text[-1] == "|"
        if not isinstance(leaf, Paragraph) or is_tag or is_comment or is_outer_row:
            leaf = Paragraph(line.number, starts_with_tag=is_tag)
            nesting.start(leaf)
        self._in_html |= is_tag
        taken = self._lookahead.continuation(text, self._index)
        leaf.lines += [text + "  " * line.breaks, *taken]
        leaf.ends_in_span = bool(taken)
        leaf.ends_lazily = not nesting.all_matched
        self._index += len(taken)
        if is_comment and leaf.lines[-1].rstrip().endswith("-->"):
            nesting.close_leaf()
