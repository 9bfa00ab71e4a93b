"""Notebooks with charts, animations, styled tables and widgets, as a real Jupyter saves them."""

import json
from base64 import b64encode
from pathlib import Path

import nbformat

from tests.jupyter import notebook_client

VIDEO = b64encode(Path(__file__).with_name("fading.mp4").read_bytes()).decode()
CELLS = {
    "charts": [
        """import plotly.graph_objects as go, numpy as np, altair as alt, pandas as pd
from IPython.display import HTML, display
days = ["Mon", "Tue", "Wed"]
bars = [go.Bar(x=days, y=np.array([41, 67, 52]), name="Adults"), go.Bar(x=days, y=[5, 6, 7])]
go.Figure(bars, layout={"title": "Visits </script>"})""",
        """points = pd.DataFrame({"x": range(30), "y": range(100, 130), "kind": ["a", "b"] * 15})
chart = alt.Chart(points, width=600).mark_bar().encode(x="x:O", y="y", color="kind", tooltip="y")
chart.interactive(bind_x=False).configure_scale(bandPaddingInner=0)""",
        'HTML("<b>Trend</b>" + go.Figure(go.Scatter(y=[3, 1, 2])).to_html(include_plotlyjs="cdn"))',
        'go.Figure(go.Choropleth(locations=["AUS", "NZL"], z=[1, 2])).update_geos(scope="oceania")',
        'go.Figure(go.Table(header={"values": ["Town"]}, cells={"values": [["Busan"]]}))',
    ],
    "tables": [
        """import plotly.express as px
go.Figure(go.Contour(z=np.array([[1, 2, 3], [4, 5, 6]]), x=[10, 20, 30], y=["a", "b"]))""",
        "go.Figure(go.Surface(z=[[7, 8]], x=[[0.5, 1.5]]))",
        "go.Figure(go.Heatmap(z=[[7, 8]], y0=5, dy=10, transpose=True))",
        'go.Figure(go.Bar(x=[["a", "a", "b"], ["u", "v", "u"]], y=[1, 2, 3]))',
        """both = [go.Bar(y=[80], name="A"), go.Scatter(y=[3], name="B", yaxis="y2")]
go.Figure(both, {"yaxis": {"title": "Rain"}, "yaxis2": {"title": "Heat"}})""",
        """tips = pd.DataFrame({"day": ["Mon", "Mon"], "tip": [1, 2], "meal": ["tea", "lunch"]})
px.scatter(tips, x="day", y="tip", color="meal", facet_col="meal")""",
        'px.bar(tips, x="day", y="tip", facet_col="meal", facet_row="tip")',
        'px.bar(tips, x="day", y="tip", facet_col="meal", facet_col_wrap=1)',
        'px.pie(tips, names="day", values="tip", facet_col="meal")',
        'px.histogram(tips, x="day", y="tip")',
        'alt.Chart(alt.Data(values=[{"runs": [123456] * 9}])).mark_point()',
        'go.Figure(go.Bar(y=np.float32([0.1])), {"yaxis": {"title": "<b>age</b> < 30 or > 60"}})',
        """px.timeline([{"a": "2026-01-01", "b": "2026-01-03", "job": "dig"}], "a", "b", "job")""",
        """band = alt.Chart(pd.DataFrame({"low": [1, 2]})).mark_rule().encode(y="low")
band + alt.Chart(pd.DataFrame({"seen": [4, 5, 6]})).mark_point().encode(y="seen")""",
        'px.bar(tips, x="day", y="tip", animation_frame="meal")',
    ],
    "colours": [
        'go.Figure(go.Scatter(y=[1, 2], line_color="black"))',
        'go.Figure(go.Table(cells={"values": [[1]], "fill_color": "lavender"}))',
        'alt.Chart(tips).mark_line().encode(x="tip", color=alt.value("#223"))',
        'go.Figure(go.Sankey(link={"source": ["0"], "target": ["1"], "value": [8]}))',
        'px.scatter(tips, x="day", y="tip", color="meal", title="Error $x^2$")',
    ],
    "hostile": [
        """import plotly.graph_objects as go, altair as alt
OUTSIDE = "http://outside.invalid/"
picture = {"source": OUTSIDE + "a.png", "x": 0, "y": 1, "sizex": 1, "sizey": 1}
text = "<img src=x onerror='window.ran = 1'><a href='javascript:window.ran = 1'>go</a>"
text += f"<span style='cursor:url({OUTSIDE}e.png),auto'>here</span>"
button = {"label": "Swap", "method": "relayout", "args": ["images[0].source", OUTSIDE + "f.png"]}
menus = [{"type": "buttons", "buttons": [button]}]
go.Figure(go.Scatter(y=[1]), layout={"images": [picture], "title": text, "updatemenus": menus})""",
        """bind = {"input": "image", "src": OUTSIDE + "b.png", "onerror": "window.ran = 1"}
text = {"input": "text", "name": "Text", "autofocus": "", "onfocus": "window.ran = 1"}
cursor = f"url({OUTSIDE}d.png), auto"
spec = {
    "data": {"values": [{"image": OUTSIDE + "c.png"}]},
    "params": [{"name": "a", "bind": bind}, {"name": "b", "bind": text}],
    "layer": [
        {"mark": "image", "encoding": {"url": {"field": "image"}}},
        {"mark": {"type": "rect", "cursor": cursor, "tooltip": {"content": "data"}}},
    ],
    "width": 200, "height": 200,
}
display({"application/vnd.vegalite.v5+json": spec}, raw=True)""",
        'alt.Chart(OUTSIDE + "data.csv").mark_point().encode(x="a:Q")',
        "go.Figure(go.Scattermap(lat=[37.5], lon=[127]))",
        'display({"application/vnd.plotly.v1+json": {"data": 7}}, raw=True)',
    ],
    "films": [
        """import matplotlib.pyplot as plt, pandas as pd
from IPython.display import HTML
from matplotlib.animation import FuncAnimation
figure, axes = plt.subplots(figsize=(3, 2))
(wave,) = axes.plot([0, 3])
film = FuncAnimation(figure, lambda k: wave.set_ydata([k, 3 - k]), frames=4, interval=50)
plt.close(figure)
HTML(film.to_jshtml())""",
        # matplotlib makes its tag from this attribute, and would otherwise need ffmpeg.
        f"""film._base64_video, film._video_size = "{VIDEO}", 'width="64" height="48"'
HTML(film.to_html5_video())""",
        """scores = pd.DataFrame({"quiz": [7, 9, 4], "lab": [8, 5, 6]})
style = scores.style.highlight_max("quiz", color="gold").bar("lab", color="#d65f5f")
style.set_table_styles([{"selector": "th", "props": "color: navy; background: url(x.png)"}])""",
    ],
    "mixed": [
        'HTML("<h4>Before</h4>" + film.to_jshtml() + "<p>After</p>")',
        'HTML("<p>Two</p>" + film.to_jshtml() + film.to_jshtml())',
        """HTML(alt.Chart(tips).mark_bar().to_html() + alt.Chart(tips).mark_line().to_html())""",
        """rules = [("td.col0", "color: red"), ("td", "color: blue")]
style = scores.style.set_table_styles([{"selector": x, "props": y} for x, y in rules])
style = style.map(lambda x: {9: "visibility: hidden", 4: "opacity: 0"}.get(x))
style.set_caption("Marks").format("<b>{}</b>")""",
        'scores.style.set_table_styles([{"selector": ".col0", "props": "display: none"}])',
    ],
    "saved": [
        """import ipywidgets as w
@w.interact(n=(1, 9), unit=["cm", "km"])
def double(n=4, unit="km"):
    print(2 * n, unit)""",
        "w.Controller()",
    ],
}


def saved_by_jupyter():
    """Each notebook's text by its file name. They run as one, since a kernel is slow to start."""
    cells = {name: list(map(nbformat.v4.new_code_cell, own)) for name, own in CELLS.items()}
    whole = nbformat.v4.new_notebook(cells=[x for own in cells.values() for x in own])
    notebook_client(whole, kernel_name="python3").execute()
    run = iter(whole.cells)
    parts = {name: [next(run) for _ in own] for name, own in cells.items()}
    return {f"{x}.ipynb": json.dumps(whole | {"cells": own}) for x, own in parts.items()}
