"""Tables of typed columns: what every other part of Ramita works on."""

from ramita.table.column import Column, ColumnSpec, Kind, Label
from ramita.table.conform import conform
from ramita.table.convert import as_table, encode_labels
from ramita.table.matching import find_column, find_label, label_key, match_column
from ramita.table.reading import Reading
from ramita.table.source import Source
from ramita.table.table import Table

__all__ = [
    "Column",
    "ColumnSpec",
    "Kind",
    "Label",
    "Reading",
    "Source",
    "Table",
    "as_table",
    "conform",
    "encode_labels",
    "find_column",
    "find_label",
    "label_key",
    "match_column",
]
