"""Decides, from the name that is called, how to rewrite a call so that it gives 64-bit integers."""

import ast
from typing import Any, NamedTuple

import numpy as np

from pycore.numerics.integers import OPERANDS
from pycore.numerics.names import Names
from pycore.numerics.nodes import (
    LARGE,
    attribute_is,
    helper,
    is_bare,
    joined,
    load,
    member,
    name_of,
    place,
    whole_number,
)


def _each(names: str, value: Any = None) -> dict[str, Any]:
    return dict.fromkeys(names.split(), value)


METHODS: dict[str, str] = {
    **_each("sum prod cumsum cumprod trace", "summing_itself"),
    **_each("reduce accumulate", "summing"),
    **_each("take repeat put choose searchsorted binomial", "indexing"),
    **_each("randint integers", "drawing"),
    **_each("geometric zipf", "drawing_far"),
    **{"reduceat": "reducing_at", "outer": "computing"},
}
"""For each method name, its route: the function in `integers` that makes the call."""
FUNCTIONS: dict[str, str] = {
    **dict.fromkeys(OPERANDS, "computing"),
    **_each("einsum diff vander matrix_power polyder tensordot", "converting"),
    **_each("percentile quantile histogram", "converting"),
    **_each("sum prod cumsum cumprod trace nansum nanprod nancumsum nancumprod", "summing"),
    **_each("cumulative_sum cumulative_prod reduce accumulate", "summing"),
    **{"reduceat": "reducing_at", "binomial": "indexing", "randint": "drawing"},
    **{"where": "picking", "select": "selecting", "multi_dot": "chaining"},
    **_each("geometric zipf", "drawing_far"),
    **{"apply_along_axis": "applying", "vectorize": "vectorizing"},
}
"""The routes of numpy's functions, other than the ufuncs."""
DTYPE_PLACES = {
    **_each("dtype iinfo", (0,)),
    **_each("array asarray asanyarray ascontiguousarray astype fromiter frombuffer", (1,)),
    **_each("zeros ones empty zeros_like ones_like empty_like identity indices ndarray", (1,)),
    **_each("fromfile fromstring loadtxt genfromtxt matrix", (1,)),
    **_each("full full_like", (2,)),
    **_each("arange eye tri", (3,)),
    **_each("issubdtype can_cast promote_types result_type", (0, 1)),
}
READERS = _each("load frombuffer fromfile memmap")
POSITIONS = _each("argmax argmin argsort nonzero")
ALSO_METHODS = POSITIONS | _each("dot sum prod cumsum cumprod")
"""Functions that are called as methods, to skip numpy's dispatch and so offset our type checks."""
NEVER_NARROW = {
    *_each("zeros ones empty eye identity linspace mean std var median all any allclose"),
    *_each("isclose norm inv solve random rand randn normal standard_normal uniform seed"),
    *_each("shuffle dtype iinfo finfo issubdtype errstate seterr"),
}
KEEP_THEIR_TYPE = {
    *_each("reshape ravel flatten transpose squeeze swapaxes view astype tolist item max min fill"),
    *(name for kind in (list, dict, set, str) for name in vars(kind)),
}
"""Methods whose results are not widened, since widening a view would make it a copy."""


class Plan(NamedTuple):
    """How to rewrite a call. Each field names a function in `integers`, or is empty."""

    route: str = ""
    """The function that makes the call, given the callee and its arguments."""
    after: str = ""
    """The function that is applied to the call's result."""


def route_of(name: str) -> str:
    ufunc = vars(np).get(name)
    if isinstance(ufunc, np.ufunc):
        return "computing" if any(types.endswith("l") for types in ufunc.types) else ""
    return FUNCTIONS.get(name, "")


def route_as_callback(name: str) -> str:
    if name in ("array", "asarray", "arange"):
        return "making"
    return "" if name in ("vectorize", "poly1d") else route_of(name)


def needs_nothing(call: ast.Call, names: Names) -> bool:
    """Whether the source shows that the call has a 64-bit or float operand, and so is safe."""
    name = names.surely_in_numpy(call.func)
    route = route_of(name) if name else METHODS.get(getattr(call.func, "attr", ""), "")
    operands = {
        "computing": call.args,
        "summing": call.args[:1],
        "summing_itself": [getattr(call.func, "value", call)],
    }
    is_usual = len(call.args) < 3 and not _has_dtype(call)
    return is_usual and any(map(names.is_settled, operands.get(route, ())))


