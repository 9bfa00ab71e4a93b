"""Drawings in the manner of real programs, and one that does all that a drawing must not."""

import gzip
from base64 import b64encode
from io import BytesIO
from urllib.parse import quote

from matplotlib.figure import Figure

from tests.load.books import PNG

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
DOCTYPE = (
    '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN"'
    ' "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd"'
)


def svg(inside, attributes='width="120" height="60"'):
    return f"<svg {SPACES} {attributes}>{inside}</svg>"


def address(drawing):
    return f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"


def _in_html(inside):
    return f'<foreignObject width="9" height="9"><div {XHTML}>{inside}</div></foreignObject>'


def _styled(rule):
    return _in_html(f"<p style='{rule}'>a</p>")


# RUN logs the trick's name, and FILE is an address that ends in it.
TRICKS = {
    "script": "<script>RUN</script>",
    "prefixed": '<s:script xmlns:s="http://www.w3.org/2000/svg">RUN</s:script>',
    "script-file": '<script href="FILE"/>',
    "html-script": f"<script {XHTML}>RUN</script>",
    "in-metadata": "<metadata><script>RUN</script></metadata>",
    "in-a-note": '<n:note xmlns:n="urn:notes"><script>RUN</script></n:note>',
    "handler": '<svg onload="RUN"/>',
    "html-handler": _in_html('<img src="data:," onerror="RUN"/>'),
    "animation": '<set attributeName="x" to="1" onbegin="RUN"/>',
    "frame": _in_html('<iframe srcdoc="&lt;script>RUN&lt;/script>"/>'),
    "object": _in_html('<object data="FILE"/>'),
    "link": _in_html('<link rel="stylesheet" href="FILE"/>'),
    "srcset": _in_html('<img srcset="FILE"/>'),
    "background": _in_html('<table background="FILE"><tr><td>a</td></tr></table>'),
    "poster": _in_html('<video poster="FILE"/>'),
    "image": '<image xlink:href="FILE" width="9" height="9"/>',
    "other-prefix": '<image xmlns:x="http://www.w3.org/1999/xlink" x:href="FILE" width="9"/>',
    "animated": '<image width="9" height="9"><set attributeName="href" to="FILE"/></image>',
    "filter": '<filter id="f"><feImage href="FILE"/></filter><path d="M0 0V9H9" filter="url(#f)"/>',
    "import": '<style>@import "FILE";</style>',
    "split-import": '<style>@imp<g>x</g>ort "FILE";</style>',
    "font": '<style>@font-face{font-family:f;src:url(FILE)}</style><text font-family="f">a</text>',
    "mask": '<path d="M0 0V9H9" mask="url(FILE)"/>',
    "escape": _styled(r"background: \55 r\l(FILE)"),
    "image-set": _styled('background: -webkit-image-set("FILE" 1x)'),
    "comment": _styled('/* url("#*/ background: url(FILE) /*") */'),
    "unclosed": _styled("background: url(FILE"),
}
PROLOGUE_TRICKS = ("entity", "default", "sheet")


def hostile(server):
    prologue = f"""<?xml-stylesheet href="{server}/beacon/sheet"?>
        <!DOCTYPE svg [<!ENTITY e "&#60;script>console.log(`entity`)&#60;/script>">
        <!ATTLIST svg onload CDATA "console.log(`default`)">]>"""
    tricks = (
        trick.replace("RUN", f"console.log(`{name}`)").replace("FILE", f"{server}/beacon/{name}")
        for name, trick in TRICKS.items()
    )
    return prologue + svg(f'&e;{"".join(tricks)}<circle cx="60" cy="30" r="20" fill="teal"/>')


def _plot():
    figure, file = Figure((3, 2)), BytesIO()
    axes = figure.subplots()
    axes.imshow([[1, 2], [3, 4]])
    axes.plot([0, 1], "o-", label=r"$\alpha^2$")
    axes.bar([0], [1], hatch="//")
    axes.legend()
    figure.savefig(file, format="svg")
    return file.getvalue()


