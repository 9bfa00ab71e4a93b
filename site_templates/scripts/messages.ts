// Written by `python -m theorylab.messages` from Python's types. Change those instead.

export type Alternative = {
  text: string;
  value: Setting;
};

/** One result. For a generator, `step` numbers it, and the run then waits to be resumed. */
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
  series: HeightsData[];
};

/** One code cell, as the page's scripts see it. `key` is a hash of its id and code. An `automatic` cell is run before any later one. A locked cell's code only displays the checks, and is never run or edited. `wired_in` is the key of the last later cell that this cell's widgets need. */
export type CellData = {
  key: string;
  id: string;
  code: string;
  checks: Checks | null;
  is_locked: boolean;
  automatic: boolean;
  may_raise: boolean;
  wired_in?: string;
};

/** How a run ended. `share` is the fraction of the exercise's points, or 0 without checks. `fixed` shows the value that a trial used. It is missing if there was no such value. */
export type CellReply = {
  raised: boolean;
  share: number;
  fixed?: string;
};

/** A cell to run. `workspace` is needed only in the first request. With `undoable` there, `afresh` also undoes changes to files. The build omits it, as that would count as reading. `rehearsal` runs the cell in a copy of the namespace. `attended` means that a reader can answer `input()`. `afresh` clears the namespace first. `continues` runs no code, only more checks on the previous cell. With `touch`, the request runs a widget's callbacks instead of a cell. `keeps` has the `reads` of the checks that later requests will continue with. With `trial`, the code is a mutant, and leaves no trace. The list is empty, or says what `FIXED` stands for: a function's name and 0 for its first result, or "function.parameter" and a rank among that parameter's commonest values. */
export type CellRequest = {
  name: string;
  code: string;
  checks?: Checks;
  afresh?: boolean;
  undoable?: boolean;
  continues?: boolean;
  rehearsal?: boolean;
  attended?: boolean;
  workspace?: Workspace;
  touch?: Touch;
  keeps?: string[];
  trial?: unknown[];
};

export type CellsConfig = {
  cells: CellData[];
  workspace: Workspace;
  macros: Record<string, string>;
  strings: Record<string, string>;
  context: Context;
};

/** The outcome of one check. The optional texts describe a failure, as far as they are known. */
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

/** Checks that share their points. `style` is a key of `checks.STYLES`. `imports` are statements that restore the modules and built-in names that the checks rely on. Asserts have a `solution` only if they compare with it. It `reads` earlier cells' variables. */
export type CheckGroup = {
  style: string;
  code: string;
  points: number;
  is_partial?: boolean;
  is_visible?: boolean;
  imports?: string[];
  expected?: string;
  solution?: string;
  reads?: string[];
  setup?: string;
};

export type ChecklistData = {
  kind: "checklist";
  stamp: string;
  facts: [string, string][];
  ticks: TickData[];
  confirmed: boolean;
};

/** An exercise's checks. With `is_whole`, it earns nothing unless every group passes. */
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

/** What drawing a result needs to know about the page. `id` is unique on the page and prefixes every element id. `live` is true in an experiment's form. */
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

/** A course's units and glossary terms. `search` is the URL of the search index. */
export type CourseMap = {
  parts: PartEntry[];
  terms: TermEntry[];
  search: string;
};

/** One value in several representations, by media type. */
export type Display = {
  output_type: "display_data" | "execute_result";
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
  transient?: Transient;
};

export type DownloadData = {
  kind: "download";
  fileName: string;
  content: string;
};

/** Results as HTML. `lead` is the first chart, or else the readouts. `rest` is all the rest. */
export type Drawn = {
  lead: string;
  rest: string;
};

/** offline-files.json. `files` has each path's fingerprint and size. */
export type Edition = {
  version: number;
  id: string;
  notice: string;
  files: Record<string, [string, number]>;
};

/** offline.json, which is small enough to ask for at every page. */
export type EditionSummary = {
  version: number;
  id: string;
  bytes: number;
};

/** A run is over. It is lost if Python restarted, or a step was interrupted to load a file. */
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

/** The setup that a whole class shares. The judge runs `cells` once. Each student's Python runs `opening` and imports `libraries` in advance, since that may take longer than a cell's time limit. */
export type Examination = {
  teacher: Side;
  student: Side;
  cells: Solved[];
  opening: string[];
  libraries: string[];
  seconds: number;
  confirms: boolean;
};

/** An experiment's configuration. `key` names the experiment in the page's URL. `items` is its result at the defaults, unless that is too large to be in the page twice. `long` means that the function yields its results, and `manual` that it waits for the "run" button. */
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

/** A file control. `example` names the default file, whose content stays in Python. */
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

/** A grid of values. `values` is flat, and holds one row for each y. */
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

