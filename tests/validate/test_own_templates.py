from tests.published import attempted, built
from theorylab.locations import TEMPLATES


def test_a_copy_of_every_built_in_template_is_accepted(tmp_path):
    copies = {
        f"templates/{x.relative_to(TEMPLATES).as_posix()}": x.read_text("utf-8")
        for x in TEMPLATES.rglob("*.html")
    }
    site = built(tmp_path, {"a.md": "Some text.", **copies})
    assert (site.problems, site.holds(["Some text."])) == ([], ["Some text."])


def test_only_its_whole_name_in_another_template_counts_as_a_use(tmp_path):
    files = {
        "a.md": "Some text.",
        "templates/leson.html": '{# leson.html #}{% extends "builtin/base.html" %}',
        "templates/ase.html": '{% include "part.html" %}',
        "templates/part.html": "",
    }
    refused = [x.split(":")[0] for x in attempted(tmp_path, files).problems]
    assert refused == ["templates/ase.html", "templates/leson.html"]
