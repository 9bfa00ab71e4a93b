// Reads from a chart's specification its title, its data and what drawing it takes.

import { fromBase64 } from "../../python/payload";

// biome-ignore lint/suspicious/noExplicitAny: the libraries' schemas have thousands of fields
export type Spec = Record<string, any>;

export type Described = {
  /** The script to load, from theorylab/toolchain/charts.py. */
  library: string;
  language: "plotly" | "vega" | "vega-lite";
  title: string;
  height: number;
  /** What the chart would fetch, if it cannot do without. */
  needsNetwork?: string;
  hasTex?: boolean;
  columns: string[];
  count: number;
  rows(most: number): unknown[][];
};

export const PLOTLY_HEIGHT = 420;
export const TILE_MAP = /^(?:scatter|choropleth|density)map/;
const CARTESIAN =
  /^(?:bar|box|contour|heatmap|histogram.*|image|pie|scatter|scatterternary|violin)$/;
const FIELDS = "labels locations base x y z days r theta lat lon values open high low close".split(
  " ",
);
/** A label that is all one formula, or has one with a command or a script, unlike two prices. */
const TEX_LABEL = /"(?:text|name)":"(?:\$[^"]+\$"|[^"$]*\$(?!\d+\s)[^"$\\^_]*[\\^_][^"$]*\$(?!\d))/;
const DAY = 86_400_000;
const ARRAYS = {
  f8: Float64Array,
  f4: Float32Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
};

export const isAddress = (x: unknown) => typeof x === "string" && !/^(?:data:|\d+$)/.test(x);

function titleOf(title: unknown): string {
  const text = (title as Spec | undefined)?.text ?? title;
  return typeof text === "string" || Array.isArray(text)
    ? [text]
        .flat()
        .join(" ")
        .replace(/<\/?[a-z][^<>]*>/gi, " ")
        .trim()
    : "";
}

export function describePlotly({ data, layout, frames }: Spec): Described {
  const traces: Spec[] = data ?? [];
  const types = traces.map((trace) => String(trace.type ?? "scatter"));
  const series = traces.map((trace) => columnsOf(trace, layout ?? {}));
  const fields = [...new Set(series.flatMap((x) => [...x.keys()]))];
  const lengths = series.map(lengthOf);
  // The table has only the first frame of an animation, and says how much there is besides.
  const later = valuesOf(frames)
    .slice(1)
    .flatMap((x) => valuesOf((x as Spec).data)) as Spec[];
  const all = [...lengths, ...later.map((trace) => lengthOf(columnsOf(trace, {})))];
  const isNamed = traces.length > 1 && traces.some(({ name }) => name !== "");
  const names = isNamed ? [titleOf(layout?.legend?.title)] : [];
  const panels = traces.map((trace) => panelOf(trace, layout ?? {}));
  const facets = panels.some(Boolean) ? [""] : [];
  const rowsOf = (most: number, n: number) =>
    Array.from({ length: Math.min(lengths[n] ?? 0, most) }, (_, row) => [
      ...facets.map(() => panels[n]),
      ...names.map(() => traces[n]?.name ?? n + 1),
      ...fields.map((field) => series[n]?.get(field)?.[row]),
    ]);
  const fetches = traces.some((x) => isAddress(x.geojson) || isAddress(x.source));
  return {
    library: types.every((type) => CARTESIAN.test(type)) ? "plotly-cartesian" : "plotly",
    language: "plotly",
    title: titleOf(layout?.title),
    height: layout?.height ?? PLOTLY_HEIGHT,
    needsNetwork: types.some((x) => TILE_MAP.test(x))
      ? "map tiles"
      : fetches
        ? "a file"
        : undefined,
    hasTex: TEX_LABEL.test(JSON.stringify([layout, traces.map(({ name }) => ({ name }))])),
    columns: [...facets, ...names, ...fields.map((x) => x.replace(/^\d+ /, ""))],
    count: all.reduce((a, b) => a + b, 0),
    rows: (most) => traces.flatMap((_, n) => rowsOf(most, n)).slice(0, most),
  };
}

const lengthOf = (columns: Map<string, unknown[]>) =>
  Math.max(0, ...[...columns.values()].map((values) => values.length));

/** The titles of a facet or subplot, which Plotly gives only as notes above it and on its right. */
function panelOf(trace: Spec, layout: Spec): string {
  const domain = trace.domain ?? layout[trace.geo ?? trace.scene ?? trace.subplot]?.domain;
  const span = (x: string) =>
    domain?.[x] ?? layout[(trace[`${x}axis`] ?? x).replace(x, `${x}axis`)]?.domain ?? [];
  const [[left, right], [bottom, top]] = [span("x"), span("y")];
  const isNear = (a: number, b: number) => Math.abs(a - b) < 1e-6;
  const notes = (valuesOf(layout.annotations) as Spec[]).filter(
    (x) => x.xref === "paper" && x.yref === "paper",
  );
  const [column] = notes
    .filter((x) => isNear(x.x, (left + right) / 2) && x.y > top - 1e-6)
    .sort((a, b) => a.y - b.y);
  const row = notes.find((x) => x.textangle === 90 && isNear(x.y, (bottom + top) / 2));
  return [column, row].map(titleOf).filter(Boolean).join(", ");
}

