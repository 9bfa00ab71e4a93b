"""The TypeScript types of the messages say what the Python types say."""

from typing import Literal, NotRequired, TypedDict

import pytest

from theorylab import messages


def test_the_typescript_types_are_current():
    written = messages.TARGET.read_text("utf-8")
    assert written == messages.typescript(), "run python -m theorylab.messages"


class Branch(TypedDict):
    """A tree."""

    kind: Literal["a", "b"]
    ends: NotRequired[tuple[float, int]]
    values: list[float | int | None]
    children: "dict[str, Branch]"


def test_a_type_is_spelt_in_full():
    translator = messages.Translator({})
    assert translator.spell(list[Branch]) == "Branch[]"
    assert translator.declarations["Branch"].splitlines() == [
        "/** A tree. */",
        "export type Branch = {",
        '  kind: "a" | "b";',
        "  ends?: [number, number];",
        "  values: (number | null)[];",
        "  children: Record<string, Branch>;",
        "};",
    ]


def test_what_json_cannot_hold_is_refused():
    with pytest.raises(TypeError, match="JSON cannot hold"):
        messages.Translator({}).spell(set[str])
