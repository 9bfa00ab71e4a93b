// Text labels on a plot. On a page they are HTML, so that they can hold formulas.

import type { LabelsData } from "../messages";
import type { Axes } from "./axes";
import type { Part } from "./parts";
import { inView, type Place } from "./shapes";

export type Note = { place: Place; side: LabelsData["side"] };

/** The distance between a note and its place, in em. */
const GAP = 0.6;
const DIRECTIONS = {
  on: [0, 0],
  above: [0, -1],
  below: [0, 1],
  left: [-1, 0],
  right: [1, 0],
} as const;

/**
 * Lays out the notes. `anchor` is the point of a note, as fractions of its width and height, that
 * is put at its place. `gap` then offsets the note, in em.
 */
export function notesOf(parts: Part[], axes: Axes) {
  return parts.flatMap(({ name, look, note }) => {
    const { place, side } = note?.(axes) ?? {};
    if (!side || !place?.every(inView)) return [];
    const [across, down] = DIRECTIONS[side];
    // Near the left or right edge, a note extends inwards so that it does not stick out.
    const inwards = place[0] < 0.08 ? 0 : place[0] > 0.92 ? 1 : undefined;
    const anchor: Place = [inwards ?? (1 - across) / 2, (1 - down) / 2];
    const gap: Place = [across ? (1 - 2 * anchor[0]) * GAP : 0, down * GAP];
    return [{ name, look, place, anchor, gap }];
  });
}
