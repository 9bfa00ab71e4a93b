"""Signs that part of a table is not what it seems. They only prompt a question to the reader."""

import re

import numpy as np
from numpy.typing import NDArray
from sheet import value

Values = NDArray[np.float64]

SUMMARIES = (
    "(sub|grand )?totals?|sums?|mean|average|avg|median|min(imum)?|max(imum)?|best|worst|oracle"
    "|std?[ ._]?(dev)?|sd|standard deviation|var(iance)?|count|overall|error rate|accuracy"
    "|summe|gesamt|mittelwert|moyenne|합계?|총계|총합|소계|전체|평균|중앙값|표준 ?편차|분산"
    "|최[소솟대댓저고]값?|오류율|정확도"
)
SUMMARY_ROW = re.compile(rf"({SUMMARIES})( (loss|error|risk|손실))?[.:]?", re.I)
# Alone, these two say what a model's column holds.
SUMMARY_COLUMN = re.compile(rf"(?!error rate|accuracy|오류율|정확도)(row.)?({SUMMARIES})\.?", re.I)
EXAMPLE = re.compile(
    r"(example|sample|image|img|file|patient)([ _]?(id|name))?|id|예제|파일명?", re.I
)
NUMBERING = re.compile(r"#|no\.?|index|idx|row|unnamed: \d+|.*[ _]id|번호|순번", re.I)
LABEL = re.compile(
    r"(.*[ _])?(labels?|targets?|class|truth|gold|actual|pred(iction|icted)?([ _].*)?)"
    r"|y([ _].*)?|gt|fold|split|weight|seed|레이블|라벨|정답|클래스|예측값?",
    re.I,
)
SCORE = re.compile(
    r"(?<![a-z])(acc(uracy)?|correct|score|hit|right|f1)(?![a-z])|정확|정답|점수", re.I
)
MODEL = re.compile(r"(model|method|classifier)s?([ _]?name)?|모델( ?이름|명)?", re.I)

# Only a column near the top can take the best model's place.
LEADERS = 10
# Fewer rows than this fall into patterns by chance.
ENOUGH_ROWS = 10
MOST_SUMMARIES = 6


def about_columns(columns: list[tuple[str, tuple[str, ...], Values]]) -> list[str]:
    """For each column's name, cells and values: the label of a doubt that it is a model, or ""."""
    found = [_about_column(*column) for column in columns]
    plain = [at for at, doubt in enumerate(found) if not doubt]
    if len(plain) > 2 and len(columns[0][1]) >= ENOUGH_ROWS:
        for at in _derived(np.array([columns[at][2] for at in plain])):
            found[plain[at]] = "derived_column"
    return found


def _about_column(name: str, cells: tuple[str, ...], values: Values) -> str:
    if any(cells) and all(value(cell) is None for cell in cells):
        return "words_column"
    is_serial = len(set(values.tolist())) == len(values) and bool((values == values.round()).all())
    # In a short table, 0, 1, 2 is more likely a loss out of range, unless it has no name.
    if is_serial and len(values) >= (ENOUGH_ROWS if name else 3):
        return "numbering_column"
    if EXAMPLE.fullmatch(name) or NUMBERING.fullmatch(name):
        return "numbering_column"
    if LABEL.fullmatch(name):
        return "label_column"
    if SUMMARY_COLUMN.fullmatch(name):
        return "derived_column"
    return "constant_column" if len(values) >= ENOUGH_ROWS and (values == values[0]).all() else ""


def _derived(columns: Values) -> set[int]:
    """The columns that hold each row's least or greatest value among some others, or its mean."""
    found = set()
    for signed in (columns, -columns):
        for at in np.argsort(signed.mean(axis=1), kind="stable")[:LEADERS]:
            above = (signed >= signed[at]).all(axis=1) & (signed > signed[at]).any(axis=1)
            if above.any() and (signed[above].min(axis=0) == signed[at]).all():
                found.add(int(at))
    others = [at for at in range(len(columns)) if at not in found]
    is_mean = np.abs(columns[others] - columns[others].mean(axis=0)).max(axis=1) < 0.0051
    # Near copies of one model are all close to their mean.
    return found | {others[is_mean.argmax()]} if is_mean.sum() == 1 < len(others) else found


def is_summary(cells: list[str]) -> bool:
    return bool(SUMMARY_ROW.fullmatch(next(filter(None, cells))))


def unnamed_summary(values: Values) -> int | None:
    """A row near either end that holds the mean, spread or sum of the rest, as no example does."""
    for step in (1, -1):
        ordered = values[::step]
        for count in range(min(MOST_SUMMARIES, len(values) - ENOUGH_ROWS), 0, -1):
            if _summarises(ordered[-count], ordered[:-count], is_at_the_end=count <= 2):
                return len(values) - count if step == 1 else count - 1
    return None


def _summarises(row: Values, rest: Values, is_at_the_end: bool) -> bool:
    decimals = next((d for d in range(2, 9) if (row.round(d) == row).all()), 9)
    rounding = 0.51 * 10.0**-decimals
    summaries = [rest.mean(axis=0)]
    # Among graded losses a few digits agree by chance, so then only the likeliest case counts.
    if decimals * len(row) > 4 or (rest == rest.round()).all():
        summaries += [rest.std(axis=0), rest.std(axis=0, ddof=1), rest.sum(axis=0)]
    elif not is_at_the_end:
        return False
    return any(
        np.abs(row - summary).max() <= rounding < np.abs(rest - summary).max(axis=1).min()
        for summary in summaries
    )


def repeated_example(name: str, cells: tuple[str, ...]) -> int | None:
    """The first cell that repeats an earlier one, in a column that names the examples."""
    seen = set()
    for at, cell in enumerate(cells if EXAMPLE.fullmatch(name) else ()):
        if cell and cell in seen:
            return at
        seen.add(cell)
    return None


def may_be_turned(first_row: list[str], height: int, width: int) -> bool:
    return width > max(height, 4) or any(map(MODEL.fullmatch, first_row[: width - 1]))


def may_be_scores(name: str, cell: str, tables_mean: float) -> bool:
    """Whether 1 may stand for a right answer in a column, as it may if its cells say TRUE."""
    return bool(SCORE.search(name)) or cell.isalpha() or tables_mean > 0.5
