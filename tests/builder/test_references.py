"""What one lesson shows of another stays in step with it."""

from tests.builder.sites import built, built_cold, differences
from tests.command import write_files
from theorylab.builder import Builder

GLOSSARY = "---\nunit: false\n---\n- **Mean**: the middle. See [here](a.md)."
FIRST = "---\nnumber: 3\n---\n## One\n\nThe **mean**.\n\n## Two\n\n::: theorem {#t}\nOld.\n:::"


def test_previews_numbers_and_glossary_links_follow_an_edit(source):
    built(write_files(source, {"a.md": FIRST, "b.md": "[](a.md#t)", "glossary.md": GLOSSARY}))
    edited = FIRST.replace("3", "4").replace("**mean**", "start").replace("Old", "A **mean**")
    for files in ({"a.md": edited}, {"c.md": "[](a.md#one)"}):
        site = built(write_files(source, files))
        assert differences(site, built_cold(source)) == []
    assert b"Theorem 4.1" in site["en/b.html"]
    assert b"a.html#two" in site["en/glossary.html"]
    assert b"A <strong>mean" in site["en/a.previews.js"]
    assert b"The start" in site["en/a.previews.js"]


def test_a_term_is_introduced_by_its_theorem_and_not_by_later_bold_type(source):
    lesson = "## One\n\n::: theorem Mean\nIt exists.\n:::\n\n## Two\n\nFind the **mean**."
    site = built(write_files(source, {"a.md": lesson, "glossary.md": GLOSSARY}))
    assert b"a.html#one" in site["en/glossary.html"]


def test_a_suggestion_is_a_link_that_works_from_its_lesson(source):
    lessons = {
        "week1/means.en.md": "## Sums {#sums}",
        "pictures/dot.svg": "<svg/>",
        "week2/spread.md": "[](means.md)\n\n[](../week1/maens.md)\n\n![A](dot.svg)\n\n[](#sums)",
    }
    said = [
        x.partition("did you mean ")[2] for x in built(write_files(source, lessons)).splitlines()
    ]
    paths = [*["../week1/means.md"] * 2, "../pictures/dot.svg", "../week1/means.md#sums"]
    assert said == [f"'{path}'?" for path in paths]
    mended = "\n\n".join(f"[A]({path})" for path in paths)
    assert "en/spread.html" in built(write_files(source, {"week2/spread.md": mended}))


def test_the_preview_marks_a_draft(source):
    write_files(source, {"a.md": "# A", "b.md": "---\ndraft: true\n---\n# B"})
    with Builder(source, preview=True) as builder:
        site = builder.site(builder.catalogue())
        marked = [x for x in ("a", "b", "index") if b'class="draft"' in site[f"en/{x}.html"]()]
        assert marked == ["b", "index"]
        assert site["en/course.js"]().count(b'"draft":true') == 1


def test_a_page_of_references_follows_a_lesson_that_is_added_or_released(source):
    matter = "---\nbibliography: works.bib\n---\n"
    works = "@book{a, title={Dice}, author={Li, A}, year=2000}"
    built(write_files(source, {"works.bib": works, "refs.md": f"{matter}::: references\n:::"}))
    draft = matter.replace("bibliography", "draft: true\nbibliography")
    for front in (draft, matter):
        site = built(write_files(source, {"a.md": f"{front}See [@a]."}))
        assert differences(site, built_cold(source)) == []
    assert b"Dice" in site["en/refs.html"]
