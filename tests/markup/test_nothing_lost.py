"""Marks that could hide words: plain text stays, meant syntax works, and doubt is reported."""

import pytest

STAYS_AS_TYPED = [
    "5 %% 2 is 1 and 7 %% 4 is 3",
    "In R, x %% y and n %% k, or (a + b) %% m and f(x) %% 2",
    "x%%2 == 0 and y%%3 == 1",
    "total %% 10 and count %% 2",
    "%% is the remainder: 5 %% 2 is 1",
    'printf("%d%%") and "%s%%"',
    "[*] and [*], {==} and {==}, R^[m×n]",
    "5 %% 2 uses the %% operator",
    'Put "%%time" or "%%timeit" first',
    "The remainder (%%) and again (%%)",
    "(==) tests equality, and (==) is no assignment",
    'Both "==" and "==" compare',
    "Use ==, != or ==.",
    '"a"=="b" and "c"=="d"',
    "By (*) and (**), (*) holds, as (**) does",
    "(_) or (_), (~~) or (~~)",
    "2*3*4 and a*b*c and a*b + c*d",
    "x**2 + y**2 and 2**n + 3**n",
    "x^[2], W^[l-1], e^[i pi] and theta^[2]",
    "the pattern ^[A-Za-z] or ^[0-9]",
    "List<T>, Box<U>, Pair<A>, Set<Time>, Promise<Object>, vector<int>, Map<K, V>",
    "a<b, and a<b and c>d, <your name>, <file>",
    "Type <!-- to begin a comment",
    *("$5", "$HOME", "df$x", "US$ 5", "5$", "the $ sign", "$5k a year"),
    "A. Turing was born in 1912.",
    "(a) holds for every set",
    "I. Newton and\nG. Leibniz",
    ": no term",
    "\xa0\xa0\xa0\xa0indented by hand",
]


@pytest.mark.parametrize("text", STAYS_AS_TYPED)
def test_plain_text_stays_and_is_quiet(read, text):
    (paragraph,), problems = read(text)
    assert (paragraph.tag, paragraph.text, len(paragraph), problems) == ("p", text, 0, [])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("%% b %%\na", "a"),
        ("Text %% b %%", "Text"),
        ("a. %% note %% c", "a. c"),
        ("a %%b c%% d", "a d"),
        ("5 %% 2 is 1. %% b %%", "5 %% 2 is 1."),
        ("17 %% 5\n\n%%\nb\n\nc\n%%", "17 %% 5"),
        ("a <!-- b\nc --> d", "a d"),
        ("a <!-- b:\n- c\n- d\n-->", "a"),
        ("- a\n<!--\n- b\n\n- c\n-->", "a"),
        ("Type <!-- here\n\n<!--\nb\n\nc\n-->", "Type <!-- here"),
        ("a <!--> b -->", "a b -->"),
        ("[//]: # (b)\na", "a"),
        ("(==a==) **b**c *d*2", "(a) bc d2"),
        ("a^[See b.] c^[2019]", "a1 c^[2019]See b. ↩\ufe0e"),
        ("$$x$$ (euler)\n\n[](#euler)", "x"),
        ("1. a\n1. b\n1. c", "abc"),
    ],
)
def test_meant_syntax_is_quiet(read, text, shown):
    root, problems = read(text)
    assert (" ".join("".join(root.itertext()).split()), problems) == (shown, [])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a\nThe total %% count and size %% step", 2, "'count and size' is hidden"),
        ("a <!-- b\n\nc -->", 1, "hides 3 lines"),
        ("<!-- a\n\nb\n\n<!-- c -->", 1, "holds another <!--"),
        ("a\n\n<!-- b\n\nc", 3, "never closed"),
        ("- [ ] a\n  <!-- b\n- [x] c\n- [ ] d -->", 2, "hides everything up to line 4"),
        ("::: note\n<!-- a\n:::\n::: tip\nb -->\n:::", 2, "runs past the end of its block"),
        ("$$a % + b$$", 1, "TeX hides '% + b'"),
        ("$$\nx % of all\n$$", 2, "TeX hides '% of all'"),
        ("x^[max]", 1, "read as a footnote"),
        ("e ^theta", 1, "'^theta' is hidden"),
        ("a\n\n[Note]: important", 3, "no link uses"),
        ("[a]\n\n[a]: b\n[a]: c", 4, "already defined"),
        ("$$\nx\n$$ (Pythagoras)", 3, "hidden as the equation's label"),
        ("```python first try\n```", 1, "'python first try' is not shown"),
        ("```print(1)\n```", 1, "'print(1)' is not shown"),
        ("a\n```\nb", 2, "never closed"),
        ("## a {#b is large}", 1, "'is large'"),
        ("3. a\n7. b", 2, "shown as 4, not 7"),
        ("3. a\n2. b\n1. c", 2, "shown as 4, not 2"),
        ("width*height*depth", 1, "read as emphasis"),
        ("a\nthe __init__ method", 2, "read as emphasis"),
        ("$x % of all$", 1, "TeX hides '% of all'"),
        ("$$\na\nb % c = d\n$$", 3, "TeX hides '% c = d'"),
        ("Let $x be small and $y$ large.", 1, "has no partner"),
        ("a\nLet $\\alpha be small\nand $\\beta$ large.", 2, "has no partner"),
        ("$\\alpha는 작고 $\\beta$는 크다", 1, "has no partner"),
        ("Let x^2$ be small and $y$ large.", 1, "has no partner"),
        ("$\\alpha, $\\beta$", 1, "has no partner"),
        ("- $\\alpha\n- $\\beta$", 1, "has no partner"),
        ("$\\alpha is small and so is \\beta$", 1, "a $ may be missing"),
        ("a\n<script>\nb()\n</script>", 2, "<script> is not supported"),
        ('<my-widget size="2">', 1, "<my-widget> is not supported"),
        ("<input disabled>", 1, "<input> is not supported"),
        ('<div class="a\nb', 1, "cannot read the tag"),
        ("the <video> tag", 1, "<video> is incomplete"),
        ("the <b> tag", 1, "<b> is not closed"),
        ("the <p> tag", 1, "<p> is not closed"),
        ("a\nthe <td> tag", 2, "outside <tr>"),
        ("the </div> tag", 1, "closes nothing"),
        ("<div hidden>a</div>", 1, "'hidden'"),
        ('<span style="color: red; opacity: 0">a</span>', 1, "'opacity: 0'"),
        ("<pre>a <b>b</b></pre>", 1, "without its <b>"),
    ],
)
def test_doubt_is_a_warning_at_its_line(read, text, line, cause):
    ((found_line, found_cause),) = read(text)[1]
    assert (found_line, read(text, warnings=False)[1]) == (line, [])
    assert cause in found_cause


