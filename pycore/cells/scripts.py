"""The `%run` magic, which runs a script, a module or a notebook."""

import json
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from pycore.cells.interface import Kernel, Names
from pycore.cells.timing import timed


def run_file(kernel: Kernel, arguments: str, names: Names) -> None:
    words, flags = shlex.split(arguments, comments=True), ""
    while words and words[0].startswith("-"):
        flags += words.pop(0)[1:]
    if not words or set(flags) - set("imnteG"):
        raise ValueError(
            "%run needs a file or a module, and here accepts only -e, -i, -m, -n and -t"
        )
    file = _module_file(words[0]) if "m" in flags else _file(words[0])
    if file.suffix in (".ipynb", ".ipy"):
        for number, code in enumerate(_cells(file), 1):
            kernel.show(f"<{file.name}, cell {number}>", code, names)
        return
    module = sys.modules["__main__"] if "i" in flags else ModuleType("__main__")
    own = names if "i" in flags else vars(module)
    own |= {"__name__": file.stem if "n" in flags else "__main__", "__file__": str(file.absolute())}
    if "m" in flags:
        own["__package__"] = words[0] if file.stem == "__main__" else words[0].rpartition(".")[0]
    usual = sys.argv, sys.modules["__main__"]
    sys.argv, sys.modules["__main__"] = [str(file), *words[1:]], module
    sys.path.insert(0, folder := str(file.absolute().parent))

    def run() -> None:
        kernel.evaluate(file.read_text("utf-8-sig"), own, name=str(file.absolute()))

    try:
        timed(run) if "t" in flags else run()
    except SystemExit as stop:
        if stop.code and "e" not in flags:
            raise
    finally:
        sys.argv, sys.modules["__main__"] = usual
        sys.path.remove(folder)
        names |= {name: value for name, value in own.items() if not name.startswith("__")}
        names["__name__"] = "__main__"
        names.pop("__file__", None)


def _file(name: str) -> Path:
    for file in (Path(name), Path(f"{name}.py")):
        if file.is_file():
            return file
    raise FileNotFoundError(f"File `{name!r}` not found.")


def _module_file(name: str) -> Path:
    spec = find_spec(name)
    if spec and spec.submodule_search_locations:
        spec = find_spec(f"{name}.__main__")
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"No module named {name!r} that can be run", name=name)
    return Path(spec.origin)


def _cells(file: Path) -> list[str]:
    text = file.read_text("utf-8")
    if file.suffix == ".ipy":
        return [text]
    return ["".join(x["source"]) for x in json.loads(text)["cells"] if x["cell_type"] == "code"]
