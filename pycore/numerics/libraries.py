"""Patches to numpy and other libraries. None changes a call that worked without it."""

from functools import wraps
from types import ModuleType
from typing import Any

import numpy as np

from pycore.importing import when_imported
from pycore.numerics.integers import INDEX_KEYWORDS, Function, is_refusal, kept, narrowed

INDEX_PLACES = {"bincount": 0, "choose": 0, "put": 1, "repeat": 1, "take": 1, "searchsorted": 3}


def adjust() -> None:
    when_imported("numpy._core.arrayprint", _print_int64_as_the_default)
    when_imported("numpy.linalg._linalg", _raise_linalg_errors)
    when_imported("pandas._libs.tslibs.fields", _keep_parts_of_dates_narrow)
    when_imported("scipy.stats._discrete_distns", _accept_wide_counts)
    for name in ("sklearn.cluster._kmeans", "scipy.ndimage._measurements"):
        when_imported(name, _keep_labels_narrow)
    try:
        np.bincount(np.zeros(1, np.int64))
    except TypeError:
        # Libraries pass a lesson's 64-bit arrays to these functions, which refuse such indices.
        for name, place in INDEX_PLACES.items():
            setattr(np, name, _accepting_wide_indices(getattr(np, name), place))


def _print_int64_as_the_default(arrayprint: ModuleType) -> None:
    arrayprint._typelessdata.append(np.int64)


def _accepting_wide_indices(function: Function, place: int) -> Function:
    @wraps(function)
    def accepting(*given: Any, **named: Any) -> Any:
        try:
            return function(*given, **named)
        except (TypeError, ValueError) as error:
            if not is_refusal(error):
                raise
        named |= {key: narrowed(named[key]) for key in INDEX_KEYWORDS.intersection(named)}
        return function(*(narrowed(x) if i == place else x for i, x in enumerate(given)), **named)

    return accepting


def _accept_wide_counts(distributions: ModuleType) -> None:
    for kind in (distributions.binom_gen, distributions.betabinom_gen):
        kind._rvs = _accepting_wide_indices(kind._rvs, 1)


def _keep_parts_of_dates_narrow(fields: Any) -> None:
    """Keeps pandas' date fields, such as the year, at the 32 bits that they have on a desktop."""
    usual = fields.get_date_field
    fields.get_date_field = lambda *given, **named: kept(usual(*given, **named))


def _keep_labels_narrow(module: Any) -> None:
    """Keeps cluster labels at the 32 bits that they have on a desktop."""
    module.np = own = ModuleType("numpy")
    vars(own).update(vars(np), int32=np.intc)


class _Lapack:
    """Wraps LAPACK's routines so that a failure raises LinAlgError.

    Older numpy fills a failed result with NaN, and sets a floating-point flag that WebAssembly
    lacks.
    """

    def __init__(self, usual: ModuleType) -> None:
        self._usual = usual

    def __getattr__(self, name: str) -> Function:
        routine = getattr(self._usual, name)

        def checked(*given: Any, **named: Any) -> Any:
            results = routine(*given, **named)
            first = results[0] if isinstance(results, tuple) else results
            # numpy.linalg has installed this error callback, which raises its LinAlgError.
            report: Any = np.geterrcall()
            if report and np.isnan(first).any() and _has_failed(name, given, first):
                report("invalid value", 8)
            return results

        setattr(self, name, checked)
        return checked


def _has_failed(routine: str, given: tuple[Any, ...], result: Any) -> bool:
    if not routine.startswith(("svd", "eig", "lstsq", "inv", "solve", "cholesky")):
        return False
    matrices = given[0]
    each = np.isnan(result).reshape(*matrices.shape[:-2], -1).all(axis=-1)
    # svd and lstsq fail on a matrix with NaN, whereas the other routines just propagate the NaN.
    if routine.startswith(("svd", "lstsq")):
        return bool(each.any()) and bool(np.isfinite(given[1]).all() if given[1:] else True)
    is_finite = np.isfinite(matrices).all(axis=(-2, -1))
    return bool((each & is_finite).any()) and all(np.isfinite(x).all() for x in given[1:])


def _raise_linalg_errors(linalg: Any) -> None:
    try:
        linalg.inv([[0.0]])
    except linalg.LinAlgError:
        return
    linalg._umath_linalg = _Lapack(linalg._umath_linalg)
