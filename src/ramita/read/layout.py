"""Finding the table in a grid: its names and its rows, without what people put round them."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Message, Note, _, as_flag, listed, ngettext
from ramita.messages.quoting import quoted_cell
from ramita.read.contents import empty_file
from ramita.read.footer import data_rows
from ramita.read.grid import Grid
from ramita.read.guards import copied_columns, unguarded, without_guards
from ramita.read.header import Top
from ramita.read.naming import Sheet, named_sheet
from ramita.read.options import ReadOptions, given_names
from ramita.read.ragged import check_lengths, has_row_names, with_blank_lines, wrong_length
from ramita.read.subheader import subheader_rows
from ramita.table.matching import name_key
from ramita.table.text.cells import shortened, tidy
from ramita.table.text.digits import with_usual_digits

Extent = Literal["whole", "middle", "end"]
"""Which rows of a file follow the names. Captions are only at its top, and totals at its end."""


def find_table(
    name: str,
    grid: Grid,
    options: ReadOptions,
    *,
    keep_all: bool = False,
    separator: str | None = None,
    extent: Extent = "whole",
) -> Sheet:
    """With `keep_all`, the sheet has every row under the header, and the cells to copy."""
    filled = np.flatnonzero(grid.filled)
    if not len(filled):
        raise empty_file(name)
    copies = (grid.copies or grid.columns) if keep_all else []
    grid = replace(grid, columns=list(map(with_usual_digits, grid.columns)), copies=copies)
    start, has_names, notes = _top_of_table(name, grid, filled, options)
    header = grid.take(filled[start : start + 1])
    titles = [cells.as_typed(0) if has_names else "" for cells in header.columns]
    if copied_columns(titles) is not None:
        grid = replace(grid, columns=list(map(without_guards, grid.columns)))
        titles = list(map(unguarded, titles))
    first = start + has_names
    at_top = has_names and extent == "whole"
    if at_top and (extra := subheader_rows(header, grid.take(filled[first : first + 100]))):
        notes.append(Note("subheader", _set_aside_subheader(grid.take(filled[first:][:extra]))))
        first += extra
    rows, set_aside = _data_rows(grid, filled[first:], header, titles, options, extent)
    body = grid.take(rows)
    if has_names and has_row_names(header, body, separator):
        titles = ["", *titles[:-1]]
    else:
        notes += check_lengths(name, header, body, has_names=has_names)
    if options.names:
        titles = given_names(options, len(titles))
    if keep_all:
        top = filled[first - 1] + 1 if has_names else filled[start]
        body = _every_row(name, grid.take(slice(top, None)), header, has_names)
        if set_aside:
            doubtful = np.setdiff1d(filled[first:], rows, assume_unique=True)
            notes.append(Note("doubtful_rows", _kept_in_doubt(grid.take(doubtful))))
    else:
        notes += set_aside
    return named_sheet(titles, body, int(header.numbers[0]) if has_names else 0, notes)


def _data_rows(
    grid: Grid,
    rows: NDArray[Any],
    header: Grid,
    titles: list[str],
    options: ReadOptions,
    extent: Extent,
) -> tuple[NDArray[Any], list[Note]]:
    """`rows` without those of units, totals, notes and repeated names."""
    notes, body = [], grid.take(rows)
    names = list(map(tidy, options.names or titles))
    if len(repeats := _repeated_headers(list(map(tidy, titles)) if any(titles) else names, body)):
        notes.append(Note("repeated_header", _set_aside_repeats(body.numbers[repeats])))
        rows = np.delete(rows, repeats)
    told = set(map(name_key, options.categorical))
    labels = [at for at, name in enumerate(names[: len(titles)]) if name_key(name) in told]
    may_have_captions = extent == "whole" and any(titles) and len(rows) > 2
    if may_have_captions and Top(grid, rows).starts_with_captions(labels):
        notes.append(Note("units_row", _set_aside_units(grid.take(rows[:1]))))
        rows = rows[1:]
    body = grid.take(rows)
    kept = len(body) if extent == "middle" else data_rows(body, int(header.reach[0]), labels)
    if kept < len(body):
        notes.append(Note("rows_below", _set_aside_below(body.take(slice(kept, None)))))
    return rows[:kept], notes


def _every_row(name: str, body: Grid, header: Grid, has_names: bool) -> Grid:
    """A blank line is no row, unless the table has one column. A row of empty cells is one."""
    if len(body.columns) == 1:
        return with_blank_lines(body, first_line=int(header.numbers[0]) + has_names)
    if (is_cut := body.reach > len(body.columns)).any():
        raise wrong_length(name, body, int(np.argmax(is_cut)), len(body.columns))
    return body.take(np.flatnonzero((body.filled > 0) | (body.lengths >= len(body.columns))))


def _top_of_table(
    name: str, grid: Grid, filled: NDArray[Any], options: ReadOptions
) -> tuple[int, bool, list[Note]]:
    """The table's first row, as a position in `filled`, and whether it has the names."""
    if options.header_row == 0:
        return 0, False, []
    if options.header_row:
        found = np.flatnonzero(grid.numbers[filled] == options.header_row)
        if not len(found):
            raise RamitaError(
                _("{name} has nothing in row {row}.", name=name, row=options.header_row)
            )
        return int(found[0]), True, []
    start, has_names = Top(grid, filled).first_row([s.name for s in options.specs])
    notes = [Note("rows_above", _set_aside_above(grid.take(filled[:start])))] if start else []
    if not (has_names or options.names):
        text = _(
            "The first row looks like data, so the columns are called column_1, column_2 and "
            "so on: name them with {names_flag}. If it has the names, use {header_row}.",
            header_row=as_flag("header_row", int(grid.numbers[filled[start]])),
            names_flag=as_flag("names"),
        )
        notes.append(Note("no_header", text))
    return start, has_names, notes


