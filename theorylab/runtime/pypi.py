"""Resolves an author's requirements to wheels from PyPI and packages from a distribution.

pip cannot resolve them alone, since most compiled packages exist for the browser only in Pyodide.
"""

import hashlib
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from theorylab.locations import PINS
from theorylab.model.execution import Cause
from theorylab.model.problems import BuildError
from theorylab.runtime import sources
from theorylab.runtime.archives import read_zip, zipped
from theorylab.runtime.distribution import Distribution
from theorylab.runtime.suggestions import ALSO_IN_PYTHON, project_of
from theorylab.runtime.wheels import PackageError, Wheel, canonical
from theorylab.status import say
from theorylab.toolchain.cache import cached, cached_file, digest
from theorylab.toolchain.http import SECONDS_BEFORE_RETRY
from theorylab.toolchain.packages import pip_download
from theorylab.toolchain.pins import Pins
from theorylab.toolchain.programs import run

ANY_DESKTOP = "win_amd64"
DESKTOPS = [ANY_DESKTOP, "manylinux_2_28_x86_64", "manylinux2014_x86_64"]
# The page itself does the work of these dependencies of ipywidgets.
FRONT_END = {"ipywidgets": {"ipython", "widgetsnbextension", "jupyterlab-widgets"}}
_refused: dict[str, tuple[float, str]] = {}


@dataclass
class Resolved:
    """One requirement, with all that it depends on."""

    name: str
    wheels: dict[str, Wheel] = field(default_factory=dict)
    locked: set[str] = field(default_factory=set)


class Resolver:
    def __init__(self, distribution: Distribution, requirements: list[str], pins: Pins) -> None:
        self._pins = pins
        self._found: dict[Wheel, tuple[str, Path]] = {}
        self._distribution = distribution
        self._versions: dict[str, SpecifierSet] = {}
        for requirement in filter(None, map(_parsed, requirements)):
            self._narrow(requirement)

    def resolve(self, text: str) -> Resolved:
        requirement = _parsed(text)
        if requirement is None:
            raise PackageError("write a package's name, with a version if you like: 'sympy==1.14'")
        resolved = Resolved(canonical(requirement.name))
        pending = [requirement]
        for wanted in pending:
            name = canonical(wanted.name)
            self._narrow(wanted)
            if self._is_in_distribution(name, is_named=wanted is requirement):
                resolved.locked.add(name)
            else:
                wheel = resolved.wheels[name] = self._wheel(name)
                pending += [x for x in self._dependencies(wheel, wanted) if x not in pending]
        return resolved

    @property
    def constraints(self) -> str:
        """The version limits so far, as text. A change means that resolving must be repeated."""
        return repr(sorted((name, str(versions)) for name, versions in self._versions.items()))

    def _narrow(self, requirement: Requirement) -> None:
        name = canonical(requirement.name)
        self._versions[name] = self._versions.get(name, SpecifierSet()) & requirement.specifier

    def _is_in_distribution(self, name: str, *, is_named: bool) -> bool:
        """Whether the package comes from the distribution and not from PyPI.

        numpy always does. For another compiled package, it raises if the distribution's version
        does not fit.
        """
        distribution = self._distribution
        if name == "numpy" or name not in distribution.packages or self._stands_in(name):
            return name == "numpy"
        version = distribution.packages[name]["version"]
        fits = self._versions[name].contains(version, prereleases=True)
        if not distribution.is_compiled(name):
            # A local distribution's copy was tested with the rest of it, and needs no download.
            return fits and not is_named and bool(distribution.holds(name))
        if not fits:
            raise PackageError(
                f"it needs {name}{self._versions[name]}, and Pyodide has {version}; "
                "ask for a version that allows that, or give another Pyodide with --pyodide"
            )
        return True

    def _stands_in(self, name: str) -> bool:
        return name in ALSO_IN_PYTHON and self._distribution.holds(name) is False

    def _wheel(self, name: str) -> Wheel:
        python, wanted = self._distribution.info["python"], f"{name}{self._versions[name]}"
        ending = f" for Python {'.'.join(python.split('.')[:2])}"
        pins = self._pins.section("wheels")
        # A new requirement changes the limits on a version, but not a pinned one that fits them.
        own = (pins[x] for x in pins if project_of(x) == name and x.endswith(ending))
        fitting = (x for x in own if self._versions[name].contains(_version_of(x["file"])))
        pin = pins.get(key := wanted + ending) or next(fitting, None)
        file = self._download(name, wanted, pin, self._pins.last_held(key))
        usable = _without_extensions(file) if self._stands_in(name) else file
        if file.name.endswith(sources.ENDINGS):
            usable = sources.wheel_of(file, digest(_sha256(file)))
        wheel = Wheel(name, _version_of(file.name), usable)
        self._found[wheel] = key, file
        return wheel

    def pin(self, wheels: Iterable[Wheel]) -> None:
        """Records these wheels' hashes in the lock file. Pass only those that the site uses."""
        for wheel in filter(self._found.__contains__, wheels):
            key, file = self._found[wheel]
            sha256 = _sha256(file)
            cached(f"pypi/{wheel.name}", digest(sha256), partial(shutil.copy, file))
            self._pins.pin("wheels", key, {"file": file.name, "sha256": sha256})
            self._pins.note_held(key)

    def _download(self, name: str, wanted: str, pin: dict[str, str] | None, held: str) -> Path:
        info = self._distribution.info
        platforms = [f"{x}_{info['abi_version']}_wasm32" for x in ("pyemscripten", "pyodide")]
        platforms = [ANY_DESKTOP] if self._stands_in(name) else platforms
        exact = f"{name}=={_version_of(pin['file'])}" if pin else wanted
        command = [*pip_download(info["python"], platforms), exact]

        def fill(folder: Path) -> None:
            since, said = _refused.get(repr(command), (-SECONDS_BEFORE_RETRY, ""))
            if time.monotonic() - since >= SECONDS_BEFORE_RETRY:
                say(f"Downloading {exact} with pip (first build only)")
                said = _failure_of(command, folder)
                if said and _has_only_source(name, pin, folder):
                    fetch = sources.download_command(
                        name, exact, (pin or {}).get("sha256", ""), folder
                    )
                    said = _failure_of(fetch, folder)
                if said:
                    _refused[repr(command)] = time.monotonic(), said
            if said and not (pin and "DO NOT MATCH THE HASHES" in said):
                raise PackageError(
                    f"pip got no wheel of {exact} that runs in a browser ({said}); check the "
                    "name, the version and your connection. A package with compiled code works "
                    "only if it is built for Pyodide"
                )
            if pin and (said or _sha256(_package_in(folder)) != pin["sha256"]):
                raise PackageError(
                    f"the file of {exact} does not have the SHA-256 hash that {PINS} gives; "
                    "if you trust the new one, remove its entry there",
                    Cause.UNREACHABLE,
                )

        # An author deletes a pin to get a newer version, so an earlier download will not do.
        key = digest(pin["sha256"]) if pin else digest(wanted, info["python"], held, *platforms)
        return _package_in(cached(f"pypi/{name}", key, fill))

    def _dependencies(self, wheel: Wheel, wanted: Requirement) -> Iterator[Requirement]:
        for requirement in map(_parsed, wheel.metadata.get_all("Requires-Dist", [])):
            is_ours = requirement and canonical(requirement.name) in FRONT_END.get(wheel.name, ())
            if (
                requirement
                and not is_ours
                and _applies(requirement, wanted.extras, self._distribution)
            ):
                yield requirement


