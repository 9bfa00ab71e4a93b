"""The tags, attributes and styles that authors may write. Cells' outputs use the same list."""

import json

from theorylab.locations import SITE_TEMPLATES
from theorylab.model.regex import regex

_LIST = json.loads((SITE_TEMPLATES / "allowed-html.json").read_bytes())

BLOCKS = frozenset[str](_LIST["blockTags"].split())
ALLOWED = BLOCKS.union(_LIST["inlineTags"].split())
WHOLE = frozenset[str](_LIST["wholeTags"].split())
ATTRIBUTES: dict[str, list[str]] = {tag: x.split() for tag, x in _LIST["attributes"].items()}
STYLES = frozenset(" ".join(_LIST["styles"]).split())
STYLE_VALUE = regex(_LIST["styleValue"])
