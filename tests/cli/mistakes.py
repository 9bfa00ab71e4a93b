"""Faulty files, and the exact problems that each must be reported with."""

from tests.published import exercise

FIGURE = "::: figure f\n:::\n"
NO_PACKAGE = (
    "Pyodide has no package with that module; if PyPI has one in pure Python, "
    "list it under 'requirements' in the front matter or site.yml"
)
EXPERIMENT = "::: experiment f\n:::\n"
LAB = "from typing import *\nimport numpy as np\nfrom pycore.lab import *\n"
NESTED_MACROS = r"$\def\a{" + "x" * 99 + r"}\def\b{" + r"\a" * 99 + "}" + r"\b" * 99 + "$"
QUOTE = "put a value in 'single quotes' if it has ': ' or starts with punctuation"
COMMENT = "as a comment; put the whole value in 'single quotes'"
BACKSLASH = "YAML treats a backslash in double quotes as an escape; use 'single quotes' for TeX"
NOT_UTF8 = "this file is not UTF-8 text; save it again with the encoding UTF-8"
ADVICE = (
    "give every random generator a seed, and avoid its binomial and multinomial methods; "
    "sort a set before using its order, and give argsort kind='stable'"
)
SEEDED = "cannot be inside a seeded question; put it before the question"
BAD_ID = "may not start with 'tl-' or contain a space, # or %"

