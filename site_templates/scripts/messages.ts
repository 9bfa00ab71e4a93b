// Written by `python -m theorylab.messages` from Python's types. Change those instead.

export type Alternative = {
  text: string;
  value: Setting;
};

/** `step` counts the results of a long run, which then waits to be resumed. */
export type Answer = {
  items: Item[];
  step?: number;
  progress?: ProgressData;
};

export type ArrowsData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "arrows";
  x: (number | null)[];
  y: (number | null)[];
  series: VectorsData[];
};

export type Attempt = {
  examination: Examination;
  steps: Step[];
};

export type AxisData = {
  label: string | null;
  range: [number, number] | null;
  log: boolean;
  rules: RuleData[];
};

export type BandData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "band";
  x: (number | null)[];
  series: IntervalData[];
};

export type BarsData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "bars";
  x: string[];
  series: SeriesData[];
};

/** `key` follows the code. An `automatic` cell is run before any later one. The code of a locked one is not run or edited. It only shows the checks. */
export type CellData = {
  key: string;
  id: string;
  code: string;
  checks: Checks | null;
  is_locked: boolean;
  automatic: boolean;
  may_raise: boolean;
};

/** `share` is that of an exercise's points, and 0 for a cell without checks. */
export type CellReply = {
  raised: boolean;
  share: number;
};

/** A `rehearsal` leaves no names behind. The workspace is needed only the first time. A cell that is `attended` has a reader to answer its questions. One that is run `afresh` finds nothing that earlier runs have defined. One that `continues` has only more checks for the last. */
export type CellRequest = {
  name: string;
  code: string;
  checks?: Checks;
  afresh?: boolean;
  continues?: boolean;
  rehearsal?: boolean;
  attended?: boolean;
  workspace?: Workspace;
};

export type CellsConfig = {
  cells: CellData[];
  workspace: Workspace;
  macros: Record<string, string>;
  strings: Record<string, string>;
  context: Context;
};

/** One `assert` of an exercise. The rest is there if it failed, and as far as it is known. */
export type Check = {
  source: string;
  line: number;
  passed: boolean;
  group?: number;
  message?: string;
  call?: string;
  expected?: string;
  got?: string;
  error?: string;
};

/** Checks that share their points. `style` is a key of `checks.STYLES`. `imports` give them the modules and built-in names that they were written for. */
export type CheckGroup = {
  style: string;
  code: string;
  points: number;
  is_partial?: boolean;
  is_visible?: boolean;
  imports?: string[];
  expected?: string;
  solution?: string;
  setup?: string;
};

export type ChecklistData = {
  kind: "checklist";
  stamp: string;
  facts: [string, string][];
  ticks: TickData[];
  confirmed: boolean;
};

/** With `is_whole`, the exercise earns nothing unless every group passes. */
export type Checks = {
  groups: CheckGroup[];
  is_whole: boolean;
};

export type ChoiceControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "choice";
  default: string;
  choices: Alternative[];
};

export type Clear = {
  output_type: "clear";
};

export type Column = {
  name: string;
  values: Scalar[];
  texts: string[];
};

export type ConfirmationControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "confirmation";
  default: string;
};

/** `id` is unique on the page and starts every id; `live` is true in an experiment's form. */
export type Context = {
  id: string;
  labels: Record<string, Label>;
  colors: Record<string, Tone>;
  strings: Record<string, string>;
  live: boolean;
};

export type ContoursData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "contours";
  grid: GridData;
  levels: number | number[];
};

export type Control = NumberControl | ChoiceControl | ToggleControl | TextControl | FileControl | ConfirmationControl | PointsControl;

/** `search` is the address of the search index. */
export type CourseMap = {
  parts: PartEntry[];
  terms: TermEntry[];
  search: string;
};

/** The same thing in several forms, by media type. */
export type Display = {
  output_type: "display_data" | "execute_result";
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
};

export type DownloadData = {
  kind: "download";
  fileName: string;
  content: string;
};

/** HTML. `lead` is the first chart alone, or else the readouts; `rest` is all else. */
export type Drawn = {
  lead: string;
  rest: string;
};

