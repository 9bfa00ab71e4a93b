"""Parses wget and curl commands, for the kernel and for the build."""

import posixpath
import re
import shlex
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

# Words that change the request, or do more with the response than save it.
NOT_SIMPLE = re.compile(r"[|;]|&&|>>.*|-[dXGF]|--(?:data|post|form|get|json|request).*")


class Fetch(NamedTuple):
    address: str
    file: str
    """Where it is saved, or `-` if it is printed."""
    if_exists: Literal["replace", "keep", "number"]
    """What happens if there is such a file. By default, wget saves the new one as FILE.1."""


def fetched_by(command: str) -> list[Fetch]:
    try:
        program, *words = shlex.split(command, comments=True) or [""]
    except ValueError:
        return []
    if program not in ("wget", "curl") or any(map(NOT_SIMPLE.fullmatch, words)):
        return []

    def value(short: str, long: str) -> str:
        for word, following in zip(words, [*words[1:], ""], strict=True):
            if word == long or re.fullmatch(rf"-[qcsSLkf]*{short}", word):
                return following
            if joined := re.fullmatch(rf"(?:{long}=|-[qcsSLkf]*{short})(.+)", word):
                return joined[1]
        return ""

    addresses = [x for x in words if re.match("https?://", x)]
    names = [unquote(posixpath.basename(urlsplit(x).path)) or "index.html" for x in addresses]
    if_exists: Literal["replace", "keep", "number"] = "replace"
    if program == "wget":
        given, folder = value("O", "--output-document"), value("P", "--directory-prefix")
        files = [given or posixpath.join(folder, name) for name in names]
        if any(re.fullmatch(r"-nc|--no-clobber|-q?cq?|--continue", x) for x in words):
            if_exists = "keep"
        elif not given and not any(re.fullmatch(r"-[qc]*N[qc]*|--timestamping", x) for x in words):
            if_exists = "number"
    else:
        keeps_name = any(re.fullmatch(r"-[a-zA-Z]*O[a-zA-Z]*|--remote-name", x) for x in words)
        given = value("o", "--output") or (
            "".join(words[words.index(">") + 1 :][:1]) if ">" in words else ""
        )
        files = [given or (name if keeps_name else "-") for name in names]
    if given and len(addresses) > 1:
        return []
    return [Fetch(*pair, if_exists) for pair in zip(addresses, files, strict=True)]
