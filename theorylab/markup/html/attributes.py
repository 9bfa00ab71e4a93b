"""The attributes and styles that an author's tags may keep. The rest are left out, and reported."""

from collections.abc import Collection

from theorylab.markup.html.allowlist import ATTRIBUTES, STYLE_VALUE, STYLES
from theorylab.model.problems import Report


def safe_attributes(
    tag: str, written: dict[str, str], line: int, report: Report, *, implied: Collection[str] = ()
) -> dict[str, str]:
    """The allowed attributes. Others get a warning, unless they are `implied` by the defaults."""
    safe = {}
    for name, value in written.items():
        if name in ATTRIBUTES["*"] or name in ATTRIBUTES.get(tag, ()):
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
    """Splits a `style` attribute into the allowed CSS and a list of refused declarations."""
    kept, refused = [], []
    for declaration in filter(str.strip, style.split(";")):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if name.lower() in STYLES and STYLE_VALUE.fullmatch(value):
            kept.append(f"{name.lower()}: {value}")
        else:
            refused.append(" ".join(declaration.split()))
    return "; ".join(kept), refused