# A lesson's name: its Markdown, then its problems.
LESSONS = {
    "tex": (
        "---\ntitle: T\n---\n$$\na \\\\\n\\alpah\n$$\n\n$\\frac{1}$ $\\eqref{none}$",
        r"6: bad TeX: Undefined control sequence: \alpah; did you mean '\alpha'?",
        "9: bad TeX: Unexpected end of input in a macro argument, expected '}'",
        "9: there is no equation labelled 'none'",
    ),
    "links": (
        "## Here\n[a](texx.md)\n[b](#hear)\n![c](https://example.org/c.png)\n"
        "[d](javascript:void)\n![e](../secret.png)\n![f](linked.png)",
        "2: broken link: there is no file 'texx.md'; did you mean 'tex.md'?",
        "3: broken link: links.md has no anchor '#hear'; did you mean 'here'?",
        "4: broken image: pages must work offline; "
        "copy 'https://example.org/c.png' into the source folder",
        "5: broken link: a reader could not follow 'javascript:void'; "
        "link to a web address, or to a file in the source folder",
        "6: broken image: '../secret.png' is outside the source folder",
        "7: broken image: 'linked.png' is outside the source folder",
    ),
    "keys": (
        '---\ntitel: a\nunit: maybe\nunit: no\nsummary: "$\\beta$"\nlabels: &a {x: *a}\n---\n',
        "2: warning: unknown key 'titel'; did you mean 'title'?",
        "3: 'maybe' is not one of true, false, yes, no",
        "4: duplicate key 'unit', first on line 3",
        f"5: {BACKSLASH}",
        "6: expected text; put it in 'single quotes' if it has ': ', [ or {",
    ),
    "comment": (
        "---\ntitle: Homework #1\nsummary: Sums # of dice\n"
        "macros:\n  \\abs: \\lvert #1 \\rvert\n  \\one: #1\n  \\half: '#1 / 2' #2nd\n---\n",
        f"2: warning: YAML reads '#1' {COMMENT}",
        f"5: YAML reads '#1 \\rvert' {COMMENT}",
        f"6: YAML reads '#1' {COMMENT}",
    ),
    "yaml": (
        "---\ntitle: a: b\n---\n",
        f"2: bad YAML: mapping values are not allowed here; {QUOTE}",
    ),
    "escape": ('---\ntitle: "\\U99999999"\n---\n', f"2: bad YAML: {BACKSLASH}"),
    "unclosed": ("---\ntitle: a\n", "1: the front matter is not closed; end it with a line of ---"),
    "blocks": (
        "::: theorm\n:::\n::: note {foldd}\n:::\n::: try\n:::\n:::\n::: figure f\n:::\n::: proof",
        "1: unknown block 'theorm'; did you mean 'theorem'?",
        "3: the note block has no option 'foldd'; did you mean 'folded'?",
        "5: a try block belongs directly inside '::: experiment'",
        "7: this ::: closes nothing, since no block is open here",
        "10: the block 'proof' is never closed; end it with :::",
    ),
    "alone": (FIGURE, "1: this figure needs Python; put it in alone.py, beside this"),
    "questions": (
        "::: question {#a}\n- [ ] x\n:::\n::: question {#a answer=1 tolerance=-1}\n:::\n"
        "::: question {answer=1}\n:::",
        "1: this question has no right answer; tick an option as '- [x]', or give answer=",
        "4: duplicate id 'a', first used on line 1",
        "4: tolerance is an absolute amount, such as 0.01, or a share, such as 2%",
        "6: a question needs an id to keep answers under, as in '::: question {#my-id}'",
    ),
    "options": (
        "::: question {#a}\n- [ ] -[X]\n> No.\n- [x] 2\n  - [x] 3\n-[x] 4\n\n"
        "  ::: solution\n  So.\n"
        "  :::\n:::\n::: question {#b text=a,points=2}\n:::\n"
        '::: question {#c text="P(A|B)"}\n:::\n::: question {#d text="|x|"}\n:::\n'
        "：：： solution\n\n:: solution\n",
        "1: '-[x]' is shown as text; start every option with '- [ ]' or '- [x]'",
        "2: the quote after this option is not part of it; "
        "indent it by two spaces to make it feedback, or move it above the options",
        "5: this option is inside the one above it; remove its indent",
        "8: this solution is inside an option; remove its indent",
        "12: put a space before the option 'points', or quote the value",
        r"14: in text=, a bar separates spellings; write \| for a bar in one",
        r"16: in text=, a bar separates spellings; write \| for a bar in one",
        "18: this solution would be published as text; start it with ':::'",
        "20: this solution would be published as text; start it with ':::'",
    ),
    "kinds": (
        "::: question {#a answer=1 variants=3}\n:::\n"
        "::: question {#b answer=1}\n- [x] a\n:::\n"
        "::: question {#c}\n- [x] a\n- b\n:::\n"
        "::: question {#d written attempts=2}\n:::\n"
        "::: question {#e answer=1}\n::: question {#f answer=1}\n:::\n:::",
        "1: variants= is for a question with seeded=, which names a Python function",
        "3: a question has either options or answer=, not both",
        "6: start every option with '- [ ]' or '- [x]'",
        "10: a written answer is not checked in the page, so it has no attempts",
        "13: this is inside the question of line 12; end that block with ':::' first",
    ),
    "hollow": (
        "::: cell\n:::\n::: figure\n:::\n::: tabs\n:::\n::: exercise {points=2}\n:::",
        "1: write a cell as a code block that starts with ```{code-cell} python",
        "3: a figure needs a Python function, or an image in its body",
        "5: a tabs block needs '::: tab Title' blocks inside it",
        "7: only an exercise with a '::: checks' block can have points",
    ),
    "checks": (
        exercise("x = 0", "x = 1", "assert x", name="a").replace("{#a}", "")
        + exercise("x = 0", "x = 1", "x\nassert x ==", "print(x)", name="b")
        + exercise("x = 0", "x = 1", "?", name="c").replace("```python\n?\n```", "assert x")
        + exercise("x = 0", "x = 1\n1 / 0", "assert x", name="d"),
        "1: this exercise needs an id to keep results under, as in '::: exercise {#my-id}'",
        "33: SyntaxError: invalid syntax",
        "36: these checks have no assert, so they test nothing; add one",
        "54: a checks block needs a Python code block, with an assert for each check",
        "67: the solution raises ZeroDivisionError: division by zero",
    ),
    "labels": (
        "## A {#tl-a}\n\n$x \\label{b}$",
        f"1: the id 'tl-a' {BAD_ID}",
        "3: only a displayed formula, in $$ … $$, can have a label",
    ),
    "includes": (
        "```{include} includes.md\n```\n```{include} _latin.md\n```",
        "1: a file cannot include itself",
        f"3: cannot include '_latin.md': {NOT_UTF8}",
    ),
    "placing": (
        "---\nslug: a?b\nlang: in english\nsummary: a\ndescription: b\n---\n",
        "2: a slug may hold only letters, digits and hyphens, not 'a?b'",
        "3: warning: 'in english' is not a language code such as en or ko, and is not used",
        "5: warning: 'description' is not used, since the summary is given already",
    ),
    "answers": (
        "---\nanswers: false\n---\n::: solution\n$\\gdef\\zzq{1}$\n:::\n$\\zzq$",
        r"7: bad TeX: Undefined control sequence: \zzq; "
        "define it outside the answers, which are left out",
    ),
    "bell": ("---\nunit: no\ntitle: \a\n---\n", "3: bad YAML: special characters are not allowed"),
    "wide-colon": (
        "---\ndraft：true\n---\n",
        "1: this would be published as text; front matter is YAML, between lines of ---",
    ),
    "egg": (
        "---\nprerequisites: '[[hen]]'\n---\n",
        "2: prerequisites form a cycle: egg.md → hen.md → egg.md",
    ),
    "hen": ("---\nprerequisites: egg.md\n---\n",),
    "cp949": ("a\n한글".encode("cp949"), f"2: {NOT_UTF8}"),
    "utf16": ("a".encode("utf-16-le"), f"1: {NOT_UTF8}"),
    "large": ("x" * 2_000_001, "1: 'large.md' is larger than the limit of 2 MB"),
    "deep": ("> " * 5000 + "x", "1: this is nested more than 32 levels deep"),
    "long": (f"${'x' * 20_001}$", "1: this formula is longer than the limit of 20,000 characters"),
    "macros": (
        "\n\n".join(
            [r"$\def\z{\z}\z$", NESTED_MACROS, r"$$\begin{alignat}{9999999}\end{alignat}$$"]
        ),
        "1: bad TeX: macros expand past the limit; look for a macro that uses itself",
        "3: bad TeX: it nests or expands past the limit; split it into smaller formulas",
        "5: bad TeX: it nests or expands past the limit; split it into smaller formulas",
    ),
}

