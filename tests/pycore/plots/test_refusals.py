"""A result that is misshapen or too large is refused, by name and with the cause."""

import itertools
import json

import numpy as np
import pytest

from pycore.lab import Bars, Histogram, Lines, Scatter, Stacked, Table
from pycore.lab.results import as_data

# These take no memory until something copies them, which would fail: the refusal must come first.
VAST = np.broadcast_to(np.int8(1), 10**13)
ENDLESS = itertools.count()
MANY = np.zeros(300_000)

REFUSED = {
    "points: the limit is 500,000": [
        lambda: {"it": Scatter(VAST, {"y": VAST})},
        lambda: {"it": Lines(range(10**13), {"y": [1]})},
        lambda: {"it": Lines(MANY, {"a": MANY, "b": MANY})},
        lambda: {"it": Lines([1], {"a": [1]}, dots={"b": (MANY, MANY)})},
        lambda: {"first": Lines(MANY, {"a": MANY}), "it": Lines(MANY, {"a": MANY})},
    ],
    "bars or bins: the limit is 10,000": [
        lambda: {"it": Bars(ENDLESS, {"y": [1]})},
        lambda: {"it": Stacked(range(6000), {"a": range(6000), "b": range(6000)})},
        lambda: {"it": Histogram({"y": [1]}, bins=10**13)},
        lambda: {"it": Histogram({"y": [1]}, bins=range(20_000))},
    ],
    "rows: the limit is 10,000": [lambda: {"it": Table({"n": ENDLESS})}],
    "table cells": [lambda: {"it": Table(dict.fromkeys("abcdef", range(9000)))}],
    "series, rules and marked points": [
        lambda: {"it": Lines([1], {str(i): [1] for i in range(1001)})},
        lambda: {"it": Lines([1], {"a": [1]}, x_rules={str(i): i for i in range(1001)})},
    ],
    "characters in one text": [
        lambda: {"it": "x" * 100_001},
        lambda: {"it": Lines([1], {"a": [1]}, x_label="x" * 100_001)},
    ],
    "characters of text": [lambda: {"it": Table({"a": ["x" * 1000] * 1001})}],
    "'a' is ragged": [
        lambda: {"it": Lines([1, 2], {"a": [[1], [1, 2]]})},
        lambda: {"it": Histogram({"a": [[1], [1, 2]]})},
    ],
    r"'a' must be a flat list of numbers, got shape \(2, 1\)": [
        lambda: {"it": Scatter([1, 2], {"a": [[1], [2]]})}
    ],
    "'a' must hold numbers": [lambda: {"it": Bars("pq", {"a": ["one", "two"]})}],
}


@pytest.mark.parametrize(("cause", "make"), [(x, y) for x in REFUSED for y in REFUSED[x]])
def test_the_error_names_the_result_and_the_cause(cause, make):
    with pytest.raises(ValueError, match=cause) as refusal:
        as_data(make())
    assert str(refusal.value).count("result 'it'") == 1


def test_too_many_items_are_refused():
    with pytest.raises(ValueError, match="items: the limit is 500"):
        as_data(dict.fromkeys(range(501), 0))


def by_a_variable():
    chart = Lines([1], {"a": [1, 2]})
    return {"other": 1, "it": chart}


def by_a_subscript():
    result = {"other": 1}
    result["it"] = Lines([1], {"a": [1, 2]})


def helper():
    return Lines([1], {"a": [1, 2]})


def by_a_helper():
    return {"other": 1, "it": helper()}


@pytest.mark.parametrize("make", [by_a_variable, by_a_subscript, by_a_helper])
def test_the_name_is_found_however_the_dict_is_built(make):
    with pytest.raises(ValueError, match=r"has 2 values, but x has 1 \(in result 'it'\)$"):
        make()


def test_what_teachers_bring_is_within_the_limits():
    x = np.arange(100_000)
    result = {"cloud": Scatter(x, {"a": x, "b": x}), "counts": Histogram({"a": np.ones(2**21)})}
    cloud, counts = json.loads(json.dumps(as_data(result)))
    assert cloud["series"][1]["values"][-1] == 99_999
    assert sum(counts["series"][0]["values"]) == 2**21