/** A run is lost if Python restarted, or if a step was cut short to load what it lacked. */
export type Ended = {
  ended: "finished" | "lost";
};

export type ErrorBarsData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "errorBars";
  x: (number | null)[] | string[];
  series: IntervalData[];
};

/** The judge runs `cells`, and each other Python runs `opening`, once for the whole class. Those also import the `libraries` then, which may take longer than a cell is given. */
export type Examination = {
  teacher: Side;
  student: Side;
  cells: Solved[];
  opening: string[];
  libraries: string[];
  seconds: number;
  confirms: boolean;
};

/** `key` names the experiment in the page's address. `items` is its result at the defaults, unless that is too large to be in the page twice. `long`: the function yields its results. `manual`: it waits for the "run" button. */
export type ExperimentConfig = {
  key: string;
  function: string;
  long: boolean;
  manual: boolean;
  controls: Control[];
  context: Context;
  items: Item[] | null;
};

export type Failed = {
  source: string;
};

export type Failure = {
  error: Fault;
};

/** An exception, at the author's innermost line if there is one. */
export type Fault = {
  file: string | null;
  line: number | null;
  message: string;
};

/** `example` is the name of the default file, which stays in the lesson's Python. */
export type FileControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "file";
  default: string;
  example: string | null;
  endings: string[];
  megabytes: number;
};

export type FrameData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
};

/** `values` has a row for each y, one after the other. */
export type GridData = {
  name: string;
  x: number[] | string[];
  y: number[] | string[];
  values: (number | null)[];
};

export type HeatmapData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "heatmap";
  grid: GridData;
  range: [number, number] | null;
  center: number | null;
  sides: SideData[];
};

/** `x` holds the edges of the bins, and each series their counts. */
export type HistogramData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "histogram";
  x: number[];
  series: SeriesData[];
};

/** `name` is its caption, or empty. `values` has one, three or four for each pixel. */
export type ImageData = {
  name: string;
  width: number;
  height: number;
  values: (number | null)[];
};

export type ImagesData = {
  kind: "images";
  images: ImageData[];
  range: [number, number];
  center: number | null;
  columns: number | null;
};

export type IntervalData = {
  name: string;
  low: (number | null)[];
  high: (number | null)[];
};

export type Item = { name: string } & KindData;

/** The right options, the accepted texts, or a number with its tolerance. */
export type Key = {
  options?: string[];
  texts?: string[];
  value?: number;
  tolerance?: number;
};

export type KindData =
  | ArrowsData
  | BandData
  | BarsData
  | ChecklistData
  | ContoursData
  | DownloadData
  | ErrorBarsData
  | HeatmapData
  | HistogramData
  | ImagesData
  | LabelsData
  | LayersData
  | LinesData
  | MatplotlibData
  | PanelsData
  | ReadoutData
  | ScatterData
  | StackedData
  | TableData
  | TrailData;

/** `html` is trusted, and may hold typeset formulas. */
export type Label = {
  html: string;
  text: string;
};

export type LabelsData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "labels";
  labels: PointData[];
  side: "on" | "above" | "below" | "left" | "right";
};

export type LayersData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "layers";
  layers: KindData[];
};

export type LinesData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "lines";
  x: (number | null)[];
  series: SeriesData[];
};

/** `answers` has a list for each question, and `edits` for each cell, the newest first. Of the entries, `damaged` cannot be read, and `retired` answer questions that were replaced. */
export type Matched = {
  answers: StoredAnswer[][];
  edits: MatchedCell[][];
  own: MatchedCell[];
  loose: MatchedCell[];
  damaged: string[];
  retired: string[];
};

/** `place` is that of the author's cell that it is an edit of, that it follows, or is near. */
export type MatchedCell = {
  name: string;
  code: string;
  place: number;
  is_changed: boolean;
};

/** Each paper is the entries of a hand-in file. */
export type Matching = {
  sheet: Sheet;
  papers: Record<string, unknown>[];
};

export type MatplotlibData = {
  kind: "matplotlib";
  picture: PictureData;
  texts: string[];
  series: PlottedData[];
};

