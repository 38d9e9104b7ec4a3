"""From a sheet of text to a table, by the options and by a model's kinds."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag, listed
from ramita.read.naming import Sheet
from ramita.read.options import ReadOptions, given_names
from ramita.table import Column, ColumnSpec, Kind, Reading, Source, Table, conform, find_column
from ramita.table.convert import positions_of
from ramita.table.matching import name_key
from ramita.table.text import Cells, Hints, Spelling, TextColumn, convert, decide, notes_on
from ramita.table.text.numbers import number_of
from ramita.threads import map_threads, thread_count

_ROWS_WORTH_THREADS = 50_000
_MOST_NOTES_ALIKE = 5
_AS_TYPED = Reading()
_STORED_MOMENT = re.compile(r"(9999-99-99)? ?(9+:99:99(\.9+)?)?")


@dataclass(frozen=True, eq=False)
class Rows:
    """A table, and each column's cells as they were typed; `None` where they never were text."""

    table: Table
    cells: Sequence[Cells | None] = ()


def typed_table(sheet: Sheet, source: Source, options: ReadOptions) -> Table:
    """Empties `sheet.columns`, so that each column's text is freed as soon as it is converted."""
    names = _names_for_model(sheet, options)
    kinds, specs = wanted_kinds(names, options), matching_specs(names, options)
    unused = {name_key(name) for each in options.unused for name in (each, *each.split(","))}
    needed = [
        at in specs or not (name_key(name) in unused or options.specs)
        for at, name in enumerate(names)
    ]
    columns = {
        at: TextColumn(name, cells, sheet.rows, kinds.get(at), specs.get(at), needed[at])
        for at, (name, cells) in enumerate(zip(names, sheet.columns, strict=True))
    }
    sheet.columns.clear()
    threads = threads_for(len(sheet.rows))
    on_threads = partial(map_threads, threads=threads)
    decisions = decide(list(columns.values()), hints_of(options, source.separator), on_threads)
    decimal = options.decimal or decimal_shown(columns, [each for each, _notes in decisions])

    def finish(at: int) -> tuple[Column, list[Note]]:
        text, (spelling, notes) = columns.pop(at), decisions[at]
        column = convert(text.name, text.cells, spelling)
        stored = sheet.stored.get(at, _AS_TYPED)
        if source.format == "workbook" or stored != _AS_TYPED:
            column = replace(column, reading=_as_stored(column.reading, stored, source))
        notes = notes + notes_on(text, spelling, column) if text.needed else []
        if source.format == "workbook":  # The sheet's own note tells of them all.
            notes = [note for note in notes if note.code != "error_cells"]
        return by_spec(column, text.spec), notes

    finished = map_threads(finish, range(len(names)), threads)
    return Table(
        tuple(column for column, _notes in finished),
        len(sheet.rows),
        notes=(*sheet.notes, *_abridged(finished)),
        source=replace(source, decimal=decimal, header_row=sheet.header_row),
    )


def _as_stored(reading: Reading, stored: Reading, source: Source) -> Reading:
    """A workbook's cells were made text in order to be typed, but pandas loads what they were."""
    if source.format == "workbook" and reading.forms and not reading.bounds:
        if stored.scale != 1:
            reading = replace(reading, stored="number", forms=())
        elif all(map(_STORED_MOMENT.fullmatch, reading.forms)):
            reading = replace(reading, stored="time" if reading.time else "date", forms=())
    kind = stored.stored or reading.stored
    return replace(reading, stored_name=stored.stored_name, scale=stored.scale, stored=kind)


def threads_for(rows: int) -> int:
    return thread_count(None) if rows >= _ROWS_WORTH_THREADS else 1


def hints_of(options: ReadOptions, separator: str | None = None) -> Hints:
    return Hints(
        options.decimal,
        options.day_first,
        options.missing,
        options.exact_labels,
        separator,
        options.missing_by_column,
        options.amounts,
    )


