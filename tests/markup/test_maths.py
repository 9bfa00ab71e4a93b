import pytest

INLINE = [
    (r"$a$$b$", ["a", "b"]),
    (r"$ mean $, $ P(A or B) = 1 $, $2 개$", ["mean", "P(A or B) = 1", "2 개"]),
    (r"\(P(A or B)\), \(x_1 or y\)", ["P(A or B)", "x_1 or y"]),
    (
        r"$ r $ and $ \pi r^2 $, $x = 1 $, $ y$, $2x + 1 $.",
        ["r", r"\pi r^2", "x = 1", "y", "2x + 1"],
    ),
    (r"$ 1 $, $ 2, 3 $, $ v = u + at $, $ 2x $s", ["1", "2, 3", "v = u + at", "2x"]),
    (r"$\text{if $x$}$ and $a \$ b$", [r"\text{if $x$}", r"a \$ b"]),
    (r"$`x_1`$, \(b > 1\), \\(c\\)", ["x_1", "b > 1", "c"]),
    (r"$u^*$ and $v^*$, $f*g*h$, $a_{1} + b_{2}$", ["u^*", "v^*", "f*g*h", "a_{1} + b_{2}"]),
    (r"$a<b$ and $c>d$, $[0,1](x)$, $\{x\}$", ["a<b", "c>d", "[0,1](x)", r"\{x\}"]),
    (r"$2$개와$n$개, $ x $는, $속도 = 거리/시간$", ["2", "n", "x", "속도 = 거리/시간"]),
    (r"3$\times$4, $x$2, 2$y$, $2$3, $n$th, $k=$5", [r"\times", "x", "y", "2", "n", "k="]),
    ("$2 + X$3, $2X$3, $1, A$ and 2", ["2 + X", "2X", "1, A"]),
    (r"H$_2$O and $^{14}$C, $a\ $", ["_2", "^{14}", "a\\ "]),
    ("a $x +\ny$ b $a\n- b\n> 0$", ["x +\ny", "a\n- b\n> 0"]),
    ("It costs $5, so $x$ and $ y $; $10 ($z$ each), **$5** or **$w$**", ["x", "y", "z", "w"]),
    ("가격은 $5이고 식은$x$이다. $5 + $y$", ["x", "y"]),
    ("$5 and `a$b` and $c$", ["c"]),
    ("$5 at https://a.org/$x$y or [here](http://a.org/$b), $c$", ["c"]),
    ("# $a$\n> $b$\n\n- - $c$\n\n[$d$](u)[^n]\n\n[^n]: $e$", ["a", "b", "c", "d", "e"]),
    ("<details><summary>$a$</summary>$b$</details>", ["a", "b"]),
    ("> [!note] $a$\n> $b$", ["a", "b"]),
]

DISPLAY = [
    ("a $$x$$ b $$y$$$$z$$", ["x", "y", "z"]),
    ("a\n$$\nx\n$$\nb", ["x"]),
    ("$$\na\n\n- b\n+ c\n> d\n# e\n=\n1. f\n$$", ["a\n\n- b\n+ c\n> d\n# e\n=\n1. f"]),
    ("so $$a\n- b$$ and $$c\n+ d$$", ["a\n- b", "c\n+ d"]),
    ("$$\n\na\n\n$$\nso\n$$\nb\n$$", ["a", "b"]),
    ("$$\na\n\nb % the last one\n$$", ["a\n\nb % the last one"]),
    ("$$\na\n\n\\text{for all $x$}\n$$", ["a\n\n\\text{for all $x$}"]),
    ("> $$\n> a\n>\n> - b\n> $$", ["a\n\n- b"]),
    ("> $$\na\n- b\n$$", ["a\n- b"]),
    ("- a\n  - b\n    $$\n    x\n\n    - y\n    $$", ["x\n\n- y"]),
    ("a[^n]\n\n[^n]: b\n    $$\n    x\n    - y\n    $$", ["x\n- y"]),
    ("\\[\na \\\\[2pt]\n- b\n\\]", ["a \\\\[2pt]\n- b"]),
    (r"so \[x^2\], \[ a \], \[a = b\], \[f(x)\]", ["x^2", "a", "a = b", "f(x)"]),
    ("```math\nx\n\n- y\n```", ["x\n\n- y"]),
    ("```math\n$$x$$\n```", ["x"]),
    (
        "a\n\\begin{align*}\nx\n\n- y\n\\end{align*}\nb",
        ["\\begin{align*}\nx\n\n- y\n\\end{align*}"],
    ),
    ("$$\\begin{cases}\na\n\\end{cases}$$", ["\\begin{cases}\na\n\\end{cases}"]),
]

