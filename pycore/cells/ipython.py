"""Connects the real IPython to this kernel, and fakes IPython if it is not installed."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from typing import Any

from pycore.cells.scanning import STOOD_IN_FOR
from pycore.importing import when_imported

Functions = dict[str, Callable[..., object]]


def connect(functions: Functions, get_ipython: Callable[[], object]) -> None:
    """Patches `functions` and `get_ipython` into the real IPython, if that is ever imported."""
    for name in ("IPython.core.display_functions", "IPython.display"):
        when_imported(name, lambda module: vars(module).update(functions))
    when_imported("IPython", lambda module: vars(module).update(get_ipython=get_ipython))
    when_imported("IPython.lib.display", _without_thumbnails)


def _without_thumbnails(module: Any) -> None:
    # A video is shown as a link, so its thumbnail need not be downloaded.
    module.YouTubeVideo._repr_jpeg_ = None


def stand_in(functions: Functions, get_ipython: Callable[[], object]) -> None:
    if "IPython" in sys.modules or find_spec("IPython"):
        return
    from pycore.cells.stand_ins import CLASSES

    contents: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": get_ipython, "version_info": (9, 0, 0), "__version__": "9.0.0"},
        "display": {x.__name__: x for x in CLASSES} | functions,
        "interactiveshell": {
            "InteractiveShell": type("InteractiveShell", (), {"ast_node_interactivity": ""})
        },
    }
    for name in sorted(STOOD_IN_FOR):
        module = sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
        parent, _, own = name.rpartition(".")
        vars(module).update(contents.get(own, {}))
        if parent:
            setattr(sys.modules[parent], own, module)


def real_shell(names: dict[str, Any]) -> Any:
    """The real IPython's shell on the cells' namespace, for the magics that are left to it."""
    config = import_module("traitlets.config").Config({"HistoryManager": {"enabled": False}})
    vars(import_module("IPython.core.page")).update(page=_print_page)
    make = import_module("IPython.core.interactiveshell").InteractiveShell
    ours = dict(names)
    shell = make(config=config, user_module=sys.modules["__main__"], user_ns=names)
    names |= ours
    shell.user_ns_hidden = {x: y for x, y in names.items() if x not in ours} | {
        name: ours.get(name) for name in ("In", "Out", "get_ipython")
    }
    return shell


def _print_page(text: Any, *_: object, **__: object) -> None:
    print(text["text/plain"] if isinstance(text, dict) else text)
