"""The files that pages share, under names that change with their content."""

import json
import re
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from theorylab.media import data_url
from theorylab.memo import Memo
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson
from theorylab.model.needs import Needs
from theorylab.render import fonts
from theorylab.runtime import Environment, own_modules
from theorylab.toolchain import bundle, node_modules
from theorylab.toolchain.cache import digest
from theorylab.toolchain.charts import chart_licences, chart_script
from theorylab.toolchain.packages import licence_texts

# These packages are used only by the build, or have their licence notices added separately.
NOT_IN_SCRIPTS = re.compile(
    r"@?esbuild|@types/|@mixmark-io/|(?:pyodide|ws|commander|katex|pretendard|stemmer)$"
)


@frozen
class Asset:
    name: str
    read: Callable[[], bytes]

    @cached_property
    def path(self) -> str:
        return f"assets/{self.name}"

    @property
    def text(self) -> str:
        return self.read().decode()

    @property
    def data_url(self) -> str:
        return data_url(self.name, self.read())


def hashed_name(name: str, content: bytes | str) -> str:
    # Use ASCII, since web servers, archives and file systems treat other names inconsistently.
    path = PurePosixPath(re.sub(r"[^A-Za-z0-9_.-]+", "-", name))
    return f"{path.stem.strip('-.')[:60] or 'file'}.{digest(content)[:10]}{path.suffix.lower()}"


def asset(name: str, content: bytes) -> Asset:
    return Asset(hashed_name(name, content), lambda: content)


class Library:
    """theorylab's own assets. Each is made when a page first asks for it."""

    def __init__(
        self, memo: Memo, version: str, python: Callable[[Needs], Environment], *, compress: bool
    ) -> None:
        self.python = python
        self.bundled = cache(_bundled)
        self.chart_script = cache(_chart_script)
        self.pycore_source = cache(_pycore_source)
        self._memo = memo
        self._version = version
        self._compress = compress

    def math_font(self, name: str, characters: str) -> Asset:
        kept = characters if self._compress else None
        return self._font(f"katex-{name}", fonts.math_font, name, kept)

    def text_fonts(self, language: str, characters: str) -> Asset:
        return self._font(f"fonts-{language}", fonts.text_fonts, characters, self._compress)

    def _font(self, name: str, make: Callable[..., bytes], *arguments: object) -> Asset:
        slot, inputs = f"{name} {self._compress}", f"{self._version} {arguments}"
        sheet = self._memo.get(slot, inputs)
        if sheet is None:
            sheet = make(self._modules, *arguments)
            self._memo.put(slot, inputs, sheet)
        return asset(f"{name}.css", sheet)

    @cached_property
    def katex_styles(self) -> Asset:
        sheet = (self._modules / "katex/dist/katex.min.css").read_bytes()
        return asset("katex.css", re.sub(rb"@font-face\{[^}]*\}", b"", sheet))

    @cached_property
    def whole_katex(self) -> Asset:
        """KaTeX's styles with all its fonts, for formulas that are typeset in the browser."""
        files = sorted((self._modules / "katex/dist/fonts").glob("*.woff2"))
        faces = (fonts.math_font(self._modules, x.stem.removeprefix("KaTeX_")) for x in files)
        return asset("katex-whole.css", self.katex_styles.read() + b"".join(faces))

    def payloads(self, needs: Needs) -> list[Asset]:
        return [Asset(name, file.read_bytes) for name, file in self.python(needs).files.items()]

    def licences(self, lessons: list[Lesson]) -> str:
        pythons = [needs for lesson in lessons for needs in lesson.pythons]
        has_libraries = any(lesson.needs or lesson.cells for lesson in lessons)
        found = licence_texts(self._modules.parent)
        names = [x for x in found if has_libraries and not NOT_IN_SCRIPTS.match(x)]
        texts = {name: found[name] for name in [*names, "katex", "pretendard", "stemmer"]}
        texts["katex"] += fonts.MATH_NOTICE
        texts[f"pretendard (subset as {fonts.FAMILY})"] = texts.pop("pretendard")
        for name in sorted({x.partition("-")[0] for y in lessons for x in y.chart_libraries}):
            texts[f"{name}, with its dependencies"] = chart_licences(name)
        for needs in dict.fromkeys(pythons):
            texts |= self.python(needs).licences
        return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())

    def licence_inputs(self, lessons: list[Lesson]) -> str:
        """A hash of everything that affects `licences`."""
        pythons = [self.python(needs).fingerprint for x in lessons for needs in x.pythons]
        charts = sorted({name for x in lessons for name in x.chart_libraries})
        has_cells = any(x.cells for x in lessons)
        return digest(self._version, repr([has_cells, charts]), *pythons)

    @cached_property
    def _modules(self) -> Path:
        return node_modules()


def _bundled(entry: str) -> Asset:
    file = bundle(entry)
    return asset(file.name, file.read_bytes())


def _chart_script(name: str) -> Asset:
    return asset(f"{name}.js", chart_script(name).read_bytes())


def _pycore_source(imports: frozenset[str]) -> list[Asset]:
    return [Asset(file.name, file.read_bytes) for file in own_modules.for_jupyter(imports)]


def script_of(data: object) -> bytes:
    """Wraps data in a script, since a page opened from `file://` can load scripts but not fetch."""
    return f"theorylabData({json.dumps(data, ensure_ascii=False, separators=(',', ':'))})".encode()
