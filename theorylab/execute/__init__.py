"""Runs lessons' Python at build time, on the host or in the browser's Python."""
