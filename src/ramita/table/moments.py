"""Dates and times are held as seconds. A date's count from 1970: in UTC if it had a zone."""

from datetime import UTC, datetime, timedelta

DAY = 86_400
EXCEL_1970 = 25_569
"""The number that Excel gives to the first day of 1970."""
_EPOCH = datetime(1970, 1, 1)
FIRST_DATE, LAST_DATE = -62_135_596_800, 253_402_300_799
"""The ends of the years 1 and 9999."""


def as_seconds(moment: datetime) -> float:
    return (moment - (_EPOCH.replace(tzinfo=UTC) if moment.tzinfo else _EPOCH)).total_seconds()


def as_datetime(seconds: float) -> datetime:
    return _EPOCH + timedelta(seconds=min(max(seconds, FIRST_DATE), LAST_DATE))


def iso_text(moment: datetime) -> str:
    """`2020-01-31`, with the time where there is one."""
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def iso_date(seconds: float) -> str:
    return iso_text(as_datetime(seconds))


def time_text(seconds: float, *, in_full: bool = False) -> str:
    """`15:00`, `30:15:20` or `00:00:01.25`. With `in_full`, the seconds are always written."""
    whole, fraction = f"{abs(seconds):.9f}".split(".")
    minutes, second = divmod(int(whole), 60)
    ending = f":{second:02}" + f".{fraction}".rstrip("0").rstrip(".")
    if ending == ":00" and not in_full:
        ending = ""
    return f"{'-' * (seconds < 0)}{minutes // 60:02}:{minutes % 60:02}{ending}"
