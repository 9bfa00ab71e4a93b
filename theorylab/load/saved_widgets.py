"""The widgets' states that Jupyter or Colab saved in a notebook's metadata."""

import json
import re

from pycore.cells.scripted import WIDGET
from theorylab.load.notebook_json import Cell, Json, as_list, as_mapping, as_text

SAVED = "application/vnd.jupyter.widget-state+json"
REFERENCE = r'"IPY_MODEL_([^"]+)"|"model_id": "([^"]+)"'


def with_saved_widgets(cells: list[Cell], metadata: Json) -> list[Cell]:
    """Adds the states of each cell's widgets to its outputs, in the form that the kernel sends."""
    saved = as_mapping(as_mapping(metadata.get("widgets")).get(SAVED))
    saved = as_mapping(saved.get("state", saved))  # Colab leaves out this level.
    return [_with_states(cell, saved) for cell in cells] if saved else cells


def _with_states(cell: Cell, saved: Json) -> Cell:
    views = (as_mapping(as_mapping(x.get("data")).get(WIDGET)) for x in cell.outputs)
    wanted = [as_text(view.get("model_id")) for view in views]
    models: Json = {}
    for name in wanted:
        if name in saved and name not in models:
            models[name] = _state(as_mapping(saved[name]))
            wanted += map("".join, re.findall(REFERENCE, json.dumps(models[name])))
    changes = {"output_type": "widgets", "models": models}
    return cell.changed(outputs=[changes, *cell.outputs]) if models else cell


def _state(model: Json) -> Json:
    state = {f"_{key}": as_text(model.get(key)) for key in ("model_name", "model_module")}
    for buffer in map(as_mapping, as_list(model.get("buffers"))):
        state[as_text(buffer.get("path"))] = as_text(buffer.get("data"))
    return as_mapping(model.get("state")) | state