@pytest.mark.parametrize(
    "text",
    [
        "- [ ] <!--\n- [ ] //\n- [x] #\n- [ ] -->",
        "- [ ] It opens with <!-- b\n- [ ] c\n- [x] d\n\n- [ ] It ends with -->",
        "It opens with <!-- in HTML.\n\nb\n\nSo a --> c.",
        "a <!-- b\n\n## c\n\nd -->",
        "| <!-- | a |\n|---|---|\n| --> | b |",
    ],
)
def test_a_comment_in_a_sentence_takes_no_later_block(read, text):
    root, ((line, cause),) = read(text)
    shown = "".join(root.itertext())
    assert (line, "shown as text" in cause) == (1, True)
    assert "<!--" in shown and "-->" in shown
    assert len(root.findall(".//li")) == text.count("- [")


def test_the_formula_after_a_missing_dollar_is_kept(read):
    root, _ = read("Let $\\alpha be small and $\\beta$ large.")
    assert [formula.text for formula in root.iter("formula")] == ["\\beta"]


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("$50% + x$", r"50\% + x"),
        (r"$p = 5\,% \text{ of all}$", r"p = 5\,\% \text{ of all}"),
        ("$a % b = c$", r"a \% b = c"),
        ("$$\np = 95 %\n$$", r"p = 95 \%"),
        ("$$\n\\text{in % of all}\nx\n$$", "\\text{in \\% of all}\nx"),
        ("$$\na % the first\n% b\nc^2%\n$$", "a % the first\n% b\nc^2%"),
        (r"$5\%$", r"5\%"),
    ],
)
def test_percent_in_a_formula(read, text, tex):
    root, problems = read(text)
    formula = root.find(".//formula")
    assert (formula.get("tex"), formula.text, problems) == (tex, text.strip("$\n"), [])


@pytest.mark.parametrize("text", ["```\na  \n \t\nb \n```", "    a  \n     \t\n    b \n  \n"])
def test_code_keeps_its_trailing_spaces(read, text):
    assert read(text)[0].find("pre/code").text == "a  \n \t\nb \n"
