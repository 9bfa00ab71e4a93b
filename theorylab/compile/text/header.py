"""The texts of the front matter, which are parsed, computed and typeset as the body is."""

from xml.etree.ElementTree import Element

from theorylab.compile.state import LessonState
from theorylab.compile.text.structure import take_title
from theorylab.load.lesson_files import names_a_lesson
from theorylab.model.sources import Text

ABSENT = Text("", 1)


class Header:
    def __init__(self, state: LessonState, body: Element) -> None:
        self._state, matter = state, state.matter
        self.title = take_title(state, body)
        # A subtitle serves as the summary if there is no summary.
        self.summary = state.inline(matter.summary or matter.subtitle or ABSENT)
        self.subtitle = state.inline((matter.summary and matter.subtitle) or ABSENT)
        self.labels = {name: state.inline(text) for name, text in matter.labels.items()}
        self.prerequisites = [self._prerequisite(x) for x in matter.prerequisites if x.value]

    def elements(self) -> list[Element]:
        texts = [self.title, self.subtitle, self.summary]
        return [*texts, *self.labels.values(), *self.prerequisites]

    def _prerequisite(self, text: Text) -> Element:
        if names_a_lesson(text.value):
            holder = Element("span")
            holder.append(Element("a", href=text.value, line=str(text.line)))
        else:
            holder = self._state.inline(text)
        for link in holder.iter("a"):
            if "wiki" in link.attrib or names_a_lesson(link.get("href", "")):
                link.set("prerequisite", "true")
        return holder
