"""Reads the shipped units, and runs their experiments at the settings of their prompts."""

import ast
import inspect
import re
import runpy
import shlex
from functools import cache

import numpy as np
import pytest

from pycore.lab.results import as_data
from tests.command import PROJECT

CONTENT = PROJECT / "content"


def source(unit, language="en"):
    return (CONTENT / f"{unit}.{language}.md").read_text(encoding="utf-8")


@cache
def names(unit):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(CONTENT)
        return runpy.run_path(str(CONTENT / f"{unit.replace('-', '_')}.py"))


def prompts(unit, language="en"):
    """Each prompt's title, its experiment, and its settings as written."""
    blocks = re.findall(r"^:+ (experiment|try) (.*?)(?: \{(.*)\})?$", source(unit, language), re.M)
    for kind, title, options in blocks:
        if kind == "experiment":
            function = title
        else:
            yield title, function, dict(option.split("=") for option in shlex.split(options))


class Shown(dict):
    """A result's readouts by name, and its tables as dicts of columns."""

    def __init__(self, function, settings):
        self.function, self.settings = function, settings
        self.items_by_name = {item["name"]: item for item in as_data(function(**settings))}
        for name, item in self.items_by_name.items():
            if item["kind"] == "readout":
                self[name] = item["value"]
            elif item["kind"] == "table":
                self[name] = {column["name"]: column["values"] for column in item["columns"]}

    def then(self, **changes):
        return Shown(self.function, self.settings | changes)

    def at_defaults(self):
        return Shown(self.function, {})

    def note(self, name):
        return self.items_by_name[name]["note"]


def argument(text, default):
    if isinstance(default, np.ndarray):
        return np.array([point.split(",") for point in text.split(";")], float)
    return text if isinstance(default, str) else ast.literal_eval(text.title())


@cache
def finished(experiment):
    """The experiment as a function to its last result. Training is slow, so it is remembered."""
    if not inspect.isgeneratorfunction(experiment):
        return experiment

    @cache
    def last(**settings):
        *_, result = experiment(**settings)
        return {name: item for name, item in result.items() if name != "progress"}

    return last


def curve(shown, chart, name):
    (series,) = (x for x in shown.items_by_name[chart]["series"] if x["name"] == name)
    return np.array(series["values"])


class Outcomes:
    """The checks of what some units' prompts say will happen."""

    def __init__(self, units):
        self.checks = {}
        self.prompts = {(unit, title): rest for unit in units for title, *rest in prompts(unit)}

    def __call__(self, unit, title):
        return lambda check: self.checks.setdefault((unit, title), check)

    def check(self, unit, title):
        function, written = self.prompts[unit, title]
        experiment = names(unit)[function]
        parameters = inspect.signature(experiment).parameters
        settings = {name: argument(x, parameters[name].default) for name, x in written.items()}
        self.checks[unit, title](Shown(finished(experiment), settings), names(unit))
