"""Has matplotlib list its fonts, for runtime/font_list.py."""

from importlib import import_module
from pathlib import Path


def listed(_argument: None, _emit: object) -> dict[str, str]:
    """The text of each file in which matplotlib may keep the list, by its absolute path."""
    fonts = import_module("matplotlib.font_manager")
    # Pyodide's own build of matplotlib keeps it beside the code.
    folders = [import_module("matplotlib").get_cachedir(), Path(str(fonts.__file__)).parent]
    files = (file for folder in folders for file in Path(folder).glob("fontlist*.json"))
    return {str(file): file.read_text("utf-8") for file in files}
