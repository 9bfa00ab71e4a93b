from string import punctuation
from xml.etree.ElementTree import tostring

import pytest

from theorylab.markup import parse_inline
from theorylab.model.problems import Report

CASES = [
    (
        "**분포(prior)**는 *(가)*를 _나_는",
        "<strong>분포(prior)</strong>는 <em>(가)</em>를 <em>나</em>는",
    ),
    ("**a *$x$***", "<strong>a <em><formula>x</formula></em></strong>"),
    ("~~a~~ ==b==은", "<del>a</del> <mark>b</mark>은"),
    ("a%%b%%<!-- c -->d", "ad"),
    (r"Use %%time here and \%% there", "Use %%time here and %% there"),
    ("a  \nb\\\nc \nd", "a<br></br>\nb<br></br>\nc\nd"),
    ("`` a`b `` `*c*`", "<code>a`b</code> <code>*c*</code>"),
    ("&copy; &#42;a&#42; &nope; AT&T", "© *a* &amp;nope; AT&amp;T"),
    ('[*a*](b(c).md "t")', "<a href='b(c).md' title='t'><em>a</em></a>"),
    ("[a](b c.md#d) [a](<b c>)", "<a href='b c.md#d'>a</a> <a href='b c'>a</a>"),
    (r"[a](f'\(x.md?a&copy=1)", "<a href='f'(x.md?a&amp;copy=1'>a</a>"),
    ("[![a](b%20c.png)](d)", "<a href='d'><img alt='a' src='b%20c.png'></img></a>"),
    ("![a|30](b.png)", "<img alt='a' src='b.png' width='30'></img>"),
    ("![a](b.png){width=50%}", "<img alt='a' src='b.png' width='50%'></img>"),
    (
        r"[](#a) \eqref{b} \ref{c}",
        "<a href='#a'></a> <a href='#b'></a> <a bare='true' href='#c'></a>",
    ),
    ("[a][R] [r] [b]\n\n[r]: <c d>", "<a href='c d'>a</a> <a href='c d'>r</a> [b]"),
    ("[a]{.b}", "<span class='b'>a</span>"),
    ("[[Note#Part|a]]", "<a href='Note.md#Part' wiki='true'>a</a>"),
    ("[[노트]]를", "<a href='노트.md' wiki='true'>노트</a>를"),
    ("![[a b.png|300]]", "<img alt='' src='a b.png' width='300' wiki='true'></img>"),
    ("[[1]](a)", "<a href='a'>[1]</a>"),
    ("a ^b1c2d3", "a<span id='^b1c2d3'></span>"),
    ("http://a.kr/_b_c에서", "<a href='http://a.kr/_b_c'>http://a.kr/_b_c</a>에서"),
    (
        "(http://a.kr/확률_(수학)).",
        "(<a href='http://a.kr/확률_(수학)'>http://a.kr/확률_(수학)</a>).",
    ),
    (
        "www.a.org, a@b.org",
        "<a href='https://www.a.org'>www.a.org</a>, <a href='mailto:a@b.org'>a@b.org</a>",
    ),
    (
        "<http://a.org> [http://b.org](c)",
        "<a href='http://a.org'>http://a.org</a> <a href='c'>http://b.org</a>",
    ),
    ("{{ a*b*c[_d_] }} `{{ e }}`", "<computed>a*b*c[_d_]</computed> <code>{{ e }}</code>"),
    ("[{{ a }}](b)", "<a href='b'><computed>a</computed></a>"),
]

UNTOUCHED = [
    "1~3, 5~7",
    "snake_case_name 변수_이름_값",
    "2*(3+4) and 5*(6+7), 2 * 3 * 4",
    "a==b and c==d, x == y",
    "[[1, 2], [3, 4]] x[[1]] [[1]] [[a, b]]",
    "[0, 1](a closed set)",
    "{{1, 2}} {{ a {b} }}",
    "%%time and %%bash",
    "x ^1000",
    "\ue000 \U000f0000 klzzwxh:0000",
]


@pytest.mark.parametrize(("text", "expected"), CASES + [(text, text) for text in UNTOUCHED])
def test_inline(render, text, expected):
    assert render(text) == f"<p>{expected}</p>"


def test_every_punctuation_mark_can_be_escaped(read):
    root, problems = read("".join(f"\\{mark}" for mark in punctuation) + r"\a")
    assert (root[0].text, problems) == (punctuation + r"\a", [])


def test_computed_values_are_text_unless_asked_for(read):
    assert read("{{ a }}")[0][0].text == "{{ a }}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. Plain # title", "1. Plain # title"),
        ("*a* $x$", '<em>a</em> <formula line="7">x</formula>'),
        ("<b>a</b> </script> <!-- b -->", "&lt;b&gt;a&lt;/b&gt; &lt;/script&gt; &lt;!-- b --&gt;"),
        ("<code>a</code> [^b] {{ c }}", "&lt;code&gt;a&lt;/code&gt; [^b] {{ c }}"),
    ],
)
def test_titles(text, expected):
    span = parse_inline(text, report := Report("a.md"), line=7)
    assert report.problems == []
    assert tostring(span, encoding="unicode") == f"<span>{expected}</span>"
