"""Compiles the few modules in /job/code.zip. Importing pyodide-build would take longer."""

import py_compile
import zipfile
from pathlib import Path

with zipfile.ZipFile("/job/code.zip") as given:
    files = {name: given.read(name) for name in given.namelist()}
with zipfile.ZipFile("/job/code.zip", "w") as compiled:
    for name, content in files.items():
        if name.endswith(".py"):
            Path("/tmp/source.py").write_bytes(content)
            py_compile.compile("/tmp/source.py", "/tmp/source.pyc", name, doraise=True)
            compiled.writestr(f"{name}c", Path("/tmp/source.pyc").read_bytes())
        else:
            compiled.writestr(name, content)
