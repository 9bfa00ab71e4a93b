"""Tells from an operation's operands and result which floating-point flags it would have raised."""

import builtins
import math
import operator
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce, wraps
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

import numpy as np

from pycore.numerics import integers
from pycore.numerics.integers import Function

FLOATS = "__floats__"
IS_WATCHING = "__is_watching__"
PATIENCE = 2000
"""How many small operations in a cell's loops and functions are checked before checking stops."""
SMALL = 2000
OPERATORS = {
    "Add": ("add", "add"),
    "Sub": ("sub", "subtract"),
    "Mult": ("mul", "multiply"),
    "Div": ("truediv", "divide"),
    "FloorDiv": ("floordiv", "floor_divide"),
    "Mod": ("mod", "remainder"),
    "Pow": ("pow", "power"),
    "MatMult": ("matmul", "matmul"),
}
"""For each operator's name in `ast`, its names in `operator` and in numpy."""
POWERS = {2: "square", 0.5: "sqrt", -1: "reciprocal"}
METHODS = {
    **dict.fromkeys(["sum", "prod", "mean", "reduce"], "reduce"),
    **dict.fromkeys(["cumsum", "cumprod", "accumulate"], "accumulate"),
    **{"dot": "dot", "matmul": "matmul", "astype": "cast", "std": "square", "var": "square"},
}
"""For each method, or function of the same name, the operation that numpy's warning names."""
KINDS = {
    "divide": ("divide by zero", 1),
    "over": ("overflow", 2),
    "under": ("underflow", 4),
    "invalid": ("invalid value", 8),
}
POLES = {"log", "log2", "log10", "log1p", "arctanh"}
DIVISIONS = {"floor_divide", "remainder", "fmod", "divmod"}
MAY_UNDERFLOW = {"exp", "exp2", "multiply", "divide", "power", "square", "reciprocal"}
NO_ARITHMETIC = ("empty", "ndarray", "load", "genfromtxt", "from", "finfo", "nan")
COMPUTING_LIBRARIES = ("numpy", "scipy", "sklearn", "pycore")
FUNCTIONS = (type(np.dot), BuiltinFunctionType, FunctionType, MethodType)

_patience = 0
_strict_blocks = 0
_is_strict_throughout = False


def start_watching() -> None:
    global _patience
    _patience = PATIENCE
    vars(builtins).update({FLOATS: sys.modules[__name__], IS_WATCHING: True})


def _spend(amount: int) -> None:
    global _patience
    _patience -= amount
    if _patience <= 0:
        vars(builtins)[IS_WATCHING] = _is_strict()


def _is_strict() -> bool:
    """Whether the lesson has set an error mode beyond "warn", so that checking must not stop."""
    return _is_strict_throughout or _strict_blocks > 0


def _are_strict(modes: dict[str, Any]) -> bool:
    return any(mode in ("raise", "call", "log", "print") for mode in modes.values())


def setting(function: Any, /, *given: Any, **named: Any) -> Any:
    """Calls np.errstate or np.seterr."""
    global _is_strict_throughout
    if function is np.errstate:
        return (errstate if _are_strict(named) else function)(*given, **named)
    before = function(*given, **named)
    _is_strict_throughout = _are_strict(dict(np.geterr()))
    _spend(0)
    return before


class errstate(np.errstate):  # type: ignore[misc, unused-ignore]
    def __enter__(self) -> None:
        super().__enter__()
        _count_block(1)

    def __exit__(self, *raised: Any) -> None:
        _count_block(-1)
        super().__exit__(*raised)

    def __call__(self, function: Any) -> Any:
        usual = super().__call__(function)

        @wraps(function)
        def counted(*given: Any, **named: Any) -> Any:
            _count_block(1)
            try:
                return usual(*given, **named)
            finally:
                _count_block(-1)

        return counted


def _count_block(step: int) -> None:
    global _strict_blocks
    _strict_blocks += step
    _spend(0)


