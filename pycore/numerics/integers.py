"""The functions that rewritten code calls to get 64-bit integers.

In the browser, numpy has two 32-bit integer types. C's long is the default, which has 64 bits on a
desktop, so it is widened. C's int is what a lesson gets by asking for int32, so it is left alone.
"""

import sys
from collections.abc import Callable
from functools import cache
from operator import is_not
from typing import Any

import numpy as np
from numpy import int64, ndarray, uint64

Function = Callable[..., Any]

BOOL, INT64 = np.dtype(bool), np.dtype(int64)
NUMPYS = (ndarray, np.generic)
NARROW_SCALAR = np.int_
ZERO = int64(0)
"""Adding this zero widens a scalar several times faster than calling int64."""
# These tables are keyed by a dtype's `num`, since the two 32-bit types compare as equal.
WIDER = {np.dtype("l").num: np.dtype(int64), np.dtype("L").num: np.dtype(uint64)}
ASKED_FOR = {np.dtype("l").num: np.dtype("i"), np.dtype("L").num: np.dtype("I")}
COUNTED = WIDER | {np.dtype(bool).num: np.dtype(int64)}
SETTLED = {np.dtype(code).num for code in "qQefdgFDG"}
SETTLED_SCALARS = {float, complex, np.float64, int64}
PLAIN = SETTLED_SCALARS | {int, str, type(None)}
"""The commonest types of value, none of which needs widening."""
TYPES = {
    **dict.fromkeys(["int_", "intp", "long"], "int64"),
    **dict.fromkeys(["uint", "uintp", "ulong"], "uint64"),
    **{"int32": "intc", "uint32": "uintc"},
}
"""For each of numpy's integer names, the browser's type that has its width on a desktop."""
SPELLINGS = TYPES | {
    **dict.fromkeys(["int", "l", "p", "n"], "int64"),
    **dict.fromkeys(["L", "P", "N"], "uint64"),
    **{f"{order}{x}4": order + y for order in ("", "<", ">", "=") for x, y in ("ii", "uI")},
}
OPERANDS = {
    **dict.fromkeys(["diff", "ediff1d", "matrix_power", "poly1d", "polyder", "ptp", "vander"], 1),
    **dict.fromkeys(["convolve", "correlate", "cross", "dot", "inner", "kron", "outer"], 2),
    **dict.fromkeys(["polyadd", "polymul", "polysub", "polyval", "tensordot", "trapezoid"], 2),
    **dict.fromkeys(["percentile", "quantile", "histogram", "round", "around"], 1),
    **{"vdot": 2, "vecdot": 2, "where": 3, "clip": 3, "einsum": 64},
}
"""Functions other than ufuncs that can overflow, and how many leading arguments are operands."""
OPERAND_KEYWORDS = {"a", "b", "p", "v", "x", "y", "array", "c_or_r", "weights"}
REFUSALS = ("dtype('int64') to dtype('int32')", "parse sorter", "safely cast", "got 'long long'")
INDEX_KEYWORDS = {"indices", "ind", "repeats", "n", "sorter"}


def widened(value: Any) -> Any:
    kind = type(value)
    if kind is ndarray:
        wide = WIDER.get(value.dtype.num)
        return value if wide is None else value.astype(wide)
    if kind in PLAIN:
        return value
    if kind is NARROW_SCALAR:
        return value + ZERO
    if kind is tuple and len(value) == 1 and type(value[0]) is ndarray:
        return (widened(value[0]),)
    if kind is list or kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_make")):
        return _widened_parts(value)
    is_series = kind.__name__ == "Series"
    return _converted(value, WIDER) if is_series or issubclass(kind, NUMPYS) else value


def _widened_parts(group: Any) -> Any:
    """Widens the arrays in a tuple or list. A long one is skipped unless it starts with one."""
    if len(group) < 4 or issubclass(type(group[0]), NUMPYS):
        parts = [widened(x) if issubclass(type(x), NUMPYS) else x for x in group]
        if any(map(is_not, parts, group)):
            return getattr(type(group), "_make", type(group))(parts)
    return group


def operated(operation: Function, left: Any, right: Any) -> Any:
    """Applies an operator to widened operands. A boolean array next to an `int` is widened too."""
    one, other = type(left), type(right)
    if one in PLAIN and other in PLAIN:
        return operation(left, right)
    if left.dtype.num in SETTLED if one is ndarray else one in SETTLED_SCALARS:
        return operation(left, right)
    if right.dtype.num in SETTLED if other is ndarray else other in SETTLED_SCALARS:
        return operation(left, right)
    return operation(_beside(left, other), _beside(right, one))


