"""Links and images as plain tags, once their targets are known."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from theorylab.model.catalogue import Targets, ToFile, ToLesson
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson
from theorylab.model.nodes import EmbeddedImage, Fragment, Image, Link, Media, Phrase, Tag
from theorylab.model.patterns import filled
from theorylab.render.assets import Asset
from theorylab.render.images import sized


@frozen
class Links:
    page: Lesson | None
    targets: Targets
    files: Mapping[Path, Asset]
    root: str

    def resolved(self, node: Link | Image) -> Tag:
        target, attributes = self.targets[node.reference], node.attributes
        if isinstance(target, ToLesson):
            assert isinstance(node, Link)
            return self._to_lesson(node, target)
        address = self._address(target) if isinstance(target, ToFile) else target
        if isinstance(node, Image) and not address:
            name = attributes.get("alt") or node.reference.target[:200]
            return Tag("span", {"class": "absent-image"}, Fragment([name]))
        if isinstance(node, Image):
            if isinstance(target, ToFile):
                attributes = sized(target.file.name, target.file.read_bytes(), attributes)
            return Tag("img", {"src": address, "alt": ""} | attributes)
        written = Phrase.plain(node.reference.target.removeprefix("#" * node.reference.by_label))
        content = filled(node.content, written) if node.is_pattern else node.content or written.html
        if not address or node.is_only_text:
            return Tag("span", attributes, content)
        return Tag("a", {"href": address} | attributes, content)

    def media(self, node: Media) -> Tag:
        addresses = {}
        for name, reference in node.addresses.items():
            target = self.targets[reference]
            assert not isinstance(target, ToLesson)
            if isinstance(target, str):
                addresses[name] = target
            elif reference.kind == "track":
                # A page that is opened from a folder may not read captions from a file.
                addresses[name] = self.files[target.file].data_url
            else:
                addresses[name] = self._address(target)
        return Tag(node.name, addresses | node.attributes, node.content)

    def embedded(self, image: EmbeddedImage) -> Tag:
        assert self.page
        content = self.page.files[image.name]
        address = self.address_of_file(Asset(image.name, lambda: content))
        attributes = sized(image.name, content, image.attributes)
        return Tag("img", {"src": address, "alt": ""} | attributes)

    def address_of_file(self, file: Asset) -> str:
        return f"{self.root}{file.path}"

    def address_of_page(self, lesson: Lesson) -> str:
        """The URL of a lesson's page, or empty if this page cannot link to it."""
        return f"{self.root}{quote(lesson.file.address)}"

    def _to_lesson(self, link: Link, target: ToLesson) -> Tag:
        other = target.lesson
        reads_as = (other.anchors or {}).get(target.anchor, other.title)
        content = (
            filled(link.content, reads_as) if link.is_pattern else link.content or reads_as.html
        )
        is_worded = link.content and not link.is_pattern
        if not is_worded and other is not self.page and target.anchor in other.unlocated:
            content = Fragment([content, " (", other.title.html, ")"])
        fragment = f"#{target.anchor}" if target.anchor else ""
        page = self.address_of_page(other)
        if link.is_only_text or not (page or other is self.page):
            return Tag("span", link.attributes, content)
        address = fragment or "#tl-main" if other is self.page else page + fragment
        return Tag("a", {"href": address} | link.attributes, content)

    def _address(self, target: ToFile) -> str:
        address = self.address_of_file(self.files[target.file])
        return f"{address}#{target.fragment}" if target.fragment else address
