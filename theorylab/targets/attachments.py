"""The form in which a linked file is published."""

import json
from contextlib import suppress
from pathlib import Path

from theorylab.model.folder import NOTEBOOK
from theorylab.render.assets import Asset, asset, hashed_name
from theorylab.svg.policy import is_drawing, published


def attachment(file: Path) -> Asset:
    """A linked file as an asset, with an SVG sanitised and an assignment in its student version."""
    content = file.read_bytes()
    if is_drawing(file.name):
        return asset(*published(file.name, content))
    if file.suffix.lower() == NOTEBOOK:
        from theorylab.load.assignments import for_students
        from theorylab.load.notebook_json import as_mapping

        with suppress(ValueError, RecursionError):
            notebook = as_mapping(json.loads(content))
            if (released := for_students(notebook)) is not notebook:
                return asset(file.name, json.dumps(released, indent=1).encode())
    return Asset(hashed_name(file.name, content), file.read_bytes)
