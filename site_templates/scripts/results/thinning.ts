// Leaves out the points that no screen could show, so that a page stays small and quick.

export type Place = [x: number, y: number];

/** Up to this many places are drawn as they are. */
export const MANY = 5000;

/** A grid whose cells are small enough for one speck to cover, in a box of any usual size. */
const [COLUMNS, ROWS] = [300, 150];

/** Keeps one place per grid cell. A cell with several gets its centre, so that no holes appear. */
export function onePerCell(places: Place[]): Place[] {
  const cells = new Array<Place | undefined>((COLUMNS + 1) * (ROWS + 1)).fill(undefined);
  for (const place of places) {
    const column = Math.round(place[0] * COLUMNS);
    const row = Math.round(place[1] * ROWS);
    const cell = row * (COLUMNS + 1) + column;
    cells[cell] = cells[cell] ? [column / COLUMNS, row / ROWS] : place;
  }
  return cells.filter((place) => place !== undefined);
}

const STRIPS = 1200;

/** Thins a line to four points per pass through a narrow strip: first, lowest, highest, last. */
export function outline(run: Place[]): Place[] {
  const kept: Place[] = [];
  const strip = (i: number) => Math.floor((run[i]?.[0] ?? NaN) * STRIPS);
  const height = (i: number) => run[i]?.[1] ?? 0;
  for (let first = 0, last = 0; first < run.length; first = ++last) {
    let [low, high] = [first, first];
    while (strip(last + 1) === strip(first)) {
      last++;
      if (height(last) < height(low)) low = last;
      if (height(last) > height(high)) high = last;
    }
    for (const i of new Set([first, Math.min(low, high), Math.max(low, high), last])) {
      kept.push(run[i] as Place);
    }
  }
  return kept;
}
