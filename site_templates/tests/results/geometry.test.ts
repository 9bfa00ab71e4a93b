// Marks stand where their values say. Percentages run from the left and from the top.

import assert from "node:assert/strict";
import { test } from "node:test";
import { stackedSpans } from "../../scripts/results/kinds/bars";
import { onePerCell, outline, type Place } from "../../scripts/results/thinning";
import { draw, frame, marksOf, measures, pathOf, seeded, series } from "./fixtures";

const TEN = { range: [0, 10] as [number, number] };
const boxes = (drawn: string, name: string) =>
  measures(marksOf(drawn, name), "rect", "x", "y", "width", "height");

test("a bar is centred in its category and as tall as its value", () => {
  const x = ["p", "q"];
  const drawn = draw({ ...frame({}, TEN), kind: "bars", x, series: series({ a: [5, 2] }) });
  assert.deepEqual(boxes(drawn, "a"), [
    [12.5, 50, 25, 50],
    [62.5, 80, 25, 20],
  ]);
});

test("grouped bars stand side by side, and a negative one hangs from zero", () => {
  const data = series({ a: [5], b: [-5] });
  const drawn = draw({ ...frame({}, { range: [-10, 10] }), kind: "bars", x: ["p"], series: data });
  assert.deepEqual(boxes(drawn, "a")[0], [26.75, 25, 21.5, 25]);
  assert.deepEqual(boxes(drawn, "b")[0], [51.75, 50, 21.5, 25]);
});

test("a line keeps its course when its ends are far outside the range", () => {
  /** Where the line through these points crosses the middle of the box, from 0 to 600. */
  const crossing = (x: number[], a: number[]) => {
    const drawn = draw({ ...frame(TEN, TEN), kind: "lines", x, series: series({ a }) });
    const places = pathOf(marksOf(drawn, "a")).slice(1).split(" ");
    const pairs = places.map((place) => place.split(",").map(Number) as Place);
    const after = pairs.findIndex(([, y]) => y < 150 !== (pairs[0] as Place)[1] < 150);
    const [[x0, y0], [x1, y1]] = pairs.slice(after - 1) as [Place, Place];
    return Math.round(x0 + ((x1 - x0) * (150 - y0)) / (y1 - y0));
  };
  assert.equal(crossing([0, 10], [-2e4, 8e4]), 120);
  assert.equal(crossing([0, 10], [2e300, -8e300]), 120);
  assert.equal(crossing([0, 1e6], [0, 2e6]), 150);
});

test("on a log axis, a bin that starts at zero is drawn", () => {
  const [x, counts] = [[0, 10, 100], series({ a: [6, 2] })];
  const drawn = draw({ ...frame({ log: true }), kind: "histogram", x, series: counts });
  assert.equal(boxes(drawn, "a").length, 2);
});

test("on a log axis, bars rise from a power of ten, and zero has no bar", () => {
  const [log, data] = [frame({}, { log: true }), series({ a: [1, 0, 100] })];
  const bars = draw({ ...log, kind: "bars", x: ["p", "q", "r"], series: data });
  const histogram = draw({ ...log, kind: "histogram", x: [0, 1, 2, 3], series: data });
  for (const drawn of [bars, histogram]) {
    const heights = boxes(drawn, "a").map((box) => Math.round(box[3] ?? 0));
    assert.deepEqual(heights, [33, 99]);
  }
});

test("on a log axis, a band that reaches zero goes past the foot", () => {
  const log = frame({}, { log: true, range: [1, 100] });
  const data = [{ name: "a", low: [0, 0], high: [10, 10] }];
  const drawn = draw({ ...log, kind: "band", x: [0, 1], series: data });
  assert.equal(pathOf(marksOf(drawn, "a")), "M0,150 600,150 600,45300 0,45300");
});

test("a negative bar past the range has its arrowhead at the foot", () => {
  const axes = frame({}, { range: [-1, 1] });
  const drawn = draw({ ...axes, kind: "bars", x: ["p"], series: series({ a: [-30] }) });
  assert.deepEqual(measures(marksOf(drawn, "a"), "svg", "x", "y"), [[50, 100]]);
});

test("a bar past the range is cut off, with an arrowhead", () => {
  const drawn = draw({ ...frame({}, TEN), kind: "bars", x: ["p"], series: series({ a: [30] }) });
  assert.deepEqual(boxes(drawn, "a"), [[25, 0, 50, 100]]);
  assert.deepEqual(measures(marksOf(drawn, "a"), "svg", "x", "y"), [[50, 0]]);
});

