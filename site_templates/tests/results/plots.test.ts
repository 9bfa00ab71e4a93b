// The geometry of the kinds in pycore.plots, and what layers and panels share.

import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "fast-png";
import type { GridData, HeatmapData, Item, KindData } from "../../scripts/messages";
import { toCsv, toSvg } from "../../scripts/results";
import { mapping } from "../../scripts/results/box";
import { traced } from "../../scripts/results/kinds/contours";
import { edgesOf, pixelsAlong } from "../../scripts/results/kinds/heatmap";
import { context, draw, frame, marksOf, measures, pathOf, series } from "./fixtures";

const TEN = { range: [0, 10] as [number, number] };
const SQUARE: GridData = { name: "z", x: [0, 1], y: [0, 1], values: [0, 1, 2, 4] };

const heatmap = (grid: Partial<GridData>, options: Partial<HeatmapData> = {}): Item => ({
  ...frame(),
  kind: "heatmap",
  grid: { ...SQUARE, ...grid },
  range: null,
  center: null,
  sides: [],
  ...options,
});
const layered = (...layers: KindData[]) => ({ ...frame(), kind: "layers" as const, layers });
const line = (name: string, ...values: number[]) => ({
  ...frame(),
  kind: "lines" as const,
  x: values.map((_, i) => i),
  series: series({ [name]: values }),
});