def operated(sign: str, left: Any, right: Any) -> Any:
    result = integers.operated(getattr(operator, OPERATORS[sign][0]), left, right)
    if _is_suspect(result, OPERATORS[sign][1]):
        _judge_operator(sign, left, right, result)
    return result


def operated_in_place(sign: str, left: Any, right: Any) -> Any:
    before = left.copy() if type(left) is np.ndarray else left
    result = integers.operated_in_place(getattr(operator, f"i{OPERATORS[sign][0]}"), left, right)
    if _is_suspect(result, OPERATORS[sign][1]):
        _judge_operator(sign, before, before if right is left else right, result)
    return result


def _judge_operator(sign: str, left: Any, right: Any, result: Any) -> None:
    name = label = OPERATORS[sign][1]
    if name == "matmul":
        return _report(_of_whole([left, right], result), name)
    if not isinstance(left, np.ndarray) and not isinstance(right, np.ndarray):
        label = f"scalar {name}"
    elif name == "power" and type(right) in (int, float):
        label = POWERS.get(right, name)
    return _report(_of_each(name, [left, right], result), label)


def watched(function: Any, route: Function | None = None) -> Any:
    """The function, wrapped to check its result if need be. `route` widens its integers."""
    call = partial(route, function) if route else function
    if isinstance(function, np.ufunc) and vars(np).get(function.__name__) == function:
        return partial(_call_ufunc, call, function)
    if not isinstance(function, FUNCTIONS):
        _spend(1)
        return call
    owner = getattr(function, "__self__", None)
    is_method = type(owner) is np.ndarray or isinstance(owner, np.generic)
    package = "numpy" if is_method or type(owner) is np.ufunc else str(function.__module__)
    if function.__name__ in METHODS and package.startswith("numpy"):
        return partial(_call_known, call, METHODS[function.__name__], [owner] if is_method else [])
    if _is_strict() and package.startswith(COMPUTING_LIBRARIES):
        return partial(_call_unknown, call, function.__name__)
    _spend(1)
    return call


def _call_ufunc(call: Function, ufunc: np.ufunc, /, *given: Any, **named: Any) -> Any:
    operands = list(given[: ufunc.nin])
    if "out" in named or len(given) > ufunc.nin:
        operands = [x.copy() if isinstance(x, np.ndarray) else x for x in operands]
    result = call(*given, **named)
    # pandas silences warnings from its operators, but not from numpy's functions on its tables.
    is_table = type(result).__name__ in ("Series", "DataFrame")
    values = np.asarray(result) if is_table else result
    if _is_suspect(values, ufunc.__name__):
        if ufunc.signature:
            _report(_of_whole(operands, values), ufunc.__name__)
        else:
            where = named.get("where", True)
            _report(_of_each(ufunc.__name__, operands, values, where), ufunc.__name__)
    return result


def _call_known(call: Function, label: str, own: list[Any], /, *given: Any, **named: Any) -> Any:
    result = call(*given, **named)
    operands = [*own, *given][: 2 if label in ("dot", "matmul") else 1]
    if label == "cast" and operands and np.asarray(result).dtype.kind in "iu":
        _spend(1)
        if np.asarray(operands[0]).dtype.kind == "f" and not np.isfinite(operands[0]).all():
            _report(["invalid"], label)
    elif _is_suspect(result, label):
        is_mean_of_nothing = operands and not np.size(operands[0])
        _report(_of_whole(operands, result), "scalar divide" if is_mean_of_nothing else label)
    return result


def _call_unknown(call: Function, name: str, /, *given: Any, **named: Any) -> Any:
    result = call(*given, **named)
    if not name.startswith(NO_ARITHMETIC) and _is_suspect(result, name):
        kinds = _of_whole([*given, *(x for x in named.values() if _as_numbers([x]))], result)
        modes: Any = np.geterr()
        if any(modes[x] == "raise" for x in kinds + ["divide"] * ("over" in kinds)):
            raise FloatingPointError(
                f"{name} made an infinity or a NaN. WebAssembly has no floating-point flags, "
                "so np.errstate cannot tell which step inside it did"
            )
    return result


