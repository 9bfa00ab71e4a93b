"""The registry of kinds of question. scripts/questions/kinds marks the responses to each."""

from theorylab.questions.kinds.choice import Choice
from theorylab.questions.kinds.kind import Kind
from theorylab.questions.kinds.number import Number
from theorylab.questions.kinds.text import ShortText
from theorylab.questions.kinds.written import Written

KINDS: list[type[Kind]] = [
    Written,
    ShortText,
    Number,
    Choice,
]
"""A question has the first kind whose option it sets, or else the last kind."""
