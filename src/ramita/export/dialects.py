"""How each database spells what a tree needs. Quoting is sqlglot's; the rest is here."""

import math
import re
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from ramita.errors import RamitaError
from ramita.export.expressions import PLAIN_NUMBER
from ramita.messages import _
from ramita.table import Label


@dataclass(frozen=True)
class Dialect:
    """Templates take the column, the number or the moment as `{}`, or as `{0}`."""

    sqlglot: str
    exact_text: str
    """A text, made to compare letter for letter whatever its collation."""
    as_text: str
    """A column of any type as text, with dates in ISO form."""
    parse: str
    """A text as a number, and NULL unless it is a `PLAIN_NUMBER`."""
    is_text: str | None = None
    """`None` where an expression can't ask for a column's type."""
    keeps_text: bool = False
    """Whether a column of numbers may hold text too, as blank cells do after SQLite's `.import`."""
    pads_text: bool = False
    """Whether `A` and `A ` are equal under every collation."""
    concat: str = "{} || {}"
    word: str = "SPLIT_PART({text}, ' ', {number})"
    floor: str = "FLOOR({})"
    is_nan: str | None = None
    """`None` where a NaN can't be stored."""
    nan_is_greatest: bool = False
    bound: str = "{}"
    """The number that a column is compared with."""
    date_column: str = "{}"
    date_text: str = "CAST({} AS TIMESTAMP)"
    """A column of dates that may have been loaded as ISO text."""
    date: str = "TIMESTAMP '{}'"

    def name(self, name: str) -> str:
        from sqlglot import exp

        return exp.to_identifier(_without_nul(name), quoted=True).sql(self.sqlglot)

    def text(self, text: str) -> str:
        from sqlglot import exp

        return exp.Literal.string(_without_nul(text)).sql(self.sqlglot)

    def truth(self, value: bool) -> str:
        return "TRUE" if value else "FALSE"

    def number(self, value: float) -> str:
        """With an exponent, a literal is a double. Without one it may be a decimal."""
        text = repr(value)
        is_short = len(text) <= 7 and (value * 4).is_integer()  # Exact in any type.
        return text if "e" in text or is_short else f"{text}e0"

    def probability(self, value: float) -> str:
        text = self.number(value)
        return text if "e" in text else f"{text}e0"

    def moment(self, moment: datetime) -> str:
        return self.date.format(moment.isoformat(" "))

    def label(self, label: Label) -> str:
        if isinstance(label, str):
            return self.text(label)
        if isinstance(label, bool):
            return self.truth(label)
        return str(label) if isinstance(label, int) else self.number(label)


class _SQLite(Dialect):
    def name(self, name: str) -> str:
        # In double quotes, the name of a column that is absent would silently be a string.
        return "`{}`".format(_without_nul(name).replace("`", "``"))

    def number(self, value: float) -> str:
        """SQLite can misread a decimal that is tiny, or nearly midway between two doubles."""
        if 0 < abs(value) < 1e-280:
            return f"({self.number(value * 2.0**200)} / {self.number(2.0**200)})"
        off = abs(Fraction(repr(value)) - Fraction(value)) / Fraction(math.ulp(value))
        return repr(value) if off < 0.49 else f"{value:.17e}"

    def probability(self, value: float) -> str:
        return self.number(value)

    def moment(self, moment: datetime) -> str:
        # Its dates have milliseconds, to which it would round rather than cut.
        timespec = "milliseconds" if moment.microsecond else "seconds"
        return self.date.format(moment.isoformat(" ", timespec))


class _PostgreSQL(Dialect):
    def number(self, value: float) -> str:
        return repr(value)  # An exact decimal, rounded rightly when it meets a double.

    def probability(self, value: float) -> str:
        return f"CAST({value!r} AS DOUBLE PRECISION)"


class _SQLServer(Dialect):
    def text(self, text: str) -> str:
        # A backslash at the end of a line would continue it.
        return "N" + re.sub(r"\\(?=[\r\n])", r"\\' + N'", super().text(text))

    def truth(self, value: bool) -> str:
        return str(int(value))