# A lesson's name: its Markdown, its Python, then the problems of both.
PROGRAMS = {
    "powers": (
        "{{ 2^10 }} {{ 'x^2' }} {{ 2:^5 }} {{ 5 ^ 3 }}\n\n::: question {#a answer=1:4}\n:::",
        "n = 1",
        "md:1: the ^ in 2^10 is Python's exclusive or; "
        "write ** for a power, or else put spaces around it",
        "md:3: a colon starts a format; write a ratio as a fraction, such as 1/4",
    ),
    "formats": (
        "{{ n:x }}",
        "n = 1",
        "md:1: SyntaxError: after a colon, write a format such as .2f, .1%, .2e or ,d",
    ),
    "uncomputed": (
        "${{n:.2f}} + {{ n:.2f }} + {{n}}$\n\n![{{ n }} dots](dot.svg)",
        "n = 1",
        "md:1: warning: {{n:.2f}} is not computed; in a formula, write it with spaces: {{ n:.2f }}",
        "md:3: warning: {{ … }} is not computed in an image's description; put it in the caption",
    ),
    "raises": (
        FIGURE,
        "import statistics\ndef f():\n    return statistics.mean([])",
        "py:3: StatisticsError: mean requires at least one data point",
    ),
    "syntax": (FIGURE + "${{ x:.1% }}$", "x = 1\ndef f(:", "py:2: SyntaxError: invalid syntax"),
    "exits": (FIGURE, "import sys\nsys.stdout.close()\nsys.exit(3)", "py:3: SystemExit: 3"),
    "base": (FIGURE, "raise BaseException('a\\0\\ud800\\nb')", "py:1: BaseException: a? b"),
    "dies": (FIGURE, "import os\nos._exit(1)", "py:1: the lesson's Python stopped abruptly"),
    "returns": (
        FIGURE,
        "\ndef f():\n    pass",
        "py:2: TypeError: return a dict such as {'mean': 0.5}, not NoneType",
    ),
    "shapes": (
        FIGURE,
        LAB + "def f():\n    return {'a': Lines([1], {'y': [1, 2]})}",
        "py:5: ValueError: series 'y' has 2 values, but x has 1 (in result 'a')",
    ),
    "names": (
        "{{ haight }}\n\n::: figure plott\n:::\n::: question {#q answer=10**400}\n:::",
        "height = 1\ndef plot(): ...",
        "md:1: NameError: name 'haight' is not defined; did you mean 'height'?",
        "md:3: names.py has no function 'plott'; did you mean 'plot'?",
        "md:5: the answer is too large for a reader's browser to check",
    ),
    "ranges": (
        EXPERIMENT,
        LAB
        + "def f(\n  a: Annotated[int, Range(1, 5)] = 6,\n  b: Literal['x'] = 'y',\n  c=1,\n): 0",
        "py:5: parameter 'a' has the default 6, outside its range 1 to 5",
        "py:6: parameter 'b' has the default 'y', which is not one of its choices",
        "py:7: parameter 'c' needs a type such as Annotated[int, Range(1, 100)], "
        'Annotated[float, Range(0, 1)], Literal["a", "b"], bool or Seed',
    ),
    "bounds": (
        EXPERIMENT,
        LAB + "def f(\n"
        "a: Annotated[int, Range(0, 5)] = 1.0,\n"
        "b: Annotated[float, Range(5, 0)] = 1,\n"
        "c: Annotated[float, Range(0, None)] = 1,\n"
        "d: Annotated[int, Range(0.5, 5)] = 1,\n"
        "e: Annotated[float, Range(-1, 5, log=True)] = 1,\n"
        "g: Annotated[float, Range(0, 5, step=6)] = 1,\n"
        "h: Annotated[int, Range(0, 5, step=0.5)] = 1,\n"
        "i: Annotated[Points, Drag((0, 1), (0, 1), most=501)] = [],\n"
        "j: Annotated[Points, Drag((1, 0), (0, 1))] = [],\n"
        "k: Annotated[Points, Drag((0, 1), (0, 1), least=2)] = [(0, 0)],\n"
        "l: Literal[1, '1'] = 1,\n"
        "m: Literal[1.0, np.inf] = 1.0,\n"
        "n: Annotated[File | None, Accept('csv')] = None,\n"
        "o: str = None,\n"
        "p: Annotated[str, Text(most=0)] = '',\n"
        "q: bool = 1,\n"
        "**r): return {}",
        "py:5: parameter 'a' needs an integer as its default",
        "py:6: parameter 'b' needs a finite range from low to high, not 5 to 0",
        "py:7: parameter 'c' needs a number at each end of its range, as in Range(1, 100)",
        "py:8: parameter 'd' is an integer, so its range needs whole ends no larger than 2**53",
        "py:9: parameter 'e' is on a log scale, so its range cannot go below zero",
        "py:10: parameter 'g' has the step 6, which must be above zero and fit in its range",
        "py:11: parameter 'h' is an integer, so its step cannot be 0.5",
        "py:12: parameter 'i' needs 0 <= least <= most <= 500 in its Drag",
        "py:13: parameter 'j' needs Drag's x to be two finite numbers, (low, high), not (1, 0)",
        "py:14: parameter 'k' needs from 2 to 100 points, not 1",
        "py:15: parameter 'l' has two choices that are shown as the same text",
        "py:16: parameter 'm' has a choice that is not a finite number",
        'py:17: parameter \'n\' needs endings that start with a dot, as in Accept(".csv", ".txt")',
        "py:18: parameter 'o' needs a string as its default",
        "py:19: parameter 'p' needs Text(most=...) to be from 1 to 100,000",
        "py:20: parameter 'q' has the default 1, which is neither True nor False",
        "py:21: parameter 'r' cannot be a control, since it is *args, **kwargs or positional-only",
    ),
    "settings": (
        ":::: experiment f\n"
        + "".join(
            f"::: try It {{{x}}}\n:::\n"
            for x in ("a=z", "b=x", "c=1.5", "d=1", "e=abc", "flag=maybe", "flags=on")
        )
        + "::::",
        LAB + "def f(a: Literal['x', 'y'] = 'x', b: File | None = None, c: Seed = 0,\n"
        "      d: Annotated[Points, Drag((0, 1), (0, 1))] = [],\n"
        "      e: Annotated[str, Text(most=2)] = '', flag: bool = True):\n"
        "    return {'fit': Lines([0, 1], {'y': [0, 1]})}",
        "md:2: a=z is not one of x, y",
        "md:4: b=x cannot be set here, since only the reader can choose a file",
        "md:6: c=1.5 must be an integer",
        'md:8: d=1 must be pairs of numbers, as in "0, 1; 0.5, 2"',
        "md:10: e=abc has more than 2 characters",
        "md:12: flag=maybe must be true or false",
        "md:14: the function has no parameter 'flags'; did you mean 'flag'?",
    ),
    "arguments": (
        "::: figure f {sise=2}\n:::\n::: figure g {n=x}\n:::\n::: figure h {a=off b=red}\n:::\n"
        "::: source a b\n:::\n::: stepper f\n:::\n"
        ":::: stepper f\n::: step A {show=maen}\n:::\n::::\n\n{{ [1] }}",
        LAB + "def f(size=1): return {'mean': size}\ndef g(n: Seed = 0): return {}\n"
        "def h(**given):\n    assert given == {'a': False, 'b': 'red'}\n    return {'a': 1}",
        "md:1: the function has no parameter 'sise'; did you mean 'size'?",
        "md:3: n=x must be an integer",
        "md:7: name a Python function here, as in '::: source my_function'",
        "md:9: a stepper needs '::: step Title' blocks inside it",
        "md:12: the figure has no part 'maen'; did you mean 'mean'?",
        "md:16: TypeError: [1]: expected one number or text, got list",
    ),
    "seeded": (
        ":::: question {#a seeded=f answer=n}\n{{ n }}\n\n$$x \\label{x}$$\n\n"
        "::: figure f\n:::\n::::",
        "def f(seed=0): return {'n': seed}",
        f"md:4: this labelled equation {SEEDED}",
        f"md:6: this figure {SEEDED}",
    ),
    "prompt": (
        ":::: experiment f\n::: try Many {n=6}\n:::\n::::",
        LAB + "def f(n: Annotated[int, Range(1, 5)] = 1): return {}",
        "md:2: n=6 is outside its range, 1 to 5",
    ),
    "raising": (
        ":::: experiment f\n::: try Fine {n=2}\n:::\n::: try None {n=0}\n:::\n::::",
        LAB + "def f(n: Annotated[int, Range(0, 5)] = 1): return {'share': 1 / n}",
        "md:4: with these settings f raises ZeroDivisionError: division by zero (raising.py:4)",
    ),
    "inputs": (
        EXPERIMENT,
        LAB + "def f(\n"
        "a: Points = [(0, 0)],\n"
        "b: Annotated[Points, Drag((0, 1), (0, 1))] = [(0, 2)],\n"
        "c: Annotated[Points, Drag((0, 1), (0, 1))] = [(0, 0), (1,)],\n"
        "d: File = 'a.csv',\n"
        "e: Annotated[str, Text(most=2)] = 'abc',\n"
        "g: Annotated[Seed, Play] = 0): return {}",
        "py:5: parameter 'a' needs bounds, as in Annotated[Points, Drag(x=(0, 1), y=(0, 1))]",
        "py:6: parameter 'b' has the point (0, 2), outside its bounds",
        "py:7: parameter 'c' needs pairs of numbers as its default, such as [(0, 1), (0.5, 2)]",
        "py:8: parameter 'd' needs None or an example as its default, as in File(\"a.csv\", text)",
        "py:9: parameter 'e' has a default of over 2 characters; use Text(most=...)",
        "py:10: parameter 'g' can have Play only if it is a slider and seconds is above zero",
    ),
    "confirming": (
        EXPERIMENT,
        LAB + "def f(\n"
        "a: Confirmation = [0],\n"
        "b: Annotated[bool, About] = True,\n"
        "c: Annotated[bool, About('d')] = True,\n"
        "d: str = ''): return {}",
        "py:5: parameter 'a' needs None as its default, since only the reader can confirm",
        "py:6: parameter 'b' needs the name of a file parameter, as in About(\"table\")",
        "py:7: parameter 'c' is about 'd', which must be another parameter, of the type File",
    ),
    "presuming": (
        ":::: experiment f\n::: try Yes {a=yes}\n:::\n::: try On {b=on}\n:::\n::::",
        LAB + "def f(a: Confirmation | None = None, b: Annotated[bool, About('c')] = False,\n"
        "      c: File | None = None): return {}",
        "md:2: a=yes cannot be set here, since only the reader can confirm",
        "md:4: b cannot be set here, since it is about the reader's file",
    ),
    "plane": (
        EXPERIMENT,
        LAB + "def f(a: Annotated[Points, Drag((0, 1), (0, 1), on='fits')] = []):\n"
        "    return {'fit': Lines([0, 1], {'y': [0, 1]})}",
        "py:4: parameter 'a' needs a chart 'fits' in the result, with numbers on both axes; "
        "did you mean 'fit'?",
    ),
    "yields": (
        "::: experiment f {run=later}\n:::\n::: experiment g\n:::",
        "def f(): yield from ()\ndef g(): yield 3",
        "md:1: write {run=button} to have the experiment wait for its button",
        "py:1: ValueError: the function ended without yielding a result",
        "py:2: TypeError: yield a dict such as {'mean': 0.5}, not int",
    ),
    "listings": (
        "::: source fits\n:::\n::: source N\n:::\n::: source math.sin\n:::",
        "import math\nN = 1\ndef fit(): pass",
        "md:1: listings.py has no 'fits'; did you mean 'fit'?",
        "md:3: 'N' is neither a function nor a class",
        "md:5: 'math.sin' has no Python source to show",
    ),
    "imports": (
        EXPERIMENT,
        "def f(late: bool = False):\n    if late:\n        import ruff.cli\n    return {}",
        f"py:3: an experiment cannot import 'ruff.cli': {NO_PACKAGE}",
    ),
    "absent": (
        EXPERIMENT + "${{ 1:.1% }}$",
        "import no_such_package",
        "py:1: an experiment cannot import 'no_such_package': "
        f"the source folder has no no_such_package.py, and {NO_PACKAGE}",
    ),
    "own_module": (FIGURE, "from packaging import own\ndef f(): return {}"),
    "host_only": (FIGURE, "import yaml\ndef f(): return {}"),
    "another size of pointer": (
        EXPERIMENT,
        LAB + "def f(): return {'a': __import__('sys').maxsize.bit_length()}",
        f"md:1: results differ: 'a' is 63 here but 31 in the browser; {ADVICE}",
    ),
    "differs": (
        EXPERIMENT,
        "import sys\ndef f(): return {'a': 1 + 2e-9 * (sys.platform == 'emscripten')}",
        f"md:1: results differ: 'a' is 1.0 here but 1.000000002 in the browser; {ADVICE}",
    ),
    "rounds": (
        EXPERIMENT,
        "import sys\nx = sys.platform == 'emscripten'\n"
        "def f(): return {'a': 1 + 5e-10 * x, 'b': 5e-13 * x}",
    ),
}

