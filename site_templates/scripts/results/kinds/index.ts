// Every kind of result, under the `kind` that Python gives it. The build loads this file, and so do
// plots.ts and rich-output.ts, but experiments.ts does not.

import type { Registry } from "../kind";
import { BASIC, known } from "../known";
import { arrows } from "./arrows";
import { band } from "./band";
import { checklist } from "./checklist";
import { contours } from "./contours";
import { download } from "./download";
import { errorBars } from "./error-bars";
import { heatmap } from "./heatmap";
import { images } from "./images";
import { labels } from "./labels";
import { layers } from "./layers";
import { matplotlib } from "./matplotlib";
import { panels } from "./panels";
import { trail } from "./trail";

const KINDS: Registry = {
  ...BASIC,
  arrows,
  band,
  checklist,
  contours,
  download,
  errorBars,
  heatmap,
  images,
  labels,
  layers,
  matplotlib,
  panels,
  trail,
};

Object.assign(known, KINDS);
