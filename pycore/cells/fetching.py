"""Parses wget and curl commands, for the kernel and for the build."""

import posixpath
import re
import shlex
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

# Words that change the request, or do more with the response than save it.
NOT_SIMPLE = re.compile(r"[|;]|&&|>>.*|-[dXGFr]|--(?:data|post|form|get|json|request|recursive).*")


class Fetch(NamedTuple):
    address: str
    file: str
    """Where it is saved, or `-` if it is printed."""
    replaces: bool
    """Whether it overwrites that file. wget does so only if it is told to."""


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
    if program == "wget":
        given, folder = value("O", "--output-document"), value("P", "--directory-prefix")
        files = [given or posixpath.join(folder, name) for name in names]
        is_told = given or any(re.fullmatch(r"-q?Nq?|--timestamping", x) for x in words)
        replaces = bool(is_told) and {"-nc", "--no-clobber"}.isdisjoint(words)
    else:
        keeps_name = any(re.fullmatch(r"-[a-zA-Z]*O[a-zA-Z]*|--remote-name", x) for x in words)
        given = value("o", "--output") or (
            "".join(words[words.index(">") + 1 :][:1]) if ">" in words else ""
        )
        files = [given or (name if keeps_name else "-") for name in names]
        replaces = True
    if given and len(addresses) > 1:
        return []
    return [Fetch(*pair, replaces) for pair in zip(addresses, files, strict=True)]
