"""A file that the reader chooses, drops or pastes. Its value is empty until they do."""

from typing import Literal

from pycore.lab import controls
from pycore.lab.settings import Omitted, Setting
from theorylab import limits
from theorylab.execute.controls.kind import Common, Kind, Parameter


class FileControl(Common):
    """A file control. `example` names the default file, whose content stays in Python."""

    kind: Literal["file"]
    default: str
    example: str | None
    endings: list[str]
    megabytes: int


class File(Kind[FileControl]):
    names = ("file",)

    def takes(self, parameter: Parameter) -> bool:
        return parameter.hint in (controls.File, controls.File | None)

    def describe(self, parameter: Parameter, common: Common) -> FileControl:
        example = parameter.default
        if not isinstance(example, controls.File | None):
            raise ValueError('needs None or an example as its default, as in File("a.csv", text)')
        endings = list((parameter.mark(controls.Accept) or controls.Accept()).endings)
        if not all(isinstance(ending, str) and ending.startswith(".") for ending in endings):
            raise ValueError('needs endings that start with a dot, as in Accept(".csv", ".txt")')
        return {
            **common,
            "kind": "file",
            "default": "",
            "example": None if example is None else str(example.name),
            "endings": endings,
            "megabytes": limits.READERS_FILE_MEGABYTES,
        }

    def parse(self, control: FileControl, text: str) -> str:
        raise ValueError("cannot be set here, since only the reader can choose a file")

    def setting(self, control: FileControl, value: str) -> Setting:
        return Omitted(omitted=True)

    def shown(self, control: FileControl) -> str:
        return control["example"] or ""
