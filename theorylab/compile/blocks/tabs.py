"""Tabs, which show one panel at a time. Without scripts, and in print, all panels show."""

from theorylab.compile.block import Block
from theorylab.compile.converter import Converter
from theorylab.model.frozen import frozen
from theorylab.model.nodes import Fragment, Record, Templated


@frozen
class Panel(Record):
    id: str
    title: Fragment
    body: Fragment
    selected: bool


@frozen
class TabsNode(Templated):
    template = "tabs"
    id: str
    name: str
    introduction: Fragment
    panels: list[Panel]


class Tab(Block):
    names = ("tab",)
    known_options = ("selected",)
    belongs_in = "tabs"


class Tabs(Block):
    names = ("tabs",)

    def node(self, convert: Converter) -> TabsNode:
        tabs = self.take(Tab)
        if not tabs:
            self.error("a tabs block needs '::: tab Title' blocks inside it")
        chosen = next((x for x in tabs if "selected" in x.options), tabs[0] if tabs else None)
        name = f"tl-tabs-{self.state.next_number('tabs')}"
        introduction = convert.inside(self.element)
        panels = [
            Panel(
                tab.id or f"{name}-{number}",
                convert.echo.naming(tab.title) or Fragment([str(number)]),
                convert.inside(tab.element),
                tab is chosen,
            )
            for number, tab in enumerate(tabs, 1)
        ]
        return TabsNode(self.id, name, introduction, panels)
