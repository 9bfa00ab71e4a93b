"""Guesses whether the text between two delimiters is TeX, or prose with prices and brackets."""

from theorylab.markup.inline.tokens import CJK
from theorylab.model.regex import regex

_COMMAND = regex(r"\\(?!(?:eq)?ref\b)[A-Za-z]")
_SCRIPT = regex(r"\^|(?<!\\)_(?:\{|[A-Za-z0-9](?![A-Za-z]))")
_MARKUP = regex(r"`|</[a-z]+>|<br ?/?>|<!--|\[\^\w+\]")
_ADDRESS = regex(r"://|\]\([^()]*+$")
_SMALL_WORD = regex(
    r"(?<![^ \n])(?<![=+] )"
    r"(?:and|or|to|for|the|is|are|was|per|of|in|on|each|but|than|with|vs)\.?(?!\S)"
)
_WORDS = regex(rf"[{CJK}]|[A-Za-z]{{3}}[,.:;]?\s++[A-Za-z]{{3}}|[.!?]\s++[A-Z][a-z]")
_LONG_WORD = regex(r"[A-Za-z][a-z]{3}")
_EMPHASIS = regex(r"(?<![A-Za-z0-9}])_[A-Za-z]++_(?![A-Za-z0-9{])")
_RELATION = regex(r"[\w)\]|!'] *+(?:[=<>≤≥≠]++|\+) *+[-\w(\[|]|\b[A-Za-z]\(\w")
_LATIN = regex(r"[A-Za-z]")
_AMOUNT = regex(r"\s*+[-.]?\d")
_COUNTRY = regex(r"[\s(~/-][A-Z]{1,3}\Z")
_QUANTITY = regex(rf"[\d.,]++ ?[{CJK}]++")
_CALL = regex(r"\s*+[A-Za-z]++\([^()]*+\)\s*+(?:[-+*/=<>]|$)")
_NAME = regex(r"\{?[A-Za-z]{2}")
_STARTS_FORMULA = regex(r"[A-Za-z0-9\\$]")
_TEXT = regex(r"\\[A-Za-z]++(?: *+\{[^{}]*+\})?")
_NEXT_ITEM = regex(r"\n(?:[-+*]|\d++[.)])(?: \[.\])? \Z")
_OPENS_FORMULA = regex(
    r"(?<![A-Za-z0-9_$])\$(?: ?\\[A-Za-z{|]|[-(\[|]?[A-Za-zα-ω](?![A-Za-z]|_[A-Za-z]{2})"
    r"|[\d.]++(?:[a-jn-z]\b| ?[\\^=<>])|[A-Za-z]{2,3}(?:\^|_\{|\(| ?= ))"
)
_CLOSES_FORMULA = regex(
    r"(?:(?<![A-Za-z])[a-z]|\\[A-Za-z]++ ?|[})\]'|]|[\^_=<>] ?-?[\w.]++|(?<![A-Za-z])[A-Z])\Z"
)
_SENTENCE = regex(r"(?<![^ \n])(?:[a-z]{2,}+[,.]?\s++){2}[A-Za-z]{2}")


def is_stray_dollar(text: str, at: int) -> bool:
    """Whether a `$` that pairs with none looks like one end of a formula, and not like money."""
    if _OPENS_FORMULA.match(text, at):
        return True
    after = text[at + 1 : at + 3]
    if _AMOUNT.match(after) or _LATIN.match(after) or after == "{{":
        return False
    return bool(_CLOSES_FORMULA.search(text, max(at - 20, 0), at))


def holds_sentence(tex: str) -> bool:
    """Whether a formula contains a sentence, whose words TeX would run together."""
    if not _SMALL_WORD.search(tex):
        return False
    outside_text = _TEXT.sub("\\\\", tex.partition("%")[0])
    return bool(_SENTENCE.search(outside_text) and _SMALL_WORD.search(outside_text))


def is_dollar_formula(before: str, tex: str, after: str) -> bool:
    """Whether `$tex$` is a formula, judged by its content and the two characters on each side."""
    body = tex.strip()
    if not body or _MARKUP.search(body) or (_ADDRESS.search(body) and "\\" not in body):
        return False
    if _reaches_next_formula(tex, after):
        return False
    if is_tex(body):
        return True
    if _is_currency(before, tex, after):
        return False
    if body != tex:
        return _is_padded_formula(tex, after)
    if _STARTS_FORMULA.match(after):
        return not _runs_into_next_dollar(before, body)
    return not (_AMOUNT.match(body) and is_prose(body) and not _QUANTITY.fullmatch(body))


