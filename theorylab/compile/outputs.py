"""A cell's outputs, stored or just computed, as nodes."""

import binascii
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element

from pycore.cells import scripted
from theorylab.compile.function_block import drawing_context
from theorylab.compile.state import LessonState, Typeset
from theorylab.media import ending_of
from theorylab.model.cells import Shown, ToShow
from theorylab.model.nodes import Drawing, Fragment, Json, Node, Tag, Trusted
from theorylab.svg.reading import UnreadableError

KEPT_WHOLE = ("metadata", scripted.PLOTLY, scripted.VEGA_LITE, scripted.VEGA)
TEXTS = {"stream": ("name", "text"), "error": ("ename", "evalue"), "remark": ("about", "subject")}


def settled(events: Iterable[Any]) -> list[Any]:
    """The final outputs, after applying clears, merging adjacent streams and joining lines.

    Changes to widgets come first, since no clear undoes them.
    """
    changes: list[Any] = []
    outputs: list[Any] = []
    for event in events:
        kind = event.get("output_type") if isinstance(event, dict) else None
        if kind == "clear":
            outputs.clear()
        elif kind == "widgets" and isinstance(event.get("models"), dict):
            changes.append(event)
        elif kind in TEXTS:
            event = event | {key: _joined(event.get(key, "")) for key in TEXTS[kind]}
            last = outputs[-1] if outputs else {}
            if kind == "stream" == last.get("output_type") and event["name"] == last["name"]:
                last["text"] += event["text"]
            else:
                outputs.append(event | {"traceback": list(map(str, event.get("traceback") or ()))})
        elif kind in ("display_data", "execute_result") and isinstance(event.get("data"), dict):
            forms = {x: form if "json" in x else _joined(form) for x, form in event["data"].items()}
            shown = {"data": scripted.as_data(forms), "metadata": event.get("metadata") or {}}
            outputs.append(event | shown)
    return changes + outputs


def with_captured(outputs: Iterable[Any]) -> list[Any]:
    """The outputs, and those that they leave in Output widgets."""
    captured: dict[str, Any] = {}
    for output in (own := list(outputs)):
        changes = output["models"].items() if output["output_type"] == "widgets" else ()
        captured |= {name: state["outputs"] for name, state in changes if "outputs" in state}
    return own + [x for inside in captured.values() for x in settled(inside)]


def glued_as(output: Mapping[str, Any]) -> tuple[str, str] | None:
    """The name that `glue` gave the output, and the MIME prefix that hides it in its own cell."""
    match output:
        case {"data": dict(), "metadata": {"scrapbook": {"name": str(name), **about}}}:
            return name, str(about.get("mime_prefix") or "")
    return None


def is_only_glued(output: Mapping[str, Any]) -> bool:
    return bool((glued := glued_as(output)) and glued[1])


def shown_forms(state: LessonState, outputs: list[Any]) -> list[Shown]:
    bulk: list[Any] = []
    shown = state.tools.typesetter.outputs(
        ToShow(
            outputs=_without_bulk(outputs, bulk),
            widgets=_without_bulk(state.widgets, bulk),
            is_runnable=state.cells_are_runnable,
            strings=state.strings_starting("cell_"),
            macros=state.lesson.macros,
        )
    )
    pieces: list[Any] = [piece for output in shown for piece in output["pieces"]]
    for piece in pieces:
        for key in (x for x in ("content", "items") if str(piece.get(x)).startswith("#")):
            piece[key] = bulk[int(piece[key][1:])]
    # Record the HTML as typeset, so that the page gets the fonts and characters that it uses.
    html = "".join(piece.get("html", "") for piece in pieces)
    state.typeset[Element("outputs")] = Typeset(html, html)
    return shown


def _without_bulk(value: Any, bulk: list[Any]) -> Any:
    """Moves images and other data that Node does not read to `bulk`, and leaves their indexes."""
    if isinstance(value, list):
        return [_without_bulk(x, bulk) for x in value]
    if not isinstance(value, dict):
        return value
    light = {}
    for key, inner in value.items():
        if "/" in key and not key.startswith("text/") and key not in scripted.DRAWN:
            light[key] = f"#{len(bulk)}"
            bulk.append(inner)
        else:
            light[key] = inner if key in KEPT_WHOLE else _without_bulk(inner, bulk)
    return light


def with_alts(shown: list[Shown], alts: list[str]) -> list[Shown]:
    """Sets the images' alt text, as scripts/cells/area.ts does when a reader runs the cell."""
    remaining = repeat(alts[0]) if len(alts) == 1 else iter(alts)

    def described(piece: Any) -> Any:
        alt = "image" in piece and piece["attributes"]["alt"] and next(remaining, "")
        return piece | {"attributes": piece["attributes"] | {"alt": alt}} if alt else piece

    return [x | {"pieces": list(map(described, x["pieces"]))} for x in shown]


def output_nodes(state: LessonState, outputs: list[Any], shown: list[Shown], line: int) -> Fragment:
    visible = [form for x, form in zip(outputs, shown, strict=True) if not is_only_glued(x)]
    for warning in dict.fromkeys(x for form in visible for x in form["warnings"]):
        state.report.warn(line, warning)
    state.lesson.chart_libraries.extend(x for form in visible for x in form["libraries"])
    return Fragment(
        Tag("div", {}, Fragment(_node(state, dict(x), line) for x in form["pieces"]))
        for form in visible
    )


def _node(state: LessonState, piece: dict[str, Any], line: int) -> Node:
    if "items" in piece:
        drawing = Drawing(Json(piece["items"]), drawing_context(state))
        return Tag("div", {"class": "result"}, Fragment([drawing]))
    if kind := piece.get("image"):
        content = _joined(piece["content"]).encode()
        with suppress(binascii.Error):
            is_text = "svg" in kind and b"<" in content
            content = content if is_text else binascii.a2b_base64(content)
        name = f"output{ending_of(kind)}"
        try:
            return state.embed(name, content, piece["attributes"])
        except UnreadableError as error:
            state.report.warn(line, f"an SVG that this cell shows is left out, since {error}")
            return Tag("span", {"class": "absent-image"}, Fragment([piece["attributes"]["alt"]]))
    return Trusted(piece["html"])


def _joined(text: object) -> str:
    whole = "".join(map(str, text)) if isinstance(text, list) else str(text)
    return whole.encode(errors="replace").decode()