def operated_in_place(operation: Function, left: Any, right: Any) -> Any:
    """Applies an operator such as `+=`. A 32-bit array changes in place if the result fits."""
    if type(left) is not ndarray:
        return operation(left, right) if _is_table(left) else operated(operation, left, right)
    if left.dtype.num not in WIDER:
        return operation(left, right)
    wide = operation(widened(left), right)
    if not np.array_equal(wide, wide.astype(left.dtype)):
        return wide
    left[...] = wide
    return left


def _beside(operand: Any, kind: type) -> Any:
    if type(operand) in (list, tuple, range) and issubclass(kind, ndarray):
        return _operand(operand)
    return _converted(operand, COUNTED if kind is int else WIDER)


def kept(value: Any) -> Any:
    """Marks 32-bit integers as deliberate, such as those from a file, so they are never widened."""
    if isinstance(value, ndarray) and value.dtype.num in ASKED_FOR:
        return value.view(ASKED_FOR[value.dtype.num].newbyteorder(value.dtype.byteorder))
    return _converted(value, ASKED_FOR)


def dtype(spelling: Any) -> Any:
    """Translates a dtype, or the dtypes of columns or fields, to what it means on a desktop."""
    if spelling is int:
        return int64
    if isinstance(spelling, str) and spelling in SPELLINGS:
        return np.dtype(SPELLINGS[spelling])
    if isinstance(spelling, str) and "," in spelling:
        return ",".join(SPELLINGS.get(x.strip(), x) for x in spelling.split(","))
    if isinstance(spelling, np.dtype):
        return WIDER.get(spelling.num, spelling)
    if type(spelling) is dict and {"names", "formats"} <= spelling.keys():
        return spelling | {"formats": [*map(dtype, spelling["formats"])]}
    if type(spelling) is dict:
        return {key: dtype(x) for key, x in spelling.items()}
    if type(spelling) is list:
        return [(x[0], dtype(x[1]), *x[2:]) if type(x) is tuple else dtype(x) for x in spelling]
    if type(spelling) is tuple and spelling:  # A type with its shape, or with its offset.
        return (dtype(spelling[0]), *spelling[1:])
    return spelling


def beside_int(value: Any) -> Any:
    """Swaps a dtype's width for `value == int`, since numpy here reads `int` as 32 bits."""
    if isinstance(value, np.dtype) and value.char in "qi":
        return np.dtype("l" if value.char == "q" else "q")
    return value.map(beside_int) if _is_table(value) else value


def computing(function: Any, /, *given: Any, **named: Any) -> Any:
    """Calls a function with its integer operands widened first."""
    # One 64-bit or float operand is enough: numpy promotes the others to match.
    for x in given:
        if x.dtype.num in SETTLED if type(x) is ndarray else type(x) in SETTLED_SCALARS:
            return function(*given, **named)
    return converting(function, *given, **named)


def finding(where: Any, /, *given: Any, **named: Any) -> Any:
    is_row = len(given) == 1 and type(given[0]) is ndarray and given[0].ndim == 1
    if is_row and where is np.where and not named:
        return (given[0].nonzero()[0].astype(INT64),)
    return widened(where(*given, **named))


def picking(where: Any, /, *given: Any, **named: Any) -> Any:
    """`computing` for np.where, whose condition does not affect the type of the result."""
    for x in given[1:]:
        if x.dtype.num in SETTLED if type(x) is ndarray else type(x) in SETTLED_SCALARS:
            return where(*given, **named)
    return converting(where, *given, **named)


def converting(function: Any, /, *given: Any, **named: Any) -> Any:
    """`computing` without its fast path, which an argument that is not an operand could trigger."""
    is_ufunc = isinstance(function, np.ufunc)
    if not is_ufunc and not is_numpys(function):
        return function(*given, **named)
    name = function.__name__
    count = function.nin if is_ufunc else OPERANDS.get(name, 0)
    operands = [x if type(x) is int else _operand(x) for x in given[:count]]
    # In these functions, a Python integer takes the dtype of the other operands, if they have one.
    adapts = is_ufunc or name in ("where", "clip")
    if not adapts or (all(map(_is_untyped, operands[name == "where" :])) and "dtype" not in named):
        operands = [*map(_typed, operands)]
    if named:
        _convert_keywords(named)
    result = function(*operands, *given[count:], **named)
    return result if "out" in named else widened(result)