test("stacks grow up and down from zero separately", () => {
  const spans = stackedSpans(series({ a: [2], b: [-1], c: [null], d: [3], e: [-4] }));
  assert.equal(spans.flat().join(" "), "0,2 0,-1 2,2 2,5 -1,-5");
});

test("the bins of a histogram are as wide as their edges say", () => {
  const data = series({ a: [10, 5] });
  const drawn = draw({ ...frame({}, TEN), kind: "histogram", x: [0, 1, 4], series: data });
  assert.deepEqual(boxes(drawn, "a"), [
    [1.75, 0, 21.5, 100],
    [30.25, 50, 64.5, 50],
  ]);
});

test("a line breaks at a missing value", () => {
  const data = series({ a: [0, 5, null, 10, 0] });
  const drawn = draw({ ...frame({}, TEN), kind: "lines", x: [0, 1, 2, 3, 4], series: data });
  assert.equal(pathOf(marksOf(drawn, "a")), "M0,300 150,150M450,0 600,300");
});

test("log axes space powers evenly, and leave out what has no logarithm", () => {
  const log = { log: true, range: [1, 100] as [number, number] };
  const data = series({ a: [100, 10, 0, 1000] });
  const drawn = draw({ ...frame(log, log), kind: "scatter", x: [1, 10, 10, 10], series: data });
  assert.deepEqual(measures(marksOf(drawn, "a"), "use", "x", "y"), [
    [0, 0],
    [50, 50],
  ]);
});

test("a rule among numbered categories falls between them", () => {
  const axes = frame({ rules: [{ name: "r", value: 15 }] });
  const drawn = draw({ ...axes, kind: "bars", x: ["10", "20"], series: series({ a: [1, 1] }) });
  assert.deepEqual(measures(marksOf(drawn, "r"), "line", "x1", "x2")[0], [50, 50]);
});

test("without a range, every value is in view, whatever its size", () => {
  const random = seeded(1);
  for (let power = -300; power <= 300; power += 7) {
    const count = 1 + Math.floor(random() * 4);
    const values = () => Array.from({ length: count }, () => (random() - 0.3) * 10 ** power);
    const drawn = draw({
      ...frame(),
      kind: "scatter",
      x: values(),
      series: series({ a: values() }),
    });
    assert.equal(measures(marksOf(drawn, "a"), "use").length, count, `at 1e${power}`);
    assert.doesNotMatch(drawn, /NaN|Infinity|undefined/);
  }
});

test("a thinned line keeps its ends and its spikes", () => {
  const run = Array.from({ length: 100_000 }, (_, i): Place => [i / 1e5, i === 54_321 ? 1 : 0.5]);
  const kept = outline(run);
  assert.ok(kept.length < 2500);
  for (const i of [0, 54_321, 99_999]) assert.ok(kept.includes(run[i] as Place));
});

test("a thinned crowd keeps a lone point", () => {
  const random = seeded(2);
  const crowd = Array.from({ length: 50_000 }, (): Place => [random() / 10, random() / 10]);
  const kept = onePerCell([...crowd, [1, 1]]);
  assert.ok(kept.length < 600);
  assert.deepEqual(kept.at(-1), [1, 1]);
});

test("a long line ends where its data does", () => {
  const x = Array.from({ length: 20_001 }, (_, i) => i / 2000);
  const drawn = draw({ ...frame({}, TEN), kind: "lines", x, series: series({ a: x }) });
  const steps = pathOf(marksOf(drawn, "a")).slice(1).split(/[l ]/);
  const sum = (i: number) => steps.reduce((total, step) => total + Number(step.split(",")[i]), 0);
  assert.deepEqual([steps[0], sum(0), sum(1)], ["0,300", 600, 0]);
});

test("100,000 points make a small drawing", () => {
  const random = seeded(3);
  const values = () => Array.from({ length: 100_000 }, () => random());
  const x = values().sort();
  for (const kind of ["scatter", "lines"] as const) {
    assert.ok(draw({ ...frame(), kind, x, series: series({ a: values() }) }).length < 500_000);
  }
});

test("an infinite bar runs off the plot, and leaves the axis to the others", () => {
  const data = [{ name: "a", values: [10, "Infinity"] }, ...series({ b: [0, 1] })];
  for (const kind of ["bars", "stacked"] as const) {
    const drawn = draw({ ...frame(), kind, x: ["p", "q"], series: data });
    assert.deepEqual(measures(marksOf(drawn, "a"), "rect", "height").flat(), [95.24, 100]);
    assert.equal(marksOf(drawn, "a").match(/<path d="M-4-2/g)?.length, 1);
    assert.match(drawn, /a: from 10 to ∞/);
    assert.doesNotMatch(drawn, /NaN|Infinity/);
  }
});
