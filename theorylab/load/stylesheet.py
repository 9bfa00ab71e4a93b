"""The author's own stylesheet."""

import re
from urllib.parse import unquote

from theorylab import limits
from theorylab.media import data_url
from theorylab.model.folder import Folder, UnusableFileError, beside
from theorylab.model.problems import Report
from theorylab.model.regex import regex

STYLESHEET = "style.css"
REQUEST = regex(
    r"""/\*.*?(?:\*/|\Z)
      | (?P<refused>@import\b|image-set\(\s*["'])
      | url\(\s*(?:"(?P<double>[^"\n]*)"|'(?P<single>[^'\n]*)'|(?P<bare>[^()\s]*))\s*\)""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


def self_contained(sheet: str, folder: Folder, report: Report) -> tuple[str, list[str]]:
    """The stylesheet with its files embedded, so that it makes no request, and their paths."""
    embedded = []

    def embed(match: re.Match[str]) -> str:
        address = match["double"] or match["single"] or match["bare"] or ""
        cause = ""
        if match["refused"]:
            cause = f"{match[0]} is not supported; put all rules in this file, and images in url()"
        elif re.match(r"(?i)//|(?!data:)[a-z][a-z0-9+.-]*:", address):
            cause = f"pages must work offline; copy '{address}' into the source folder"
        elif address and not address.lower().startswith(("data:", "#")):
            path = beside(STYLESHEET, unquote(re.split("[?#]", address)[0]))
            try:
                file = folder.locate(path, limits.ATTACHMENT_BYTES)
                embedded.append(path)
                return f"url({data_url(file.name, file.read_bytes())})"
            except UnusableFileError as error:
                cause = str(error)
        if cause:
            report.error(sheet.count("\n", 0, match.start()) + 1, cause)
        return match[0]

    # The escape keeps the sheet inside its element when a single-file page inlines it.
    return REQUEST.sub(embed, sheet).replace("</", r"<\/"), embedded
