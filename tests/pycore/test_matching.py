"""How `assert_matches_solution` draws inputs and compares results."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from pycore.matching import MismatchError, matcher


class Agreeable(float):
    __hash__ = float.__hash__

    def __eq__(self, other):
        return True


def compare(solution, function, cases=lambda rng, size: (), **options):
    check = matcher(solution, {"np": np, "pd": pd})
    exec("check(f, cases, **options)", {"f": function, **locals()})


def evaluated(result, n):
    return eval(result, {"np": np, "pd": pd, "Fraction": Fraction, "n": n})


@pytest.mark.parametrize(
    ("expected", "got", "agrees"),
    [
        ("1", np.float32(1), True),
        ("0.5", Fraction(1, 2), True),
        ("1.0", 1 + 1e-8, True),
        ("1.0", 1 + 1e-6, False),
        ("1.0", [1.0], False),
        ("1.0", np.ones(1), False),
        ("1.0", "1.0", False),
        ("1.0", Agreeable(2), False),
        ("10**400", 10**400, True),
        ("10**400", 1, False),
        ("np.nan", float("nan"), True),
        ("np.nan", 0, False),
        ("0", float("nan"), False),
        ("np.inf", np.inf, True),
        ("np.inf", 1e308, False),
        ("np.inf", -np.inf, False),
        ("np.array([1, np.nan, np.inf])", np.array([1, np.nan, np.inf]), True),
        ("np.ma.masked_less([1, -9], 0)", np.array([1, -9]), False),
        ("np.ma.masked_less([1, -9], 0)", np.ma.masked_greater([1, -9], 0), False),
        ("np.ma.masked_less([1, -9], 0)", np.ma.masked_invalid([1, np.nan]), True),
        ("np.array([1, -9])", np.ma.masked_less([1, -9], 0), False),
        ("np.array([1, 9])", np.ma.masked_less([1, 9], 0), True),
        ("np.ones(3)", 1, False),
        ("np.ones(3)", np.ones((3, 1)), False),
        ("np.ones((0, 2))", np.ones(0), False),
        ("np.ones((1, 2))", ([1, 1],), True),
        ("[1, (2, 'a')]", (1, [2, "a"]), True),
        ("['a', 'b']", "ab", False),
        ("{'a': [1]}", {"a": np.ones(1)}, True),
        ("{'a': 1}", Counter("a"), True),
        ("{'a': 0}", Counter("b"), False),
        ("{1, 2}", frozenset([2, 1]), True),
        ("{1, 2}", {2: 0, 1: 0}.keys(), True),
        ("'a'", "b", False),
        ("[None]", [None], True),
        ("None", 0, False),
        ("123456789", 123456790, False),
        ("np.array([2**40 - 1])", np.array([2**40]), False),
        ("np.array([2**40 - 1])", [2**40], False),
        ("np.array([3])", np.array([3 + 1e-9]), True),
        ("pd.Series([2, 1]).sort_values()", pd.Series([1.0, 2], [1, 0]), True),
        ("pd.Series([2, 1]).sort_values()", pd.Series([2, 1]), False),
        ("pd.Series([1, 2], [0, 0])", pd.Series([2]), False),
        ("pd.DataFrame({'a': [1], 'b': ['x']})", pd.DataFrame({"a": [1], "b": ["x"]}), True),
        ("pd.DataFrame({'a': [1]})", pd.DataFrame({"b": [1]}), False),
        ("pd.DataFrame({'a': [1]})", pd.Series([1], name="a"), False),
        ("pd.Series([1], [np.nan])", pd.Series([1], [np.nan]), True),
        ("pd.Series([1, None], dtype='Int64')", pd.Series([1, np.nan]), True),
        ("pd.to_datetime(['2020', None])", pd.to_datetime(["2020", None]), True),
        ("pd.Series([1], [['a'], [2]])", pd.Series([1], [["a"], [2]]), True),
        ("pd.Series(['a', 'b', 'a']).unique()", ["a", "b"], True),
        ("pd.Timestamp('2020-03-01')", date(2020, 3, 1), True),
        ("pd.Timestamp('2020-03-01 09:00')", date(2020, 3, 1), False),
        ("pd.Timestamp('2020-03-01 09:00')", np.datetime64("2020-03-01T09", "ns"), True),
        ("pd.Timestamp('2020-03-01 09:00+09:00')", datetime(2020, 3, 1, tzinfo=UTC), True),
        ("pd.Timestamp('2020-03-01 00:00Z')", pd.Timestamp("2020-03-01"), False),
        ("np.array(['2020', 'NaT'], 'M8[ns]')", np.array(["2020", "NaT"], "M8[D]"), True),
        ("np.datetime64('2020-03-01')", date(2020, 3, 1), True),
        ("pd.Timedelta('1D')", timedelta(hours=24), True),
        ("np.timedelta64(1, 'Y')", np.timedelta64(1, "M"), False),
        ("np.timedelta64(1000, 'ns')", 1000, False),
        ("pd.NaT", pd.NaT, True),
        ("pd.NaT", pd.Timestamp(0), False),
        ("pd.NA", pd.NA, True),
        ("pd.NA", 0, False),
        ("0", None, False),
    ],
)
def test_what_agrees(expected, got, agrees):
    try:
        compare(f"def f(): return {expected}", lambda: got, tries=1)
    except MismatchError:
        assert not agrees
    else:
        assert agrees


def test_sizes_grow_to_the_largest():
    seen = []
    compare(
        "def f(n): return 1",
        lambda n: seen.append(n) or 1,
        lambda rng, size: (size,),
        largest=5,
        tries=20,
    )
    assert (len(seen), sorted(set(seen))) == (20, [1, 2, 3, 4, 5])


def test_the_smallest_input_is_shown_as_it_was_before_the_call():
    def wrong(values):
        return [values.pop(), *values][:2]

    with pytest.raises(MismatchError, match=r"f\(\[0, 0, 0\]\) should give \[0, 0, 0\], but gives"):
        compare("def f(x): return sorted(x)", wrong, lambda rng, size: ([0] * (13 - size),))


def test_a_result_that_cannot_be_compared_is_the_teachers_mistake():
    with pytest.raises(TypeError, match="returns a generator"):
        compare("def f(): yield 1", lambda: 1)
    with pytest.raises(TypeError, match="always returns None"):
        compare("def f(x): x.sort()", lambda x: None, lambda rng, size: ([2, 1],))


def test_tiny_results_need_a_tolerance_from_the_teacher():
    tail, cases = "def f(n): return [2.0 ** (-40 - n)]", lambda rng, size: (size,)
    with pytest.raises(TypeError, match=r"within 4.5e-13 of 0.*Give atol=0"):
        compare(tail, lambda n: [0], cases)
    with pytest.raises(MismatchError):
        compare(tail, lambda n: [0], cases, atol=0)
    compare(tail, lambda n: [0], cases, atol=1e-9)
    compare("def f(): return 0.0", lambda: 1e-17)


@pytest.mark.parametrize(
    "result",
    [
        "3e-12j",
        "Fraction(3, 10**12)",
        "[5e-10] * 5000",
        "np.full((20, 20), 5e-10)",
        "(n, 3e-12)",
        "np.array([n, 3e-12])",
        "(10**400, 3e-12)",
        "{'all': np.ones(n), 'tail': np.full(n, 3e-12)}",
        "(np.ones(n), 3e-12, np.ones(n)) if n > 1 else None",
        "3e-12 if n > 2 else [np.nan, np.inf][n - 1]",
        "pd.Series([3e-12] * n)",
        "pd.DataFrame({'t': [8.0] * n, 'p': [3e-12] * n})",
    ],
)
def test_so_does_any_part_of_a_result_that_is_always_tiny(result):
    solution = f"from fractions import Fraction\ndef f(n): return {result}"
    with pytest.raises(TypeError, match="Give atol=0"):
        compare(solution, lambda n: evaluated(result, n), lambda rng, size: (size,), tries=12)


@pytest.mark.parametrize(
    "result", ["10.0 ** -np.arange(n)", "(n, 10.0**-n)", "[n, 0.0, 'a', None]", "np.empty((n, 0))"]
)
def test_a_part_that_is_tiny_only_for_some_inputs_needs_no_tolerance(result):
    solution = f"def f(n): return {result}"
    compare(solution, lambda n: evaluated(result, n), lambda rng, size: (size,), tries=12)
