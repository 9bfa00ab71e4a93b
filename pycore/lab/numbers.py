"""Converts and formats numbers for display on a page."""

import math
import re
from collections.abc import Collection
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from typing import SupportsFloat

import numpy as np

Scalar = bool | int | float | str | None
MOST_DIGITS = 800  # As many as the longest float has.
TIMES = (date, timedelta, np.datetime64, np.timedelta64)


class Ratio(float):
    """A Fraction or a Decimal as a float. It remembers the digits that a float would lose."""

    exact: tuple[int, int]


def plain(value: object) -> Scalar:
    """The built-in equivalent of a Python or numpy scalar. A date or a duration becomes text."""
    if isinstance(value, TIMES):
        return re.sub(r"[T ]00:00:00(\.0+)?$", "", str(value))
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        # A masked value is missing, but `item` would give 0.
        value = None if getattr(value, "mask", False) else value.item()
    if type(value).__name__ == "NAType":  # The missing value of pandas.
        return None
    if isinstance(value, str):
        return words(value)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, SupportsFloat) and hasattr(value, "as_integer_ratio"):
        ratio = Ratio(value)
        if math.isfinite(ratio):
            ratio.exact = value.as_integer_ratio()
        return ratio
    raise TypeError(f"expected one number or text, got {type(value).__name__}")


def are_years(values: Collection[Scalar]) -> bool:
    """Whether the values may be years, which take no comma. `commaFor` does the same in charts."""
    known = (x for x in values if x is not None and x == x)
    return all(isinstance(x, int) and 1500 <= x <= 2200 for x in known)


def words(value: object) -> str:
    """The value as text, with lone surrogates replaced and NULs removed: no page can hold them."""
    return str(value).encode(errors="replace").decode().replace("\0", "")


def portable(value: Scalar) -> Scalar:
    """The value as JSON can hold it: infinities and NaN by their JavaScript names."""
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value


def display(value: Scalar, spec: str | None = None) -> str:
    """Format as `format` does, but round half up, as a reader would by hand.

    Without a spec, an integer is shown whole and a real number to three decimals, or to three
    significant digits where three decimals would hide it.
    """
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "✓" if value else "✗"
    if isinstance(value, int):
        return _signed(_half_up(str(value), (spec or ",").replace("d", "f")))
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "−∞"
    number = Context(prec=MOST_DIGITS).divide(*value.exact) if isinstance(value, Ratio) else value
    if spec is None:
        spec = ",.3f" if number == 0 or 5e-4 <= abs(value) < 1e12 else ".2e"
    spec = spec.replace("d", ".0f")
    exact = _half_up(number, spec)
    digits = re.sub(r"[eE].*|\D", "", exact).lstrip("0")
    if "." in spec and (len(digits) > 14 or abs(value) < 1e-300):
        return _signed(exact)
    # Rounding to fourteen digits first would often change the last of so many.
    if "." in spec and len(digits) > 10:
        return _signed(_half_up(str(number), spec))
    # Fourteen digits drop the binary noise that would push an exact half to either side.
    return _signed(_half_up(f"{value:.14g}", spec))


def _half_up(number: str | float | Decimal, spec: str) -> str:
    try:
        with localcontext(rounding=ROUND_HALF_UP):
            return format(Decimal(number), spec)
    except ValueError:
        cause = f"the format {spec!r} is not supported; use one such as .2f, .1%, .2e, .3g or ,d"
        raise ValueError(cause) from None


def _signed(text: str) -> str:
    if re.match(r"[^eE]*[1-9]", text):
        return text.replace("-", "−")
    # A zero has no sign, and Decimal would write it as 0.00e+2.
    return re.sub(r"(?<=[eE]).*", "+0", text.replace("-", ""))