_WHOLE_TEXT = f"'^{PLAIN_NUMBER}$'"
# With no function to split a text, each space is widened until a word has a stretch to itself.
_STRETCHED = "TRIM(SUBSTRING(REPLACE({text}, ' ', SPACES), {position} * 200 + 1, 200))"
DIALECTS = {
    "sqlite": _SQLite(
        "sqlite",
        "{} COLLATE BINARY",
        as_text="CAST({} AS TEXT)",
        # A text is equal to a number only if all of it is that number.
        parse="CASE WHEN CAST({0} AS REAL) = {0} THEN CAST({0} AS REAL) END",
        is_text="typeof({}) = 'text'",
        keeps_text=True,
        word=_STRETCHED.replace("SUBSTRING", "SUBSTR").replace("SPACES", "printf('%200s', '')"),
        floor="CAST({} AS INTEGER)",
        # An imported CSV has text columns, in which '10' <= 5.5 holds unless the number has a type.
        bound="CAST({} AS REAL)",
        date_column="julianday({})",
        date_text="julianday({})",
        date="julianday('{}')",
    ),
    "postgres": _PostgreSQL(
        "postgres",
        '{} COLLATE "C"',
        as_text="CAST({} AS TEXT)",
        parse=f"CAST(SUBSTRING({{}} FROM {_WHOLE_TEXT}) AS DOUBLE PRECISION)",
        is_text="CAST(pg_typeof({}) AS TEXT) IN ('text', 'character varying', 'character')",
        is_nan="{} = CAST('NaN' AS DOUBLE PRECISION)",
        nan_is_greatest=True,
        date_text="CAST(NULLIF(CAST({} AS TEXT), '') AS TIMESTAMP)",
    ),
    "duckdb": Dialect(
        "duckdb",
        '{} COLLATE "binary"',
        as_text="CAST({} AS TEXT)",
        parse=f"TRY_CAST(regexp_extract({{}}, {_WHOLE_TEXT}) AS DOUBLE)",
        is_text="typeof({}) = 'VARCHAR'",
        is_nan="isnan({})",
        nan_is_greatest=True,
        date_text="TRY_CAST({} AS TIMESTAMP)",
    ),
    "mysql": Dialect(
        "mysql",
        "CAST({} AS BINARY)",
        as_text="CONVERT({} USING utf8mb4)",
        parse=f"CAST(NULLIF(REGEXP_SUBSTR({{}}, {_WHOLE_TEXT}), '') AS DOUBLE)",
        is_text="CHARSET({}) <> 'binary'",
        concat="CONCAT({}, {})",
        word="SUBSTRING_INDEX(SUBSTRING_INDEX({text}, ' ', {number}), ' ', -1)",
        date_text="CAST({} AS DATETIME(6))",
    ),
    "sqlserver": _SQLServer(
        "tsql",
        "{} COLLATE Latin1_General_100_BIN2",
        as_text="CONVERT(NVARCHAR(4000), {}, 126)",
        parse="TRY_CAST(NULLIF({}, '') AS FLOAT)",
        pads_text=True,
        concat="{} + {}",
        word=_STRETCHED.replace("SPACES", "SPACE(200)"),
        date_text="CAST({} AS DATETIME2)",
        date="CAST('{}' AS DATETIME2)",
    ),
    "bigquery": Dialect(
        "bigquery",
        "COLLATE({}, '')",
        as_text="CAST({} AS STRING)",
        parse=f"SAFE_CAST(REGEXP_EXTRACT({{}}, {_WHOLE_TEXT}) AS FLOAT64)",
        word="SPLIT({text}, ' ')[ORDINAL({number})]",
        is_nan="IS_NAN({})",
        date_column="CAST({} AS DATETIME)",
        date_text="CAST({} AS DATETIME)",
        date="DATETIME '{}'",
    ),
}
ALIASES = {"postgresql": "postgres", "tsql": "sqlserver", "mssql": "sqlserver"}


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise RamitaError(_("SQL can't hold “{text}”: it has a null character.", text=text))
    return text
