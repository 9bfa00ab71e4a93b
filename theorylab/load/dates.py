"""The moments at which homework is released and due."""

from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from theorylab.model.problems import Report
from theorylab.model.sources import Text


def is_time_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def coming_release(written: Text | None, zone: str, report: Report) -> datetime | None:
    """The release time if it is still in the future, and otherwise None."""
    now = datetime.now(UTC)
    # A date that has passed in every time zone needs no zone.
    if (
        not zone
        and (found := moment(written, "UTC", time.min, Report("")))
        and (now - found).days > 0
    ):
        return None
    found = moment(written, zone, time.min, report)
    return found if found and found > now else None


def moment(written: Text | None, zone: str, hour: time, report: Report) -> datetime | None:
    """Parses a date and time, or reports why not and returns None. A bare date gets `hour`."""
    if not written:
        return None
    try:
        found = datetime.fromisoformat(written.value)
    except ValueError:
        report.error(
            written.line, f"write a date as 2027-03-05 or 2027-03-05 17:00, not '{written.value}'"
        )
        return None
    if ":" not in written.value:
        found = datetime.combine(found.date(), hour)
    if found.tzinfo or zone:
        return found if found.tzinfo else found.replace(tzinfo=ZoneInfo(zone))
    advice = "put one in site.yml, as in 'timezone: Asia/Seoul', or write 2027-03-05 17:00+09:00"
    report.error(written.line, f"this time has no zone; {advice}")
    return None
