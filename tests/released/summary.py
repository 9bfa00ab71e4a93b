"""What a built site says, without how it is marked up."""

import importlib
import inspect
import re

from tests.pages import formulas, page, prose

MODULES = ("bounds", "coin_flippers", "lab", "pac_bayes", "posteriors", "threshold")


def summary(site):
    pages = {x.relative_to(site).as_posix(): page(x).main for x in sorted(site.rglob("*.html"))}
    return {
        path: {
            "text": [
                text
                for x in main.select(".prose :is(p, li, td, h2, pre), h1")
                if (text := words(x))
            ],
            "formulas": [unit_aside(x) for x in formulas(main)],
            "ids": [x["id"] for x in main.select("[id]") if not x["id"].startswith("tl-")],
            "readouts": [x["data-value"] for x in main.select("[data-value]")],
            "controls": [x["name"] for x in main.select("fieldset [name]")],
            "questions": [x["data-question"] for x in main.select("[data-question]")],
            "options": [x["data-option"] for x in main.select("[data-option]")],
        }
        for path, main in pages.items()
        if path != "progress.html"
    }


def words(element):
    """A reference to a lesson that has no number may come to name it."""
    return re.sub(r"(Figure \d+) \(.*?\)", r"\1", unit_aside(prose(element)))


def unit_aside(text):
    """A reference's number may come to carry its unit's, as in "Theorem 3.2"."""
    return re.sub(r"(Theorem |Figure |\(|\\tag\{)\d+\.(?=\d)", r"\1", text)


def api():
    found = {}
    for name in MODULES:
        module = importlib.import_module(f"pycore.{name}")
        for member, value in vars(module).items():
            is_ours = getattr(value, "__module__", "").startswith("pycore")
            if member[0] != "_" and (
                is_ours or member.isupper() or member in getattr(module, "__all__", ())
            ):
                found[f"{name}.{member}"] = _parameters(value) if is_ours else []
    return found


def _parameters(value):
    try:
        return list(inspect.signature(value).parameters)
    except (TypeError, ValueError):
        return []
