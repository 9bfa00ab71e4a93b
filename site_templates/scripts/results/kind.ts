// The interface of a kind of result. kinds/index.ts has one such object for each kind.

import type { BarsData, Context, KindData, Scalar, StackedData } from "../messages";
import type { Layer } from "./layer";
import type { Markup } from "./markup";
import type { Picture } from "./standalone";
import type { Tabulated } from "./tools";

export type Named<Data> = Data & { name: string };
export type Row = Scalar[];

/** `peers` are the charts of one kind on the same axes, in any panel. `bars` are in its own. */
export type Company<Data> = { peers: Data[]; isLayered: boolean; bars?: BarsData | StackedData };

export type Kind<Data> = {
  draw(item: Named<Data>, context: Context): Markup;
  /** Blocks of rows for the CSV file. */
  csv(item: Named<Data>, context: Context): Row[][];
  /** Only for single values, which share a grid: what a screen reader says when one changes. */
  announce?(item: Named<Data>, context: Context): string;
  /** Only for pictures. A result's first picture is shown in its lead. */
  picture?: {
    /** The data for the tables below the picture. */
    tables(item: Named<Data>, context: Context): Tabulated[];
    /** What a standalone SVG file holds below its title. */
    file(item: Named<Data>, context: Context): Picture;
  };
  /** Only for charts: their layers, so that they can be overlaid or used as panels. */
  layers?(item: Data, context: Context, company: Company<Data>): Layer[];
};

/** A kind for every `kind` of item that Python can send. */
export type Registry = { [Name in KindData["kind"]]: Kind<Extract<KindData, { kind: Name }>> };
