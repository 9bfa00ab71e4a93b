"""Korean labels in matplotlib: drawn by the host's copy, and shipped for the browser's."""

import gzip
import hashlib
import io
import json
import zipfile

import pytest

from tests.command import write_files
from tests.distribution import write_distribution
from tests.published import built, cell
from theorylab.model.needs import DataFile
from theorylab.runtime.korean_font import font_file, has_korean
from theorylab.toolchain.cache import digest

# A box for a missing letter is the same whatever the letter.
DRAWING = """
import io, logging, sys
import matplotlib.pyplot as plt
from matplotlib import font_manager
logging.basicConfig(stream=sys.stdout)

def drawn(label, **font):
    figure = plt.figure(figsize=(1, 0.5))
    figure.text(0, 0.3, label, **font)
    figure.savefig(file := io.BytesIO(), format="raw")
    plt.close()
    return file.getvalue()

def differs(rest="", **font):
    return drawn("똠" + rest, **font) != drawn("뷁" + rest, **font)
"""
WAYS = [
    "differs()",
    "differs(weight='bold', style='italic')",
    "differs(' $x^2$ −1')",
    "differs(family='serif')",
    "differs(family='Malgun Gothic', weight='bold')",
    "differs(' $x$', family=['NanumGothic'])",
    "differs(fontproperties=font_manager.FontProperties(fname='C:/Windows/Fonts/malgun.ttf'))",
    "font_manager.fontManager.addfont('/no/such/NanumBarunGothic.ttf')\ndiffers()",
    "plt.style.use('ggplot')\ndiffers()",
    "plt.rcParams['font.sans-serif'] = ['AppleGothic']\ndiffers()",
    "plt.rcParams['font.family'] = 'Noto Sans CJK KR'\ndiffers()",
]


def test_hangul_is_drawn_without_a_warning_whatever_font_is_named(tmp_path):
    files = {
        "a.md": "".join(map(cell, [DRAWING, *WAYS, "_ = drawn('a', family='No Such')"])),
        "b.md": "{{ differs(family='NanumGothic') }}",
        "b.py": DRAWING,
    }
    site = built(tmp_path, files)
    *outputs, unknown = site.outputs("a")
    assert outputs == ["", *["True"] * len(WAYS)]
    assert "'No Such' not found" in unknown
    assert site.page("b").select_one("article p").text == "✓"
    assert not site.problems_of("b")


def with_empty_matplotlib(folder):
    """PyPI has no matplotlib for the browser, and what ships depends only on its name."""
    lock = json.loads((write_distribution(folder) / "pyodide-lock.json").read_text())
    file = folder / "matplotlib-1.0-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr("matplotlib/__init__.py", "")
        wheel.writestr("matplotlib-1.0.dist-info/METADATA", "Name: matplotlib\nVersion: 1.0\n")
    sha256 = hashlib.sha256(file.read_bytes()).hexdigest()
    lock["packages"]["matplotlib"] |= {"file_name": file.name, "sha256": sha256, "depends": []}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


def test_the_font_ships_only_where_a_label_may_be_korean(tmp_path):
    plots, unrun = cell("import matplotlib"), "---\nrun: false\n---\n"
    supplied = (
        "import hashlib, pycore.importing, sys\n"
        "(first, *_) = pycore.importing._finder.waiting['matplotlib.font_manager']\n"
        "print(hashlib.sha1(open(first.args[0], 'rb').read()).hexdigest())"
    )
    lessons = {
        "text": "한글\n\n" + plots + cell(supplied),
        "code": unrun + plots + cell("label = '한글'", ":tags: [remove-input]"),
        "named": unrun + plots + cell("family = 'Malgun Gothic'"),
        "module": unrun + plots + cell("import labels"),
        "data": unrun + plots + cell("open('towns.csv')"),
        "english": unrun + plots + cell("open('plain.csv')"),
        "no-plots": unrun + cell("print('한글')"),
        "withheld": "---\nrun: false\nanswers: false\n---\n"
        + plots
        + cell("'한글'", ":tags: [solution]"),
    }
    files = {f"{name}.md": text for name, text in lessons.items()}
    files |= {"english.ko.md": lessons["english"], "labels.py": "NAME = '이름'"}
    files |= {"towns.csv": "서울,1\n".encode("cp949"), "plain.csv": "Köln,1\n"}
    site = built(tmp_path, files, "--pyodide", with_empty_matplotlib(tmp_path / "pyodide"))
    pages = (x for x in site.site.glob("*/*.html") if "korean-font" in x.read_text("utf-8"))
    assert {x.relative_to(site.site).as_posix() for x in pages} == {
        *(f"en/{name}.html" for name in ("text", "code", "named", "module", "data")),
        "ko/english.html",
    }
    assert site.outputs("text")[1] == hashlib.sha1(font_file().read_bytes()).hexdigest()
    assert "\nPretendard\n=====" in (site.site / "licenses.txt").read_text("utf-8")


def spreadsheet(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<t>{text}</t>" * 9)
    return buffer.getvalue()


FORMS = {
    "a.csv": str.encode,
    "windows.csv": lambda text: text.encode("cp949" if text.isalpha() else "cp1252"),
    "excel.txt": lambda text: text.encode("utf-16"),
    "a.json": lambda text: json.dumps(text).encode(),
    "a.csv.gz": lambda text: gzip.compress(text.encode()),
    "a.xlsx": spreadsheet,
    "a.bin": lambda text: bytes(range(256)) + text.encode(),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("text", ["강수량", "Déjà vu, Müller"])
def test_korean_is_found_in_data(name, text, tmp_path):
    content = FORMS[name](text)
    file = write_files(tmp_path, {name: content}) / name
    assert has_korean(DataFile(name, file, digest(content), len(content))) == text.isalpha()
