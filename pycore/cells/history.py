"""`In`, `Out`, and the names such as `_` that hold earlier values."""

from typing import Any

RECENT = ("_", "__", "___")


class History:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._codes = [""]
        self._values: dict[int, object] = {}
        self._recent: list[object] = [""] * len(RECENT)
        names |= {"In": self._codes, "Out": self._values}

    def note_code(self, code: str) -> None:
        if code.strip():
            self._codes.append(code.rstrip("\n"))

    def note_value(self, value: object) -> None:
        if value is self._values:
            return
        count = len(self._codes) - 1
        self._values[count] = self._names[f"_{count}"] = value
        # As in IPython, stop updating `_`, `__` and `___` once the reader's code has assigned to
        # one.
        if all(self._names.get(x, y) is y for x, y in zip(RECENT, self._recent, strict=True)):
            self._recent = [value, *self._recent[:-1]]
            self._names.update(zip(RECENT, self._recent, strict=True))
