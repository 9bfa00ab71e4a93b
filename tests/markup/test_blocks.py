import pytest

NESTED = "<li>a<ul><li>b</li></ul></li><li>c</li>"
TABLE = "<table><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr></tbody></table>"

ORDINARY = [
    *((f"- a\n{indent}- b\n- c", f"<ul>{NESTED}</ul>") for indent in ("  ", "    ", "\t", "\t\t")),
    *((f"1. a\n{indent}- b\n2. c", f"<ol>{NESTED}</ol>") for indent in ("  ", "   ", "\t")),
    ("a\n- b", "<p>a</p><ul><li>b</li></ul>"),
    ("a\n3) b\n4) c", "<p>a</p><ol start='3'><li>b</li><li>c</li></ol>"),
    ("in\n1986. Then", "<p>in\n1986. Then</p>"),
    ("- a\n* b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
    ("- a\n<!-- -->\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
    ("- a\nlazy\n\n- b", "<ul><li><p>a\nlazy</p></li><li><p>b</p></li></ul>"),
    (
        "> a\nlazy\n\n> b",
        "<blockquote><p>a\nlazy</p></blockquote><blockquote><p>b</p></blockquote>",
    ),
    (
        "- [x] a\n  > why\n- [ ] > 0",
        "<ul><li task='checked'>a<blockquote><p>why</p></blockquote></li>"
        "<li task='unchecked'>&gt; 0</li></ul>",
    ),
    (
        "- a\n  ```Python\n  if b:\n\n  \tc\n  ```",
        "<ul><li>a<pre language='python'><code>if b:\n\n\tc\n</code></pre></li></ul>",
    ),
    ("````\n```\n:::\n````", "<pre><code>```\n:::\n</code></pre>"),
    ("> ~~~{r}\n> a\n> ~~~", "<blockquote><pre language='r'><code>a\n</code></pre></blockquote>"),
    ("\ta\n\n\tb\n\nc", "<pre><code>a\n\nb\n</code></pre><p>c</p>"),
    ("c\n| a |\n|---|\n| b |\nd", f"<p>c</p>{TABLE}<p>d</p>"),
    ("- c\n  | a |\n  |---|\n  | b |", f"<ul><li>c{TABLE}</li></ul>"),
    ("- c\n| a |\n|---|\n| b |", f"<ul><li>c</li></ul>{TABLE}"),
    ("> | a |\n> |---|\n> | b |", f"<blockquote>{TABLE}</blockquote>"),
    (
        "a|b|c\n:-|:-:|-:",
        "<table><thead><tr><th class='align-left'>a</th><th class='align-center'>b</th>"
        "<th class='align-right'>c</th></tr></thead></table>",
    ),
    ("a\nb\n===\nc {#d}\n---\n***", "<h1>a\nb</h1><h2 id='d'>c</h2><hr></hr>"),
    ("#tag\n# C#\n## a {#b} ##", "<p>#tag</p><h1>C#</h1><h2 id='b'>a</h2>"),
    ("a\n<!--\n\n# $$\n```\n-->\nb\n\n%%\n\n- c\n%%", "<p>a</p><p>b</p>"),
    ("!!! what a day", "<p>!!! what a day</p>"),
    ("", ""),
]


def block(name, body="", title="", callout=False, **options):
    marks = "".join(
        f"<block-option name='{k}' value='{v}'></block-option>" for k, v in options.items()
    )
    flag = "callout='true' " if callout else ""
    heading = f"<block-title source='{title}'>{title}</block-title>"
    return f"<block {flag}name='{name}'>{heading}{marks}{body}</block>"


A, B = "<p>a</p>", "<p>b</p>"
NAMED = [
    (
        '::: t Big one {#i k=1 s="x }" f}\na\n:::',
        block("t", A, "Big one", id="i", k=1, s="x }", f=""),
    ),
    ('::: q {a={{ x }} b="{{ y }}"}\n:::', block("q", a="{{ x }}", b="{{ y }}")),
    ("::: t The set {1, 2}\n:::", block("t", title="The set {1, 2}")),
    ("::: t <b>\n:::", block("t", title="&lt;b&gt;")),
    ("::: {.t #i}\na\n:::", block("t", A, id="i")),
    (":::{t} Big\n:label: i\na\n:::", block("t", A, "Big", id="i")),
    ("a\n:::: t\n::: u\nb\n:::\n::::\na", A + block("t", block("u", B)) + A),
    ("::: t\n    a\n    ::: u\n        b\n    :::\n:::", block("t", A + block("u", B))),
    ("::: t\n- a\n:::", block("t", "<ul><li>a</li></ul>")),
    ("- ::: t\n  a\n  :::\n- b", f"<ul><li>{block('t', A)}</li><li>b</li></ul>"),
    ('!!! t "Big"\n    a\n\n    b\n\na', block("t", A + B, "Big") + A),
    ("??? t\n\ta", block("t", A, folded="")),
    ("???+ t\n\ta", block("t", A, folded="open")),
    ("> [!tip]+\n> a", block("tip", A, callout=True, folded="open")),
    ("> [!NOTE]\n> a", block("note", A, callout=True)),
    ("> [!tip]- Big\n> a", block("tip", A, "Big", callout=True, folded="")),
    ("[TOC]", block("contents")),
]


@pytest.mark.parametrize(("text", "expected"), ORDINARY + NAMED)
def test_blocks(render, text, expected):
    assert render(text) == expected


def test_braces_in_a_title_are_not_options(read):
    root, problems = read("::: t On $a {b}$ and {{ c }} {#d}\n:::", computed=True)
    title, option = root[0]
    assert problems == []
    assert title.get("source") == "On $a {b}$ and {{ c }}"
    assert [(child.tag, child.text) for child in title] == [("formula", "a {b}"), ("computed", "c")]
    assert option.get("value") == "d"


def test_footnotes_are_numbered_by_use_and_link_both_ways(read):
    root, problems = read("[^b] [^a] [^b] ^[*c*]\n\n[^a]: a\n\n    more\n[^b]: b[^a]\n[^z]: unused")
    assert problems == []
    assert [mark.text for mark in root.iterfind("p/sup[@class='footnote-ref']/a")] == list("1213")
    notes = root.findall("section[@class='footnotes']/ol/li")
    assert [note.get("id") for note in notes] == ["fn-1", "fn-2", "fn-3", "fn-4"]
    assert [[next(p.itertext()).strip() for p in note] for note in notes] == [
        ["b"],
        ["a", "more"],
        ["c"],
        ["unused"],
    ]
    back = [link.get("href") for link in root.iterfind(".//a[@class='footnote-back']")]
    assert sorted(back) == sorted(f"#{mark.get('id')}" for mark in root.iterfind(".//sup/a"))
