from tests.published import built
from theorylab.locations import TEMPLATES


def test_a_copy_of_every_built_in_template_is_accepted(tmp_path):
    copies = {
        f"templates/{x.relative_to(TEMPLATES).as_posix()}": x.read_text("utf-8")
        for x in TEMPLATES.rglob("*.html")
    }
    site = built(tmp_path, {"a.md": "Some text.", **copies})
    assert (site.problems, site.holds(["Some text."])) == ([], ["Some text."])
