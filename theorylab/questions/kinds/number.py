"""A question whose answer is a number, within a tolerance."""

import math
import re
import sys
from fractions import Fraction

from theorylab.model.formats import split_format
from theorylab.model.questions import Key
from theorylab.model.regex import regex
from theorylab.questions.kinds.kind import BadKeyError, Kind, RightAnswer, Value

DEFAULT_TOLERANCE = 0.01
RATIO = regex(r"[\d.]+ *: *\d+")
WRITTEN_NUMBER = regex(
    r"[-+]?(?:\d{1,15}/[1-9]\d{0,14}|(?:\d{0,15}\.\d{1,30}|\d{1,15})(?:[eE][-+]?\d\d?)?)", re.ASCII
)


class Number(Kind):
    name = "number"
    option = "answer"
    secret_options = ("tolerance",)

    def __init__(self, options: dict[str, str]) -> None:
        super().__init__(options)
        # An author may put the expression in braces, as in the text.
        if self.written.startswith("{{") and self.written.endswith("}}"):
            self.written = self.written[2:-2].strip()

    def expressions(self) -> list[str]:
        return [] if WRITTEN_NUMBER.fullmatch(self.written) else [self.written]

    def right_answer(self, values: list[Value], ticked: list[str]) -> RightAnswer:
        if RATIO.fullmatch(self.written):
            raise BadKeyError("a colon starts a format; write a ratio as a fraction, such as 1/4")
        answer = values[0] if values else self._as_written()
        value = answer["value"]
        if not isinstance(value, int | float) or isinstance(value, bool):
            raise BadKeyError(f"the answer must be a finite number, not {value!r}")
        if abs(value) > sys.float_info.max:
            raise BadKeyError("the answer is too large for a reader's browser to check")
        key, text = Key(value=value, tolerance=self._tolerance(value)), answer["text"]
        if isinstance(value, int) and abs(value) >= 2**53 and not key["tolerance"]:
            key["digits"] = str(value)
        shown, spec = _read(text), split_format(self.written)[1]
        # The answer that the page displays must itself be right.
        if key["tolerance"] < abs(shown - value) < math.inf:
            if isinstance(value, int):
                text = f"{value:,}".replace("-", "−")
            elif spec and "tolerance" not in self.options:
                key["rounded"] = shown
            else:
                text = _with_more_digits(value, key["tolerance"], spec)
        return RightAnswer(key, text)

    def _as_written(self) -> Value:
        text = self.written
        value = int(text) if text.lstrip("+-").isdecimal() else float(Fraction(text))
        return {"value": value, "text": text.replace("-", "−")}

    def _tolerance(self, value: float) -> float:
        written = self.options.get("tolerance")
        if written is None:
            return 0.0 if isinstance(value, int) else abs(value) * DEFAULT_TOLERANCE
        allowed = real(written.removesuffix("%"))
        if not 0 <= allowed < math.inf:
            cause = "tolerance is an absolute amount, such as 0.01, or a share, such as 2%"
            raise BadKeyError(cause)
        return abs(value) * allowed / 100 if written.endswith("%") else allowed


def _with_more_digits(value: float, tolerance: float, spec: str) -> str:
    """The shortest text that is within the tolerance, in the style of the author's format."""
    comma, style = "," * ("," in spec), spec[-1] if spec.endswith(("f", "e", "%")) else "g"
    longer = [f"{value:{comma}.{n}{style}}" for n in range(3 if style == "g" else 1, 16)]
    near = (x for x in longer if abs(_read(x) - value) <= tolerance)
    return next(near, f"{value:.15g}").replace("-", "−")


def _read(text: str) -> float:
    return real(text.replace("−", "-").replace(",", "").replace("%", "e-2"))


def real(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