export type NumberControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "integer" | "real" | "seed";
  default: number;
  low: number;
  high: number;
  step: number | null;
  log: boolean;
  play?: Playing;
};

/** Leaves the parameter at its default, which need not travel. */
export type Omitted = {
  omitted: true;
};

/** `shares` are each group's, as on the page. The judge has `confirmed` as much as it could. What the code `raised` is the student's doing, and a `fault` may be the grader's. */
export type Outcome = {
  shares: number[];
  confirmed: number[];
  failed: Failed[];
  raised: string;
  fault: string;
};

export type Output = Stream | Display | Raised | Remark | Clear | Verdict;

export type PanelData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "layers";
  layers: KindData[];
  name: string;
};

export type PanelsData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "panels";
  panels: PanelData[];
};

export type PartEntry = {
  title: string;
  units: UnitEntry[];
};

/** It differs from one version of matplotlib to the next, so the build does not compare it. */
export type PictureData = {
  png: string;
  width: number;
  height: number;
  hasImage: boolean;
};

export type Playing = {
  seconds: number;
  loop: boolean;
};

export type PlottedData = {
  text: string;
  x: (number | null)[];
  y: (number | null)[];
};

export type PointData = {
  name: string;
  x: number;
  y: number;
};

export type PointList = {
  points: [number, number][];
};

export type PointsControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "points";
  default: [number, number][];
  x: [number, number];
  y: [number, number];
  chart: string | null;
  least: number;
  most: number;
};

/** `parts` is HTML by id, the summary's being empty. `styles` are what its formulas need. */
export type Previews = {
  title: string;
  parts: Record<string, string>;
  styles: string[];
};

/** A lesson's Python file and the text files it needs, by their paths in the source folder. */
export type Program = {
  entry: string;
  files: Record<string, string>;
};

export type ProgressData = {
  share: number;
  text: string;
};

/** The prompt of an `input()`. Python waits until the page has answered. */
export type Question = {
  awaits_answer: string;
  is_secret: boolean;
};

/** `line` is the cell's own line that was running. */
export type Raised = {
  output_type: "error";
  ename: string;
  evalue: string;
  traceback: string[];
  line?: number;
  hint?: "network" | "process" | "input" | "module" | "memory" | "file";
};

export type ReadoutData = {
  kind: "readout";
  value: Scalar;
  text: string;
  note: string | null;
};

/** JSON cannot tell 2 from 2.0. */
export type Real = {
  float: number;
};

/** The kernel's own word: output was left out, or a command means nothing here. */
export type Remark = {
  output_type: "remark";
  about: "flood" | "shell" | "install" | "installed" | "magic" | "asks" | "address" | "listing";
  subject: string;
};

export type Reply = Answer | Ended | Failure;

export type Request = {
  program: Program;
  function: string;
  settings: Record<string, Setting>;
  run?: string;
};

/** Asks a long run for the result that follows its step `after`. */
export type Resume = {
  resume: string;
  after: number;
};

export type RuleData = {
  name: string;
  value: number;
};

export type Scalar = boolean | number | string | null;

export type ScatterData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "scatter";
  x: (number | null)[];
  series: SeriesData[];
};

export type ScormConfig = {
  start: string;
  pages: string[];
  units: Sheet[];
  listed: string[];
};

/** A passage is an id, a heading, a text, and the phrases that it sets off as new. */
export type SearchPage = {
  address: string;
  title: string;
  summary: string;
  passages: [string, string, string, string[]][];
};

/** `dots` marks scattered data in a chart of lines. */
export type SeriesData = {
  name: string;
  values: (number | null)[];
  dots?: true;
};

export type Setting = boolean | number | string | null | Real | PointList | Upload | Ticked | Omitted;

export type Sheet = {
  slug: string;
  language: string;
  questions: SheetQuestion[];
  exercises: SheetExercise[];
  cells: SheetCell[];
};

/** `key` follows the author's code, and `names` last, as an exercise's do. */
export type SheetCell = {
  key: string;
  names: string[];
  exercise?: string;
};

/** `names` are a lesson's slug and an id, with a slash between them: today's, then former. A locked one is another tool's test of the cells before it. */
export type SheetExercise = {
  id: string;
  names: string[];
  points: number;
  is_scored: boolean;
  is_locked: boolean;
};

