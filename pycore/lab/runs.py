"""Experiments that yield one result after another."""

from collections.abc import Iterator, Mapping
from typing import NotRequired, TypedDict

from pycore.lab.numbers import display
from pycore.lab.results import ItemData, as_data


class ProgressData(TypedDict):
    share: float
    text: str


class Progress:
    """Put this in a yielded result, under any name, to say how far the run has come."""

    def __init__(self, done: float, total: float) -> None:
        if not 0 <= done <= total or not 0 < total < float("inf"):
            raise ValueError(
                f"Progress needs 0 <= done <= total and 0 < total < inf, got {done} of {total}"
            )
        text = f"{display(done, ',.10g')} / {display(total, ',.10g')}"
        self.data = ProgressData(share=float(done / total), text=text)


class Answer(TypedDict):
    """One result. For a generator, `step` numbers it, and the run then waits to be resumed."""

    items: list[ItemData]
    step: NotRequired[int]
    progress: NotRequired[ProgressData]


def steps_of(returned: Iterator[object]) -> Iterator[Answer]:
    """Each result that a generator yields, and the one that it returns, if any."""
    step, items = 0, list[ItemData]()
    while True:
        step += 1
        try:
            result = next(returned)
        except StopIteration as end:
            if end.value is not None:
                yield _answer(end.value, step, items)
            elif step == 1:
                raise ValueError("the function ended without yielding a result") from None
            return
        yield (answer := _answer(result, step, items))
        items = answer["items"]


def last_result(returned: object) -> list[ItemData]:
    """The items of a function's result, or of the last result if it yields several."""
    if not isinstance(returned, Iterator):
        return as_data(returned)
    for answer in steps_of(returned):
        items = answer["items"]
    return items


def _answer(result: object, step: int, before: list[ItemData]) -> Answer:
    """A result with nothing but its `Progress` keeps the items from `before`."""
    if not isinstance(result, Mapping):
        return Answer(items=as_data(result, verb="yield"), step=step)
    shown = {name: x for name, x in result.items() if not isinstance(x, Progress)}
    answer = Answer(items=before if result and not shown else as_data(shown), step=step)
    for name in result.keys() - shown.keys():
        answer["progress"] = result[name].data
    return answer
