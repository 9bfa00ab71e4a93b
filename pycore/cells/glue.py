"""A replacement for the package myst_nb, of which cells use only `glue`."""

from pycore.cells import kernel

# MyST-NB puts this before the media type of an output that Jupyter must not show.
UNSHOWN = "application/papermill.record/"


def glue(name: str, variable: object, display: bool = True) -> None:
    """Keeps the value under this name, for the lesson's text to paste."""
    output, prefix = kernel._kernel.forms(variable), "" if display else UNSHOWN
    output["data"] = {prefix + kind: form for kind, form in output["data"].items()}
    output["metadata"]["scrapbook"] = {"name": str(name), "mime_prefix": prefix}
    kernel._kernel.outlet.show(output)
