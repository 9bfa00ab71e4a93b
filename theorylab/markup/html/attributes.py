"""The attributes and styles that an author's tags may keep. The rest are left out, and reported."""

from collections.abc import Collection

from theorylab.model.problems import Report
from theorylab.model.regex import regex

_ANYWHERE = frozenset({"align", "class", "dir", "id", "lang", "style", "title"})
_CELL = ("colspan", "rowspan", "scope", "valign", "width", "height", "bgcolor")
_PLAYER = ("src", "controls", "autoplay", "loop", "muted", "preload", "aria-label")
_OWN = {
    "a": ("href", "name"),
    "audio": _PLAYER,
    "col": ("span", "width"),
    "details": ("open",),
    "font": ("color", "size", "face"),
    "iframe": ("src", "width", "height"),
    "img": ("src", "alt", "width", "height"),
    "li": ("value",),
    "ol": ("start", "type", "reversed"),
    "source": ("src", "type"),
    "table": ("border", "cellpadding", "cellspacing", "width"),
    "td": _CELL,
    "th": _CELL,
    "time": ("datetime",),
    "tr": ("valign", "bgcolor"),
    "track": ("src", "kind", "srclang", "label", "default"),
    "video": (*_PLAYER, "poster", "width", "height", "playsinline"),
}
_STYLE_PROPERTY = regex(
    r"color|background(?:-color)?|text-(?:align|decoration|indent)|vertical-align|line-height"
    r"|font-(?:size|style|weight|family|variant)|(?:max-|min-)?(?:width|height)|float|clear|display"
    r"|(?:margin|padding|border)(?:-(?:top|right|bottom|left|color|style|width|radius|collapse))*"
    r"|justify-content|align-items|gap|flex|white-space|zoom"
)
# With no parenthesis but a colour's and no backslash, a value cannot name an address.
_STYLE_VALUE = regex(r"""(?:(?:rgb|hsl)a?\([\d\s.,%/]*+\)|[\w\s#.,%!'"-])++""")


def safe_attributes(
    tag: str, written: dict[str, str], line: int, report: Report, *, implied: Collection[str] = ()
) -> dict[str, str]:
    """`implied` names those that ask for what happens anyway."""
    safe = {}
    for name, value in written.items():
        if name in _ANYWHERE or name in _OWN.get(tag, ()):
            safe[name] = value
        elif name != "markdown" and name not in implied:
            report.warn(
                line, f"the attribute '{name}' of <{tag}> is not supported, and is left out"
            )
    if "name" in safe:
        safe.setdefault("id", safe.pop("name"))
    style, refused = split_style(safe.pop("style", ""))
    if style:
        safe["style"] = style
    for declaration in refused:
        report.warn(line, f"the style '{declaration[:60]}' is not supported, and is left out")
    classes = safe.pop("class", "").split()
    if kept := [name for name in classes if not name.startswith("footnote")]:
        safe["class"] = " ".join(kept)
    if len(kept) < len(classes):
        report.warn(line, "a class that starts with 'footnote' is reserved, and is left out")
    return safe


def split_style(style: str) -> tuple[str, list[str]]:
    """What may stay of a `style`, and the declarations that may not."""
    kept, refused = [], []
    for declaration in filter(str.strip, style.split(";")):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if _STYLE_PROPERTY.fullmatch(name.lower()) and _STYLE_VALUE.fullmatch(value):
            kept.append(f"{name.lower()}: {value}")
        else:
            refused.append(" ".join(declaration.split()))
    return "; ".join(kept), refused