/** An answer is stored in the first of its sources, under that one's first stamp. */
export type SheetQuestion = {
  id: string;
  kind: string;
  points: number;
  attempts: number;
  variants: number;
  options: string[];
  keys: Key[];
  sources: Source[];
};

export type Shown = ShownAsHtml | ShownAsImage | ShownAsResult;

export type ShownAsHtml = {
  html: string;
};

/** `image` is the media type of the form to show. */
export type ShownAsImage = {
  image: string;
  attributes: Record<string, string>;
};

/** `result` is the media type of the form that holds the items. */
export type ShownAsResult = {
  result: string;
};

/** `parts` is the file that describes its Python. */
export type Side = {
  parts: string;
  workspace: Workspace;
};

export type SideData = {
  name: string;
};

/** One of the teacher's cells. `starter` is what students were given in its place. */
export type Solved = {
  step: Step;
  starter: string;
};

/** A place where answers to a question are stored: its own, a translation's or a former one. `options` has today's key for each that differs there. Answers under a `retired` stamp were given to another question. `facts` is for answers that the first release stored. */
export type Source = {
  folder: string;
  stamps: string[];
  facts?: string;
  options?: Record<string, string>;
  retired?: string[];
};

export type StackedData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "stacked";
  x: string[];
  series: SeriesData[];
};

/** A cell to run. An exercise has its id and its checks. */
export type Step = {
  code: string;
  afresh?: boolean;
  exercise?: string;
  checks?: Checks;
};

/** `name` is its entry's. It is known if it was given to a wording that the course records. */
export type StoredAnswer = {
  name: string;
  stored: string[];
  response: string[];
  first: string[];
  variant: number;
  attempts: number;
  is_right: boolean | null;
  is_known: boolean;
};

export type Stream = {
  output_type: "stream";
  name: string;
  text: string;
};

export type TableData = {
  kind: "table";
  columns: Column[];
};

/** `pycore` names the scripts of a payload: a zip of its source. `packages` has the page's version of each. Where the page cannot run the cells, their packages are unknown, and `imports` has their top-level modules. */
export type Takeaway = {
  pycore: string[];
  packages: Record<string, string>;
  imports: string[];
};

/** `address` is its entry in the glossary, and `source` the section that introduces it. */
export type TermEntry = {
  title: string;
  names: string[];
  meaning: string;
  symbol: boolean;
  address: string;
  source: string;
};

export type TextControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "text";
  default: string;
  lines: number;
  most: number;
};

export type TickData = {
  text: string;
  ticked: boolean;
  detail: string;
  note: string;
};

export type Ticked = {
  stamp: string;
  ticked: number[];
};

export type ToDraw = {
  items: Item[];
  context: Context;
};

export type ToMark = Matching | Attempt | Typesetting;

export type ToShow = {
  outputs: Output[];
  strings: Record<string, string>;
  macros: Record<string, string>;
};

export type ToggleControl = {
  name: string;
  fixed: boolean;
  about?: string;
  kind: "toggle";
  default: boolean;
};

export type Tone = "blue" | "orange" | "green" | "purple" | "red" | "grey" | "teal" | "pink";

export type TrailData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "trail";
  x: (number | null)[];
  series: SeriesData[];
};

/** Markdown, to be made into safe HTML. */
export type Typesetting = {
  texts: string[];
  macros: Record<string, string>;
};

export type UnitEntry = {
  slug: string;
  language: string;
  number: string;
  title: string;
  depth: number;
  draft: boolean;
};

export type Upload = {
  file: string;
  base64: string;
};

export type VectorsData = {
  name: string;
  dx: (number | null)[];
  dy: (number | null)[];
};

/** `shares` says how much of each group's points is earned. */
export type Verdict = {
  output_type: "verdict";
  checks: Check[];
  shares: number[];
};

/** The lesson's folder in the source, and the author's modules, by their paths there. */
export type Workspace = {
  folder: string;
  modules: Record<string, string>;
  lacking?: Record<string, string[]>;
};