# Any other file: its text, then its problems.
OTHERS = {
    "site.yml": (
        "langauge: en\ncolors: {a: gray}\nid: a/b\nmatching_translations: true\n---\n",
        "1: unknown key 'langauge'; did you mean 'language'?",
        "3: expected letters, digits and hyphens, not 'a/b'",
    ),
    "style.css": (
        "a { b: url(%00) }\n@import 'x';\na { b: url(//a.test/c.png) }",
        r"1: there is no file '\x00'",
        "2: @import is not supported; put all rules in this file, and images in url()",
        "3: pages must work offline; copy '//a.test/c.png' into the source folder",
    ),
    "site.yaml": ("", "1: warning: this file is not read, since site.yml exists too; keep one"),
    "_latin.md": (b"caf\xe9",),
    "strings/en.yml": ("theorm: x", "1: unknown key 'theorm'; did you mean 'theorem'?"),
    "templates/index.html": ("\n{{ x | nope }}", "2: No filter named 'nope'."),
    "templates/lessn.html": (
        "x",
        "1: no built-in template has this name, and no other template includes this one; "
        "did you mean 'lesson.html'?",
    ),
    "same.en.md": ("## A\n::: question {#q answer=1}\n:::",),
    "same.ko.md": ("## 가\n\n::: question {#q answer=1}\n:::",),
    "pair.en.md": ("::: question {#q}\n- [x] a\n- [ ] b\n:::",),
    "pair.ko.md": (
        "::: question {#q}\n\n- [ ] 가\n- [x] 나\n:::",
        "3: translations differ: this has 'unchecked option' "
        "where pair.en.md:2 has 'checked option'",
    ),
    "packaging.py": ("own = 1",),
    "twin.en.md": ("",),
    "twin.md": ("", "1: this and twin.en.md would both become en/twin.html; rename one"),
}
