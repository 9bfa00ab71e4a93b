"""An answer is marked against the key that the teacher meant, for the question that was shown."""

import json

from tests.command import build, theorylab, write_files
from tests.grade.hand_ins import HOMEWORK, Homework, graded
from tests.published import built


def question(name, options="", body="What?"):
    return f"::: question {{#{name} {options}}}\n{body}\n:::\n\n"


def set_homework(folder, files):
    source = write_files(folder / "source", files)
    return source, Homework(build(source, folder / "site", "--no-answers"), "a")


def test_the_answer_that_is_displayed_as_right_earns_the_points(tmp_path):
    # The options, what was typed, and the points for it.
    cases = {
        "rounded": ('answer="0.0449:.2f"', "0.04", "1"),
        "unrounded": ('answer="0.0449:.2f"', "0.0449", "1"),
        "between": ('answer="0.0449:.2f"', "0.047", "0"),
        "small": ('answer="1 / 720 * 1"', "0.00139", "1"),
        "coarse": ('answer="1 / 720 * 1"', "0.001", "0"),
        "next": ('answer="0.0449:.2f"', "0.05", "0"),
        "percent": ('answer="-0.0449:.0%"', "-4%", "1"),
        "zero": ('answer="0.1 + 0.2 - 0.3:.2f"', "0", "1"),
        "tiny": ('answer="2 * 3.3e-34"', "0", "0"),
        "strict": ('answer="0.0449:.2f" tolerance=0.001', "0.04", "0"),
        "rice": ('answer="2**64 - 1"', "18,446,744,073,709,551,615", "1"),
        "more": ('answer="2**64 - 1"', "18446744073709551616", "0"),
        "power": ('answer="10**20"', "1e20", "1"),
        "year": ('text="{{ 2000 + 24 }}"', "2024", "1"),
        "whole": ("text=\"{{ f'x = {1 + 2}' }}\"", "x=3", "1"),
        "raised": ("text=102", "10²", "0"),
        "caret": ("text=10^2", "10²", "1"),
        "unit": ("text=m²", "m2", "1"),
        "truth": ('text="{{ 2 > 1 }}"', "true", "1"),
        "curly": ("text=“the mean’s square | 평균”", "the mean’s square", "1"),
        "open": ('text="[0, 1) | [0, 1[ | ]0, 1]"', "[0,1[", "1"),
        "given": (r'text="P(A\|B) | \|x\|"', "P(A|B)", "1"),
        "half": (r'text="P(A\|B) | \|x\|"', "x", "0"),
        "sets": ('text="A = {{1}, {2}}"', "A={{1},{2}}", "1"),
    }
    text = HOMEWORK + "".join(question(name, x[0]) for name, x in cases.items())
    source, work = set_homework(tmp_path, {"a.md": text, "a.py": ""})
    file = work.file("A", answers={name: x[1] for name, x in cases.items()})
    rows, _ = graded(tmp_path, {"a.json": file}, source)
    assert {name: rows["A"][name] for name in cases} == {name: x[2] for name, x in cases.items()}


def test_an_answer_is_displayed_with_enough_digits_to_be_right(tmp_path):
    cases = {
        "answer=p": "0.00139",
        "answer=p tolerance=0.01%": "0.001389",
        'answer="-1 / 3:.1f" tolerance=0.01': "−0.33",
        'answer="7 / 24:.1%" tolerance=0.0001': "29.17%",
        'answer="1 / 3:.2f" tolerance=0.01': "0.33",
        'answer="0.1 + 0.2" tolerance=0': "0.3",
        'answer="2**20:.2e" tolerance=1': "1,048,576",
        'answer="-(2**20):.2e"': "−1,048,576",
    }
    text = "".join(question(f"q{n}", x) for n, x in enumerate(cases))
    page = built(tmp_path, {"a.md": text, "a.py": "p = 1 / 720"}).page("a")
    assert [x.text for x in page.select("[data-right] > span")] == list(cases.values())


def test_an_expression_inside_a_spelling_is_refused(tmp_path):
    files = {"a.md": question("q", 'text="x = {{ k }}"'), "a.py": "k = 3"}
    told = theorylab("check", write_files(tmp_path, files))
    assert (told.returncode, "must be a whole spelling" in told.stderr) == (1, True)


def test_an_answer_to_a_variant_that_is_gone_is_left_to_the_teacher(tmp_path):
    text = HOMEWORK + question("q", "seeded=draw answer=n variants=4", "Say {{ n }}.")
    text += question("why", "seeded=draw written variants=4", "Why {{ n }}?")
    files = {"a.md": text, "a.py": "def draw(seed): return {'n': seed}"}
    source, work = set_homework(tmp_path, files)
    write_files(source, {"a.md": text.replace("variants=4", "variants=2")})
    assert theorylab("settle", source, "--same").returncode == 0
    given = {n: {"response": [str(n)], "variant": n} for n in (1, 2)}
    files = {f"{n}.json": work.file(f"S{n}", answers={"q": x, "why": x}) for n, x in given.items()}
    rows, _ = graded(tmp_path, files, source)
    assert [(x["q"], x["To mark"]) for x in rows.values()] == [("1", "why"), ("", "q | why")]
    assert "'why' matches nothing" not in rows["S2"]["Notes"]


def test_translated_homework_shares_only_the_answers_that_mean_the_same(tmp_path):
    english = question("same", body="?\n\n- [x] Yes\n- [ ] No")
    english += question("turned", body="?\n\n- [x] Up\n- [ ] Down")
    korean = question("same", body="?\n\n- [x] 예\n- [ ] 아니요")
    korean += question("turned", body="?\n\n- [ ] 아래\n- [x] 위")
    english += question("equal", "answer=1") + question("other", "answer=1")
    korean += question("equal", "answer=1") + question("other", "answer=2")
    source, work = set_homework(
        tmp_path, {"a.md": HOMEWORK + english, "a.ko.md": HOMEWORK + korean}
    )
    answers = {"same": work.option("Yes"), "turned": work.option("Up"), "equal": "1", "other": "1"}
    file = json.loads(work.file("A", answers=answers)) | {"language": "ko"}
    rows, _ = graded(tmp_path, {"a.json": json.dumps(file)}, source)
    assert [rows["A"][x] for x in answers] == ["1", "", "1", ""]
    assert "to 'turned' matches nothing" in rows["A"]["Notes"]
