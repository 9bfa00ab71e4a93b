"""Takes the data out of the HTML that draws a chart or an animation with a script.

A page never runs an output's script, so it draws that data itself.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

RESULT = "application/vnd.theorylab.result+json"
PLOTLY = "application/vnd.plotly.v1+json"
VEGA_LITE = "application/vnd.vegalite.v6+json"
VEGA = "application/vnd.vega.v6+json"
ANIMATION = "application/vnd.theorylab.animation+json"
WIDGET = "application/vnd.jupyter.widget-view+json"
DRAWN = {PLOTLY, VEGA_LITE, VEGA, ANIMATION, WIDGET}
"""The media types from other libraries whose data the page draws."""

ANY_VEGA = r"application/vnd\.vega(lite)?\.v\d+[+.]json"
PLOTLY_CALL = r'Plotly\.newPlot\(\s*"[\w-]+",'
VEGA_CALL = r'(?:\}\)\(|(?:var|const) spec = )(?=\{")'
PLAYER_CALL = r"new Animation\(frames, img_id, slider_id, ([\d.]+)"
PLAYER = r'(?s)<div class="animation".*?</form>|<video .*?</video>'
FRAME = r'frames\[\d+\] = "data:(image/[\w+]+);base64,([^"]*)"'
VIDEO = (
    r'<video width="(\d+)" height="(\d+)" controls autoplay( loop)?>\s*'
    r'<source type="video/mp4" src="data:video/mp4;base64,([^"]*)">[^<]*</video>'
)


def as_data(forms: Mapping[str, Any]) -> dict[str, Any]:
    """The forms of an output, with a chart or an animation under one of the `DRAWN` types."""
    found = {_usual_type(kind): form for kind, form in forms.items()}
    html = found.get("text/html")
    if not isinstance(html, str) or ("<script" not in html and "<video" not in html):
        return found
    if DRAWN.isdisjoint(found):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            found |= _in_html(html)
    if not DRAWN.isdisjoint(found) or _only_loads_plotly(html):
        del found["text/html"]
        rest = re.sub(r"(?s)<(script|style)\b.*?(?:</\1>|\Z)", "", html)
        rest = re.sub(PLAYER, "", rest) if ANIMATION in found else rest
        if re.sub(r"<[^<>]*>", "", rest).strip():
            found["text/html"] = rest
    return found


def _usual_type(kind: str) -> str:
    if version := kind.startswith("application/vnd.vega") and re.fullmatch(ANY_VEGA, kind):
        return VEGA_LITE if version[1] else VEGA
    return kind


def _only_loads_plotly(html: str) -> bool:
    """Whether this is the output with which Plotly's notebook renderers load their library."""
    return "window.PlotlyConfig" in html[:500] and "plotly-graph-div" not in html


def _in_html(html: str) -> dict[str, Any]:
    plots, players = (list(re.finditer(x, html)) for x in (PLOTLY_CALL, PLAYER_CALL))
    specs = list(re.finditer(VEGA_CALL, html)) if "vega-embed" in html else []
    if len(plots + players + specs) > 1:
        return {}  # Only one fits an output's data, so the build warns of this HTML.
    if plots:
        return {PLOTLY: _plotly(html, plots[0].end())}
    if specs:
        spec = _value_at(html, specs[0].end())[0]
        return {VEGA_LITE if "vega-lite" in spec["$schema"] else VEGA: spec}
    if players:
        frames = [{kind: re.sub(r"[\\\s]", "", x)} for kind, x in re.findall(FRAME, html)]
        loops = not re.search(r'value="once"[^>]*checked', html)
        about = {"frames": frames, "interval": float(players[0][1]), "loops": loops}
        return {ANIMATION: about} if frames else {}
    if video := re.fullmatch(VIDEO, html.strip()):
        size = {"width": int(video[1]), "height": int(video[2])}
        return {ANIMATION: {"video": "".join(video[4].split()), "loops": bool(video[3]), **size}}
    return {}


def _plotly(html: str, start: int) -> dict[str, Any]:
    data, end = _value_at(html, start)
    figure = {"data": data, "layout": _value_at(html, html.index(",", end) + 1)[0]}
    if call := re.compile(r"Plotly\.addFrames\('[\w-]+',").search(html, end):
        figure["frames"] = _value_at(html, call.end())[0]
    return figure


def _value_at(text: str, start: int) -> tuple[Any, int]:
    """The JSON value that comes next, and where it ends."""
    while text[start].isspace():
        start += 1
    return json.JSONDecoder(parse_constant=lambda _: None).raw_decode(text, start)
