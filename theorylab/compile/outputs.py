"""A cell's outputs, stored or just computed, as nodes."""

import binascii
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import repeat
from typing import Any
from xml.etree.ElementTree import Element

from theorylab.compile.function_block import drawing_context
from theorylab.compile.state import LessonState, Typeset
from theorylab.media import MEDIA_TYPES
from theorylab.model.cells import Shown
from theorylab.model.nodes import Drawing, Fragment, Json, Node, Tag, Trusted
from theorylab.svg.reading import UnreadableError

TEXTS = {"stream": ("name", "text"), "error": ("ename", "evalue"), "remark": ("about", "subject")}


def settled(events: Iterable[Any]) -> list[Any]:
    """The final outputs, after applying clears, merging adjacent streams and joining lines."""
    outputs: list[Any] = []
    for event in events:
        kind = event.get("output_type") if isinstance(event, dict) else None
        if kind == "clear":
            outputs.clear()
        elif kind in TEXTS:
            event = event | {key: _joined(event.get(key, "")) for key in TEXTS[kind]}
            last = outputs[-1] if outputs else {}
            if kind == "stream" == last.get("output_type") and event["name"] == last["name"]:
                last["text"] += event["text"]
            else:
                outputs.append(event | {"traceback": list(map(str, event.get("traceback") or ()))})
        elif kind in ("display_data", "execute_result") and isinstance(event.get("data"), dict):
            forms = {x: form if "json" in x else _joined(form) for x, form in event["data"].items()}
            outputs.append(event | {"data": forms, "metadata": event.get("metadata") or {}})
    return outputs


def without_bulk(output: Mapping[str, Any]) -> dict[str, Any]:
    """The output with its non-text data blanked, since choosing a MIME type needs only the text."""
    forms = {x: form if x.startswith("text/") else "" for x, form in output.get("data", {}).items()}
    return {**output, "data": forms} if "data" in output else dict(output)


def glued_as(output: Mapping[str, Any]) -> tuple[str, str] | None:
    """The name that `glue` gave the output, and the MIME prefix that hides it in its own cell."""
    match output:
        case {"data": dict(), "metadata": {"scrapbook": {"name": str(name), **about}}}:
            return name, str(about.get("mime_prefix") or "")
    return None


def is_only_glued(output: Mapping[str, Any]) -> bool:
    return bool((glued := glued_as(output)) and glued[1])


def shown_forms(state: LessonState, outputs: list[Any]) -> list[Shown]:
    strings, macros = state.strings_starting("cell_"), state.lesson.macros
    light: list[Any] = list(map(without_bulk, outputs))
    shown = state.tools.typesetter.outputs({"outputs": light, "strings": strings, "macros": macros})
    # Record the HTML as typeset, so that the page gets the fonts and characters that it uses.
    html = "".join(str(form.get("html", "")) for form in shown)
    state.typeset[Element("outputs")] = Typeset(html, html)
    return shown


def with_alts(shown: list[Shown], alts: list[str]) -> list[Shown]:
    """Sets the images' alt text, as scripts/cells/area.ts does when a reader runs the cell."""
    remaining = repeat(alts[0]) if len(alts) == 1 else iter(alts)

    def described(form: Any) -> Any:
        alt = "image" in form and next(remaining, "")
        return form | {"attributes": form["attributes"] | {"alt": alt}} if alt else form

    return list(map(described, shown))


def output_nodes(state: LessonState, outputs: list[Any], shown: list[Shown], line: int) -> Fragment:
    pairs = zip(outputs, shown, strict=True)
    nodes = (_node(state, x, dict(form), line) for x, form in pairs if not is_only_glued(x))
    return Fragment(Tag("div", {}, Fragment([node])) for node in nodes)


def _node(state: LessonState, output: Any, form: dict[str, Any], line: int) -> Node:
    if "result" in form:
        drawing = Drawing(Json(output["data"][form["result"]]), drawing_context(state))
        return Tag("div", {"class": "result"}, Fragment([drawing]))
    if kind := form.get("image"):
        content = output["data"][kind].encode()
        with suppress(binascii.Error):
            content = content if "svg" in kind else binascii.a2b_base64(content)
        name = f"output{MEDIA_TYPES.guess_extension(kind)}"
        try:
            return state.embed(name, content, form["attributes"])
        except UnreadableError as error:
            state.report.warn(line, f"an SVG that this cell shows is left out, since {error}")
            return Tag("span", {"class": "absent-image"}, Fragment([form["attributes"]["alt"]]))
    return Trusted(form["html"])


def _joined(text: object) -> str:
    whole = "".join(map(str, text)) if isinstance(text, list) else str(text)
    return whole.encode(errors="replace").decode()
