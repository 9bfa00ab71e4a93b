"""Turns a lesson's needs into the payloads that its page loads."""

import json
from dataclasses import field, replace
from functools import cached_property
from pathlib import PurePosixPath

from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs
from theorylab.runtime import korean_font, library, own_modules
from theorylab.runtime.archives import Files, zipped
from theorylab.runtime.licences import interpreter_licences, package_licence
from theorylab.runtime.parts import Parts
from theorylab.runtime.payloads import Payload, payload
from theorylab.runtime.process import BrowserPython
from theorylab.runtime.selection import Selection, select
from theorylab.runtime.time_zones import with_time_zones
from theorylab.runtime.wheels import Wheel
from theorylab.toolchain.cache import digest
from theorylab.toolchain.packages import pinned_version

FONT = "korean-font"


@frozen
class Environment(Parts):
    """The parts that meet a lesson's needs, and the packages that were chosen for them."""

    selection: Selection = field(kw_only=True)

    @cached_property
    def fingerprint(self) -> str:
        return digest(json.dumps(self.manifest))

    @cached_property
    def versions(self) -> dict[str, str]:
        """The versions of numpy and of the packages that the lesson asked for by name."""
        known = {"numpy": pinned_version("numpy")}
        known |= {wheel.name: wheel.version for wheel in self.selection.wheels}
        return {x: known[x] for x in ("numpy", *self.selection.asked_for) if x in known}

    @cached_property
    def licences(self) -> dict[str, str]:
        font = {"Pretendard": korean_font.font_licence()} if FONT in self.first else {}
        packages = {wheel.title: package_licence(wheel) for wheel in self.selection.wheels}
        return interpreter_licences(with_numpy=not self.selection.stock) | font | packages

    def process(self, modules: Files | None = None) -> BrowserPython:
        """A Node process that runs this environment, with `modules` added."""
        parts = self.parts_with(modules) if modules else self
        return BrowserPython(lambda: parts)

    def parts_with(self, modules: Files) -> Parts:
        """The parts, plus `modules`: source files that the build needs and no page does."""
        extra = payload("build", digest(*modules, *modules.values()), lambda: zipped(modules))
        return replace(self, first=self.first | {"build": extra}, wheels=[*self.wheels, "build"])


def prepare(needs: Needs = Needs()) -> Environment:  # noqa: B008 (it is frozen)
    """The environment that meets a lesson's needs.

    Raises UnavailableError, with a reason for each import or requirement that is unavailable.
    """
    selection = with_time_zones(select(needs), needs)
    fonts = {FONT: korean_font.font_payload()} if _draws_korean(needs, selection) else {}
    modules = needs.modules | {"pycore.korean"} if fonts else needs.modules
    first: dict[str, Payload] = {}
    later: dict[str, Payload] = {}
    if selection.stock:
        first |= selection.stock | {"pycore": own_modules.as_source(modules)}
    else:
        essentials, extras = library.library_and_extras()
        first |= library.interpreter()
        first |= {"library": essentials, "pycore": own_modules.as_bytecode(modules)}
        # Unpacking a wheel needs zipfile, which is among the extras.
        (first if selection.wheels else later)["extras"] = extras
    first |= {wheel.file.name: _wheel(wheel) for wheel in selection.wheels} | fonts
    for data in needs.data:
        name = f"data-{PurePosixPath(data.path).name}"
        later[f"data/{data.path}"] = payload(name, data.digest, data.read, effort=6)
    return Environment(
        first,
        later,
        lock_packages=[wheel.name for wheel in selection.locked] if selection.stock else None,
        wheels=[*(wheel.file.name for wheel in selection.from_pypi), *fonts],
        packages=selection.asked_for,
        data={data.path: data.size for data in needs.data},
        selection=selection,
    )


def _draws_korean(needs: Needs, selection: Selection) -> bool:
    has_matplotlib = any(wheel.name == "matplotlib" for wheel in selection.wheels)
    return has_matplotlib and (needs.is_korean or any(map(korean_font.has_korean, needs.data)))


def _wheel(wheel: Wheel) -> Payload:
    # A wheel is compressed already.
    return payload(f"package-{wheel.name}", wheel.identity, wheel.file.read_bytes, effort=1)
