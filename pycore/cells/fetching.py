"""Parses wget and curl commands, for the kernel and for the build."""

import posixpath
import re
import shlex
from urllib.parse import unquote, urlsplit


def fetched_by(command: str) -> list[tuple[str, str]]:
    """Each URL in the command, with the file that it is saved as, or `-` if it is printed."""
    try:
        program, *words = shlex.split(command, comments=True) or [""]
    except ValueError:
        return []
    if program not in ("wget", "curl") or {"|", "&&", ";", "-d", "--data", "-X"} & set(words):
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
    else:
        keeps_name = any(re.fullmatch(r"-[a-zA-Z]*O[a-zA-Z]*|--remote-name", x) for x in words)
        given = value("o", "--output") or (
            "".join(words[words.index(">") + 1 :][:1]) if ">" in words else ""
        )
        files = [given or (name if keeps_name else "-") for name in names]
    return list(zip(addresses, files, strict=True))
