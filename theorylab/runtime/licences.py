"""The licences of what the payloads hold."""

from functools import cache
from pathlib import Path

from theorylab.runtime.wheels import Wheel, pinned

NOTICES = Path(__file__).with_name("notices")
LICENCE_FILE = r"(?i)\.dist-info/licenses/|(^|/)(licen[cs]e|copying|notice)[\w-]*(\.(txt|md|rst))?$"
PYODIDE_NOTICE = """\
Pyodide is by the Pyodide contributors and Mozilla. Its source is at
https://github.com/pyodide/pyodide. Its WebAssembly is shipped unchanged. Its JavaScript may be cut
down and adapted by the code in theorylab/runtime/, and stays under this licence. The notices of the
libraries that its build of Python links in follow Python's own.

"""
PYTHON_NOTICE = """\
The standard library may be compiled to bytecode without docstrings, with some of it left out.

"""
NO_TEXT = """\
This package's file holds no licence text. Its source and its terms are named in its recipe, at
https://github.com/pyodide/pyodide-recipes, or on its page at PyPI.
"""


@cache
def interpreter_licences(*, with_numpy: bool) -> dict[str, str]:
    """The licence texts of Pyodide, Python and the libraries in them, by title.

    Pyodide comes with no licence text, so two texts are taken from wheels under the same licences.
    """
    texts = {
        "Pyodide": PYODIDE_NOTICE + _main_text("pyodide_build"),
        "Python": PYTHON_NOTICE + _main_text("typing_extensions"),
    }
    for file in sorted(NOTICES.glob("*.txt")):
        title, _, text = file.read_text("utf-8").partition("\n\n")
        texts[title] = text
    return texts | ({"NumPy": package_licence(pinned("numpy"))} if with_numpy else {})


def package_licence(package: Wheel) -> str:
    if texts := package.texts(LICENCE_FILE):
        return "\n\n".join(f"{x.rpartition('.dist-info/')[2]}\n\n{texts[x]}" for x in texts)
    stated = package.metadata["License-Expression"] or package.metadata["License"]
    return f"{stated}\n\n{NO_TEXT}" if stated else NO_TEXT


def _main_text(project: str) -> str:
    [text] = pinned(project).texts(r"^[^/]+\.dist-info/licenses/LICENSE$").values()
    return text
