"""Runs `pyodide py-compile` on /job/code.zip."""

import importlib

command = importlib.import_module("pyodide_build.cli.py_compile").main
command(["/job/code.zip", "--silent", "--compression-level=0"], standalone_mode=False)
