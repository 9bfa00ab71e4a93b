"""Compares a result from the author's Python with the same result from the browser's."""

import math
from typing import Any

RELATIVE = 1e-9
ABSOLUTE = 1e-12
# These keys are not compared. Nearly equal values can be displayed with different last digits, and
# matplotlib's versions draw different pictures, so only a figure's data is compared.
DISPLAYED = {"text", "texts", "picture"}
ADVICE = (
    "give every random generator a seed, and avoid its binomial and multinomial methods; "
    "sort a set before using its order, and give argsort kind='stable'"
)


def objection(host: dict[str, Any], browser: dict[str, Any]) -> dict[str, Any] | None:
    if error := browser.get("error"):
        return {**error, "message": f"in the browser's Python: {error['message']}"}
    found = difference(host["items"], browser["items"])
    return {"message": f"results differ: {found}; {ADVICE}"} if found else None


def difference(host: object, browser: object, where: str = "") -> str | None:
    """Describes the first difference that is more than rounding, or returns None."""
    if isinstance(host, dict) and isinstance(browser, dict) and host.keys() == browser.keys():
        inside = f"{where} '{host['name']}'" if "name" in host else where
        pairs = [(host[key], browser[key], inside) for key in host if key not in DISPLAYED]
    elif isinstance(host, list) and isinstance(browser, list) and len(host) == len(browser):
        pairs = [(ours, theirs, where) for ours, theirs in zip(host, browser, strict=True)]
    elif _close(host, browser):
        return None
    else:
        name = where.strip() or "the result"
        return f"{name} is {host!r:.60} here but {browser!r:.60} in the browser"
    return next(filter(None, (difference(*pair) for pair in pairs)), None)


def _close(host: object, browser: object) -> bool:
    if isinstance(host, int | float) and isinstance(browser, int | float):
        return host == browser or math.isclose(host, browser, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
    return host == browser
