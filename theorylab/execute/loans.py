"""The build's side of lending.py: which files a lesson may read, and whether they have changed."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from theorylab import limits
from theorylab.execute.lending import Offer, Trace
from theorylab.load.data import possible_data
from theorylab.model.folder import Folder, UnusableFileError


class Loans:
    """The files that one build offers to lessons. With no `folder`, it offers none.

    The code then sees only the files that it will have in a reader's browser.
    """

    def __init__(self, folder: Folder | None = None) -> None:
        self._folder = folder

    @property
    def offer(self) -> Offer:
        downloads = dict(self._folder.downloads) if self._folder else {}
        return self.files | {path: str(file) for path, file in downloads.items()}

    @cached_property
    def files(self) -> Offer:
        """The author's data files, without the downloads."""
        files = {}
        for path in possible_data(self._folder) if self._folder else ():
            assert self._folder
            with suppress(UnusableFileError):
                files[path] = str(self._folder.locate(path, limits.DATA_BYTES).absolute())
        return files

    def stamp(self, trace: Trace | None) -> str:
        """A cache key for the folder's listing and for the files that the traced code was given."""
        if not (self._folder and trace and trace["looked"]):
            return ""
        offer = self.offer
        lent = (self._folder.data_file(x).digest for x in trace["lent"] if x in offer)
        return " ".join([self._folder.listing, *sorted(self._folder.downloads), *lent])


SEALED = Loans()


def trace_of(answers: Iterable[dict[str, Any]]) -> Trace:
    """The traces of all the answers, as one. A failed answer may have none."""
    traces: list[Trace] = [x["trace"] for x in answers if "trace" in x]
    return Trace(
        read=sorted({x for trace in traces for x in trace["read"]}),
        read_by_checks=sorted({x for trace in traces for x in trace["read_by_checks"]}),
        written=sorted({x for trace in traces for x in trace["written"]}),
        lent=sorted({x for trace in traces for x in trace["lent"]}),
        looked=any(trace["looked"] for trace in traces),
    )