PROSE = [
    "$5 and $10",
    "$5~$10, $5-$10, $5/$10, $5k–$10k, $5에서$10",
    "US$5 and A$6; R$ 5,00 e R$ 10,00",
    "$5 and $10, $5~$10, US$5",
    "$5 (A$7), $5-US$9",
    "5$ and 10$",
    "5$~10$",
    "5 $ or 10 $",
    "$ 5, $ 10",
    "$20 a month, or 200$ a year",
    "$1,000.50 ($3M in 2020)",
    "He paid $5.00. Then x^2 grew to $7.",
    "$5 for file_x and $6",
    "Price ($) and tax ($)",
    "the $ sign and the $ key",
    "$HOME/$USER",
    "$PATH and $HOME",
    "df$x+df$y",
    "rated $$$",
    r"\begin{itemize} and \end{itemize}",
]


@pytest.mark.parametrize(
    ("text", "expected", "display"),
    [(*case, None) for case in INLINE] + [(*case, "true") for case in DISPLAY],
)
def test_formulas(read, text, expected, display):
    root, problems = read(text)
    assert problems == []
    found = [(formula.text, formula.get("display")) for formula in root.iter("formula")]
    assert found == [(tex, display) for tex in expected]


@pytest.mark.parametrize("text", PROSE)
def test_prose_is_untouched(render, text):
    assert render(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\$x\$ and \\$5", "<p>$x$ and $5</p>"),
        (r"\[1\] \[0, 1\] \[sic\] \(see the note\)", "<p>[1] [0, 1] [sic] (see the note)</p>"),
        ("- a: 5$\n- b: 10$", "<ul><li>a: 5$</li><li>b: 10$</li></ul>"),
        ("- $5\n- $10", "<ul><li>$5</li><li>$10</li></ul>"),
        ("    $a$", "<pre><code>$a$\n</code></pre>"),
        ("`$$` <code>$a$</code>", "<p><code>$$</code> <code>$a$</code></p>"),
        ("![$x^2$ *y*](p.png)", "<p><img alt='x^2 y' src='p.png'></img></p>"),
        ("$$x$$ {#eq-a}", "<p><formula display='true' label='eq-a'>x</formula></p>"),
        ("$$\nx\n$$ (eq:e)", "<p><formula display='true' label='eq:e'>x</formula></p>"),
        ("$$x$$ (1)", "<p><formula display='true'>x</formula> (1)</p>"),
        ("$$\nx\n$$\n---", "<p><formula display='true'>x</formula></p><hr></hr>"),
        ("a  \n$$x$$  \nb", "<p>a\n<formula display='true'>x</formula>\nb</p>"),
        (
            "1. a\n$$\nx\n$$\n2. b",
            "<ol><li>a\n<formula display='true'>x</formula></li><li>b</li></ol>",
        ),
    ],
)
def test_beside_formulas(render, text, expected):
    assert render(text) == expected


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("| $5 | $10 |", ["$5", "$10"]),
        ("|5$|10$|", ["5$", "10$"]),
        ("| $ | $ |", ["$", "$"]),
        ("| $P(A | B)$ | $|z|$ |", ["P(A | B)", "|z|"]),
        ("|$5|$a|b$|", ["$5", "a|b"]),
        ("|5$|$a|b$|", ["5$", "a|b"]),
        (r"| $$|x|$$ | \(a|b\) |", ["|x|", "a|b"]),
        (r"| $\|x\|$ | $KL(q\|p)$ |", [r"\|x\|", r"KL(q\|p)"]),
        (r"| $P(A\|B)$ | a \| b |", ["P(A|B)", "a | b"]),
        (r"| $Var(X\|Y)$ | $P(f(x)\|g(y))$ |", ["Var(X|Y)", "P(f(x)|g(y))"]),
        (r"| $D_f(p(x)\|q(x))$ | $H(p\|q)$ |", [r"D_f(p(x)\|q(x))", r"H(p\|q)"]),
        (r"| $D(P\|Q)$ | $P(\|f(x)\| > t)$ |", [r"D(P\|Q)", r"P(\|f(x)\| > t)"]),
        (r"| `a\|b` | `c|d` |", ["a|b", "c|d"]),
        ("| {{ a|b }} | [[Note|text]] |", ["a|b", "text"]),
        ("| a |", ["a", ""]),
    ],
)
def test_bars_in_tables(read, row, cells):
    root, problems = read(f"| $|a|$ | in $ |\n|---|---|\n{row}", computed=True)
    assert problems == []
    assert ["".join(cell.itertext()) for cell in root.iter("th")] == ["|a|", "in $"]
    assert ["".join(cell.itertext()) for cell in root.iter("td")] == cells
