"""The numbers that readouts, tables and basic charts hold."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from pycore.lab import Bars, Histogram, Lines, Readout, Stacked, Table
from pycore.lab.arrays import floats
from pycore.plots import Band, ErrorBars, Heatmap, Layers


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (Fraction(1, 2**1100), None, "7.36e−332"),
        (0.1 + 0.2, ".17f", "0.30000000000000004"),
        (0.1 + 0.2, ".17g", "0.30000000000000004"),
        (1234567890.12346, ",.3f", "1,234,567,890.123"),
        (123456789.145, ",.2f", "123,456,789.15"),
        (np.pi, ".15f", "3.141592653589793"),
        (2.0**53, ",.0f", "9,007,199,254,740,992"),
        (-1234567890123.45, ",.2f", "−1,234,567,890,123.45"),
        (Fraction(1, 10), ".20f", "0.10000000000000000000"),
        (Fraction(2, 3), ".20f", "0.66666666666666666667"),
        (Decimal("0.12345678901234567891"), ".20f", "0.12345678901234567891"),
        (Decimal("Infinity"), ".2f", "∞"),
        (1.005, ".2f", "1.01"),
        (1.005e-20, ".22f", "0.0000000000000000000101"),
        (0.1 + 0.2, "g", "0.3"),
        (0.0, ".2e", "0.00e+0"),
        (-0.0, ".2e", "0.00e+0"),
        (0, ".1E", "0.0E+0"),
    ],
)
def test_every_digit_of_a_readout_is_true(value, spec, text):
    assert Readout(value, spec).data["text"] == text


@pytest.mark.parametrize(("value", "spec"), [(255, "x"), (0.5, "{:.2f}")])
def test_an_unsupported_format_is_named(value, spec):
    with pytest.raises(ValueError, match="is not supported; use one such as") as refusal:
        Readout(value, spec)
    assert repr(spec) in str(refusal.value)


def test_whole_categories_keep_all_their_digits():
    bars = Bars([1 / 3, 20240101.0, 20240102.0], {"a": [1, 2, 3]})
    assert bars.data["x"] == ["0.333333", "20240101", "20240102"]


@pytest.mark.parametrize("held", [np.array, np.ma.array, pd.Series, list, lambda x: [*np.array(x)]])
def test_an_imaginary_part_is_dropped_only_if_it_is_rounding_error(held):
    assert Lines([0, 1], {"a": held([1, 1e-17j])}).data["series"][0]["values"] == [1, 0]
    with pytest.raises(ValueError, match="'a' holds complex numbers"):
        Lines([0, 1], {"a": held([1, 2j])})


@pytest.mark.parametrize("dtype", ["Int64", "Float64", "boolean"])
def test_a_missing_value_of_pandas_leaves_a_gap(dtype):
    values = pd.Series([1, None], dtype=dtype)
    assert Lines([0, 1], {"a": values}).data["series"][0]["values"] == [1, None]


def test_masked_dates_are_refused_as_dates():
    with pytest.raises(ValueError, match="'a' holds dates or durations"):
        Lines([0], {"a": np.ma.array(np.array(["2020"], "M8[D]"))})


def test_a_masked_value_is_missing():
    values = np.ma.masked_equal([1, -999, 3], -999)
    assert Lines([0, 1, 2], {"a": values}).data["series"][0]["values"] == [1, None, 3]
    assert Table({"a": values}).data["columns"][0]["texts"] == ["1", "", "3"]
    histogram = Histogram({"a": values}, bins=2).data
    assert (histogram["x"], histogram["series"][0]["values"]) == ([1, 2, 3], [1, 1])
    from_rows = Heatmap([0, 1, 2], [0, 1], {"a": [values, values]})
    assert from_rows.data == Heatmap([0, 1, 2], [0, 1], {"a": [[1, np.nan, 3]] * 2}).data


@pytest.mark.filterwarnings("error")
def test_a_mask_counts_however_deep_it_lies_in_lists():
    values = np.ma.masked_equal([1, -999, 3], -999)
    for nested in (
        [[values, values]],
        [[list(values), [1, np.nan, 3]]],
        [([1, np.nan, 3], values)],
    ):
        np.testing.assert_array_equal(floats("a", nested), [[[1, np.nan, 3]] * 2])


@pytest.mark.parametrize(
    ("values", "bins", "counts"),
    [
        (np.arange(11) / 10, 10, [1] * 9 + [2]),
        (np.arange(10) / 10, np.arange(0, 1.05, 0.1), [1] * 10),
        (np.arange(-3, 8) / 10, 10, [1] * 9 + [2]),
        ([0.3 - 0.2, 0.1 + 0.2], [0.1, 0.2, 0.3], [1, 1]),
        ([-1e-9, 0.4999999, 1.0000001], [0, 0.5, 1], [1, 0]),
        (1.7e15 + np.arange(4), 1.7e15 + np.arange(0, 5, 2), [2, 2]),
        ([5e-21, 5e-11, 0.5], [1e-30, 1e-20, 1e-10, 1], [1, 1, 1]),
    ],
)
def test_rounding_does_not_move_a_value_across_the_edge_of_a_bin(values, bins, counts):
    assert Histogram({"a": values}, bins).data["series"][0]["values"] == counts


DAYS = pd.date_range("2020-01-01", periods=2)
DATES = [DAYS, DAYS.values, DAYS.values.astype("M8[ns]"), [date(2020, 1, 1), date(2020, 1, 2)]]


@pytest.mark.parametrize("days", DATES)
def test_dates_are_written_out_as_categories_and_in_tables(days):
    texts = ["2020-01-01", "2020-01-02"]
    assert Bars(days, {"a": [1, 2]}).data["x"] == texts
    assert ErrorBars(days, {"a": ([0, 1], [2, 3])}).names == tuple(texts)
    assert Table({"day": days}).data["columns"][0]["texts"] == texts


@pytest.mark.parametrize(
    "days", [*DATES, pd.Series(DAYS.tz_localize("UTC")), DAYS - DAYS[0], list(DAYS.values)]
)
def test_dates_are_refused_on_an_axis_of_numbers(days):
    for make in (
        lambda: Lines(days, {"a": [1, 2]}),
        lambda: Histogram({"a": days}),
        lambda: Lines([1], {"a": [1]}, x_rules={"start": days[0]}),
        lambda: Lines([1], {"a": [1]}, x_range=days),
    ):
        with pytest.raises(ValueError, match="holds dates or durations"):
            make()


def test_years_have_no_comma():
    assert Bars(np.array([1999, 2020]), {"a": [1, 2]}).data["x"] == ["1999", "2020"]
    columns = Table({"year": [1999, 2020], "count": [2020, 9000]}).data["columns"]
    assert [x["texts"] for x in columns] == [["1999", "2020"], ["2,020", "9,000"]]


def test_years_have_no_comma_beside_a_missing_value():
    table = Table({"list": [2019, np.nan], "pandas": pd.Series([2019, None], dtype="Int64")})
    assert [x["texts"] for x in table.data["columns"]] == [["2019", "NaN"], ["2019", ""]]


@pytest.mark.parametrize("kind", [Bars, Stacked])
def test_an_infinite_bar_is_not_a_missing_one(kind):
    (series,) = kind("pqr", {"a": [1, np.inf, np.nan]}).data["series"]
    assert series["values"] == [1, "Infinity", None]


def test_a_table_does_not_show_keys_for_values():
    with pytest.raises(TypeError, match="not dicts"):
        Table(pd.DataFrame({"bound": [0.31, 0.42]}).to_dict())
    bounds = {"a": 0.5}
    columns = Table({"name": bounds, "bound": bounds.values()}).data["columns"]
    assert [x["values"] for x in columns] == [["a"], [0.5]]


def counts_of(values, **options):
    return Histogram({"a": values}, **options).data["series"][0]["values"]


@pytest.mark.parametrize("step", [1, 0.1, 1 / 7, 250])
@pytest.mark.parametrize("places", [3, 7, 40, 90, 600])
def test_evenly_spread_values_on_a_grid_get_level_bars(places, step):
    values = np.tile(3 + step * np.arange(places), 5)
    assert set(counts_of(values)) == {len(values) / len(counts_of(values))}
    assert len(counts_of(values)) <= 30 == len(counts_of(values, bins=30))


def test_default_bins_count_every_value():
    rng = np.random.default_rng(0)
    for size in rng.integers(1, 9000, 200):
        values = rng.integers(0, rng.integers(1, 200), size) / rng.integers(1, 12)
        values[rng.integers(size)] = rng.normal() * rng.choice([1, 20])
        assert sum(counts_of(values)) == size


def test_bins_follow_a_grid_only_if_all_values_are_on_it_and_the_axis_is_linear():
    rng = np.random.default_rng(0)
    assert len(counts_of([*rng.integers(0, 2, 3000), *rng.random(9)])) == 30
    assert len(counts_of([2, 2, 1e6])) == len(counts_of([1, 1, 10, 100], log_x=True)) == 30
    assert counts_of([0, 1, 1], x_range=np.array([0, 2])) == [1, 2, 0]


def test_a_histogram_allows_for_rounding_errors():
    assert counts_of(np.arange(10, dtype=np.float32) / 10, bins=10, x_range=(0, 1)) == [1] * 10
    assert max(counts_of([2, 2 + 4e-16, 2 - 4e-16])) == 3


def test_a_band_is_sorted_unless_it_has_a_gap():
    data = Band([2, 0, 1], {"a": ([20, 0, 10], [21, 1, 11])}).data
    assert (data["x"], data["series"][0]["high"]) == ([0, 1, 2], [1, 11, 21])
    assert Band([2, np.nan, 0], {"a": ([0] * 3, [1] * 3)}).data["x"] == [2, None, 0]


def test_a_rule_between_unsorted_numbers_is_refused():
    heights = {"a": [1, 2, 3]}
    assert Bars([170, 160, 180], heights, x_rules={"mode": 160}).data["x"] == ["170", "160", "180"]
    with pytest.raises(ValueError, match="sort x"):
        Layers(Bars([170, 160, 180], heights), x_rules={"mean": 169})
