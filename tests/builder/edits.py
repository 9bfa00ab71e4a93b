"""A small course, as a dict of its files, and the changes that an author might make to it."""

import re


def image(width):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="10"/>'


def lesson(title, number, body):
    return f"---\ntitle: {title}\nnumber: {number}\n---\n\n{body}\n"


# Links, neighbours and translations are far apart, so that none hides a missed change in another.
COURSE = {
    "site.yml": "title: Course\nmacros:\n  \\R: \\mathbb{R}\n",
    "index.md": "Start at [](numbers.md).\n",
    "first.md": lesson("First", 10, "On $\\R$, see [](far.md) and [](far.md#end)."),
    "first.ko.md": lesson("처음", 10, "[](far.md)를 보라."),
    "numbers.md": lesson("Numbers", 20, "It is {{ value }}.\n\n::: figure bars\n:::"),
    "numbers.py": "from pycore.lab import Bars\nfrom helper import BASE\n"
    "value = BASE + 1\ndef bars():\n    return {'b': Bars(['a'], {'y': [value]})}\n",
    "helper.py": "BASE = 1\n",
    "pictures.md": lesson("Pictures", 30, "![A line](img/line.svg)\n\n::: note\nLook.\n:::"),
    "img/line.svg": image(10),
    "table.md": "---\nnumber: 40\ndata: [rows.csv]\n---\nIt holds {{ rows }}.\n",
    "table.py": "rows = open('rows.csv').read()\n",
    "rows.csv": "1",
    "plain.md": lesson("Plain", 50, "It is {{ late }}."),
    "sum.md": lesson("Sum", 52, "It is {{ 1 + 1 }}."),
    "sum.py": "",
    "spare.md": lesson("Spare", 60, "Nothing links here."),
    "old.md": lesson("Old", 70, "Nor here."),
    "far.md": lesson("Far", 80, "## The end {#end}"),
    "templates/parts/masthead.html": "<nav>Old {{ translations }}</nav>",
    "strings/ko.yml": "next: 그다음\n",
}


def write(path, text):
    return lambda files, n: files.update({path: text.replace("NUMBER", str(n))})


def replace(path, pattern, text):
    def edit(files, n):
        files[path], count = re.subn(pattern, text.replace("NUMBER", str(n)), files[path], count=1)
        assert count

    return edit


def rename(old, new):
    return lambda files, n: files.update({new: files.pop(old)})


def delete(path):
    return lambda files, n: files.pop(path)


def new_syllable(files, n):
    files["first.ko.md"] += f"\n{chr(0xAC00 + n)}\n"


FOOTER = '{% include "builtin/parts/footer.html" %}<p>NUMBER</p>'
OF_FONTS = {
    "edit prose": replace("first.md", "On", "On NUMBER and $x^{NUMBER}$ and"),
    "use a new syllable": new_syllable,
    "give a neighbour's title a font": replace("plain.md", "Plain", r"$\\mathcal{P}$"),
    "redefine a macro": replace("site.yml", "{R}", "{Q}"),
}
EDITS = OF_FONTS | {
    "retitle a linked lesson": replace("far.md", "title: .*", "title: Far NUMBER"),
    "reword a linked heading": replace("far.md", "The end", "The end NUMBER"),
    "reorder": replace("pictures.md", r"number: \d+", "number: 55"),
    "add a lesson": write("new.md", lesson("New NUMBER", 15, "Text.")),
    "translate a linked lesson": write("far.ko.md", lesson("먼 곳", 80, "## 끝 {#end}")),
    "rename a lesson": rename("spare.md", "more/extra.md"),
    "delete a lesson": delete("old.md"),
    "edit Python": replace("numbers.py", r"\+ \d+", "+ NUMBER"),
    "edit an imported module": write("helper.py", "BASE = NUMBER\n"),
    "edit data": write("rows.csv", "NUMBER"),
    "add Python to a lesson": write("plain.py", "late = NUMBER\n"),
    "delete a lesson's Python": delete("sum.py"),
    "add a page template": write("templates/parts/footer.html", FOOTER),
    "add a block template": write("templates/blocks/prose.html", "<aside>NUMBER</aside>"),
    "delete a template": delete("templates/parts/masthead.html"),
    "edit strings": write("strings/en.yml", "next: Onwards NUMBER\n"),
    "delete strings": delete("strings/ko.yml"),
    "edit an image": write("img/line.svg", image("NUMBER")),
    "add a stylesheet": write("style.css", "p { margin: NUMBERpx }"),
    "retitle the course": replace("site.yml", "Course", "Course NUMBER"),
}
MISTAKES = {
    "delete a linked lesson": delete("numbers.md"),
    "rename an imported module": rename("helper.py", "helpers.py"),
    "rename an image": rename("img/line.svg", "line.svg"),
    "break a template": write("templates/lesson.html", "{{ missing }}"),
}
