// Converts between a live chart's data and its box on the screen, for pointer input.

import { scaleLinear, scaleLog } from "d3-scale";
import type { Place, Span } from "./shapes";

/** What `data-box` holds on the `svg.chart-drawing` of a live chart whose axes are both numbers. */
export type BoxData = Record<"x" | "y", { ends: Span; log: boolean }>;

/** Converts between data and places, which are fractions of the box from its left and bottom. */
export function mapping({ x, y }: BoxData) {
  const scale = ({ ends, log }: BoxData["x"]) => (log ? scaleLog : scaleLinear)(ends, [0, 1]);
  const [across, up] = [scale(x), scale(y)];
  return {
    toPlace: (point: Place): Place => [across(point[0]), up(point[1])],
    toData: (place: Place): Place => [across.invert(place[0]), up.invert(place[1])],
  };
}