def is_for_browser(text: str, distribution: Distribution) -> bool:
    """False if a marker limits the requirement to other systems or versions of Python."""
    requirement = _parsed(text)
    return not requirement or _applies(requirement, set(), distribution)


def _applies(requirement: Requirement, extras: set[str], distribution: Distribution) -> bool:
    python = distribution.info["python"]
    browser = {
        "python_version": ".".join(python.split(".")[:2]),
        "python_full_version": python,
        "implementation_version": python,
        "implementation_name": "cpython",
        "platform_python_implementation": "CPython",
        "os_name": "posix",
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
    }
    marker = requirement.marker
    return not marker or any(marker.evaluate(browser | {"extra": x}) for x in {"", *extras})


def _has_only_source(name: str, pin: dict[str, str] | None, folder: Path) -> bool:
    """A package with a wheel for desktops alone has compiled code, which is not worth building."""
    if pin:
        return pin["file"].endswith(sources.ENDINGS)
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        said = _failure_of([*pip_download(python, DESKTOPS), name], Path(scratch))
    return "No matching distribution" in said


def _package_in(folder: Path) -> Path:
    return next(x for x in folder.iterdir() if x.name.endswith((".whl", *sources.ENDINGS)))


def _version_of(file: str) -> str:
    if file.endswith(".whl"):
        return file.split("-")[1]
    return file.rpartition("-")[2].removesuffix(".tar.gz").removesuffix(".zip")


def _failure_of(command: list[str], folder: Path) -> str:
    try:
        run(command, "", folder)
    except BuildError as error:
        lines = [x.strip() for x in str(error).strip().split("\n")]
        said = next((x for x in reversed(lines) if x.startswith("ERROR: ")), lines[-1])
        return said.removeprefix("ERROR: ") or "it failed"
    return ""


@lru_cache(maxsize=256)
def _sha256(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _without_extensions(file: Path) -> Path:
    name = "-".join([*file.name.split("-")[:2], "py3-none-any.whl"])

    def pure() -> bytes:
        return zipped({path: x for path, x in read_zip(file).items() if not path.endswith(".pyd")})

    return cached_file("pure-wheels", digest(_sha256(file)), name, pure)


def _parsed(text: str) -> Requirement | None:
    try:
        requirement = Requirement(text)
        if requirement.marker:
            requirement.marker.evaluate()  # It may parse and still compare what cannot be compared.
    except ValueError:
        return None
    # pip would read a name that looks like a file's as a path.
    is_file = requirement.url or requirement.name.endswith((".whl", ".zip", ".tar.gz", ".txt"))
    return None if is_file else requirement
