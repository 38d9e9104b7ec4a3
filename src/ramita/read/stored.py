"""Values that a file stores as numbers, dates or truth values, as text."""

from datetime import datetime, timedelta

from ramita.table.moments import iso_text
from ramita.table.text.cells import POINT


def cell_text(value: object) -> str:
    """Text that can be read in one way only."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", POINT)
    if isinstance(value, datetime):
        return iso_text(value)
    if isinstance(value, timedelta):
        minutes, rest = divmod(abs(value), timedelta(minutes=1))
        seconds = f"{rest.total_seconds():09.6f}".rstrip("0").removesuffix(".")
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds}"
    return str(value)
