"""Images, figures and videos."""

from html import escape
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.html.media import as_player
from theorylab.markup.myst.directive import Directive
from theorylab.model.sources import Text

_SITES = {
    "youtube": "https://www.youtube-nocookie.com/embed/",
    "vimeo": "https://player.vimeo.com/video/",
}


def image(directive: Directive) -> Element:
    picture = _picture(directive)
    if directive.options.text("align") == "center":
        picture.set("align", "center")
    return directive.labelled(picture, *directive.blocks())


def figure(directive: Directive) -> Element:
    body, label, address = directive.blocks(), directive.label, directive.argument
    if directive.name == "figure-md":
        pictures, caption, label = body[:1], body[1:], label or address
    elif address.startswith("#"):
        directive.warn("a cell's output cannot be shown a second time, so this is a link to it")
        link = shapes.reference(address[1:], directive.line)
        pictures, caption = [shapes.holding("p", [link])], body
    elif address and directive.name == "figure":
        pictures, caption = [_picture(directive)], body
    else:
        is_captioned = len(body) > 1 and body[-1].tag == "paragraph"
        count = len(body) - (is_captioned and not (body[-1].text or "").startswith("!["))
        pictures, caption = body[:count], body[count:]
    if not caption and not label:
        return shapes.unnumbered_figure(pictures)
    return shapes.figure(pictures, caption, label, directive.line)


def frame(directive: Directive) -> Element:
    address = directive.argument
    if "/" not in address:
        address = _SITES.get(directive.name, "") + address
    tag = "video" if directive.name == "video" else "iframe"
    html = f'<{tag} src="{escape(address)}"></{tag}>'
    return directive.labelled(shapes.paragraph(html, directive.line), *directive.blocks())


def _picture(directive: Directive) -> Element:
    address, options = Text(directive.argument, directive.line), directive.options
    width = options.first("width", "w", "figwidth")
    image = shapes.image(address, options.text("alt"), width, options.text("height"))
    return shapes.holding("p", [as_player(image)])
