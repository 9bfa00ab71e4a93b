"""What the kernel is asked and what it answers. Outputs have the shapes of a notebook's."""

from typing import Any, Literal, NotRequired, TypedDict

Hint = Literal["network", "process", "input", "module", "memory", "file"]
"""Why something that works on a laptop may fail here. The page has the words."""


class Workspace(TypedDict):
    """The lesson's folder in the source, and the author's modules, by their paths there."""

    folder: str
    modules: dict[str, str]
    lacking: NotRequired[dict[str, list[str]]]


class CheckGroup(TypedDict):
    """Checks that share their points. `style` is a key of `checks.STYLES`.

    `imports` give them the modules and built-in names that they were written for.
    """

    style: str
    code: str
    points: float
    is_partial: NotRequired[bool]
    is_visible: NotRequired[bool]
    imports: NotRequired[list[str]]
    expected: NotRequired[str]
    solution: NotRequired[str]
    setup: NotRequired[str]


class Checks(TypedDict):
    """With `is_whole`, the exercise earns nothing unless every group passes."""

    groups: list[CheckGroup]
    is_whole: bool


class CellRequest(TypedDict):
    """A `rehearsal` leaves no names behind. The workspace is needed only the first time.

    A cell that is `attended` has a reader to answer its questions. One that is run `afresh` finds
    nothing that earlier runs have defined. One that `continues` has only more checks for the last.
    """

    name: str
    code: str
    checks: NotRequired[Checks]
    afresh: NotRequired[bool]
    continues: NotRequired[bool]
    rehearsal: NotRequired[bool]
    attended: NotRequired[bool]
    workspace: NotRequired[Workspace]


class Stream(TypedDict):
    output_type: Literal["stream"]
    name: str
    text: str


class Display(TypedDict):
    """The same thing in several forms, by media type."""

    output_type: Literal["display_data", "execute_result"]
    data: dict[str, Any]
    metadata: dict[str, Any]


class Raised(TypedDict):
    """`line` is the cell's own line that was running."""

    output_type: Literal["error"]
    ename: str
    evalue: str
    traceback: list[str]
    line: NotRequired[int]
    hint: NotRequired[Hint]


class Remark(TypedDict):
    """The kernel's own word: output was left out, or a command means nothing here."""

    output_type: Literal["remark"]
    about: Literal["flood", "shell", "install", "installed", "magic", "asks", "address", "listing"]
    subject: str


class Clear(TypedDict):
    output_type: Literal["clear"]


class Check(TypedDict):
    """One `assert` of an exercise. The rest is there if it failed, and as far as it is known."""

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
    """`shares` says how much of each group's points is earned."""

    output_type: Literal["verdict"]
    checks: list[Check]
    shares: list[float]


Output = Stream | Display | Raised | Remark | Clear | Verdict


class Question(TypedDict):
    """The prompt of an `input()`. Python waits until the page has answered."""

    awaits_answer: str
    is_secret: bool


class CellReply(TypedDict):
    """`share` is that of an exercise's points, and 0 for a cell without checks."""

    raised: bool
    share: float