def summing(function: Any, /, *given: Any, **named: Any) -> Any:
    """Calls a sum or a product with a 64-bit accumulator. numpy's default one has 32 bits here."""
    first = given[0] if given else named.get("a", named.get("array"))
    if type(first) is list and len(given) == 1 and (function is np.sum or function is np.prod):
        first = widened(np.array(first))
        if first.dtype.num in SETTLED:
            return getattr(first, function.__name__)(**named)
    if (type(first) is ndarray and first.dtype.num in SETTLED) or not is_numpys(function):
        return function(*given, **named)
    first = _summable(_operand(first))
    if not given:
        _convert_keywords(named)
    is_settled = type(first) is ndarray and first.dtype.num in SETTLED
    if not is_settled and getattr(function, "__self__", np.add) in (np.add, np.multiply):
        _choose_accumulator(function, first, len(given), named)
    return function(first, *given[1:], **named) if given else function(**named)


def summing_itself(method: Any, /, *given: Any, **named: Any) -> Any:
    owner: Any = getattr(method, "__self__", None)
    if type(owner) is ndarray:
        if owner.dtype is BOOL and not given and not named:
            return method(dtype=INT64)
        if owner.dtype.num in SETTLED:
            return method(*given, **named)
    if isinstance(owner, NUMPYS):
        _choose_accumulator(method, owner, len(given) + 1, named)
        return method(*given, **named)
    if is_numpys(method):  # This is numpy's function, reached through another module.
        return summing(method, *given, **named)
    if _is_table(owner) and method.__name__ != "sum":
        method = getattr(_summable(owner), method.__name__)
    return widened(method(*given, **named))


def drawing(draw: Any, /, *given: Any, **named: Any) -> Any:
    """Calls randint or integers, and widens the draws, which are the same at either width."""
    try:
        drawn = draw(*given, **named)
    except ValueError as error:
        if "out of bounds for int32" not in str(error) or "dtype" in named or len(given) > 3:
            raise
    else:
        return kept(drawn) if "dtype" in named or len(given) > 3 else widened(drawn)
    drawn = draw(*given, **named, dtype=int64)
    return drawn if drawn.ndim else int(drawn)


def drawing_far(draw: Any, /, *given: Any, **named: Any) -> Any:
    """Calls geometric or zipf, whose draws may need more than 32 bits."""
    state = getattr(draw, "__self__", None)
    if type(state).__name__ != "RandomState":
        return widened(draw(*given, **named))
    from pycore.numerics import draws  # Most lessons never need it.

    return widened(getattr(draws, draw.__name__)(state, *given, **named))


def chaining(multiply: Any, /, *given: Any, **named: Any) -> Any:
    if multiply is np.linalg.multi_dot and given:
        given = ([*map(_operand, given[0])], *given[1:])
    return widened(multiply(*given, **named))


def indexing(function: Any, /, *given: Any, **named: Any) -> Any:
    """Calls a method, and retries with 32-bit indices or counts if it refuses 64-bit ones."""
    try:
        return widened(function(*given, **named))
    except (TypeError, ValueError) as error:
        if not is_refusal(error):
            raise
    owner = getattr(function, "__self__", None)
    named |= {key: narrowed(named[key]) for key in INDEX_KEYWORDS.intersection(named)}
    if function.__name__ == "searchsorted":
        return widened(function(*given[:2], *map(narrowed, given[2:]), **named))
    if function.__name__ == "choose":
        return widened(narrowed(owner).choose(*given, **named))
    return widened(function(*map(narrowed, given[:1]), *given[1:], **named))


def solving(function: Any, /, *given: Any, **named: Any) -> Any:
    """Calls a scipy function, and retries with 32-bit integers if it refuses 64-bit ones."""
    try:
        return widened(function(*given, **named))
    except (TypeError, ValueError) as error:
        if not is_refusal(error):
            raise
    return widened(function(*map(narrowed, given), **{x: narrowed(y) for x, y in named.items()}))


def reducing_at(function: Any, /, *given: Any, **named: Any) -> Any:
    named |= {key: narrowed(named[key]) for key in INDEX_KEYWORDS.intersection(named)}
    return summing(function, *given[:1], *map(narrowed, given[1:2]), *given[2:], **named)


