"""The planner, the cache and the two executors of a build. Each Python starts when first needed."""

from theorylab.execute.in_pyodide import BrowserExecutor
from theorylab.execute.on_host import HostExecutor
from theorylab.execute.planner import Planner
from theorylab.execute.results import Results
from theorylab.memo import Memo
from theorylab.model.execution import Place


class Pythons:
    def __init__(self, memo: Memo, version: str, *, may_connect: bool) -> None:
        self.planner = Planner()
        self.results = Results(memo, version)
        self.host = HostExecutor(self.results, may_connect=may_connect)
        self.browser = BrowserExecutor(self.results, self.planner)

    def at(self, place: Place) -> HostExecutor | BrowserExecutor:
        return self.browser if place is Place.BROWSER else self.host

    def interrupt(self) -> None:
        """Stops any Python that is busy. Its request fails, and the next request restarts it."""
        self.host.interrupt()
        self.browser.interrupt()

    def close(self) -> None:
        self.host.close()
        self.browser.close()
