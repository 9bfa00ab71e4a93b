// Registers every kind of control. Only pages that need more than the common ones load it.

import { ConfirmationField } from "./controls/confirmation";
import { FileField } from "./controls/file";
import { PlayableField } from "./controls/play";
import { PointsField } from "./controls/points";
import { TextField } from "./controls/text";
import { COMMON, known, type Registry } from "./known";
import { LongRuns } from "./long-runs";

const KINDS: Registry = {
  ...COMMON,
  integer: PlayableField,
  real: PlayableField,
  text: TextField,
  file: FileField,
  confirmation: ConfirmationField,
  points: PointsField,
};

known.controls = KINDS;
known.LongRuns = LongRuns;