/** An infinite value is given by its name, since a missing bar would look like zero. */
export type HeightsData = {
  name: string;
  values: Scalar[];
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

export type HtmlPiece = {
  html: string;
};

/** One image. `name` is its caption, or empty. `values` has 1, 3 or 4 numbers for each pixel. */
export type ImageData = {
  name: string;
  width: number;
  height: number;
  values: (number | null)[];
  range?: [number, number];
};

/** An image in an output. `image` is its media type. */
export type ImagePiece = {
  image: string;
  content: string;
  attributes: Record<string, string>;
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
  rounded?: number;
  digits?: string;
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

/** One paper's entries, matched to the lesson. `answers` has a list for each question, and `edits` has one for each cell, newest first. `own` has the cells that the student added, and `loose` their edits of cells that are gone. `damaged` names unreadable entries, and `retired` names answers to replaced questions. */
export type Matched = {
  answers: StoredAnswer[][];
  edits: MatchedCell[][];
  own: MatchedCell[];
  loose: MatchedCell[];
  damaged: string[];
  retired: string[];
};

/** A student's cell. `place` is the index of the author's cell that it edits, follows or is near. */
export type MatchedCell = {
  name: string;
  code: string;
  place: number;
  is_changed: boolean;
};

/** A request to match stored work to a lesson. Each paper is the entries of a hand-in file. */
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

/** Leaves the parameter at its default, so that the value need not be sent. */
export type Omitted = {
  omitted: true;
};

/** The result of one step. `shares` has each group's score as on the page, and `confirmed` has the judge's. `raised` is an error in the student's code, while a `fault` may be the grader's doing. */
export type Outcome = {
  shares: number[];
  confirmed: number[];
  failed: Failed[];
  raised: string;
  fault: string;
};

export type Output = Stream | Display | Raised | Remark | Clear | Verdict | WidgetChanges;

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

/** A figure as a PNG. It varies with matplotlib's version, so the build does not compare it. */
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
  x: (number | null)[] | string[];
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

/** A lesson's link previews. `parts` is HTML by id, with the summary under the empty id. `styles` are the stylesheets that its formulas need. */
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

/** An exception. `line` is the line of the cell that was running. */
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

/** A float, wrapped because JSON cannot tell 2 from 2.0. */
export type Real = {
  float: number;
};

/** A notice from the kernel, such as that output was cut short or a command is unsupported. */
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

/** Results from pycore in an output. */
export type ResultPiece = {
  items: unknown;
};

/** Asks a generator's run for its next result, the one after step number `after`. */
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
  translations: Translation[];
  listed: string[];
};

/** A lesson's searchable text. A passage is an id, a heading, a text, an aside and new terms. */
export type SearchPage = {
  address: string;
  title: string;
  summary: string;
  passages: [string, string, string, string, string[]][];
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

/** One cell. `key` is a hash of the author's code. `names` are SLUG/ID, and survive edits. */
export type SheetCell = {
  key: string;
  names: string[];
  exercise?: string;
};

/** One code exercise. `names` are its storage names, as SLUG/ID: the current, then former ones. A locked exercise is another tool's test of the cells before it. */
export type SheetExercise = {
  id: string;
  names: string[];
  points: number;
  is_scored: boolean;
  is_locked: boolean;
};

/** One question. New answers are stored in its first source, under that source's first stamp. */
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

/** One output as HTML, with the pieces that the build must add itself. `libraries` names the chart libraries that it needs. `warnings` are for the author. */
export type Shown = {
  pieces: (HtmlPiece | ImagePiece | ResultPiece)[];
  libraries: string[];
  warnings: string[];
};

/** The setup of the teacher's or the student's Python. `parts` is the file that describes it. */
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

/** One place where a question's answers are stored: its own, a translation's or a former one. `options` maps each option key that differs there to the current key. Answers under a `retired` stamp belong to a different question. `facts` matches answers in the oldest storage format. */
export type Source = {
  folder: string;
  stamps: string[];
  facts?: string[];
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
  series: HeightsData[];
};

/** A cell to run. An exercise's cell also has the exercise's id and checks. */
export type Step = {
  code: string;
  afresh?: boolean;
  exercise?: string;
  checks?: Checks;
};

/** An answer to a question, from the entry called `name`. `is_known` says whether the course has a record of the wording that was answered. */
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

/** The data for "Download as a notebook". `pycore` names the scripts that hold a zip of pycore's source. `packages` has the version of each package that the page uses. If the page cannot run the cells, their packages are unknown, and `imports` lists their top-level modules instead. */
export type Takeaway = {
  pycore: string[];
  packages: Record<string, string>;
  imports: string[];
};

/** A glossary term. `address` links to its entry, and `source` to where it is introduced. */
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

/** Outputs to render, with the state of every widget. `is_runnable` enables their controls. */
export type ToShow = {
  outputs: Output[];
  widgets: Record<string, Record<string, unknown>>;
  is_runnable: boolean;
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

/** What the reader did to a widget, as a message of ipywidgets' protocol. */
export type Touch = {
  widget: string;
  message: Record<string, unknown>;
};

export type TrailData = {
  xAxis: AxisData;
  yAxis: AxisData;
  points: PointData[];
  equal: boolean;
  kind: "trail";
  x: (number | null)[];
  series: SeriesData[];
};

/** The id of a display that can be replaced. An update replaces it in whichever cell it is. */
export type Transient = {
  display_id: string;
  is_update?: boolean;
};

/** `own` has the questions and exercises whose work the tracked lesson does not share. */
export type Translation = {
  own: Sheet;
  ids: string[];
};

/** A request to render Markdown texts as safe HTML. */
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

/** The outcome of all the checks. `shares` is the fraction of each group's points earned. */
export type Verdict = {
  output_type: "verdict";
  checks: Check[];
  shares: number[];
};

/** What has changed in the state of each widget, by its id. A new widget's state is whole. */
export type WidgetChanges = {
  output_type: "widgets";
  models: Record<string, Record<string, unknown>>;
};

/** The lesson's folder and the author's modules, with paths relative to the source folder. */
export type Workspace = {
  folder: string;
  modules: Record<string, string>;
  lacking?: Record<string, string[]>;
};
