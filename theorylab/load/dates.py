"""The moments at which homework is released and due."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from theorylab.model.problems import BuildError, Report
from theorylab.model.regex import regex
from theorylab.model.sources import Text

MOMENT = regex(
    r"[\d-]{8,10}(?:[ T]\d\d(?::\d\d(?::[\d.]+)?)? ?(?:Z|[+-](?:0\d|1[0-4])(?::?\d\d)?)?)?"
)


def time_zone(name: str) -> str:
    """Returns the name if it is a time zone's, and otherwise raises BuildError."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name).key
    raise BuildError(f"'{name}' is not a time zone such as Asia/Seoul or Europe/London")


def coming_release(written: Text | None, zone: str, report: Report) -> datetime | None:
    """The release time if it is still in the future, and otherwise None."""
    now = datetime.now(UTC)
    # A date that has passed in every time zone needs no zone.
    in_utc = moment(written, "UTC", time.min, Report(""))
    if in_utc and (now - in_utc).days > 0 and not zone:
        return None
    found = moment(written, zone, time.min, report)
    return found if found and found > now else None


def moment(written: Text | None, zone: str, hour: time, report: Report) -> datetime | None:
    """Parses a date and time, or reports why not and returns None. A bare date gets `hour`."""
    if not written:
        return None
    found = None
    # `fromisoformat` alone would read 23.59 as 23:00, and 09:00-17:00 as a time with an offset.
    if MOMENT.fullmatch(written.value):
        with suppress(ValueError):
            found = datetime.fromisoformat(written.value)
    if not found:
        report.error(
            written.line, f"write a date as 2027-03-05 or 2027-03-05 17:00, not '{written.value}'"
        )
        return None
    with suppress(ValueError):  # Only a date without a time can be read this way.
        found = datetime.combine(date.fromisoformat(written.value), hour)
    if found.tzinfo or zone:
        return found if found.tzinfo else found.replace(tzinfo=ZoneInfo(zone))
    advice = "put one in site.yml, as in 'timezone: Asia/Seoul', or write 2027-03-05 17:00+09:00"
    report.error(written.line, f"this time has no zone; {advice}")
    return None
