"""Writes the table's rows as a course in each dialect."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass

import yaml

from tests.docs.rows import JUPYTER, MYST, OWN, QUARTO, Cell
from tests.docs.table import CELL_OPTIONS, FILES, FORMS, PYTHON, TAG_PAIRS, WITH_PYTHON
from tests.load.books import code, notebook, printed, text

CELLS = "cells"
"""The one lesson that is run, since each would start Python anew."""
FRONT_MATTER = "---\ntitle: Lesson\n---\n"


def _lines(mark, options):
    return "".join(f"{mark}{key}: {json.dumps(value)}\n" for key, value in options.items())


def _as_yaml(options):
    return f"---\n{yaml.safe_dump(options)}---\n" if options else ""


SPELLINGS = {
    "colons": lambda x: f"```{{code-cell}} python\n{_lines(':', x.options)}{x.code}\n```",
    "yaml": lambda x: f"```{{code-cell}} python\n{_as_yaml(x.options)}{x.code}\n```",
    "chunk": lambda x: f"```{{python}}\n{_lines('#| ', x.options)}{x.code}\n```",
    "metadata": lambda x: code(x.code, *x.outputs, **x.options),
    "comments": lambda x: code(_lines("#| ", x.options) + x.code, *x.outputs),
}


@dataclass(frozen=True)
class Course:
    dialect: str
    ending: str
    spellings: tuple[str, ...]
    """The ways to give a cell its options."""

    def __str__(self):
        return f"{self.dialect}{self.ending}"

    @property
    def stores(self):
        return self.ending == ".ipynb"

    def forms(self, executed):
        """By their slugs. Running changes nothing in a lesson that has no cell."""
        return {
            slug(number, form): form
            for number, form in enumerate(FORMS)
            if (form.has_cells or not executed)
            and (self.stores or not form.only_stored)
            # Another dialect's form must not stop the build of an imported one.
            and (self.dialect in form.dialects or not (self.dialect == OWN or form.has_cells))
        }

    def cell_options(self):
        """By a word that marks all that each one shows."""
        return {
            f"{spelling}{number}x": (spelling, row)
            for spelling in self.spellings
            for number, row in enumerate(self._rows(spelling))
        }

    def _rows(self, spelling):
        if spelling != "metadata":
            return [row for row in CELL_OPTIONS if not row.only_in_metadata]
        return CELL_OPTIONS + TAG_PAIRS if self.dialect == JUPYTER else CELL_OPTIONS

    def files(self, executed):
        lessons, kernels, files = defaultdict(list), {}, dict(FILES)
        for name, form in self.forms(executed).items():
            spelt = json.dumps([self._spelt(x, self.spellings[0]) for x in form.pieces])
            lessons[lesson_of(name, form)] += json.loads(spelt.replace("SLUG", name))
            kernels[lesson_of(name, form)] = form.kernel
            if form in WITH_PYTHON and self.dialect == OWN:
                files[f"{name}.py"] = PYTHON
        for mark, (spelling, row) in self.cell_options().items():
            lessons[CELLS] += [self._spelt(x, spelling) for x in _cells(mark, row)]
        files |= {x + self.ending: self._joined(lessons[x], kernels[x]) for x in lessons}
        return files | self._settings([x for x in lessons if x.endswith("tableofcontents")])

    def _spelt(self, piece, spelling):
        if isinstance(piece, Cell):
            return SPELLINGS[spelling](piece)
        return text(piece) if self.stores else piece

    def _joined(self, pieces, kernel):
        if self.stores:
            return notebook(text(FRONT_MATTER), *pieces, kernelspec={"language": kernel})
        return "\n\n".join([FRONT_MATTER, *pieces]) + "\n"

    def _settings(self, with_sections):
        chapters = [{"file": x, "sections": [{"file": "target"}]} for x in with_sections]
        settings = {
            OWN: {"site.yml": {"bibliography": "works.bib"}},
            JUPYTER: {"site.yml": {"bibliography": "works.bib"}},
            MYST: {
                "_toc.yml": {"format": "jb-book", "root": "index", "chapters": chapters},
                "_config.yml": {"parse": {"myst_substitutions": {"name": "value"}}},
            },
            QUARTO: {
                "_quarto.yml": {"project": {"type": "website"}},
                "_variables.yml": {"name": "value"},
            },
        }[self.dialect]
        return {"index.md": "Welcome."} | {x: yaml.safe_dump(y) for x, y in settings.items()}


COURSES = [
    Course(OWN, ".md", ("yaml", "colons", "chunk")),
    Course(JUPYTER, ".ipynb", ("metadata", "comments")),
    Course(MYST, ".md", ("yaml", "colons")),
    Course(MYST, ".ipynb", ("metadata",)),
    Course(QUARTO, ".qmd", ("chunk",)),
    Course(QUARTO, ".ipynb", ("comments", "metadata")),
]


def slug(number, form):
    return f"f{number}{re.sub('[^a-z]', '', form.names[0].lower())}"


def lesson_of(name, form):
    return CELLS if form.is_run else name


def _cells(mark, row):
    """One with the options, and one that tells whether it ran. No output is spelt in the code."""
    last = f"raise ValueError('{mark}' + 'value')" if row.raises else f"'{mark}' + 'value'"
    source = f"""import sys  # {mark}code
{mark} = True
print('{mark}' + 'stdout')
print('{mark}' + 'stderr', file=sys.stderr)
{last}"""
    value = {"output_type": "execute_result", "data": {"text/plain": f"{mark}value-stored"}}
    error = {"output_type": "error", "ename": "ValueError", "evalue": f"{mark}value-stored"}
    streams = [printed(f"{mark}{name}-stored\n", name) for name in ("stdout", "stderr")]
    return [
        Cell(source, [*streams, error if row.raises else value], row.options),
        Cell(f"print('{mark}' + ('ran' if '{mark}' in globals() else 'skipped'))"),
    ]
