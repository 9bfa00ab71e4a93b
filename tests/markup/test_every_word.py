"""Every word of a generated lesson is on its page, or a problem names its line."""

import random
import re
from itertools import count

from tests.command import theorylab, write_files
from tests.pages import page
from theorylab.markup import Context, parse_pieces
from theorylab.model.problems import Report
from theorylab.model.sources import Prose

# W is a word and N a number, each different from all others. Comments that are plainly meant as
# comments are not here, since hiding words is their job.
PHRASES = [
    *("W", "W W.", "W, W", "*W*", "**W** W", "`W`", "~~W~~", "==W==", "[W](https://a.org)"),
    *("N %% N W", "x %% y W", "W %% W W", "W %%time W", "N% W", "(==) W", "(*) W", "W == W"),
    *("$N% + N$", "$x % N$", "$\\text{W}$", "$x + N W", "W x$ W", "$N W", "$$N$$ W", "x^[N]"),
    *("W^[W W]", "W <!-- W,", "List<W>", "a<b W", "<W>", "<b>W</b>", "W <i> W"),
    *("<span onclick='f()'>W</span>", "<script>W</script>", "W <style> W", "W <svg> W", "[W]"),
    *("W <video> W", "W <pre> W", "N*N*N", "W_W_W", "{W}", "{{ W }}", "W | W", "\\W", "W &amp; W"),
    *("<svg><text>W</text></svg>", "W ~ W", "[W]{.a}", "W\xa0W", "W: W", "# W", "W ^ W"),
]
BLOCKS = [
    *("P", "P\nP", "## W P", "##\xa0W P", "- P\n- P", "-\xa0P\n  - P", "1. P\n2. P", "> P\n> P"),
    *("(a) P\n(b) P", "i. P\nii. P", "W P\n: P", "| W | W |\n|---|---|\n| W | W |", "    P"),
    *("```\nP\n```", "```a W\nW\n```", "::: note W\nP\n:::", "> [!tip] W\n> P", "[W]: W"),
    *("$$\nN % + N\n$$", "$$\nN\n$$ (W)", "<div>\nP\n</div>", "<details>\nP\n</details>"),
    *("::: question {#qN}\nP\n\n- [ ] W P\n- [x] W P\n- [ ] W P\n:::", "<style>W {}</style>"),
    *("W --> W", "W -->", "- [ ] W -->"),
]
WORD = re.compile(r"zq[a-j]+z|7\d{4}")


def lesson(seed):
    chance, serial = random.Random(seed), count(1)

    def phrases(_):
        return " ".join(chance.choices(PHRASES, k=chance.randint(1, 3)))

    def word(mark):
        digits = f"{next(serial):04}"
        return f"7{digits}" if mark[0] == "N" else f"zq{''.join(chr(97 + int(x)) for x in digits)}z"

    blocks = "\n\n".join(chance.choices(BLOCKS, k=chance.randint(2, 8)))
    text = re.sub("[WN]", word, re.sub("P", phrases, blocks))
    return re.sub(r"#q\d+", lambda _: f"#q{next(serial)}", text) + "\n"


def lost(text, shown, reported):
    """A problem covers its own line, and the rest of a hidden stretch that begins there."""
    seen, missing, is_excused = set(WORD.findall(shown)), [], False
    for number, line in enumerate(text.splitlines(), 1):
        words = WORD.findall(line)
        absent = [word for word in words if word not in seen]
        is_excused = number in reported or (is_excused and (bool(absent) or not words))
        if absent and not is_excused:
            missing.append((number, absent))
    return missing


def test_the_check_notices_a_lost_word():
    assert lost("zqaz\nzqbz 70001\nzqcz", "zqaz zqbz", {3}) == [(2, ["70001"])]


def test_in_the_tree():
    for seed in range(1000):
        report, text = Report("a.md"), lesson(seed)
        root = parse_pieces([Prose(text, 1)], report, Context(), computed=False)
        shown = " ".join([*root.itertext(), *(x.get("alt", "") for x in root.iter("img"))])
        assert lost(text, shown, {x.line for x in report.problems}) == [], text


def test_on_the_page(tmp_path):
    lessons = {f"l{seed}.md": lesson(seed) for seed in range(1000, 1150)}
    source = write_files(tmp_path / "source", lessons)
    checked = theorylab("check", source)
    problems = re.findall(r"(l\d+\.md):(\d+): (warning)?", checked.stderr)
    refused = {name for name, _, is_warning in problems if not is_warning}
    accepted = {name: text for name, text in lessons.items() if name not in refused}
    assert len(accepted) > 100, checked.stderr
    for name in refused:
        (source / name).unlink()
    finished = theorylab("build", source, "--out", tmp_path / "site")
    assert finished.returncode == 0, finished.stderr
    for name, text in accepted.items():
        main = page(tmp_path / "site/en" / name.replace(".md", ".html")).main
        for unseen in main.select("annotation, script, .answer-key"):
            unseen.decompose()
        shown = " ".join([main.text, *(x["alt"] for x in main.select("img"))])
        reported = set(map(int, re.findall(rf"{name}:(\d+):", finished.stderr)))
        assert lost(text, shown, reported) == [], text
