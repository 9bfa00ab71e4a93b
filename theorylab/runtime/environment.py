"""Turns a lesson's needs into the payloads that its page loads."""

import json
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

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
class Environment:
    parts: Parts
    selection: Selection

    @cached_property
    def files(self) -> dict[str, Path]:
        """The scripts to publish, by their hashed names."""
        return self.parts.files

    @cached_property
    def manifest(self) -> dict[str, Any]:
        """The list of payloads that the page passes to client.ts."""
        return self.parts.manifest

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
        texts = interpreter_licences(with_numpy=self.selection.distribution is None)
        texts |= {"Pretendard": korean_font.font_licence()} if FONT in self.parts.first else {}
        return texts | {wheel.title: package_licence(wheel) for wheel in self.selection.wheels}

    def process(self, modules: Files | None = None) -> BrowserPython:
        """A Node process that runs this environment, with `modules` added."""
        parts = self.parts_with(modules) if modules else self.parts
        return BrowserPython(lambda: parts)

    def parts_with(self, modules: Files) -> Parts:
        """The parts, plus `modules`: source files that the build needs and no page does."""
        extra = payload("build", digest(*modules, *modules.values()), lambda: zipped(modules))
        first, wheels = self.parts.first | {"build": extra}, [*self.parts.wheels, "build"]
        return replace(self.parts, first=first, wheels=wheels)


def prepare(needs: Needs = Needs()) -> Environment:  # noqa: B008 (it is frozen)
    """The environment that meets a lesson's needs.

    Raises UnavailableError, with a reason for each import or requirement that is unavailable.
    """
    selection = with_time_zones(select(needs), needs)
    fonts = {FONT: korean_font.font_payload()} if _draws_korean(needs, selection) else {}
    modules = needs.modules | {"pycore.korean"} if fonts else needs.modules
    first: dict[str, Payload] = {}
    later: dict[str, Payload] = {}
    if distribution := selection.distribution:
        first |= distribution.interpreter() | {"pycore": own_modules.as_source(modules)}
        lock = distribution.lock_of([wheel.name for wheel in selection.locked])
        first["lock"] = payload("lock", digest(lock), lambda: lock)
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
    parts = Parts(
        first,
        later,
        lock_packages=[wheel.name for wheel in selection.locked] if distribution else None,
        wheels=[*(wheel.file.name for wheel in selection.from_pypi), *fonts],
        packages=selection.asked_for,
        data={data.path: data.size for data in needs.data},
    )
    return Environment(parts, selection)


def _draws_korean(needs: Needs, selection: Selection) -> bool:
    has_matplotlib = any(wheel.name == "matplotlib" for wheel in selection.wheels)
    return has_matplotlib and (needs.is_korean or any(map(korean_font.has_korean, needs.data)))


def _wheel(wheel: Wheel) -> Payload:
    # A wheel is compressed already.
    return payload(f"package-{wheel.name}", wheel.identity, wheel.file.read_bytes, effort=1)
