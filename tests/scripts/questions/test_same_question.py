"""A stored answer follows its question across languages and edits."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.command import PROJECT, build, theorylab, write_files
from tests.published import built
from tests.reader import SAVE_DATA, WORDS, answer, press, stored
from tests.scripts.progress.test_transfer import FIXTURE, export, import_file

COURSE_PROGRESS = PROJECT / "tests/released/progress.json"
QUIZ = """
::: question {{#capital}}
{}

- [ ] {}
- [x] {}
- [ ] {}
:::

::: question {{#share answer=0.34}}
17 / 50?
:::
"""
ENGLISH = QUIZ.format("Which is the capitol of France?", "Lyon", "Paris", "Marseile")
KOREAN = QUIZ.format("프랑스의 수도는?", "리옹", "파리", "마르세유")
CHOSEN = ".option:has(:checked)"


def score(right, total):
    return WORDS["live_score"].format(right=right, total=total)


def test_an_answer_in_one_language_is_the_answer_in_the_other(visit, tmp_path):
    files = {"a.md": ENGLISH, "a.ko.md": KOREAN, "b.md": ENGLISH}
    files["b.ko.md"] = KOREAN.replace("[ ] 리옹", "[x] 리옹").replace("0.34", "0.5")
    site = build(write_files(tmp_path / "source", files), tmp_path / "site")
    english = visit(site, "en/a.html")
    korean, listing = (visit(site, x, beside=english) for x in ("ko/a.html", "en/index.html"))
    answer(english, "capital", "Marseile")
    expect(korean.locator(CHOSEN)).to_have_text(["마르세유"])
    answer(korean, "capital", "파리")
    answer(english, "share", typed="34%")
    expect(english.locator(CHOSEN)).to_have_text(["Paris"])
    expect(korean.locator("#share input")).to_have_value("34%")
    expect(listing.locator("[data-unit=a] .unit-progress")).to_have_text(score(2, 2))
    press(english.locator("#capital"), "clear")
    expect(korean.locator(CHOSEN)).to_have_count(0)

    unlike = visit(site, "ko/b.html", beside=english)
    answer(unlike, "capital", "파리")
    answer(unlike, "share", typed="0.5")
    stored(unlike)
    assert sum("/b/" in name for name in json.loads(export(listing))["entries"]) == 2
    expect(listing.locator("[data-unit=b] .unit-progress")).to_be_empty()


def test_an_edit_keeps_an_answer_and_several_reworded_options_need_was(visit, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"

    def publish(text):
        write_files(source, {"a.md": text, "a.ko.md": KOREAN})
        return theorylab("build", source, "--out", site).stderr

    def shows(english, korean, marks):
        for path, chosen in (("en/a.html", english), ("ko/a.html", korean)):
            tab = visit(site, path, beside=page)
            expect(tab.locator("#share input")).to_have_value("0.34")
            expect(tab.locator(CHOSEN)).to_have_text(chosen)
        listing = visit(site, "en/index.html", beside=page)
        expect(listing.locator(".unit-progress")).to_have_text(marks)

    publish(ENGLISH)
    page = visit(site, "en/a.html")
    answer(page, "capital", "Paris")
    answer(page, "share", typed="0.34")
    stored(page)
    keys = page.locator("#capital input").evaluate_all("(inputs) => inputs.map((x) => x.value)")
    was = "{}:{}:+{}:{}".format(page.get_attribute("#capital", "data-question")[-8:], *keys)
    hinted = ENGLISH.replace("France?", "France?\n\n::: hint\nOn the Seine.\n:::")
    assert (
        publish(
            hinted.replace("Which is the capitol", "Name the capital").replace("Paris", "Paris!")
        )
        == ""
    )
    shows(["Paris!"], ["파리"], score(2, 2))
    reworded = QUIZ.format("Where does the government sit?", "In Lyon", "In Paris", "In Marseille")
    assert publish(reworded) == ""
    shows([], [], score(1, 2))
    assert publish(reworded.replace("#capital", f'#capital was="{was}"')) == ""
    shows(["In Paris"], ["파리"], score(2, 2))


def test_what_a_reader_of_the_first_course_stored_opens_in_both_languages(visit, course):
    held = json.loads(COURSE_PROGRESS.read_bytes())
    page = visit(course, "en/index.html", before=SAVE_DATA)
    import_file(page, COURSE_PROGRESS.read_bytes())
    answers = {x: entry for x, entry in held["entries"].items() if x.startswith("answer/")}
    for slug in {name.split("/")[1] for name in answers}:
        for language in ("en", "ko"):
            page.goto(f"{course.as_uri()}/{language}/{slug}.html")
            for name in (x for x in answers if x.split("/")[1] == slug):
                outcome = "correct" if answers[name]["correct"] else "incorrect"
                form = page.locator(f"form#{name.split('/')[3]}")
                expect(form).to_have_attribute("data-outcome", outcome)
    page.goto(f"{course.as_uri()}/en/index.html")
    assert json.loads(export(page)) == held


def test_entries_of_a_later_site_are_carried_whole(visit, lab):
    file = json.loads(FIXTURE.read_bytes())
    file["entries"] |= {
        "badge/quiz": {"version": 1, "time": 5, "colour": ["gold"]},
        "answer/quiz/en/new/0": {"version": 2, "time": 5, "response": {"a": 1}},
    }
    page = visit(lab, "en/index.html")
    status = import_file(page, json.dumps(file).encode())
    expect(status).to_have_text(WORDS["live_imported"].format(count=6))
    page.reload()
    assert json.loads(export(page)) == file
    expect(status).to_be_empty()


def test_every_question_of_the_first_course_still_takes_its_answers(course):
    """Each line is a page, an id, and the `was` that the question needs once it is reworded."""
    for line in Path(__file__).with_name("course-questions-v1.txt").read_text().splitlines():
        path, question, was = line.split()
        sheet = re.search('id="tl-sheet">(.*?)</script>', (course / path).read_text("utf-8"))[1]
        asked = next(x for x in json.loads(sheet)["questions"] if x["id"] == question)
        assert was[:8] in asked["sources"][0]["stamps"], f'{path}#{question} needs was="{was}"'


def test_an_answer_to_another_kind_of_question_is_shown_as_it_was_given(visit, tmp_path):
    before = "::: question {#n text=four}\nHow many?\n:::\n\n"
    before += "::: question {#pick}\nWhich?\n\n- [x] A\n- [x] B\n- [ ] C\n:::"
    page = visit(built(tmp_path, {"a.md": before}).site, "en/a.html")
    answer(page, "n", typed="four")
    for name in "AB":
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.click("#pick .primary")
    stored(page)
    built(tmp_path, {"a.md": before.replace("text=four", "answer=4").replace("[x] B", "[ ] B")})
    page.reload()
    expect(page.locator("#pick input:checked")).to_have_count(2)
    expect(page.locator("#n input")).to_have_value("four")
    expect(page.locator("#n[data-outcome]")).to_have_count(0)
