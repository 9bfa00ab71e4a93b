"""Encodes a student's values as plain data. Decoding them runs none of the student's code."""

import sys
from base64 import b64decode, b64encode
from collections import Counter, OrderedDict, deque, namedtuple
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from pycore._arguments import is_masked

SEQUENCES: dict[str, Any] = {x.__name__: x for x in (list, tuple, set, frozenset, deque)}
MAPPINGS: dict[str, Any] = {x.__name__: x for x in (Counter, OrderedDict, dict)}
VIEWS: dict[type, str] = {type({}.keys()): "keys", type({}.items()): "items"}
DATES: dict[str, Any] = {x.__name__: x for x in (date, datetime, time)}
FROM_TEXT: dict[str, Any] = {x.__name__: x for x in (complex, Fraction, Decimal)}
PLAIN_ARRAYS = "biufcmMSU"


def encoded(value: Any, otherwise: Callable[[object], object]) -> object:
    """The value as a JSON scalar or a tagged list. `otherwise` encodes unsupported values."""

    def each(values: Any) -> list[object]:
        return [encoded(x, otherwise) for x in values]

    if is_masked(value):
        return ["masked", *each([value.data, np.ma.getmaskarray(value)])]
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in PLAIN_ARRAYS:
        kind = "array" if isinstance(value, np.ndarray) else "scalar"
        # `dtype.str` does not distinguish an explicit int32 from Pyodide's default integer.
        name, code = value.dtype.str, value.dtype.char
        dtype = name[0] + code if code in "iI" else name
        return [kind, dtype, value.shape, b64encode(value.tobytes()).decode()]
    if value is None or isinstance(value, bool | float | str):
        return value
    if isinstance(value, int):
        return ["int", hex(value)]
    if isinstance(value, np.ndarray) and value.dtype == object:
        return ["objects", value.shape, each(value.flat)]
    if type(value) in DATES.values():
        return [type(value).__name__, value.isoformat()]
    if type(value) is timedelta:
        return ["timedelta", value.days, value.seconds, value.microseconds]
    if type(value) in VIEWS:
        return [VIEWS[type(value)], each(value)]
    if isinstance(value, bytes | bytearray):
        return ["bytes", value.hex()]
    if isinstance(value, range):
        return ["range", value.start, value.stop, value.step]
    if isinstance(value, dict):
        name = next(name for name, base in MAPPINGS.items() if isinstance(value, base))
        return [name, each(value), each(value.values())]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["namedtuple", value._fields, each(value)]
    for name, base in (SEQUENCES | FROM_TEXT).items():
        if isinstance(value, base):
            return [name, each(value) if name in SEQUENCES else str(value)]
    if pandas := sys.modules.get("pandas"):
        if isinstance(value, pandas.Timestamp | pandas.Timedelta):
            return [type(value).__name__, value.isoformat()]
        if isinstance(value, pandas.Index) and not isinstance(value, pandas.MultiIndex):
            return ["Index", *each([_column(value), value.name])]
        if isinstance(value, pandas.MultiIndex):
            return ["MultiIndex", *each([value.tolist(), list(value.names)])]
        if isinstance(value, pandas.Series):
            return ["Series", *each([_column(value), value.index, value.name])]
        if isinstance(value, pandas.DataFrame):
            columns = [_column(column) for _, column in value.items()]
            return ["DataFrame", *each([columns, value.index, value.columns])]
    return otherwise(value)


def decoded(form: Any, otherwise: Callable[[Any], object]) -> Any:
    def each(forms: Any) -> list[Any]:
        return [decoded(x, otherwise) for x in forms]

    match form:
        case None | bool() | float() | str():
            return form
        case ["array" | "scalar" as kind, str(dtype), shape, content] if (
            np.dtype(dtype).kind in PLAIN_ARRAYS
        ):
            array = np.frombuffer(b64decode(content), dtype).reshape(shape).copy()
            return array if kind == "array" else array[()]
        case ["masked", *data_and_mask]:
            return np.ma.MaskedArray(*each(data_and_mask))[()]
        case ["timedelta", *parts]:
            return timedelta(*parts)
        case ["int", digits]:
            return int(digits, 16)
        case ["bytes", digits]:
            return bytes.fromhex(digits)
        case ["range", *ends]:
            return range(*ends)
        case [str(name), keys, values] if name in MAPPINGS:
            return MAPPINGS[name](dict(zip(each(keys), each(values), strict=True)))
        case ["keys", keys]:
            return dict.fromkeys(each(keys)).keys()
        case ["items", pairs]:
            return dict(each(pairs)).items()
        case ["objects", shape, values]:
            return np.fromiter(each(values), object).reshape(shape)
        case [str(name), str(text)] if name in DATES:
            return DATES[name].fromisoformat(text)
        case ["namedtuple", fields, values]:
            return namedtuple("Result", fields, rename=True)(*each(values))
        case [str(name), values] if name in SEQUENCES:
            return SEQUENCES[name](each(values))
        case [str(name), str(text)] if name in FROM_TEXT:
            return FROM_TEXT[name](text)
        case ["Timestamp" | "Timedelta" as kind, str(text)]:
            return getattr(sys.modules["pandas"], kind)(text)
        case ["Index" | "MultiIndex" | "Series" | "DataFrame" as kind, *parts]:
            return _from_pandas(kind, each(parts))
    return otherwise(form)


def _column(values: Any) -> object:
    array = values.to_numpy()
    return array if array.dtype.kind in PLAIN_ARRAYS else array.tolist()


def _from_pandas(kind: str, parts: list[Any]) -> object:
    pandas = sys.modules["pandas"]
    if kind == "Index":
        return pandas.Index(parts[0], name=parts[1])
    if kind == "MultiIndex":
        return pandas.MultiIndex.from_tuples(parts[0], names=parts[1])
    if kind == "Series":
        return pandas.Series(parts[0], index=parts[1], name=parts[2])
    return pandas.DataFrame(dict(enumerate(parts[0])), index=parts[1]).set_axis(parts[2], axis=1)
