"""What a package is like in the browser's Python, after the build has installed it."""

import hashlib
import json
from contextlib import closing

import pytest

from tests.distribution import write_distribution
from theorylab.model.needs import Needs
from theorylab.model.problems import BuildError
from theorylab.runtime import prepare
from theorylab.runtime.archives import read_zip, zipped
from theorylab.runtime.linking import adapted
from theorylab.runtime.precompiling import BATCH_BYTES, Compiler
from theorylab.toolchain import node_modules

WORDS = b'''"""Words."""
import warnings
def fail():
    """It fails."""
    warnings.warn("careful")
    assert False, "on purpose"
'''
FONT_MANAGER = b"""
import pathlib, matplotlib
file = pathlib.Path(matplotlib.get_cachedir(), "fontlist-v1.json")
had_list = file.exists()
file.parent.mkdir(exist_ok=True)
file.write_text("[]")
"""
# PyPI has no matplotlib for the browser, so this one holds a sample of what wheels hold.
SAMPLE = {
    "matplotlib/__init__.py": b"def get_cachedir(): return '/home/.matplotlib'",
    "matplotlib/font_manager.py": FONT_MANAGER,
    "matplotlib/words.py": WORDS,
    "matplotlib/edited.py": b"X = 1",
    "matplotlib/latin.py": b"# coding: latin-1\nX = '\xe9'",
    "matplotlib/old.py": b"print 'Python 2'",
    "matplotlib/tests/one.py": b"X = 1",
    "matplotlib/labextension/static/large.js": b"",
    "matplotlib-1.0.data/purelib/beside.py": b"X = 2",
    "matplotlib-1.0.data/data/share/sample/a.txt": b"data",
    "matplotlib-1.0.data/data/share/jupyter/a.json": b"",
    "matplotlib-1.0.dist-info/METADATA": b"Name: matplotlib\nVersion: 1.0\n",
    "sample.pth": b"import sys; sys.started = getattr(sys, 'started', 0) + 1",
}
EVALUATE = b"""
import sys
compiled = []
sys.addaudithook(lambda event, given: event == "compile" and compiled.append(str(given[1])))
def evaluate(code, emit):
    exec(code, names := {"compiled": compiled})
    return names["found"]
"""


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = write_distribution(tmp_path_factory.mktemp("installing") / "pyodide")
    contourpy = read_zip(next(folder.glob("contourpy-*.whl")))
    [binary] = (content for path, content in contourpy.items() if path.endswith(".so"))
    content = zipped(SAMPLE | {"matplotlib.libs/libsample.so": binary})
    (file := folder / "matplotlib-1.0-py3-none-any.whl").write_bytes(content)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    entry = {"file_name": file.name, "sha256": hashlib.sha256(content).hexdigest()}
    lock["packages"]["matplotlib"] |= entry | {"depends": ["contourpy"]}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return prepare(Needs(frozenset({"matplotlib"}), pyodide=str(folder)))


@pytest.fixture(scope="module")
def found(environment):
    with closing(environment.process({"entry.py": EVALUATE})) as python:
        yield lambda code: python.call("entry:evaluate", code)[0]


def test_an_import_compiles_nothing_but_a_package_s_tests(found):
    code = "import colorsys, beside, numpy.polynomial, matplotlib.latin, matplotlib.tests.one\n"
    code += "found = [x.partition('packages/')[2] for x in compiled if x.endswith('.py')]"
    assert found(code) == ["matplotlib/tests/one.py"]
    assert found("from matplotlib.latin import X as found") == "é"


def test_sources_docstrings_and_assertions_are_there(found):
    code = """
import contextlib, inspect, io, textwrap, traceback
from matplotlib import words
with contextlib.redirect_stderr(io.StringIO()) as said:
    for fail in words.fail, lambda: textwrap.wrap("a", 0):
        try: fail()
        except Exception: traceback.print_exc()
found = [said.getvalue(), words.fail.__doc__, *map(inspect.getsource, [words, textwrap.wrap])]
"""
    said, docstring, source, standard = found(code)
    assert 'words.py:5: UserWarning: careful\n  warnings.warn("careful")' in said
    assert 'words.py", line 6, in fail\n    assert False, "on purpose"' in said
    assert "return w.wrap(text)" in said
    assert (docstring, source) == ("It fails.", WORDS.decode())
    assert standard.startswith("def wrap(")


def test_the_source_has_the_last_word(found):
    code = """
import matplotlib, pathlib
pathlib.Path(matplotlib.__file__).with_name("edited.py").write_text("X = 2")
from matplotlib.edited import X
try: import matplotlib.old
except SyntaxError as error: found = [X, error.text.strip()]
"""
    assert found(code) == [2, "print 'Python 2'"]


def test_a_library_is_linked_at_the_start_and_a_module_when_it_is_imported(found):
    linked = "import pyodide_js\nfound = ' '.join(dir(pyodide_js._module.LDSO.loadedLibsByName))"
    assert "libsample.so" in found(linked)
    assert "_contourpy" not in found(linked)
    assert "_contourpy" in found(f"import contourpy\n{linked}")
    loaded = "import pyodide_js\nfound = sorted(pyodide_js.loadedPackages.to_py())"
    assert found(loaded) == ["contourpy", "matplotlib", "numpy"]


def test_files_go_where_pip_would_put_them_except_jupyter_s(found):
    code = """
import importlib.metadata, matplotlib, os, sys
found = [os.listdir("/share"), open("/share/sample/a.txt").read(), sys.started]
found += [importlib.metadata.version("matplotlib"), "labextension" in os.listdir(*matplotlib.__path__)]
"""  # noqa: E501
    assert found(code) == [["sample"], "data", 1, "1.0", False]


def test_matplotlib_finds_its_list_of_fonts(found):
    assert found("from matplotlib.font_manager import had_list as found") is True


def test_bytecode_does_not_depend_on_what_was_compiled_or_crashed_before(environment):
    stock = environment.selection.stock
    module = {"a.py": "X = ['é', ' ', '', 'two words', 'name', 1.5, {'b', 'c'}]".encode()}
    earlier = {"b.py": "é = name = 'two words'".encode()}
    too_deep = {"0.py": b"x" + b" + x" * 30_000 + b"#" * BATCH_BYTES}
    with closing(Compiler(stock["wasm"], lambda: stock)) as compiler:
        alone = compiler.bytecode(module, "site-packages")
        assert len(alone) == len(compiler.bytecode(earlier, "site-packages")) == 1
        assert compiler.bytecode(too_deep | module, "site-packages") == alone


def test_the_pinned_linker_is_one_that_we_know_and_another_is_left_alone():
    glue = (node_modules() / "pyodide/pyodide.asm.mjs").read_bytes()
    assert adapted(glue) != glue
    other = glue.replace(b"Object.entries(GOT)", b"Object.entries(table)")
    assert adapted(other) == other


def test_a_distribution_whose_python_does_not_start_is_named(tmp_path):
    folder = write_distribution(tmp_path / "pyodide")
    (folder / "pyodide.asm.wasm").write_bytes(b"cut short")
    with pytest.raises(BuildError, match="the Pyodide distribution does not start"):
        prepare(Needs(frozenset({"mpmath"}), pyodide=str(folder)))