/** Each key is a number and a name, so that two columns of a trace can have the same name. */
function columnsOf(trace: Spec, layout: Spec): Map<string, unknown[]> {
  const { cells, header, dimensions = [], link, node, value } = trace;
  const ends = (end: string) => valuesOf(link?.[end]).map((n) => node?.label?.[Number(n)] ?? n);
  // `create_table` draws its stripes as a heatmap, whose numbers mean nothing.
  const isStripes = trace.hoverinfo === "none" && trace.showscale === false && layout.annotations;
  const points = isStripes ? {} : pointsOf(trace);
  const columns: [unknown, unknown[]][] = [
    ...FIELDS.map((field) => [axisTitle(trace, field, layout) || field, valuesOf(points[field])]),
    ...valuesOf(cells?.values).map((x, n) => [header?.values?.[n] ?? n + 1, valuesOf(x as Spec)]),
    ...dimensions.map((x: Spec, n: number) => [x.label ?? n + 1, valuesOf(x.values)]),
    ...["source", "target"].map((end) => [end, ends(end)]),
    ["value", typeof value === "number" ? [value] : valuesOf(link?.value)],
  ];
  const named = columns.map(([name, x], n) => [`${n} ${titleOf(String(name))}`, x] as const);
  return new Map(named.filter(([, x]) => x.length));
}

function axisTitle(trace: Spec, field: string, layout: Spec): string {
  // This axis of a histogram shows sums or means, and not the values themselves.
  const summed = trace.type === "histogram" && (trace.orientation === "h" ? "x" : "y");
  if (trace.histfunc && field === summed) return "";
  const axis = (id: string): Spec => layout[id.replace(field, `${field}axis`)] ?? {};
  const own = axis(trace[`${field}axis`] ?? field);
  // Of the axes that panels share, only one has a title.
  return titleOf(own.title) || titleOf(axis(own.matches ?? "").title);
}

const isNested = (values: unknown[]): values is unknown[][] => Array.isArray(values[0]);

/** The trace with one x, y and z for each point, where it has a grid or levels of categories. */
function pointsOf(trace: Spec): Spec {
  const z = valuesOf(trace.z);
  const grid = isNested(z) ? z.map(valuesOf) : undefined;
  const along = (field: string) => {
    const given = valuesOf(trace[field]);
    if (isNested(given) && trace.type === "surface") return given.flat();
    const places = isNested(given)
      ? valuesOf(given[0]).map((_, n) => given.map((level) => level?.[n]).join(", "))
      : given;
    const at = (n: number) =>
      places[n] ?? Number(trace[`${field}0`] ?? 0) + n * (trace[`d${field}`] ?? 1);
    const isAcross = field === (trace.transpose ? "y" : "x");
    return grid?.flatMap((values, row) => values.map((_, n) => at(isAcross ? n : row))) ?? places;
  };
  const points = { ...trace, x: along("x"), y: along("y"), z: grid?.flat() ?? z };
  // A bar of a timeline starts at a date, and its length is in milliseconds.
  const isTimeline = trace.orientation === "h" && typeof valuesOf(trace.base)[0] === "string";
  return isTimeline ? { ...points, x: [], days: points.x.map((x) => Number(x) / DAY) } : points;
}

/** A trace's values, which Plotly may have packed as the bytes of a numpy array. */
function valuesOf(given?: Spec): unknown[] {
  if (Array.isArray(given)) return given;
  const Numbers = ARRAYS[given?.dtype as keyof typeof ARRAYS];
  if (!given || !Numbers) return [];
  const exact = [...new Numbers(fromBase64(given.bdata).buffer)];
  const values = given.dtype === "f4" ? exact.map((x) => Number(x.toPrecision(7))) : exact;
  const [rows = 0, width] = String(given.shape ?? "")
    .split(",")
    .map(Number);
  return width
    ? Array.from({ length: rows }, (_, n) => values.slice(n * width, (n + 1) * width))
    : values;
}

export function describeVega(spec: Spec, language: Described["language"]): Described {
  const sources: Spec[] = [];
  JSON.stringify({ ...spec, datasets: undefined }, (key, value) => {
    if (key === "data") sources.push(...[value].flat().filter(Boolean));
    return key === "values" ? undefined : value;
  });
  const tables = sources.map((x) => x.values ?? spec.datasets?.[x.name]).filter(Array.isArray);
  const records: Spec[] = (tables.sort((a, b) => b.length - a.length)[0] ?? []).map((x) =>
    typeof x === "object" && x ? x : { data: x },
  );
  // A wide table's columns that the chart uses come first.
  const encoded = JSON.stringify({ ...spec, datasets: undefined, data: undefined });
  const isUsed = (name: string) => Number(encoded.includes(`"field":${JSON.stringify(name)}`));
  const columns = Object.keys(records[0] ?? {}).sort((a, b) => isUsed(b) - isUsed(a));
  return {
    library: "vega",
    language,
    title: titleOf(spec.title) || titleOf(spec.description),
    height: (Number(spec.height) || 300) + 45,
    needsNetwork: sources.some((x) => x.url && !/^data:/.test(x.url)) ? "its data" : undefined,
    columns,
    count: records.length,
    rows: (most) => records.slice(0, most).map((record) => columns.map((x) => record[x])),
  };
}
