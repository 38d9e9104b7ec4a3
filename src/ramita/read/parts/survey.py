"""The first pass over a table's parts: their columns' names, and a sketch of their text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed, quoted
from ramita.read.options import ReadOptions
from ramita.read.parts.part import Piece, first_notes, notes_from
from ramita.read.parts.text_sketch import TextSketch, merged_text_sketches, text_sketch_of
from ramita.table import Source
from ramita.table.retyping import cells_of
from ramita.table.text.markers import SAMPLED_ROWS


@dataclass(frozen=True, eq=False)
class FileSurvey:
    """What a first pass finds, before any column is typed."""

    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By origin."""
    sources: dict[str, Source] = field(default_factory=dict)
    sketches: dict[str, TextSketch] = field(default_factory=dict)
    notes: Sequence[Note] = ()
    untyped: frozenset[str] = frozenset()
    """The columns of text files, and those that folders give."""

    @property
    def columns(self) -> tuple[str, ...]:
        """In the first file's order. Raises if any file differs from most."""
        files = {source.format == "parquet": name for name, source in self.sources.items()}
        if len(files) > 1:
            raise RamitaError(
                _(
                    "{one} is a Parquet file and {other} is not. Use a glob that matches one kind.",
                    one=files[True],
                    other=files[False],
                )
            )
        usual = Counter(map(frozenset, self.names.values())).most_common(1)[0][0]
        model = next(origin for origin, names in self.names.items() if set(names) == usual)
        for origin, names in self.names.items():
            if lacking := [name for name in self.names[model] if name not in names]:
                raise _other_columns(model, origin, lacking)
            if extra := [name for name in names if name not in usual]:
                raise _other_columns(origin, model, extra)
        return self.names[model]


def survey_of(share: Sequence[Piece], reading: ReadOptions) -> FileSurvey:
    found = FileSurvey()
    for piece in share:
        for part in piece.parts(reading, None):
            texts = part.cells | {name: cells_of(column) for name, column in part.columns.items()}
            own = FileSurvey(
                {part.origin: tuple(part.names)},
                {part.origin: part.source} if part.source else {},
                {
                    name: text_sketch_of(cells, part.origin, part.rows)
                    for name, cells in texts.items()
                },
                notes_from(part.origin, part.notes),
                frozenset(part.cells),
            )
            found = merged_surveys([found, own])
    return found


def first_numbers(
    reading: ReadOptions, wanted: Sequence[str], share: Sequence[Piece]
) -> list[dict[str, NDArray[np.float64]]]:
    """For each of a share's first parts, those of its `wanted` columns that are plain numbers."""
    found, left = [], SAMPLED_ROWS
    for part in (part for piece in share for part in piece.parts(reading, wanted)):
        plain = (c for c in part.columns.values() if c.kind == "numeric" and not c.reading.time)
        found.append({column.name: column.values[:left].copy() for column in plain})
        if (left := left - len(part.rows)) <= 0:
            break
    return found


def merged_surveys(surveys: list[FileSurvey]) -> FileSurvey:
    columns = dict.fromkeys(name for survey in surveys for name in survey.sketches)
    names: dict[str, tuple[str, ...]] = {}
    for origin, found in (pair for survey in surveys for pair in survey.names.items()):
        names[origin] = max(names.get(origin, ()), found, key=len)
    return FileSurvey(
        names,
        {origin: source for survey in surveys for origin, source in survey.sources.items()},
        {
            name: merged_text_sketches(
                [each.sketches[name] for each in surveys if name in each.sketches]
            )
            for name in columns
        },
        first_notes(note for survey in surveys for note in survey.notes),
        frozenset(name for survey in surveys for name in survey.untyped),
    )


def _other_columns(has: str, lacks: str, names: list[str]) -> RamitaError:
    return RamitaError(
        _(
            "The files must have the same columns, but {one} has {names} and {other} does not.",
            one=has,
            other=lacks,
            names=listed(map(quoted, names), most=5),
        )
    )
