"""Wraps a numpy function that a lesson passes as a value, as in `map(np.prod, rows)`."""

from functools import cache, partial, update_wrapper
from typing import Any

from pycore.numerics.integers import Function, is_numpys


class Callback:
    """Compares and hashes as the function does, since pandas looks np.sum up in a dict."""

    def __init__(self, function: Function, route: Function) -> None:
        self.__wrapped__, self._route = function, route
        self._call = partial(route, function)
        update_wrapper(self, function, updated=())

    def __call__(self, /, *given: Any, **named: Any) -> Any:
        return self._call(*given, **named)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce_ex__(self, protocol: object) -> Any:
        return callback, (self.__wrapped__, self._route)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self.__wrapped__)


_one_for_each = cache(Callback)


def callback(function: Any, route: Function) -> Any:
    is_new = type(function) is not Callback and callable(function) and is_numpys(function)
    return _one_for_each(function, route) if is_new else function
