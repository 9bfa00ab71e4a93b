"""Which of KaTeX's twenty fonts a page needs, and which of their characters."""

from theorylab.model.regex import regex

# Each font, and the classes with which KaTeX's stylesheet selects it.
CLASSES = {
    "Main-Regular": "katex",
    "Main-Bold": "mathbf textbf boldsymbol",
    "Main-Italic": "mathit textit",
    "Main-BoldItalic": "textit",
    "Math-Italic": "mathnormal",
    "Math-BoldItalic": "boldsymbol",
    "AMS-Regular": "amsrm mathbb textbb",
    "Caligraphic-Regular": "mathcal",
    "Fraktur-Regular": "mathfrak textfrak",
    "Fraktur-Bold": "mathboldfrak textboldfrak",
    "SansSerif-Regular": "mathsf textsf",
    "SansSerif-Bold": "mathboldsf textboldsf",
    "SansSerif-Italic": "mathsfit mathitsf textitsf",
    "Script-Regular": "mathscr textscr",
    "Typewriter-Regular": "mathtt texttt",
    "Size1-Regular": "size1 delim-size1 small-op",
    "Size2-Regular": "size2 large-op",
    "Size3-Regular": "size3",
    "Size4-Regular": "size4 delim-size4",
}
CLASS_LIST = regex(r'class="([^"]*)"')
BEYOND_ASCII = regex(r"[^\0-\x7f]")


def characters_used(html: str) -> str:
    """The non-ASCII characters in the HTML. Every font subset keeps ASCII anyway."""
    return "".join(sorted(set(BEYOND_ASCII.findall(html))))


def fonts_used(html: str) -> list[str]:
    # Beside "reset-size", classes such as "size1" set a subscript's size and select no font.
    lists = (x for x in set(CLASS_LIST.findall(html)) if "reset-size" not in x)
    used = {name for classes in lists for name in classes.split()}
    return [font for font, classes in CLASSES.items() if not used.isdisjoint(classes.split())]
