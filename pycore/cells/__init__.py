"""Runs a lesson's code cells as Jupyter would, both at build time and in the browser."""
