"""Parses a cell's code, which may contain IPython's magics, for the kernel and for the build."""

import ast
import re
import warnings

MAGIC = "__magic__"
STOOD_IN_FOR = {
    *("IPython", "IPython.display"),
    *("IPython.core", "IPython.core.display", "IPython.core.interactiveshell"),
}
"""The IPython modules that cells can import without IPython, because ipython.py fakes them."""
LEFT_TO_IPYTHON = {
    *("who", "whos", "who_ls", "env", "set_env", "reset", "reset_selective"),
    *("pdoc", "pdef", "psource", "pfile", "psearch", "pycat", "lsmagic"),
}
"""Magics that the real IPython runs, so the lesson needs it. None of them runs a lesson's code."""
BARE_WORDS = {"ls", "pwd", "who", "whos"}
WHOLE_CELL = re.compile(r"\s*%%(\w+)[ \t]*(.*)")
LINE = re.compile(
    r"(?P<start>\s*(?:[\w.,\s]+=\s*)?)(?:%(?P<name>[A-Za-z]\w*)|(?P<shell>!+))\s*(?P<rest>.*)"
)
BARE = re.compile(r"(?P<start>\s*)(?P<name>pip|conda|ls|pwd|cd|cat|run|time|timeit)(?P<rest> .*)")
HELP = re.compile(r"(\s*)(?:\?+\s*([\w.]+)|([\w.]+)\?+)\s*")
PYTHON_BODIES = {"time", "timeit", "capture", "prun"}


def parse(code: str, name: str = "<cell>") -> ast.Module:
    """The code's syntax tree, with each magic replaced by a call of MAGIC on the same line.

    A line is a magic only if it is a syntax error, so `% n` may still continue an expression.
    """
    lines = as_typed(code).split("\n")
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(lines), name)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            end = index + 1
            while lines[end - 1].endswith("\\") and end < len(lines):
                end += 1
            if not (call := _as_call("\n".join(lines[index:end]).replace("\\\n", " "))):
                raise
            lines[index:end] = [call] + [""] * (end - index - 1)


def as_typed(code: str) -> str:
    """Removes the first line's indent from all lines, and the `>>>` prompts of pasted code."""
    first = re.match(r"(?:[ \t]*\n)*([ \t]*)(>>> )?", code)
    assert first
    if first[1] and not code[first.end() :].startswith("#"):
        code = re.sub(f"(?m)^{first[1]}", "", code)
    return re.sub(r"(?m)^(?:>>>|\.\.\.)(?: |$)", "", code) if first[2] else code


def whole_cell_magic(code: str) -> tuple[str, str, str] | None:
    """A cell magic's name, arguments and body, or None. The body's lines keep their numbers."""
    match = WHOLE_CELL.match(code)
    if not match:
        return None
    return match[1], match[2].strip(), "\n" * match[0].count("\n") + code[match.end() :]


def _as_call(line: str) -> str | None:
    if match := LINE.fullmatch(line) or BARE.fullmatch(line):
        name = match["name"] or ("sx" if "=" in match["start"] or match["shell"] == "!!" else "!")
        return f"{match['start']}{MAGIC}({name!r}, {match['rest'].strip()!r})"
    if match := HELP.fullmatch(line):
        name = "pinfo2" if "??" in line else "pinfo"
        return f"{match[1]}{MAGIC}({name!r}, {match[2] or match[3]!r})"
    return None


def to_install(command: str) -> list[str]:
    """The requirements in a command such as `pip install -q sympy`."""
    match = re.match(
        r"(?:\S*python\S* -m |\{sys.executable\} -m )?(?:pip3?|conda|mamba) .*?install (.*)",
        command,
    )
    words = (
        re.sub(r"(?:^| )(?:-[rcie]|--\S*(?:url|channel)) +\S+|[#>|;&](?<!\w>).*", "", match[1])
        if match
        else ""
    )
    return [
        word.strip("'\"")
        for word in words.split()
        if re.match(r"['\"]?[A-Za-z][\w.-]*(?![\w.+:/-])", word)
    ]
