import assert from "node:assert/strict";
import { test } from "node:test";
import { plainLabel } from "../../scripts/results/context";
import { fixed, formatFor, numerals } from "../../scripts/results/numbers";
import * as ticks from "../../scripts/results/ticks";
import { seeded } from "./fixtures";

const texts = (values: number[], log = false) =>
  ticks.numberLabels(values, log).map((label) => label.text);

test("the labels of an axis share one notation", () => {
  assert.deepEqual(texts([-0.5, 0, 0.25]), ["−0.50", "0", "0.25"]);
  assert.deepEqual(texts([0, 5e5, 1e6]), ["0", "5e5", "1e6"]);
  assert.deepEqual(texts([0.01, 1, 1000], true), ["0.01", "1", "1,000"]);
});

test("a log axis has ticks at 1, 2 and 5, or else at powers of ten", () => {
  const [dense, powers] = ticks.roundValues(1, 100, true);
  assert.deepEqual(dense, [1, 2, 5, 10, 20, 50, 100]);
  assert.deepEqual(powers, [1, 10, 100]);
});

test("labels never overlap, on an axis of any length", () => {
  const random = seeded(4);
  for (let round = 0; round < 300; round++) {
    const high = 10 ** (random() * 16 - 8);
    const length = 10 + random() * 40;
    const sets = ticks.roundValues(0, high, false).map((values) => {
      const labels = ticks.numberLabels(values, false);
      return labels.map((label, i) => ({ at: (values[i] ?? 0) / high, label }));
    });
    const row = ticks.numberRow(sets, length, 2).ticks;
    assert.ok(row.length > 0);
    for (const [i, next] of row.slice(1).entries()) {
      const { at, label } = row[i] as ticks.Tick;
      const needed = (ticks.numberWidth(label) + ticks.numberWidth(next.label)) / 2;
      assert.ok((next.at - at) * length > needed, `${label.text} meets ${next.label.text}`);
    }
  }
});

test("names wrap, then stand upright, and only then are thinned", () => {
  const names = Array.from({ length: 20 }, (_, i) => ({
    at: (i + 0.5) / 20,
    label: plainLabel("long name"),
  }));
  const row = (length: number) => ticks.nameRow(names, 1 / 20, length);
  assert.deepEqual([row(80).upright, row(80).ticks.length], [undefined, 20]);
  assert.deepEqual([row(40).upright, row(40).ticks.length], [1, 20]);
  assert.equal(row(15).ticks.length, 10);
});

test("numbers round half up, as Python's are shown", () => {
  assert.deepEqual(
    [fixed(1.005, 2), fixed(-1234.5, 0), fixed(-1e-9, 1)],
    ["1.01", "−1,235", "0.0"],
  );
  assert.deepEqual(
    [1.00001, 1.00002].map(formatFor([1.00001, 1.00002]))[0]?.slice(0, 7),
    "1.00001",
  );
});

test("a column of very large or very small numbers tells its ends apart", () => {
  const column = (...values: number[]) => values.map(formatFor(values));
  assert.deepEqual(column(1.7e12, 1.7002e12), ["1.70000e+12", "1.70020e+12"]);
  assert.deepEqual(column(1e-12, 1.002e-12), ["1.0000e−12", "1.0020e−12"]);
  assert.deepEqual(column(1e-12, 1e-12), ["1.00e−12", "1.00e−12"]);
  assert.deepEqual(column(1e-12, 0.5), ["1.00e−12", "0.500"]);
});

test("only categories that all read as numbers are numerals", () => {
  assert.deepEqual(numerals(["−1.5", "1,000"]), [-1.5, 1000]);
  assert.equal(numerals(["1", "007"]), undefined);
});

test("years have no comma, on an axis or in a column", () => {
  assert.deepEqual(texts([1990, 2020]), ["1990", "2020"]);
  assert.deepEqual(texts([0, 2000]), ["0", "2,000"]);
  assert.equal(formatFor([1990, null, 2020])(2020), "2020");
});