def selecting(select: Function, /, *given: Any, **named: Any) -> Any:
    if select is np.select and len(given) > 1 and all(map(_is_untyped, given[1])):
        given = (given[0], [*map(_typed, given[1])], *given[2:])
    return widened(select(*given, **named))


def applying(apply: Function, /, *given: Any, **named: Any) -> Any:
    """Calls apply_along_axis with each result widened, since it casts all to the first's type."""
    if apply is not np.apply_along_axis or not given:
        return widened(apply(*given, **named))
    return apply(lambda *x, **y: widened(np.asanyarray(given[0](*x, **y))), *given[1:], **named)


def vectorizing(make: Function, /, *given: Any, **named: Any) -> Any:
    """Calls np.vectorize with wide output types, since it casts all results to the first's type."""
    return (_wide_vectorize() if make is np.vectorize else make)(*given, **named)


def narrowed(indices: Any) -> Any:
    """Converts int64 values to pointer-sized integers, if they fit."""
    if getattr(indices, "dtype", None) != np.dtype(int64):
        return indices
    narrow = np.asarray(indices).astype(np.intp)
    return narrow if np.array_equal(narrow, indices) else indices


def is_refusal(error: Exception) -> bool:
    return any(words in str(error) for words in REFUSALS)


def making(function: Function, /, *given: Any, **named: Any) -> Any:
    if "dtype" in named:
        named["dtype"] = dtype(named["dtype"])
    return widened(function(*given, **named))


@cache
def _wide_vectorize() -> type:
    class vectorize(np.vectorize):
        def _get_ufunc_and_otypes(self, func: Any, args: Any) -> Any:
            ufunc, types = super()._get_ufunc_and_otypes(func, args)  # type: ignore[misc]
            return ufunc, [dtype(np.dtype(x)).char if x in ("l", "L") else x for x in types]

    return vectorize


def _operand(value: Any) -> Any:
    return widened(np.asarray(value) if type(value) in (list, tuple, range) else value)


def _convert_keywords(named: dict[str, Any]) -> None:
    for key in OPERAND_KEYWORDS.intersection(named):
        named[key] = _operand(named[key])


def _is_untyped(operand: Any) -> bool:
    return type(operand) in (int, bool) or getattr(operand, "dtype", None) is BOOL


def _typed(operand: Any) -> Any:
    return ZERO + operand if type(operand) is int and abs(operand) < 2**63 else operand


def _summable(value: Any) -> Any:
    """Widens a pandas object's small integers, since its prod and cumsum take no dtype."""
    if type(value) is ndarray or not _is_table(value):
        return value
    small = {np.dtype(code).num: np.dtype("Q" if code.isupper() else "q") for code in "?bhilBHIL"}
    return _converted(value, small)


def _choose_accumulator(function: Any, operand: Any, place: int, named: dict[str, Any]) -> None:
    """Adds a 64-bit `dtype` to `named`, if the operand is integer and the call sets no type.

    `place` is the number of positional arguments, including the operand.
    """
    is_open = place <= {"trace": 4, "reduceat": 3}.get(function.__name__, 2)
    if is_open and named.get("dtype") is None and named.get("out") is None:
        kind = operand.dtype.kind if isinstance(operand, NUMPYS) else None
        if kind in ("b", "i", "u") or type(operand) in (int, bool):
            named["dtype"] = uint64 if kind == "u" else int64


def _converted(value: Any, types: dict[Any, Any]) -> Any:
    if issubclass(type(value), NUMPYS):
        return value.astype(types[value.dtype.num]) if value.dtype.num in types else value
    if not _is_table(value):
        return value
    columns = value.dtypes.items() if value.ndim == 2 else [(None, value.dtype)]
    new = {key: types[x.num] for key, x in columns if isinstance(x, np.dtype) and x.num in types}
    return value.astype(new if value.ndim == 2 else new[None]) if new else value


def _is_table(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and issubclass(type(value), (pandas.Series, pandas.DataFrame))


def is_numpys(function: Any) -> bool:
    """Whether the function really is numpy's, since a lesson may reuse one of numpy's names."""
    if type(function) is np.ufunc or type(getattr(function, "__self__", None)) is np.ufunc:
        return True
    return str(getattr(function, "__module__", "")).startswith("numpy")
