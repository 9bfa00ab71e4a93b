"""Compares a result from the host with the same result from the browser's Python."""

import math
from typing import Any

RELATIVE = 1e-9
ABSOLUTE = 1e-12
# Two values within rounding of each other can still be displayed with different last digits.
# And no two versions of matplotlib draw the same picture, so its data stands in for it.
DISPLAYED = {"text", "texts", "picture"}
ADVICE = "seed all randomness, and avoid the generator's binomial and multinomial"


def objection(host: dict[str, Any], browser: dict[str, Any]) -> dict[str, Any] | None:
    if error := browser.get("error"):
        return {**error, "message": f"in the browser's Python: {error['message']}"}
    found = difference(host["items"], browser["items"])
    return {"message": f"results differ: {found}; {ADVICE}"} if found else None


def difference(host: object, browser: object, where: str = "") -> str | None:
    """The first place at which the two differ by more than rounding, in words."""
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
