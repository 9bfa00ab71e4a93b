"""Sanitises SVG so that it runs no script and loads no file, even when opened on its own."""