/** The pixels of each image, from the top left. */
const pixelsIn = (drawn: string) =>
  [...drawn.matchAll(/base64,([^"]*)/g)].map(([, data = ""]) => [
    ...decode(Buffer.from(data, "base64")).data,
  ]);
const boxesIn = (drawn: string) =>
  [...drawn.matchAll(/data-box="([^"]*)"/g)].map(([, json = ""]) =>
    JSON.parse(json.replaceAll("&quot;", '"')),
  );
const tonesOf = (drawn: string, name: string) =>
  [...marksOf(drawn, name).matchAll(/paint-(\w+)/g)].map((match) => match[1]);

test("a heatmap's first row is at the bottom, whichever way its axes were given", () => {
  assert.deepEqual(pixelsIn(draw(heatmap({}))), [[128, 255, 0, 64]]);
  assert.deepEqual(pixelsIn(draw(heatmap({ x: [1, 0], y: [1, 0] }))), [[64, 0, 255, 128]]);
});

test("a heatmap of categories reads as a matrix, with its values written in", () => {
  const drawn = draw(heatmap({ x: ["p", "q"], y: ["p", "q"] }));
  assert.deepEqual(pixelsIn(drawn), [[0, 64, 128, 255]]);
  assert.match(drawn, /<text x="25%" y="75%" dy=".35em">2</);
});

test("a value that is written in a cell keeps its whole part", () => {
  const values = [104.2, 12.5, 1249.4, 0.123];
  const drawn = draw(heatmap({ x: ["p", "q"], y: ["p", "q"], values }));
  assert.deepEqual(drawn.match(/(?<=dy=".35em">)[^<]+/g), ["104", "12.5", "1,249", "0.12"]);
});

test("a rate below 1 is not written as 1", () => {
  const values = [0.996, 0.9991, -0.9996, 0.004];
  const drawn = draw(heatmap({ x: ["p", "q"], y: ["p", "q"], values }));
  assert.deepEqual(drawn.match(/(?<=dy=".35em">)[^<]+/g), ["0.996", "0.999", "−0.9996", "0.004"]);
});

test("numerals place a point by its value, in rows too, and with one category", () => {
  const axes = (x: string[], y: string[]) => draw(heatmap({ x, y }, { points: [point] }));
  const point = { name: "best", x: 10, y: 10 };
  const place = (drawn: string) => measures(marksOf(drawn, "best"), "svg", "x", "y").at(-1);
  assert.deepEqual(place(axes(["10", "20"], ["10", "20"])), [25, 25]);
  assert.deepEqual(place(axes(["9.75"], ["5", "10", "15", "20"])), [60, 37.5]);
});

test("contours that are close together for their size have numbers of their own", () => {
  const x = [...Array(30).keys()];
  const grid = { name: "z", x, y: x, values: x.flatMap(() => x.map((at) => 1000 + at)) };
  const drawn = draw({ ...frame(), kind: "contours", grid, levels: [1008, 1012.5] });
  assert.deepEqual(drawn.match(/(?<=dy=".35em">)[^<]+/g), ["1,008", "1,012.5"]);
});

test("heatmaps in panels share the scale in the legend, though their ranges differ", () => {
  const panels = [4, 8].map((high) => layered(heatmap({}, { range: [0, high] })));
  assert.deepEqual(pixelsIn(draw({ ...frame(), kind: "panels", panels })), [
    [64, 128, 0, 32],
    [64, 128, 0, 32],
  ]);
});

test("the two sides of a centre are equally steep, and a missing cell is neither", () => {
  const drawn = draw(heatmap({ values: [0, 1, null, 3] }, { center: 1 }));
  assert.deepEqual(pixelsIn(drawn), [
    [0, 0, 128, 0],
    [0, 255, 0, 0],
    [128, 0, 0, 0],
  ]);
});

test("cells meet halfway, and unequal ones keep their sizes", () => {
  assert.deepEqual(edgesOf([0, 1, 4], false), [-0.5, 0.5, 2.5, 5.5]);
  assert.deepEqual(edgesOf([10, 1000], true).map(Math.round), [1, 100, 10_000]);
  const { cells } = pixelsAlong([0, 0.25, 1]);
  assert.equal(cells.filter((cell) => cell === 0).length / cells.length, 0.25);
});

test("the contours of a bowl are circles, with nothing along the edge or around a gap", () => {
  const side = Array.from({ length: 61 }, (_, i) => i / 15 - 2);
  const values = side.flatMap((y) => side.map((x) => (x > 1 && y > 0 ? null : x * x + y * y)));
  const lines = traced({ name: "z", x: side, y: side, values }, [1, 6]);
  for (const [i, { x, y }] of lines.entries()) {
    const squares = x.flatMap((at, j) => (at === null ? [] : [at ** 2 + (y[j] ?? NaN) ** 2]));
    assert.ok(squares.length > 30);
    for (const square of squares) assert.ok(Math.abs(square - (i ? 6 : 1)) < 0.005, `${square}`);
  }
});

test("on a log axis, a contour lies between the logarithms of the grid", () => {
  const grid = { name: "z", x: [0.1, 10], y: [0, 1], values: [-1, 1, -1, 1] };
  const [line] = traced(grid, [0], true);
  assert.deepEqual(new Set(line?.x.filter(Boolean)), new Set([1]));
});

test("error bars over categories stand on another layer's dots", () => {
  const ends = ["a", "b"].map((name) => ({ name, low: [0], high: [2] }));
  const dots: Item = { ...frame(), kind: "scatter", x: [0], series: series({ a: [1], b: [1] }) };
  const drawn = draw(layered({ ...frame(), kind: "errorBars", x: ["p"], series: ends }, dots));
  assert.deepEqual(measures(marksOf(drawn, "b"), "line", "x1")[0], [50]);
});

test("a band runs along its highs and back along its lows, and parts at a gap", () => {
  const interval = { name: "a", low: [0, 0, null, 5, 5], high: [5, 10, 10, 10, 10] };
  const drawn = draw({ ...frame({}, TEN), kind: "band", x: [0, 1, 2, 3, 4], series: [interval] });
  const rings = "M0,150 150,0 150,300 0,300M450,0 600,0 600,150 450,150";
  assert.equal(pathOf(marksOf(drawn, "a")), rings);
});

test("error bars stand on the middle of their bars", () => {
  const x = ["p", "q", "r"];
  const bars: Item = {
    ...frame(),
    kind: "bars",
    x,
    series: series({ a: [1, 1, 1], b: [5, 5, 5] }),
  };
  const ends = ["a", "b"].map((name) => ({ name, low: [4, 4, 4], high: [6, 6, 20] }));
  const both = layered(bars, { ...frame(), kind: "errorBars", x, series: ends });
  const own = marksOf(draw({ ...both, ...frame({}, TEN) }), "b");
  const lines = measures(own, "line", "x1", "y1", "y2");
  for (const [i, [at = 0]] of lines.entries()) {
    const [left = 0, width = 0] = measures(own, "rect", "x", "width")[i] ?? [];
    assert.ok(Math.abs(left + width / 2 - at) < 0.02);
  }
  assert.equal(lines.map((ends) => ends.slice(1)).join(" "), "60,40 60,40 60,0");
  assert.equal(own.match(/marker-end="none"/g)?.length, 1);
});

test("error bars for some of the series and categories stand on their own bars", () => {
  const heights = series({ a: [1, 1, 1], b: [5, 5, 5] });
  const ends = [{ name: "b", low: [4], high: [6] }];
  for (const kind of ["bars", "stacked"] as const) {
    const bars = { ...frame(), kind, x: ["10", "20", "30"], series: heights };
    const both = layered(bars, { ...frame(), kind: "errorBars", x: [30], series: ends });
    const own = marksOf(draw(both), "b");
    const [left = 0, width = 0] = measures(own, "rect", "x", "width")[2] ?? [];
    assert.ok(Math.abs(left + width / 2 - (measures(own, "line", "x1")[0]?.[0] ?? 0)) < 0.02);
  }
});

test("an arrow runs from its place by its step, and one of no length is left out", () => {
  const steps = [{ name: "a", dx: [3, 0], dy: [-4, 0] }];
  const drawn = draw({ ...frame(TEN, TEN), kind: "arrows", x: [1, 5], y: [9, 5], series: steps });
  assert.deepEqual(measures(marksOf(drawn, "a"), "line", "x1", "y1", "x2", "y2"), [
    [10, 10, 40, 50],
  ]);
});

test("a label stands at its place, in the colour of what it names", () => {
  const labels = [{ name: "b", x: 5, y: 2 }];
  const all = layered(line("a", 1), line("b", 2), {
    ...frame(),
    kind: "labels",
    labels,
    side: "on",
  });
  assert.match(
    draw({ ...all, ...frame(TEN, TEN) }),
    /paint-orange" data-part="b" style="left:50%;top:80%/,
  );
});

test("with equal units the box has the shape of its ranges, and a sliver is widened", () => {
  for (const [top, ratio] of [
    [5, 2],
    [0.01, 3],
    [1000, 0.5],
  ] as const) {
    const drawn = draw({ ...line("a", 0), ...frame(TEN, { range: [0, top] }), equal: true });
    const [{ x, y }] = boxesIn(drawn);
    assert.equal(parseFloat(drawn.split("--ratio:")[1] ?? ""), ratio);
    assert.ok(Math.abs((x.ends[1] - x.ends[0]) / (y.ends[1] - y.ends[0]) - ratio) < 1e-9);
  }
});

test("the mapping puts a value where its mark is drawn, and back", () => {
  const data = series({ a: [3, 70, 900] });
  const drawn = draw({ ...frame({}, { log: true }), kind: "scatter", x: [1, 2, 7], series: data });
  const { toPlace, toData } = mapping(boxesIn(drawn)[0]);
  const [left = 0, top = 0] = measures(marksOf(drawn, "a"), "use", "x", "y")[1] ?? [];
  const [x, y] = toPlace([2, 70]);
  assert.ok(Math.hypot(x - left / 100, 1 - y - top / 100) < 1e-4);
  assert.deepEqual(toData([x, y]).map(Math.fround), [2, 70]);
});

test("one name has one colour and one legend entry in all layers", () => {
  const drawn = draw(layered(line("a", 1, 2), line("b", 1, 2), line("a", 3, 4)));
  assert.deepEqual([tonesOf(drawn, "a"), tonesOf(drawn, "b")], [["blue", "blue"], ["orange"]]);
  assert.equal(drawn.match(/<li /g)?.length, 2);
});

test("a path that leaves a heatmap does not move the axes", () => {
  const [box] = boxesIn(draw(layered(heatmap({}), line("a", 0, 50, 1e9))));
  assert.deepEqual([...box.x.ends, ...box.y.ends], [-0.5, 1.5, -0.5, 1.5]);
});

const panelsOf = (...charts: Item[]): Item => ({
  ...frame(),
  kind: "panels",
  panels: charts.map((chart, i) => ({ ...layered(chart), name: `panel${i}` })),
});

test("panels share their axes, colours and colour scale", () => {
  const drawn = draw(panelsOf(line("a", 0, 1), line("b", 0, 4, 8)));
  const [first, second] = boxesIn(drawn);
  assert.deepEqual([first, first.y.ends, first.x.ends], [second, [0, 8], [0, 2]]);
  assert.deepEqual(tonesOf(drawn, "b"), ["orange"]);
  const maps = draw(panelsOf(heatmap({ values: [0, 0, 1, 1] }), heatmap({})));
  assert.deepEqual(pixelsIn(maps)[0], [64, 64, 0, 0]);
});

test("the CSV file has every cell of a grid with its place", () => {
  const rows = toCsv([], [heatmap({ x: [5, 6] })], context()).split("\r\n");
  assert.deepEqual(rows.slice(1, 6), ["x,y,z", "5,0,0", "6,0,1", "5,1,2", "6,1,4"]);
});

test("images run from black to white over their range, and keep their channels", () => {
  const images = [
    { name: "", width: 2, height: 1, values: [-1, 1] },
    { name: "", width: 1, height: 1, values: [1, 0, -1] },
  ];
  const options = { name: "it", center: null, columns: null };
  const drawn = draw({ ...options, kind: "images", images, range: [-1, 1] });
  assert.deepEqual(pixelsIn(drawn), [
    [0, 255],
    [255, 128, 0],
  ]);
});

test("flat, empty and extreme grids are drawn without a stray word", () => {
  for (const value of [0, 7, null, 1e-300, 1e300]) {
    for (const center of [null, 0]) {
      const grid = { ...SQUARE, values: [value, value, value, value && -value] };
      const contours: Item = { ...frame(), kind: "contours", grid, levels: 10 };
      const drawn = draw(layered(heatmap(grid, { center }), contours)).replace(/base64,[^"]*/g, "");
      assert.doesNotMatch(drawn, /NaN|Infinity|undefined/, `at ${value}`);
    }
  }
});

test("a matplotlib figure downloads as its picture, and as the numbers of its series", () => {
  const item: Item = {
    name: "figure",
    kind: "matplotlib",
    picture: { png: "AAAA", width: 300, height: 200, hasImage: false },
    texts: [],
    series: [{ text: "sine", x: [1, 2], y: [0.5, null] }],
  };
  assert.match(toCsv([], [item], context()), /x,sine\r\n1,0\.5\r\n2,\r\n/);
  const file = toSvg(item, context());
  assert.deepEqual(measures(file, "image", "width", "height"), [[300, 200]]);
  assert.ok(file.includes('href="data:image/png;base64,AAAA"'));
});

test("a scatter plot of many points draws each place once", () => {
  const x = Array.from({ length: 6000 }, (_, i) => (i % 2 ? 2 : 8));
  const drawn = draw({ ...frame(TEN, TEN), kind: "scatter", x, series: series({ a: x }) });
  assert.equal(pathOf(marksOf(drawn, "a")), "M120,240h.01M480,60h.01");
});
