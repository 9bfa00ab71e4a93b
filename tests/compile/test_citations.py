"""BibTeX as reference managers and people write it."""

import pytest

from tests.published import attempted, built
from theorylab.load.tex_text import plain

SETTINGS = {"site.yml": "bibliography: works.bib"}


def shown(site, selector, name="a"):
    return [" ".join(x.text.split()) for x in site.page(name).select(selector)]


def cited(tmp_path, works, text, **more):
    return built(tmp_path, SETTINGS | {"works.bib": works, "a.md": text} | more)


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"Mart{\'{\i}}nez, Na\"{\i}m, Mart\'\i n, Y{\i}ld{\i}z", "Martínez, Naïm, Martín, Yıldız"),
        (r"Nguy{\~{\^e}}n, Erd\H{o}s, Kre{\u\i}n", "Nguyễn, Erdős, Kreĭn"),
        (r"O{\textquoteright}Neil {\textless} a{\textbar}b \textendash{} c", "O’Neil < a|b – c"),
        (r"See \url{https://x.org/~li/a--b\_c} -- now", "See https://x.org/~li/a--b_c – now"),
        (r"{\noopsort{a}}On \enquote{{PAC} bounds} in \LaTeX", "On “PAC bounds” in LaTeX"),
        (r"50% of A \& \emph{B}", "50% of A & B"),
    ],
)
def test_tex_in_a_field_is_shown_as_text(tex, text):
    assert plain(tex) == text


def test_what_one_lessons_file_adds_to_an_entry_is_not_shown_in_another(tmp_path):
    works = "@inproceedings{paper, author={Ann Li}, title={Dice}, crossref={conf}}"
    more = {
        "own.bib": "@proceedings{conf, title={Chance}, year=2017}",
        "a.md": "---\nbibliography: own.bib\n---\n[@paper]",
        "b.md": "[@paper]",
    }
    site = attempted(tmp_path, SETTINGS | {"works.bib": works} | more)
    assert ["2017" in shown(site, ".citation", name)[0] for name in "ab"] == [True, False]


def test_a_user_name_stays_text_in_a_lesson_with_python(tmp_path):
    site = cited(tmp_path, "@book{k, title={T}}", "Ask @nobody {{ n }} times.", **{"a.py": "n = 2"})
    assert shown(site, ".prose p") == ["Ask @nobody 2 times."]


def test_an_entry_takes_what_it_lacks_from_its_crossref_and_from_earlier_files(tmp_path):
    works = """@inproceedings{paper, author={Ann Li}, title={Dice}, pages={1--2}, crossref={Conf}}
@inproceedings{later, author={Cy Wu}, title={Coins}, date={2019-02}, crossref={conf}}
@proceedings{conf, editor={Bo Wu}, title={Chance}, year=2017, publisher=acm, doi={10.1/all}}"""
    more = {"site.yml": "bibliography: [names.bib, works.bib]", "names.bib": "@string{acm={ACM}}"}
    site = cited(tmp_path, works, "[@paper; @later] [문의 @조교2]", **more)
    assert shown(site, ".references li") == [
        "Ann Li (2017). Dice. Chance, 1–2. ACM.",
        "Cy Wu (2019). Coins. Chance. ACM.",
    ]
    assert site.problems == []


def test_keys_and_names_need_not_be_english(tmp_path):
    works = """@book{müller2020, author={Müller, Jo}, title={A}, year=2020}
@book{홍2001, author={홍 길동 and 남궁, 민}, title={B}, year=2001}"""
    site = cited(tmp_path, works, "[@müller2020], @홍2001은, @müller2020의")
    assert shown(site, ".citation") == [
        "(Müller, 2020)",
        "홍 길동 and 남궁 (2001)",
        "Müller (2020)",
    ]
    assert shown(site, ".references li")[1] == "홍 길동, 남궁민 (2001). B."


def test_what_cannot_be_shown_as_meant_is_named_with_its_line(tmp_path):
    works = r"""@book{same, title={One}}
@book{same, title={One}}
@book{Same, title={Two}}
@book{odd, title={CO\textsubscript{2}}, publisher=acm, author={A, B, C, D}}
@book{bad, title={On $\mybound$}, crossref={gone}}"""
    site = attempted(tmp_path, SETTINGS | {"works.bib": works, "a.md": "[@same; @odd; @bad]"})
    assert [x.partition(";")[0] for x in site.problems] == [
        r"a.md:1: bad TeX in the bibliography's 'bad': Undefined control sequence: \mybound",
        "works.bib:3: warning: bad BibTeX: 'Same' is already the key of the work on line 1, "
        "which is cited in this one's place",
        r"works.bib:4: warning: 'odd' is shown with \textsubscript in it",
        "works.bib:4: warning: bad BibTeX: no @string defines 'acm'",
        "works.bib:5: warning: bad BibTeX: no entry has the crossref's key 'gone'",
    ]


def test_the_courses_list_has_the_works_of_a_lessons_own_file(tmp_path):
    more = {
        "b.md": "---\nbibliography: own.bib\n---\n[@own]",
        "own.bib": "@book{own, author={B}, title={Own}, year=2} @book{idle, title={Idle}}",
        "all.md": "::: references\n:::",
    }
    site = cited(tmp_path, "@book{one, author={A}, title={One}, year=1}", "[@one]", **more)
    assert shown(site, ".references li", "all") == ["A (1). One.", "B (2). Own."]
