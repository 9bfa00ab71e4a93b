// Every kind of result, under the `kind` that Python gives it. Only the build, and the pages whose
// Python imports pycore.plots or matplotlib, load this file.

import type { Registry } from "../kind";
import { known } from "../known";
import { arrows } from "./arrows";
import { band } from "./band";
import { BASIC } from "./basic";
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
