import shutil
import subprocess

import pytest

from theorylab.locations import SITE_TEMPLATES
from theorylab.model.problems import BuildError
from theorylab.toolchain import bundle, bundler, node


@pytest.fixture
def templates(tmp_path, monkeypatch):
    """Sources with no node_modules beside them, as in an installed wheel."""
    shutil.copy(SITE_TEMPLATES / "package-lock.json", tmp_path)
    monkeypatch.setattr(bundler, "SITE_TEMPLATES", tmp_path)
    bundler.sources.cache_clear()
    yield tmp_path
    bundler.sources.cache_clear()


def output(script):
    return subprocess.check_output([node(), script], text=True).strip()


def test_an_edit_to_an_imported_file_is_noticed_by_the_next_build(templates):
    (templates / "probe.ts").write_text('import { word } from "./word"; console.log(word)')
    for word in ("one", "two", "one"):
        (templates / "word.ts").write_text(f'export const word: string = "{word}"')
        bundler.sources.cache_clear()
        assert output(bundle("probe.ts", platform="node")) == word


def test_pinned_packages_come_from_the_cache(templates):
    source = 'import katex from "katex"; console.log(katex.renderToString("x"))'
    (templates / "probe.ts").write_text(source)
    assert "<mi>x</mi>" in output(bundle("probe.ts", platform="node"))


def test_a_browser_bundle_can_stand_inside_a_script_element(templates):
    (templates / "probe.ts").write_text('console.log("<!-- <script> 글 </script>")')
    script = bundle("probe.ts")
    assert "<!--" not in script.read_text()
    assert "</script" not in script.read_text()
    assert output(script) == "<!-- <script> 글 </script>"


def test_a_syntax_error_names_its_place(templates):
    (templates / "probe.ts").write_text("\nconst = 1")
    with pytest.raises(BuildError, match=r"probe\.ts:2"):
        bundle("probe.ts")
