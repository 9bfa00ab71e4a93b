"""Adds tzdata to a lesson that may use time zones, since the browser's Python has no zone files."""

from dataclasses import replace

from theorylab.model.needs import Needs
from theorylab.runtime.selection import Selection
from theorylab.runtime.wheels import pinned


def with_time_zones(selection: Selection, needs: Needs) -> Selection:
    versions = {x.name: x.version for x in selection.wheels}
    # Older pandas takes its zones from pytz, which holds its own.
    pandas_asks = int(versions.get("pandas", "0").partition(".")[0]) >= 3
    if "tzdata" in versions or not (needs.imports_zoneinfo or pandas_asks):
        return selection
    return replace(selection, from_pypi=[*selection.from_pypi, pinned("tzdata")])
