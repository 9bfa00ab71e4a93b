"""Runs lessons' Python at build time, in the author's Python (the "host") or in Pyodide."""
