from typing import Annotated, Literal

from pycore.lab import About, Confirmation, File, Range, Result
from pycore.plots import Checklist, Download, Tick


def tally(
    text: File | None = None,
    case: Annotated[Literal["kept", "upper"], About("text")] = "kept",
    words: Annotated[Confirmation | None, About("text")] = None,
    times: Annotated[int, Range(1, 9)] = 1,
) -> Result:
    if text is None:
        return {"chosen": "no file"}
    found = (text.text.upper() if case == "upper" else text.text).split()
    ticks = [Tick(x, len(x) > 1, f"{len(x)} long", "" if len(x) > 1 else "short") for x in found]
    checklist = Checklist(ticks, words, about=text.data, facts={"found": len(found)})
    if checklist.confirmed is None:
        return {"chosen": "not yet", "words": checklist}
    chosen = " ".join([found[at] for at in checklist.confirmed] * times)
    return {"chosen": chosen, "words": checklist, "saved": Download("words.txt", chosen)}


def order(dishes: Confirmation | None = None, table: Annotated[int, Range(1, 9)] = 1) -> Result:
    ticks = [Tick(f"dish {at}") for at in range(9)]
    checklist = Checklist(ticks, dishes, facts={"table": table})
    return {"ordered": str(checklist.confirmed), "dishes": checklist}
