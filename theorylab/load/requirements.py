"""The packages that a course names in requirements.txt or environment.yml."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from theorylab.load.value import Value
from theorylab.model.problems import Problem, Report

FILES = ("requirements.txt", "environment.yml", "environment.yaml")
FOLDERS = (".", "binder", ".binder")
# The pure-Python packages of the `anaconda` metapackage that Pyodide may lack.
IN_ANACONDA = ("seaborn", "plotly", "sympy", "networkx", "openpyxl", "xlrd", "requests", "tqdm")
CONDA = re.compile(r"(?:[\w-]+::)?([\w.-]+) *(?:=([\d.]*\d)(?:\.?\*)?(?:=\S+)?|([<>=!~].*))?")


def declared_packages(source: Path, problems: list[Problem]) -> tuple[str, ...]:
    """The requirements declared in the source folder, or else in its parent.

    The files are often at the top of the repository. They list a course's tools as well, so a
    requirement counts only if a lesson imports it.
    """
    for top in (source, source.resolve().parent):
        if files := [x for y in FOLDERS for name in FILES if (x := top / y / name).is_file()]:
            return tuple(dict.fromkeys(x for file in files for x in _read(file, (), problems)))
    return ()


def _read(file: Path, within: tuple[Path, ...], problems: list[Problem]) -> Iterator[str]:
    """The requirements in a file and those it includes. Validating them is left to pip or conda."""
    if file.resolve() in within:
        return
    for line in _lines(file, Report(str(file), problems)):
        if other := re.match(r"\s*(?:-r|--requirement)[ =]*(\S+)", line):
            yield from _read(file.parent / other[1], (*within, file.resolve()), problems)
        elif re.match(r"\s*[A-Za-z]", line):
            yield re.split(r"\s(?:#|--)", line)[0].strip()


def _lines(file: Path, report: Report) -> list[str]:
    unread = "its packages are not read"
    try:
        text = file.read_text("utf-8-sig")
        if file.suffix in (".yml", ".yaml"):
            return list(_of_conda(text.replace("\xa0", " ")))
        return text.replace("\\\n", " ").splitlines()
    except OSError as error:
        report.warn(1, f"{unread}: {error.strerror}")
    except UnicodeError:
        report.warn(1, f"{unread}, since it is not UTF-8; save it again with the encoding UTF-8")
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        report.warn(line, f"{unread}, since this is not valid YAML")
    return []


def _of_conda(text: str) -> Iterator[str]:
    for item in Value(yaml.compose(text, yaml.BaseLoader))["dependencies"].items:
        yield from item["pip"].texts
        if match := CONDA.fullmatch(item.text):
            name, series, versions = match.groups()
            yield name + (f"=={series}.*" if series else versions or "")
            yield from IN_ANACONDA if name == "anaconda" else ()
