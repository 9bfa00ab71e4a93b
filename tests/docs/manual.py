"""Reads the examples in a page of the manual."""

import re

FENCE = re.compile(
    r"(?ms)(?:^<!-- (?:file: (?P<file>\S+)|(?P<excuse>not built: [^\n]+)) -->\n)?"
    r"^(?P<ticks>`{3,})(?P<language>[^\n]*)\n(?P<text>.*?)^(?P=ticks)$"
)


def examples(page):
    """Its example files by name. Fences that name the same file are joined."""
    parts = {}
    for fence in FENCE.finditer(page.read_text("utf-8")):
        if fence["file"]:
            parts.setdefault(fence["file"], []).append(fence["text"])
    return {name: "\n".join(texts) for name, texts in parts.items()}


def unmarked_examples(page):
    return [
        fence["text"]
        for fence in FENCE.finditer(page.read_text("utf-8"))
        if fence["language"] in ("markdown", "python", "yaml")
        and not (fence["file"] or fence["excuse"])
    ]