def wanted_kinds(names: Sequence[str], options: ReadOptions) -> dict[int, Kind]:
    """The kinds that the options give, by position. Raises if they name a column that is absent."""
    for name, _marker in options.missing_by_column:
        find_column(names, name)
    kinds: dict[int, Kind] = {}
    wanted: dict[Kind, tuple[str | int, ...]] = {
        "categorical": options.categorical,
        "numeric": options.numeric,
        "date": options.date,
    }
    for kind, columns in wanted.items():
        for at in positions_of(columns, names):
            if kinds.setdefault(at, kind) != kind:
                raise RamitaError(_("Column “{name}” is given two kinds.", name=names[at]))
    return kinds


def codes_among(names: Sequence[str], options: ReadOptions) -> set[int]:
    """The positions of the columns that the options or the model take as labels."""
    names = given_names(options, len(names)) if options.names else names
    specs = matching_specs(names, options)
    learnt = {at for at, spec in specs.items() if spec.kind == "categorical"}
    return learnt | positions_of(options.categorical, names)


def matching_specs(names: Sequence[str], options: ReadOptions) -> dict[int, ColumnSpec]:
    """A model's columns by their position in the file: by exact name, else by a clear likeness."""
    by_name = {spec.name: spec for spec in options.specs}
    found = {at: by_name.pop(name) for at, name in enumerate(names) if name in by_name}
    if by_name:
        by_key = {name_key(name): spec for name, spec in by_name.items()}
        keys = {at: name_key(name) for at, name in enumerate(names) if at not in found}
        uses = Counter([*keys.values(), *map(name_key, by_name)])
        found |= {at: by_key[key] for at, key in keys.items() if key in by_key and uses[key] == 2}
    unused = set(options.unused)
    return {at: spec for at, spec in found.items() if spec.name not in unused}


def by_spec(column: Column, spec: ColumnSpec | None) -> Column:
    """`column` as the model knows it, under the name that the file gives it."""
    return conform(column, replace(spec, name=column.name)) if spec else column


def _names_for_model(sheet: Sheet, options: ReadOptions) -> list[str]:
    """A file with no header, and just as many columns as the model, has them in its order."""
    names = [spec.name for spec in options.specs]
    if sheet.header_row or options.names or set(names) & set(sheet.names):
        return sheet.names
    if len(names) != len(sheet.names):
        if set(names) <= set(options.unused):
            return sheet.names
        raise RamitaError(
            _(
                "The file seems to have no row of names, and other columns than the tree "
                "({found:,} against {expected:,}). Name them with {names_flag}, as when it "
                "learnt, or use {header_row}.",
                found=len(sheet.names),
                expected=len(names),
                header_row=as_flag("header_row"),
                names_flag=as_flag("names"),
            )
        )
    text = _("The file has no names, so its columns were taken as {names}.", names=listed(names, 8))
    sheet.notes[:] = [note for note in sheet.notes if note.code != "no_header"]
    sheet.notes.append(Note("names_from_model", text))
    return names


def decimal_shown(columns: dict[int, TextColumn], spellings: list[Spelling]) -> str | None:
    """The decimal mark of most of the columns that show one."""
    marks = Counter(
        spelling.decimal
        for column, spelling in zip(columns.values(), spellings, strict=True)
        if spelling.decimal
        and any(n.mark or n.is_ambiguous for n in map(number_of, column.cells.census) if n)
    )
    return marks.most_common(1)[0][0] if marks else None


def _abridged(finished: list[tuple[Column, list[Note]]]) -> list[Note]:
    """The columns' notes. Past the first few of a kind, only the columns are named."""
    kept, seen = [], Counter[str]()
    others: dict[str, list[str]] = {}
    for column, notes in finished:
        for note in notes:
            seen[note.code] += 1
            if seen[note.code] <= _MOST_NOTES_ALIKE:
                kept.append(note)
            else:
                others.setdefault(note.code, []).append(column.name)
    for code, names in others.items():
        last = max(at for at, note in enumerate(kept) if note.code == code)
        text = _("The same was done in {names}.", names=listed(names, most=20))
        kept.insert(last + 1, Note(code, text))
    return kept