def is_parenthesis_formula(tex: str) -> bool:
    """Whether `\\(tex\\)` is a formula, and not escaped parentheses."""
    return bool(tex.strip()) and (bool(_SCRIPT.search(tex)) or not is_prose(tex))


def is_bracket_formula(tex: str, *, alone: bool) -> bool:
    """Whether `\\[tex\\]` is a formula, not escaped brackets. `alone` means on its own lines."""
    if (tex.startswith("$") and tex.count("$") > 1) or _EMPHASIS.search(tex):
        return False  # Brackets around a formula, or around what TeX would refuse.
    if is_tex(tex) or (_RELATION.search(tex) and not _SMALL_WORD.search(tex)):
        return True
    if alone and tex.lstrip(" ").startswith("\n"):
        return bool(tex.strip())
    if is_prose(tex) or _LONG_WORD.search(tex) or not _LATIN.search(tex):
        return False
    return alone or (tex[0] == tex[-1] == " ")


def is_tex(text: str) -> bool:
    return bool(_COMMAND.search(text) or (_SCRIPT.search(text) and not _SMALL_WORD.search(text)))


def is_prose(text: str) -> bool:
    has_words = _SMALL_WORD.search(text) or ("=" not in text and _WORDS.search(text))
    return bool(has_words) and not is_tex(text) and not _CALL.match(text)


def _reaches_next_formula(tex: str, after: str) -> bool:
    """Whether the closing `$` is missing, as in `$\\alpha is small and $\\beta$`."""
    if tex[0].isspace() or tex[-1] not in " \n(" or not _STARTS_FORMULA.match(after):
        return False
    words = _TEXT.sub(" ", tex)
    return bool(_SMALL_WORD.search(words) or _WORDS.search(words) or _NEXT_ITEM.search(tex))


def _is_currency(before: str, tex: str, after: str) -> bool:
    """Whether the first `$` is clearly a currency sign."""
    body = tex.strip()
    if len(body) > 1 and (body[0] == ")" or body.endswith(" (")):
        return True  # Price ($) and tax ($)
    if _AMOUNT.match(body) and not body.isdigit():
        if before[-1:].isupper():
            return True  # US$5
        if after[:1].isdigit() and (not body.isascii() or not body[-1].isalnum()):
            return True  # $5~$10
        if after[:1].isdigit() and _COUNTRY.search(tex) and not _RELATION.search(body):
            return True  # $10, US$5
        if tex[0] == " " and _AMOUNT.match(after) and not body[-1].isalnum():
            return True  # $ 5, $ 10
    if before[-1:].isdigit() and (tex[0].isspace() or tex[0] in ",;"):
        return True  # 5$ each
    follows_number = (before if tex[-1] == " " else before[-1:]).strip()[-1:].isdigit()
    is_range = body[-1].isdigit() and not body[0].isdigit() and not _LATIN.search(body)
    return follows_number and is_range  # 5$~10$


def _is_padded_formula(tex: str, after: str) -> bool:
    body = tex.strip()
    is_one_term = tex == f" {body} " and " " not in body and body[-1] not in ".,:;"
    if is_prose(body) or (_LONG_WORD.search(body) and not (is_one_term or _RELATION.search(body))):
        return False
    if body[0] in ",;:" or after[:1].isdigit():
        return False
    touches_next = bool(_STARTS_FORMULA.match(after))
    if not tex[-1].isspace():
        return not touches_next
    if tex[0].isspace():
        return not touches_next or body[-1].isalnum()
    if body[0].isdigit() or _NAME.match(body):  # Perhaps `$5 ` or `$HOME `.
        is_whole = _RELATION.search(body) or body[-1].isalpha()
        return bool(is_whole) and after[:1] in ("", " ", "\n", *".,;:?!)")
    return not touches_next


def _runs_into_next_dollar(before: str, body: str) -> bool:
    """Whether the second `$` starts something new instead of closing a formula.

    It does in `$5 ($x$ each)`, `$HOME/$USER` and `df$x+df$y`, but not in `$n$th` or `$n=$5`.
    """
    if is_prose(body) or (_LATIN.match(before[-1:]) and body[0].isalpha() and len(body) > 2):
        return True
    if body[-1] == "|":
        return body.count("|") % 2 == 1  # The bar between two cells.
    is_unfinished = not body[-1].isalnum() and body[-1] not in ")]'!"
    return is_unfinished and bool(_AMOUNT.match(body) or _NAME.match(body))