def planned(call: ast.Call, names: Names) -> Plan:
    """Returns the call's plan, and rewrites in place the arguments that name a dtype."""
    if name := names.in_numpy(call.func):
        return _for_function(call, name, is_sure=bool(names.surely_in_numpy(call.func)))
    if names.is_plain(call.func):
        return Plan()
    method = getattr(call.func, "attr", "")
    # Many objects besides arrays have a `view` method, so only a literal dtype is rewritten there.
    is_view = method == "view" and all(_is_written_type(x) for x in call.args)
    _retype_arguments(call, (0,) if method == "astype" or is_view else ())
    if names.in_scipy(call.func):
        return Plan("solving")
    if method == "integers" and len(call.args) < 4 and not _has_dtype(call):
        return Plan()
    if method in METHODS:
        return Plan(METHODS[method])
    return Plan() if method in NEVER_NARROW or method in KEEP_THEIR_TYPE else Plan(after="widened")


def _for_function(call: ast.Call, name: str, *, is_sure: bool) -> Plan:
    is_typed = _retype_arguments(call, DTYPE_PLACES.get(name, ()))
    is_array_of = is_sure and name == "array" and len(call.args) == 1 and not call.keywords
    if is_array_of and _holds_whole_numbers(call.args[0]):
        call.args.append(load("__int64__", call))
        return Plan()
    if name in READERS:
        return Plan(after="kept")
    if name == "where" and len(call.args) == 1:
        return Plan("finding")
    if name == "where" and all(whole_number(x) in range(LARGE) for x in call.args[1:]):
        return Plan(after="widened")
    if route := route_of(name):
        return Plan(route)
    is_wide = is_typed or name in NEVER_NARROW or isinstance(vars(np).get(name), np.ufunc)
    return Plan() if is_wide else Plan(after="widened")


def short_cut(call: ast.Call, plan: Plan, names: Names) -> tuple[ast.expr, ast.expr] | None:
    """A fast path for the call, as a test and the expression to run when it holds, or None.

    Going through `integers` would make a numpy call with simple arguments about 50% slower.
    """
    if not all(map(is_bare, [*call.args, *(x.value for x in call.keywords)])):
        return None
    at, name = place(call), names.surely_in_numpy(call.func)
    variables = [x for x in call.args if name_of(x)]
    if name == "arange" and not call.keywords and 0 < len(call.args) < 4:
        ends = [x for x in call.args if whole_number(x) is None]
        tests = [attribute_is(x, "__class__", "__int__") for x in ends] or [ast.Constant(1, **at)]
        typed = [ast.keyword("dtype", load("__int64__", call), **at)]
        return joined(ast.And(), [*tests]), ast.Call(call.func, call.args, typed, **at)
    if plan.route == "summing_itself":
        variables = [x for x in [getattr(call.func, "value", call)] if name_of(x)]
    elif plan.route != "computing" and call.args[:1] != variables[:1]:
        return None
    if not variables:
        return None
    is_array = attribute_is(variables[0], "__class__", "__ndarray__")
    if name in ALSO_METHODS and call.args[0] is variables[0]:
        method = ast.Attribute(variables[0], name, ast.Load(), **at)
        call = ast.Call(method, call.args[1:], call.keywords, **at)
    if name in POSITIONS:
        return is_array, helper("widened", call)
    if plan.route not in ("computing", "summing", "summing_itself"):
        return None
    types = [attribute_is(variables[0], "dtype", x) for x in ("__float64__", "__int64__")]
    return joined(ast.And(), [is_array, joined(ast.Or(), types)]), call


def _retype_arguments(call: ast.Call, places: tuple[int, ...]) -> bool:
    """Rewrites the dtype arguments, and returns whether any is a literal type."""
    said = []

    def retyped(argument: ast.expr) -> ast.expr:
        said.append(_is_written_type(argument))
        if name_of(argument) == "int":
            return member("int64", argument)
        is_ready = said[-1] and not isinstance(argument, ast.Constant)
        is_several = isinstance(argument, ast.Starred)
        return argument if is_ready or is_several else helper("dtype", argument)

    call.args = [retyped(x) if i in places else x for i, x in enumerate(call.args)]
    for keyword in call.keywords:
        if keyword.arg in ("dtype", "otypes"):
            keyword.value = retyped(keyword.value)
    return any(said)


def _is_written_type(node: ast.expr) -> bool:
    match node:
        case ast.Name("int" | "float" | "bool" | "complex"):
            return True
        case ast.Attribute(_, name) | ast.Constant(str(name)):
            return name in np.sctypeDict and len(name) > 1
    return False


def _has_dtype(call: ast.Call) -> bool:
    return any(x.arg in ("dtype", None) for x in call.keywords)


def _holds_whole_numbers(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return bool(node.elts) and all(map(_holds_whole_numbers, node.elts))
    size = whole_number(node)
    fits = size is not None and size < 2**63
    return fits and not any(isinstance(x, ast.Pow) for x in ast.walk(node))
