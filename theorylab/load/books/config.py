"""One settings file of another tool, and the files that it names."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Self

from theorylab import limits
from theorylab.load.fields import Fields
from theorylab.load.value import Value
from theorylab.model.folder import Folder, beside, composed, naturally
from theorylab.model.problems import Problem, Report, suggestion
from theorylab.model.sources import ENDINGS, Text


class Config:
    def __init__(self, folder: Folder, root: Value, report: Report) -> None:
        self.folder = folder
        self.root = root
        self.report = report
        self.excluded: set[str] = set()
        """The files that the settings exclude, even if the outline names them."""
        self._listed: set[int] = set()

    @classmethod
    def read(cls, folder: Folder, path: str, problems: list[Problem]) -> Self:
        source = composed(folder.text(path)) if path in folder.files else ""
        root = Value(Fields(source, folder.report(path, problems)).compose())
        return cls(folder, root, folder.report(path, problems).lenient())

    def entries(self, listed: Value, depth: int) -> list[Value]:
        """The items of an outline list. A list is read only once, as aliases can form a cycle."""
        if id(listed.node) in self._listed or depth > limits.NESTING:
            return []
        self._listed.add(id(listed.node))
        return listed.items

    def lesson(self, name: Value) -> Text | None:
        """The lesson that an outline entry names, perhaps without its extension, or None."""
        path, line = beside("", name.text), name.located.line
        # Prefer the notebook of a Jupytext pair, since it has the outputs.
        for candidate in (path + ending for ending in ("", ".ipynb", *ENDINGS, ".rst")):
            if candidate in self.folder.files:
                if candidate in self.excluded and candidate.lower().endswith(ENDINGS):
                    self.report.warn(line, f"'{candidate}' is left out: the settings exclude it")
                    return None
                if candidate.lower().endswith(ENDINGS):
                    return Text(candidate, line)
                ending = posixpath.splitext(candidate)[1]
                self.report.warn(line, f"'{candidate}' is left out: a {ending} file is not read")
                return None
        hint = suggestion(path, (x for x in self.folder.files if x.endswith(ENDINGS)))
        self.report.warn(line, f"there is no lesson '{name.text}'{hint}")
        return None

    def matching(self, pattern: Value) -> Iterator[Text]:
        wanted = beside("", pattern.text).replace("**/", "*")
        for path in sorted(
            self.folder.files.keys() - self.excluded, key=lambda x: (naturally(x), x)
        ):
            stem, ending = posixpath.splitext(path)
            is_deeper = path.count("/") > wanted.count("/") and "**" not in pattern.text
            is_match = fnmatchcase(path, wanted) or fnmatchcase(stem, wanted)
            if ending in ENDINGS and is_match and not is_deeper:
                yield Text(path, pattern.located.line)

    def files(self, names: Value) -> list[str]:
        """The paths of the named files. A missing file is left out, with a warning."""
        found = []
        for name in names.items:
            if (path := beside("", name.text)) in self.folder.files:
                found.append(path)
            else:
                cause = f"there is no file '{name.text}' in the source folder"
                self.report.warn(name.located.line, cause)
        return found
