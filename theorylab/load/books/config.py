"""One settings file of another tool, and the files that it names."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from theorylab import limits
from theorylab.load.data import named_files
from theorylab.load.value import Value
from theorylab.model.folder import Folder, beside, composed, naturally
from theorylab.model.problems import Problem, suggestion
from theorylab.model.sources import ENDINGS, Text


class Config:
    def __init__(self, folder: Folder, path: str, problems: list[Problem]) -> None:
        """Reads the file at `path`. A missing file has no settings."""
        report = folder.report(path, problems)
        self.folder = folder
        self.path = path
        self.root = Value.of(composed(folder.text(path)) if path in folder.files else "", report)
        self.report = report.lenient()
        self.excluded: set[str] = set()
        """The files that the settings exclude, even if the outline names them."""
        self._listed: set[int] = set()

    def other(self, path: str) -> "Config":
        return Config(self.folder, path, self.report.problems)

    def entries(self, listed: Value, depth: int) -> list[Value]:
        """The items of an outline list. A list is read only once, as aliases can form a cycle."""
        if id(listed.node) in self._listed or depth > limits.NESTING:
            return []
        self._listed.add(id(listed.node))
        return listed.items

    def named(self, name: Value) -> list[Text]:
        """The lesson, if any, that an outline entry names, perhaps without its extension."""
        if not name:
            return []
        path, line, files = beside("", name.text), name.located.line, self.folder.files
        # Prefer the notebook of a Jupytext pair, since it has the outputs.
        candidates = (path + ending for ending in ("", ".ipynb", *ENDINGS, ".rst"))
        if not (found := next((x for x in candidates if x in files), None)):
            hint = suggestion(path, (x for x in files if x.endswith(ENDINGS)))
            cause = f"there is no lesson '{name.text}'{hint}"
        elif not found.lower().endswith(ENDINGS):
            cause = f"'{found}' is left out: a {posixpath.splitext(found)[1]} file is not read"
        elif found in self.excluded:
            cause = f"'{found}' is left out: the settings exclude it"
        else:
            return [Text(found, line)]
        self.report.warn(line, cause)
        return []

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

    def files(self, names: Value, holder: str = "") -> list[str]:
        """The files that are named, relative to the file `holder`. A missing one gets a warning."""
        return named_files((x.located for x in names.items), holder, self.folder, self.report)
