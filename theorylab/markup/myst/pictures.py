"""Images, figures and videos."""

from html import escape
from xml.etree.ElementTree import Element

from theorylab.markup.extensions import shapes
from theorylab.markup.html.media import as_player
from theorylab.markup.myst.directive import Directive
from theorylab.model.sources import Text

_SITES = {
    "youtube": "https://www.youtube-nocookie.com/embed/",
    "vimeo": "https://player.vimeo.com/video/",
}


def image(directive: Directive) -> Element:
    picture = shapes.holding("p", [_picture(directive)])
    if directive.options.text("align") == "center":
        picture.set("align", "center")
    return shapes.labelled([picture, *directive.blocks()], directive.label, directive.line)


def figure(directive: Directive) -> Element:
    body, label, address = directive.blocks(), directive.label, directive.argument.value
    if directive.name == "figure-md":
        pictures, caption, label = body[:1], body[1:], label or address
    elif address.startswith("#"):
        directive.warn("a cell's output cannot be shown a second time, so this is a link to it")
        pictures, caption = (
            [shapes.holding("p", [shapes.reference(address[1:], directive.line)])],
            body,
        )
    elif address and directive.name == "figure":
        pictures, caption = [shapes.holding("p", [_picture(directive)])], body
    else:
        is_captioned = len(body) > 1 and body[-1].tag == "paragraph"
        count = len(body) - (is_captioned and not (body[-1].text or "").startswith("!["))
        pictures, caption = body[:count], body[count:]
    if not caption and not label:
        return shapes.holding("figure", [shapes.holding("div", pictures, "result")], "figure")
    return shapes.figure(pictures, caption, label, directive.line)


def frame(directive: Directive) -> Element:
    address = directive.argument.value
    if "/" not in address:
        address = _SITES.get(directive.name, "") + address
    tag = "video" if directive.name == "video" else "iframe"
    html = Text(f'<{tag} src="{escape(address)}"></{tag}>', directive.line)
    return shapes.labelled(
        [shapes.paragraph(html), *directive.blocks()], directive.label, html.line
    )


def _picture(directive: Directive) -> Element:
    text = directive.options.text
    width = text("width") or text("w") or text("figwidth")
    return as_player(shapes.image(directive.argument, text("alt"), width, text("height")))
