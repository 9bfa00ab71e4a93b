"""The extension for all text written for another tool: cells, heading attributes and images."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from theorylab.markup import hiding
from theorylab.markup.blocks import shapes
from theorylab.markup.extensions import hidden_cells
from theorylab.markup.extensions.cell_options import Options, cell_element
from theorylab.markup.inline.attribute_lists import split_attributes
from theorylab.markup.parser import Extension
from theorylab.markup.schema import HEADINGS
from theorylab.model.lines import split_cell
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Piece

_REMOTE = regex(r"\s*(?:https?:)?//([^/?#]*)([^?#]*)", re.IGNORECASE)


class Imported(Extension):
    def prepare(self, pieces: Sequence[Piece]) -> Sequence[Piece]:
        return list(hidden_cells.balanced(pieces, self.parser)) if len(pieces) > 1 else pieces

    def container(self, header: str, line: int) -> Element | None:
        is_hidden = hidden_cells.hides(header, self.parser)
        return Element("div", {hiding.HIDDEN: ""}) if is_hidden else None

    def cell(self, cell: CodeCell) -> Element:
        return cell_element(cell, Options(cell.metadata), self.parser, cell.line)

    def arrange(self, parent: Element) -> None:
        if parent.tag in HEADINGS and parent.text:
            parent.text, attributes = split_attributes(parent.text)
            if attributes.id:
                parent.set("id", shapes.anchor(attributes.id))
            if self.parser.hides(attributes):
                parent.set(hiding.HIDDEN, "")
        if any(x.tag in HEADINGS and hiding.HIDDEN in x.attrib for x in parent):
            parent[:] = _without_hidden_sections(list(parent))

    def finish(self, tree: Element) -> None:
        links = {image: link for link in tree.iter("a") for image in link.iter("img")}
        for image in list(tree.iter("img")):
            if image.get("src", "").startswith("attachment:"):
                self._attach(image)
            elif remote := _REMOTE.match(image.get("src", "")):
                self._name_instead(image, remote, links.get(image))

    def _attach(self, image: Element) -> None:
        name, line = image.attrib["src"].partition(":")[2], int(image.attrib["line"])
        own = self.context.attachments.get(split_cell(line)[0], {})
        if address := own.get(name) or own.get(unquote(name)):
            image.set("src", address)
        else:
            self.report.warn(line, f"this cell has no attachment '{name}'")
            image.tag, image.text = "span", image.get("alt") or name
            image.attrib = {"class": "absent-image"}

    def _name_instead(self, image: Element, remote: re.Match[str], link: Element | None) -> None:
        line, address = image.attrib["line"], image.attrib["src"]
        cause = f"the image '{address.strip()}' is on another site, so text is shown in its place"
        self.report.warn(int(line), f"{cause}; copy it into the source folder")
        name = image.get("alt") or unquote(posixpath.basename(remote[2])) or remote[1]
        kept = {"id": image.attrib["id"]} if "id" in image.attrib else {}
        if link is None:
            image.tag, image.text = "a", name
            image.attrib = kept | {"href": address, "line": line, "class": "absent-image"}
        else:
            is_icon = "".join(link.itertext()).strip()
            image.tag, image.text, image.attrib = "span", "" if is_icon else name, kept


def _without_hidden_sections(blocks: list[Element]) -> Iterator[Element]:
    """Drops each hidden heading with its whole section, but keeps macros and footnotes."""
    hidden_level = ""
    for block in blocks:
        if block.tag in HEADINGS and (not hidden_level or block.tag <= hidden_level):
            hidden_level = block.tag if hiding.HIDDEN in block.attrib else ""
        if not hidden_level or block.tag in ("end-of-cell", "footnote"):
            yield block
        else:
            yield from hiding.definitions_in([block])