GRAPHVIZ = f'<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n{DOCTYPE}>\n' + svg(
    """<!-- a&#45;&gt;b --><g class="graph" transform="scale(1 1) rotate(0) translate(4 56)">
    <title>G</title><a xlink:href="https://example.org/a" xlink:title="Node a">
    <ellipse fill="none" stroke="black" cx="27" cy="-28" rx="27" ry="18"/>
    <text xml:space="preserve" text-anchor="middle" x="27" y="-24">a   b</text></a></g>""",
    'width="62pt" height="60pt" viewBox="0.00 0.00 62.00 60.00"',
)
INKSCAPE = svg(
    """<sodipodi:namedview inkscape:zoom="2"/><metadata>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <creator xmlns="http://purl.org/dc/elements/1.1/">An Artist</creator></rdf:RDF></metadata>
    <defs><linearGradient id="a"><stop stop-color="red"/><stop offset="1"/></linearGradient>
    <linearGradient id="b" xlink:href="#a"/><filter id="c"><feGaussianBlur stdDeviation="1"/>
    </filter></defs><g inkscape:label="Layer 1"><flowRoot><flowPara>Unseen</flowPara></flowRoot>
    <rect width="30" height="15" style="fill:url(#b);filter:url(&quot;#c&quot;)"/></g>""",
    """width="40mm" height="20mm" viewBox="0 0 40 20" inkscape:export-filename="/home/ada/a.png"
    xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
    xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" """,
)
ICON = svg('<circle cx="5" cy="5" r="5" fill="blue"/>', 'viewBox="0 0 10 10"')
DRAW_IO = f"{DOCTYPE}>" + svg(
    rf"""<style>@import url("fonts.css?weights=400;700"); b {{ color: red }}
    i::after {{ content: "\201C" }} u {{ background: url('{address(ICON)}') }}</style>
    <switch><foreignObject width="100%" height="100%"
    requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility">
    <div {XHTML} style="display: flex; padding-top: 9px"><div data-drawio-colors="color: #000">
    <b>One</b>&#160;<font color="#00aa00">two</font><br/><i>three</i> <u>four</u>
    <math xmlns="http://www.w3.org/1998/Math/MathML"><msqrt><mi>x</mi></msqrt></math>
    </div></div></foreignObject><text y="20">Fallback</text></switch>
    <image x="100" width="20" height="20" xlink:href="data:image/svg+xml,{quote(ICON)}"/>
    <image x="100" y="30" width="20" height="20" xlink:href="data:image/png;base64,{PNG}"/>""",
    'width="121px" height="61px" style="background-color: #ffc" content="&lt;mxfile/&gt;"',
)
ILLUSTRATOR = f"""{DOCTYPE} [<!ENTITY ns_svg "http://www.w3.org/2000/svg">
    <!ENTITY st0 "fill:#c60;">]><svg xmlns="&ns_svg;" viewBox="5 5 40 10">
    <rect x="9" y="6" width="20" height="8" style="&st0;"/>
    <rect x="30" y="6" width="9" height="8" fill="url(other.svg#a) green"/></svg>"""


def _words(words, declared, encoding):
    drawing = svg(f'<text y="30">{words}</text>')
    return f'<?xml version="1.0" encoding="{declared}"?>{drawing}'.encode(encoding)


REAL = {
    "matplotlib": _plot(),
    "graphviz": GRAPHVIZ.encode(),
    "inkscape": INKSCAPE.encode(),
    "draw-io": DRAW_IO.encode(),
    "illustrator": ILLUSTRATOR.encode(),
    "latin": _words("café “a” ± µ", "ISO-8859-1", "cp1252"),
    "korean": _words("똠 ± α", "EUC-KR", "cp949"),
    "wide": _words("α β", "UTF-16", "utf-16"),
    "marked": _words("α γ", "UTF-8", "utf-8-sig"),
}
# Chromium reads these two when they are opened by themselves, but not in an <img>.
IN_UTF_8 = {
    "latin": _words("café “a” ± µ", "UTF-8", "utf-8"),
    "korean": _words("똠 ± α", "UTF-8", "utf-8"),
}


def packed(drawing):
    return gzip.compress(drawing.encode(), mtime=0)
