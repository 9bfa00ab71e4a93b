"""The kernel's requests and replies. Outputs follow the notebook format."""

from typing import Any, Literal, NotRequired, TypedDict

Hint = Literal["network", "process", "input", "module", "memory", "file"]
"""Why code that works on a laptop may fail in a browser. The page has a message for each."""
Topic = Literal["flood", "shell", "install", "installed", "magic", "asks", "address", "listing"]
"""What a `Remark` is about. The page has a message for each."""


ID_PREFIX = "tl-widget-"
MATCHER = "assert_matches_solution"
FIXED = "__fixed__"


class Workspace(TypedDict):
    """The lesson's folder and the author's modules, with paths relative to the source folder."""

    folder: str
    modules: dict[str, str]
    lacking: NotRequired[dict[str, list[str]]]


class CheckGroup(TypedDict):
    """Checks that share their points. `style` is a key of `checks.STYLES`.

    `imports` are statements that restore the modules and built-in names that the checks rely on.
    Asserts have a `solution` only if they compare with it. It `reads` earlier cells' variables.
    """

    style: str
    code: str
    points: float
    is_partial: NotRequired[bool]
    is_visible: NotRequired[bool]
    imports: NotRequired[list[str]]
    expected: NotRequired[str]
    solution: NotRequired[str]
    reads: NotRequired[list[str]]
    setup: NotRequired[str]


class Checks(TypedDict):
    """An exercise's checks. With `is_whole`, it earns nothing unless every group passes."""

    groups: list[CheckGroup]
    is_whole: bool


class Touch(TypedDict):
    """What the reader did to a widget, as a message of ipywidgets' protocol."""

    widget: str
    message: dict[str, Any]


class CellRequest(TypedDict):
    """A cell to run. `workspace` is needed only in the first request. With `undoable` there,
    `afresh` also undoes changes to files. The build omits it, as that would count as reading.

    `rehearsal` runs the cell in a copy of the namespace. `attended` means that a reader can answer
    `input()`. `afresh` clears the namespace first. `continues` runs no code, only more checks on
    the previous cell. With `touch`, the request runs a widget's callbacks instead of a cell.
    `keeps` has the `reads` of the checks that later requests will continue with.

    With `trial`, the code is a mutant, and leaves no trace. The list is empty, or says what `FIXED`
    stands for: a function's name and 0 for its first result, or "function.parameter" and a rank
    among that parameter's commonest values.
    """

    name: str
    code: str
    checks: NotRequired[Checks]
    afresh: NotRequired[bool]
    undoable: NotRequired[bool]
    continues: NotRequired[bool]
    rehearsal: NotRequired[bool]
    attended: NotRequired[bool]
    workspace: NotRequired[Workspace]
    touch: NotRequired[Touch]
    keeps: NotRequired[list[str]]
    trial: NotRequired[list[Any]]


class Stream(TypedDict):
    output_type: Literal["stream"]
    name: str
    text: str


class Transient(TypedDict):
    """The id of a display that can be replaced. An update replaces it in whichever cell it is."""

    display_id: str
    is_update: NotRequired[bool]


class Display(TypedDict):
    """One value in several representations, by media type."""

    output_type: Literal["display_data", "execute_result"]
    data: dict[str, Any]
    metadata: dict[str, Any]
    transient: NotRequired[Transient]


class Raised(TypedDict):
    """An exception. `line` is the line of the cell that was running."""

    output_type: Literal["error"]
    ename: str
    evalue: str
    traceback: list[str]
    line: NotRequired[int]
    hint: NotRequired[Hint]


class Remark(TypedDict):
    """A notice from the kernel, such as that output was cut short or a command is unsupported."""

    output_type: Literal["remark"]
    about: Topic
    subject: str


class Clear(TypedDict):
    output_type: Literal["clear"]


class Check(TypedDict):
    """The outcome of one check. The optional texts describe a failure, as far as they are known."""

    source: str
    line: int
    passed: bool
    group: NotRequired[int]
    message: NotRequired[str]
    call: NotRequired[str]
    expected: NotRequired[str]
    got: NotRequired[str]
    error: NotRequired[str]


class Verdict(TypedDict):
    """The outcome of all the checks. `shares` is the fraction of each group's points earned."""

    output_type: Literal["verdict"]
    checks: list[Check]
    shares: list[float]


class WidgetChanges(TypedDict):
    """What has changed in the state of each widget, by its id. A new widget's state is whole."""

    output_type: Literal["widgets"]
    models: dict[str, dict[str, Any]]


Output = Stream | Display | Raised | Remark | Clear | Verdict | WidgetChanges


class Question(TypedDict):
    """The prompt of an `input()`. Python waits until the page has answered."""

    awaits_answer: str
    is_secret: bool


class CellReply(TypedDict):
    """How a run ended. `share` is the fraction of the exercise's points, or 0 without checks.

    `fixed` shows the value that a trial used. It is missing if there was no such value.
    """

    raised: bool
    share: float
    fixed: NotRequired[str]