def _repeated_headers(titles: list[str], body: Grid) -> NDArray[Any]:
    """The rows that have the names again, as where files were joined."""
    titles = titles[: copied_columns(titles)]
    named = [pair for pair in zip(body.columns, titles, strict=False) if pair[1]]
    if len(named) < 2:
        return np.arange(0)
    rows = np.flatnonzero(named[0][0].equal_to(named[0][1]))
    for cells, title in named[1:]:
        rows = rows[cells.take(rows).equal_to(title)] if len(rows) else rows
    return rows


def _first_words(rows: Grid) -> dict[str, object]:
    words = " ".join(text for text in rows.row(0) if text)
    return {"row": int(rows.numbers[0]), "text": quoted_cell(shortened(words))}


def _set_aside_above(rows: Grid) -> Message:
    return ngettext(
        "Row {row} (“{text}”) is above the table, and was set aside. If not, use {header_row}.",
        "{n:,} rows above the table were set aside, from row {row} (“{text}”). If that is"
        " wrong, use {header_row}.",
        len(rows),
        header_row=as_flag("header_row"),
        **_first_words(rows),
    )


def _set_aside_subheader(rows: Grid) -> Message:
    return ngettext(
        "Row {row} (“{text}”) describes the columns, and was set aside.",
        "{n:,} rows that describe the columns were set aside, from row {row} (“{text}”).",
        len(rows),
        **_first_words(rows),
    )


def _set_aside_units(rows: Grid) -> Message:
    return _(
        "Row {row} (“{text}”) looks like units or captions, and was set aside.",
        **_first_words(rows),
    )


def _set_aside_below(rows: Grid) -> Message:
    return ngettext(
        "Row {row} (“{text}”) looks like a total or a note, and was set aside.",
        "{n:,} rows that look like totals or notes were set aside, from row {row} (“{text}”).",
        len(rows),
        **_first_words(rows),
    )


def _kept_in_doubt(rows: Grid) -> Message:
    return ngettext(
        "Row {row} (“{text}”) may be units, names, a total or a note. It was kept all the same.",
        "{n:,} rows, from row {row} (“{text}”), may be units, names, totals or notes. "
        "They were kept all the same.",
        len(rows),
        **_first_words(rows),
    )


def _set_aside_repeats(numbers: NDArray[Any]) -> Message:
    return ngettext(
        "Row {rows} repeats the names, and was set aside.",
        "Rows {rows} repeat the names, and were set aside.",
        len(numbers),
        rows=listed(numbers.tolist(), most=4),
    )
