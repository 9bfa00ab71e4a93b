"""The page where a teacher marks a question."""

from playwright.sync_api import expect

from tests.command import build, write_files
from tests.grade.hand_ins import HOMEWORK, Homework
from tests.grade.term import marking


def test_the_filter_hides_what_is_marked_and_enter_passes_over_it(visit, tmp_path):
    lesson = HOMEWORK + "::: question {#why written}\nWhy?\n:::\n"
    source = write_files(tmp_path / "source", {"a.md": lesson})
    work = Homework(build(source, tmp_path / "site"), "a")
    write_files(tmp_path / "in", {f"{x}.json": work.file(x, answers={"why": x}) for x in "ABC"})
    with marking(tmp_path, source) as address:
        page = visit(address.removesuffix("/"), "0")
        first, second, third = page.locator("[name=points]").all()
        second.fill("1")
        second.press("Enter")
        expect(third).to_be_focused()
        expect(page.locator(".tally [role=status]")).to_have_text("2 of 3 to mark")
        page.get_by_label("Show only those to mark").check()
        expect(second).to_be_hidden()
        first.fill("0")
        first.press("Enter")
        expect(third).to_be_focused()
        page.get_by_label("Show only those to mark").uncheck()
        expect(second).to_be_visible()