def _is_suspect(result: Any, name: str) -> bool:
    """A quick test of whether the result may come from a floating-point error. Few results do."""
    is_array = type(result) is np.ndarray
    _spend(1 + result.size // SMALL if is_array else 1)
    if not is_array and not issubclass(type(result), np.generic):
        return False
    if result.dtype.kind not in "fc":
        return name in DIVISIONS and result.dtype.kind in "iu" and not _flags_divisions
    if name in MAY_UNDERFLOW and _is_strict() and np.geterr()["under"] != "ignore":
        return True
    if type(result) is np.float64:
        return not math.isfinite(result)
    return bool(np.count_nonzero(np.isfinite(result)) < result.size)


def _as_numbers(operands: list[Any]) -> list[Any]:
    """The operands as arrays, or an empty list if any is not numeric."""
    with suppress(ValueError, TypeError):
        arrays = [np.asarray(x) for x in operands]
        if all(x.dtype.kind in "biufc" for x in arrays):
            return arrays
    return []


def _of_each(name: str, operands: list[Any], result: Any, where: Any = True) -> Iterator[str]:
    """The floating-point flags that an element-wise operation would have raised."""
    if not (arrays := _as_numbers(operands)):
        return
    if result.dtype.kind in "iu":
        if np.any((arrays[1] == 0) & where):
            yield "divide"
        return
    were_finite = reduce(operator.and_, map(np.isfinite, arrays), where)
    were_numbers = reduce(operator.and_, (~np.isnan(x) for x in arrays), where)
    at_pole = np.asarray(name in POLES)
    if name in ("divide", "floor_divide", "power", "float_power", "reciprocal"):
        at_pole = arrays["divide" in name] == 0
    infinite = np.isinf(result) & were_finite
    if np.any(infinite & at_pole):
        yield "divide"
    if np.any(infinite & ~at_pole):
        yield "over"
    if name in MAY_UNDERFLOW:
        factors = arrays[:1] if name == "power" else arrays
        is_tiny = np.abs(result) < np.finfo(result.dtype).tiny
        if np.any(reduce(operator.and_, (x != 0 for x in factors), is_tiny & were_finite)):
            yield "under"
    if np.any(np.isnan(result) & were_numbers):
        yield "invalid"


def _of_whole(operands: list[Any], result: Any) -> list[str]:
    arrays = _as_numbers(operands)
    if not arrays or any(np.isnan(x).any() for x in arrays):
        return []
    overflowed = np.isinf(result).any() and all(np.isfinite(x).all() for x in arrays)
    return ["over"] * bool(overflowed) + ["invalid"] * bool(np.isnan(result).any())


def _report(kinds: Any, label: str) -> None:
    """Warns, raises or calls a handler for each kind of error, as numpy's error modes say."""
    modes: Any = np.geterr()
    handler: Any = np.geterrcall()
    kinds = list(kinds)
    for kind in kinds:
        words = f"{KINDS[kind][0]} encountered in {label}"
        match modes[kind]:
            case "warn":
                warnings.warn(words, RuntimeWarning, stacklevel=_depth_of_lesson())
            case "raise":
                raise FloatingPointError(words)
            case "call":
                handler(KINDS[kind][0], sum(KINDS[x][1] for x in kinds))
            case "log":
                handler.write(f"Warning: {words}\n")
            case "print":
                print(f"Warning: {words}", file=sys.stderr)


def _depth_of_lesson() -> int:
    depth = 1
    while sys._getframe(depth).f_globals is globals():
        depth += 1
    return depth


def _numpy_flags_divisions() -> bool:
    """Whether numpy itself reports an integer division by zero, as newer versions do."""
    with suppress(FloatingPointError), np.errstate(all="raise"):
        np.floor_divide([1], 0)
        return False
    return True


_flags_divisions = _numpy_flags_divisions()
