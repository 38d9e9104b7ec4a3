"""How a file was read."""

from dataclasses import dataclass
from typing import Literal

Format = Literal["csv", "arff", "parquet", "workbook", "spss", "stata", "sas"]


@dataclass(frozen=True)
class Source:
    """What was found or told about a file. A field that its format doesn't have is `None`."""

    name: str
    """The file's name, without its folder."""
    format: Format
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    """The row or line with the names, counted from 1; 0 where there is none."""
    sha256: str | None = None
    """Of the file's bytes as they are stored, in hexadecimal."""
