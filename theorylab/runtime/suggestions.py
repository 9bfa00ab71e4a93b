"""Which project on PyPI may supply a module. Its name is never guessed from the import alone."""

import re

from theorylab.runtime.distribution import Distribution
from theorylab.runtime.wheels import canonical

OTHER_NAMES = {"beautifulsoup4": "bs4", "attrs": "attr", "pillow": "PIL"}
# These packages' compiled parts only add speed, so any of their wheels works without them.
ALSO_IN_PYTHON = ("markupsafe", "pyyaml")
# The page draws these packages' outputs, so an import of one needs no requirement.
DRAWN = {"ipywidgets": "ipywidgets>=8.1,<9", "plotly": "plotly", "altair": "altair"}
AFFIXES = re.compile(r"^python-|^py-?|-python$|-py$")


def project_of(requirement: str) -> str:
    return canonical(re.split(r"[^\w.-]", requirement.strip())[0])


def supplies(requirement: str, package: str) -> bool:
    project = project_of(requirement)
    names = project, AFFIXES.sub("", project), project.replace("scikit-", "sk")
    return canonical(package) in names or OTHER_NAMES.get(project) == package


def candidates(package: str, suggested: tuple[str, ...], distribution: Distribution) -> list[str]:
    """The requirements to try for a module, in turn."""
    locked = distribution.provider(package) or ""
    is_absent = bool(locked) and distribution.holds(locked) is False
    if distribution.is_compiled(locked) and not (is_absent and locked in ALSO_IN_PYTHON):
        return []
    found = [x for x in suggested if supplies(x, package) and "@" not in x]
    found += [f"{locked}=={distribution.packages[locked]['version']}"] if is_absent else []
    if package in DRAWN and (not locked or is_absent):
        # The page knows the widgets of this version alone, whichever the course lists.
        found.insert(0 if package == "ipywidgets" else len(found), DRAWN[package])
    return list(dict.fromkeys([*found, *map(project_of, found)]))
