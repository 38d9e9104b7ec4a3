"""One spelling for each column of text, decided for all the parts and applied to each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.read.options import ReadOptions
from ramita.read.parts.part import Part, Piece, naming, notes_from
from ramita.read.parts.survey import FileSurvey
from ramita.read.retype import with_kinds
from ramita.read.typed import by_spec, decimal_shown, hints_of, matching_specs, wanted_kinds
from ramita.table import Column, ColumnSpec, Kind, Source, Table
from ramita.table.retyping import cells_of
from ramita.table.text import Cells, Spelling, TextColumn, convert, decide, notes_on
from ramita.table.text.ambiguity import date_orders
from ramita.table.text.notes import strays_in

_FEW_LABELS = 20
_FEW_STRAYS = 5
_KINDS = ("categorical", "numeric", "date")


@dataclass(frozen=True, eq=False)
class TableSchema:
    """How to type some columns of any part."""

    names: tuple[str, ...]
    reading: ReadOptions
    kinds: Mapping[str, Kind]
    specs: Mapping[str, ColumnSpec]
    spellings: Mapping[str, Spelling]
    notes: tuple[Note, ...]
    source: Source | None
    """The first file's, with the decimal mark of them all."""
    losing_labels: frozenset[str]
    """The columns of numbers that have other cells too, which would count as labels."""

    def tables(
        self, share: Sequence[Piece], copied: Sequence[str] = ()
    ) -> Iterator[tuple[Part, Table]]:
        """Each part has the `copied` columns too, and its table has not."""
        kinds = {name: spec.kind for name, spec in self.specs.items()} | dict(self.kinds)
        labels = tuple(name for name, kind in kinds.items() if kind == "categorical")
        reading = replace(self.reading, categorical=labels)
        for piece in share:
            for part in piece.parts(reading, copied or self.names):
                if len(part.rows):
                    yield part, self.table(part)

    def table(self, part: Part) -> Table:
        notes: list[Note] = []
        with naming(part.origin):
            columns = tuple(self._column(name, part, notes) for name in self.names)
        return Table(columns, len(part.rows), notes=tuple(notes_from(part.origin, notes)))

    def _column(self, name: str, part: Part, notes: list[Note]) -> Column:
        if name in part.cells:
            column = self._from_text(name, part.cells[name], part, notes)
            stored = replace(column.reading, stored_name=part.stored_names.get(name))
            return replace(column, reading=stored)
        if name not in part.columns:  # A column with no name, in a stretch where it is empty.
            return Column(name, "numeric", np.full(len(part.rows), np.nan))
        if name in part.texts and name in self.spellings:
            column = self._from_text(name, cells_of(part.columns[name]), part, notes)
            return replace(column, reading=replace(column.reading, stored="text"))
        kinds = {kind: (0,) * (self.kinds.get(name) == kind) for kind in _KINDS}
        specs = (replace(self.specs[name], name=name),) if name in self.specs else ()
        own = hints_of(replace(self.reading, missing=())).missing_for(name)
        markers = tuple((name, marker) for marker in own)
        alone: dict[str, Any] = {"specs": specs, "missing_by_column": markers, **kinds}
        reading = replace(self.reading, unused=(), names=(), **alone)
        table = with_kinds(Table((part.columns[name],), len(part.rows)), reading)
        notes += table.notes
        return table.columns[0]

    def _from_text(self, name: str, cells: Cells, part: Part, notes: list[Note]) -> Column:
        text = TextColumn(name, cells, part.rows, self.kinds.get(name), self.specs.get(name))
        spelling = self.spellings[name]
        column = convert(name, cells, spelling)
        # What holds for the whole column was told once, when its spelling was decided.
        if strays := [n for n in notes_on(text, spelling, column) if n.code == "stray_cells"]:
            _refuse_another_spelling(text, spelling, column, self.reading)
        notes += strays
        return by_spec(replace(column, as_labels=None), text.spec)


def schema_of(survey: FileSurvey, reading: ReadOptions, wanted: Sequence[str]) -> TableSchema:
    """For the `wanted` columns. The others may be spelt in any way."""
    names = survey.columns
    kinds = {names[at]: kind for at, kind in wanted_kinds(names, reading).items()}
    specs = {names[at]: spec for at, spec in matching_specs(names, reading).items()}
    separators = {source.separator for source in survey.sources.values()}
    hints = hints_of(reading, separators.pop() if len(separators) == 1 else None)
    told = kinds.keys() | specs.keys()
    needed = (told | survey.untyped).intersection(wanted)
    texts = [
        sketch.sample(name, kinds.get(name), specs.get(name), needed=name in needed)
        for name, sketch in survey.sketches.items()
        if name in told | survey.untyped or sketch.different_cells > _FEW_LABELS
    ]
    spellings, notes, losing = {}, list(survey.notes), set()
    decisions = decide(texts, hints)
    for text, (spelling, guesses) in zip(texts, decisions, strict=True):
        if text.name in wanted and (text.name in survey.untyped or spelling.kind != "categorical"):
            column = convert(text.name, text.cells, spelling)
            with_forms = replace(spelling.reading, forms=column.reading.forms)
            spellings[text.name] = replace(spelling, reading=with_forms)
            if column.as_labels is not None:
                losing.add(text.name)
            found = notes_on(text, spelling, column)
            notes += [*guesses, *(note for note in found if note.code != "stray_cells")]
    if source := next(iter(survey.sources.values()), None):
        shown = decimal_shown(dict(enumerate(texts)), [spelling for spelling, _notes in decisions])
        source = replace(source, decimal=reading.decimal or shown)
    return TableSchema(
        tuple(dict.fromkeys(wanted)),
        reading,
        kinds,
        specs,
        spellings,
        tuple(notes),
        source,
        frozenset(losing),
    )


def _refuse_another_spelling(
    text: TextColumn, spelling: Spelling, column: Column, reading: ReadOptions
) -> None:
    """Stray cells are missing values, unless they show that a file is written in its own way."""
    if spelling.kind == "date" and reading.day_first is None:
        orders = date_orders(text)
        if (other := orders.month_first if spelling.day_first else orders.day_first).any():
            raise RamitaError(
                _(
                    "In column “{name}”, {cell} has the day and the month the other way round "
                    "from most dates.",
                    name=text.name,
                    cell=text.example(other),
                )
            )
    strays = strays_in(text.cells, spelling, column)
    present = int(np.count_nonzero(~column.missing))
    if text.kind is None and np.count_nonzero(strays) > max(present, _FEW_STRAYS):
        raise RamitaError(
            _(
                "Column “{name}” has text, such as {cell}, where other files have numbers or "
                "dates. Mend it, or name it with --categorical, --numeric or --date.",
                name=text.name,
                cell=text.example(strays),
            )
        )
