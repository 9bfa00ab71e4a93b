"""A link shows its target, whatever hides it."""

import pytest
from playwright.sync_api import expect

from tests.command import build, write_files

FILLER = "\n\n".join(["Words that only make the page long."] * 40)
LESSON = f"""# Links

See [the step](#in-step) and [the dropdown](#in-dropdown).

{FILLER}

::::: stepper bars
:::: step One
First.
::::
:::: step Two
::: theorem {{#in-step}}
Second.
:::
::::
:::::

{FILLER}

:::: dropdown More
::: theorem {{#in-dropdown}}
Folded.
:::
::::

{FILLER}
"""
BARS = "from pycore.lab import Bars\ndef bars(): return {'b': Bars([1], {'y': [2]})}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("links")
    return build(write_files(folder / "source", {"a.md": LESSON, "a.py": BARS}), folder / "site")


@pytest.mark.parametrize("place", ["step", "dropdown"])
def test_a_link_within_the_page_uncovers_its_hidden_target(visit, site, place):
    page = visit(site, "en/a.html")
    target = page.locator(f"article #in-{place}")
    expect(target).to_be_hidden()
    page.get_by_role("link", name=f"the {place}").click()
    expect(target).to_be_visible()
    expect(target).to_be_in_viewport()


@pytest.mark.parametrize("place", ["step", "dropdown"])
def test_a_link_from_elsewhere_shows_its_hidden_target(visit, site, place):
    target = visit(site, f"en/a.html#in-{place}").locator(f"article #in-{place}")
    expect(target).to_be_visible()
    expect(target).to_be_in_viewport()
