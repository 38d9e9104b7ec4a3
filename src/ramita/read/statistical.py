"""The files of SPSS, Stata and SAS, through pyreadstat."""

import io
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyreadstat

from ramita.errors import RamitaError
from ramita.messages import _, as_flag
from ramita.read.arrow import arrow_rows
from ramita.read.contents import Contents, damaged
from ramita.read.limits import check_cells
from ramita.read.options import ReadOptions, given_names
from ramita.read.retype import by_options
from ramita.read.typed import Rows, codes_among, matching_specs, wanted_kinds
from ramita.read.value_labels import Code, code_text, labelled
from ramita.table import Source
from ramita.table.retyping import cells_of

_FAULTS = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError)


def statistical_rows(contents: Contents, options: ReadOptions, *, keep_all: bool) -> Rows:
    try:
        values, about = _read(contents, options.encoding)
        labels = about.variable_value_labels | _catalogue_labels(contents.path, about)
    except _FAULTS as error:
        raise _unreadable(contents.name, error) from None
    names = list(values)
    absent = {
        name: _declared_missing(about.missing_ranges.get(name), cells, labels.get(name, {}))
        for name, cells in values.items()
    }
    types = about.readstat_variable_types
    stored = pa.table({name: _array(values[name], absent[name], types[name]) for name in names})
    rows = arrow_rows(stored, codes_among(names, options), keep_cells=keep_all)
    as_codes = _wanted_as_codes(names, options)
    columns, copies = [], list(rows.cells)
    for at, (name, column) in enumerate(zip(names, rows.table.columns, strict=True)):
        known = {
            code: text for code, text in labels.get(name, {}).items() if code not in absent[name]
        }
        if at not in as_codes and (
            named := labelled(column, known, about.variable_measure.get(name))
        ):
            column, copies[at] = named, cells_of(named)
        markers = tuple(sorted(map(code_text, absent[name])))
        columns.append(replace(column, reading=replace(column.reading, missing=markers)))
    source = Source(contents.name, contents.format)
    return Rows(
        by_options(replace(rows.table, columns=tuple(columns), source=source), options), copies
    )


def _read(contents: Contents, encoding: str | None) -> tuple[dict[str, list[Any]], Any]:
    flags: dict[str, Any] = {"output_format": "dict", "encoding": _iconv_name(encoding)}
    read: Any
    if contents.format == "stata":
        read = pyreadstat.read_dta
    elif contents.format == "sas":
        read = pyreadstat.read_xport if contents.data[:1] == b"H" else pyreadstat.read_sas7bdat
    elif contents.data[:1] != b"$":  # A portable file, which has no encoding.
        read, flags = pyreadstat.read_por, {"output_format": "dict"}
    else:  # Only with this flag does it tell which values are declared missing.
        read, flags["user_missing"] = pyreadstat.read_sav, True
    _nothing, about = read(io.BytesIO(contents.data), metadataonly=True, **flags)
    check_cells(contents.name, about.number_rows or 0, about.number_columns, len(contents.data))
    values, about = read(io.BytesIO(contents.data), **flags)
    return values, about


def _iconv_name(encoding: str | None) -> str | None:
    return encoding and encoding.replace("mac_roman", "macintosh").replace("latin-1", "latin1")


def _catalogue_labels(path: Path | None, about: Any) -> dict[str, dict[Code, str]]:
    """SAS keeps value labels in a file of their own, beside the table."""
    if path is None or path.suffix.lower() != ".sas7bdat":
        return {}
    beside = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    if not (catalogue := next(filter(Path.is_file, beside), None)):
        return {}
    found: Any = pyreadstat.read_sas7bcat(catalogue, output_format="dict")[1].value_labels
    formats = {_format_name(name): labels for name, labels in found.items()}
    used = {name: _format_name(each) for name, each in about.variable_to_label.items()}
    return {name: formats[each] for name, each in used.items() if each in formats}


def _format_name(written: str) -> str:
    """Without its width: `sexf8.` is `SEXF`."""
    return written.rstrip("0123456789.").upper()


def _declared_missing(
    ranges: list[dict[str, Any]] | None, cells: list[Any], labels: Collection[Code]
) -> set[Code]:
    """The single values that are declared, and those of a range that have a row or a label."""
    if not ranges:
        return set()
    single = {each["lo"] for each in ranges if each["lo"] == each["hi"]}
    seen = {cell for cell in (*cells, *labels) if cell is not None}
    return single | {c for c in seen if any(each["lo"] <= c <= each["hi"] for each in ranges)}


def _array(cells: list[Any], absent: set[Code], stored_type: str) -> Any:
    """These programs have no missing text but the empty one."""
    gone = {"", *absent}
    values = pa.array([None if cell in gone or cell != cell else cell for cell in cells])
    is_single = stored_type == "float" and pa.types.is_floating(values.type)
    return values.cast(pa.float32()) if is_single else values


def _wanted_as_codes(names: list[str], options: ReadOptions) -> set[int]:
    """The columns whose numbers the user or a model asks for, in place of their labels."""
    names = given_names(options, len(names)) if options.names else names
    told = {at for at, kind in wanted_kinds(names, options).items() if kind != "categorical"}
    specs = matching_specs(names, options).items()
    return told | {at for at, s in specs if not any(isinstance(c, str) for c in s.categories)}


def _unreadable(name: str, error: Exception) -> RamitaError:
    if isinstance(error, UnicodeError) or any(
        word in str(error) for word in ("encoding", "character set")
    ):
        return RamitaError(
            _(
                "The text in {name} can't be decoded. Name its encoding with {told}.",
                name=name,
                told=as_flag("encoding"),
            )
        )
    return damaged(name)
