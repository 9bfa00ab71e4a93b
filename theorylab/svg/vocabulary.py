"""The namespaces, elements and attributes that an SVG may use."""

SVG = "http://www.w3.org/2000/svg"
HTML = "http://www.w3.org/1999/xhtml"
MATHML = "http://www.w3.org/1998/Math/MathML"
XLINK = "http://www.w3.org/1999/xlink"
XML = "http://www.w3.org/XML/1998/namespace"
# Under <metadata>, these hold the artist's name and the licence.
CREDITS = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "http://purl.org/dc/elements/1.1/",
    "http://creativecommons.org/ns#",
}


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


ELEMENTS = {
    SVG: _names(
        """svg g defs symbol use switch view title desc metadata style a image foreignObject path
        rect circle ellipse line polyline polygon text tspan textPath marker pattern clipPath mask
        linearGradient radialGradient stop animate animateMotion animateTransform mpath set filter
        feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting
        feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
        feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight
        feSpecularLighting feSpotLight feTile feTurbulence"""
    ),
    # draw.io and Mermaid write their labels in HTML.
    HTML: _names(
        """html body div span p br wbr hr h1 h2 h3 h4 h5 h6 a b i u s em strong strike small big
        sub sup font center code pre tt kbd samp var mark del ins abbr cite q blockquote label ul
        ol li dl dt dd table caption colgroup col thead tbody tfoot tr th td figure figcaption
        section article header footer ruby rt rp bdi nobr img style"""
    ),
    MATHML: _names(
        """math semantics annotation mrow mi mn mo ms mtext mspace mfrac msqrt mroot mstyle merror
        mpadded mphantom menclose msub msup msubsup munder mover munderover mmultiscripts
        mprescripts none mtable mtr mtd"""
    ),
}
# HTML needs an allowlist, as many of its attributes load files. In SVG and MathML only `href` and
# CSS do.
HTML_ATTRIBUTES = _names(
    """id class style title lang dir hidden href src alt width height align valign color bgcolor
    face size border cellpadding cellspacing colspan rowspan span nowrap start reversed type value
    media"""
)
PICTURES = _names("image feImage img")
