"""A question whose answer is a short text, with a list of accepted spellings."""

from theorylab.model.questions import Key
from theorylab.model.regex import regex
from theorylab.questions.kinds.kind import BadKeyError, Kind, RightAnswer, Value

# The spellings in `text=` are separated by bars, and each is literal text or a `{{ … }}`.
SPELLING = regex(r"\s*(\{\{.*?\}\}|(?:\\\||[^|])*(?:\\\||[^|\s]))\s*(?:\||$)")
TIGHT_BAR = regex(r"[^\s\\]\|\S")
LONGEST = 200


class ShortText(Kind):
    name = option = "text"

    def expressions(self) -> list[str]:
        computed = (x for x in SPELLING.findall(self.written) if x.startswith("{{"))
        return [x.removeprefix("{{").removesuffix("}}") for x in computed]

    def right_answer(self, values: list[Value], ticked: list[str]) -> RightAnswer:
        spellings = SPELLING.findall(self.written)
        if any("{{ " in x and not x.startswith("{{") for x in spellings):
            raise BadKeyError("in text=, {{ … }} must be a whole spelling, as in {{ f'x = {n}' }}")
        is_cut = _is_balanced(self.written) and not all(map(_is_balanced, spellings))
        if (is_cut and TIGHT_BAR.search(self.written)) or (spellings and self.written[0] == "|"):
            raise BadKeyError("in text=, a bar separates spellings; write \\| for a bar in one")
        # A truth value is displayed as a tick, which students cannot type.
        computed = (str(x["value" if isinstance(x["value"], bool) else "text"]) for x in values)
        texts = [next(computed) if x[:2] == "{{" else x.replace("\\|", "|") for x in spellings]
        if not texts or not all(0 < len(text.strip()) <= LONGEST for text in texts):
            raise BadKeyError(
                f'text= takes answers of 1 to {LONGEST} characters, as in text="mean | average"'
            )
        return RightAnswer(Key(texts=texts), texts[0])


def _is_balanced(text: str) -> bool:
    return sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))
