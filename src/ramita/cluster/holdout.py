"""Where the rows of a separate test table end, in each of some trees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.connection import Cluster
from ramita.cluster.parts import Piece, first_notes, notes_from
from ramita.cluster.schema import TableSchema, schema_of, survey_of
from ramita.cluster.sources import Shares, shares_of
from ramita.errors import RamitaError
from ramita.messages import Note, _, listed
from ramita.read import ReadOptions
from ramita.read.typed import matching_specs
from ramita.table import ColumnSpec, Label
from ramita.table.categories import recode
from ramita.tree import Tree


@dataclass(frozen=True, eq=False)
class Landings:
    rows: list[NDArray[np.int64]]
    """For each tree, by node and class; none but at the leaves."""
    dropped_rows: int = 0
    notes: Sequence[Note] = ()


@dataclass(frozen=True, eq=False)
class HeldOutTable:
    shares: Shares
    schema: TableSchema
    """The target is its last column."""
    class_codes: Mapping[Label, int]

    def landings(self, trees: Sequence[Tree]) -> Landings:
        work = partial(_land, schema=self.schema, trees=trees, class_codes=self.class_codes)
        found = self.shares.cluster.merge(self.shares.map(work), _merged)
        if not found.rows[0].any():
            raise RamitaError(
                _("The test table has no rows with a “{name}”.", name=trees[0].target)
            )
        return replace(found, notes=(*self.schema.notes, *found.notes))


def open_test(
    cluster: Cluster,
    data: Any,
    reading: ReadOptions,
    specs: Sequence[ColumnSpec],
    class_codes: Mapping[Label, int],
) -> HeldOutTable:
    """`specs` ends with the target's, whose categories are the keys of `class_codes`."""
    reading = replace(reading, specs=tuple(specs))
    shares = shares_of(cluster, data, reading)
    survey = survey_of(shares, reading)
    names = survey.columns
    found = {spec.name: names[at] for at, spec in matching_specs(names, reading).items()}
    if lacking := [spec.name for spec in specs if spec.name not in found]:
        raise RamitaError(
            _("The test table has no column “{name}”. It needs the same columns.", name=lacking[0])
        )
    schema = schema_of(survey, reading, [found[spec.name] for spec in specs])
    return HeldOutTable(shares, schema, class_codes)


def _land(
    share: Sequence[Piece],
    schema: TableSchema,
    trees: Sequence[Tree],
    class_codes: Mapping[Label, int],
) -> Landings:
    found = [Landings([np.zeros_like(tree.counts) for tree in trees])]
    for part, table in schema.tables(share):
        truth = table.columns[-1]
        if new := truth.categories[len(class_codes) :]:
            raise RamitaError(
                _(
                    "In {file}, “{name}” has labels that the tree never saw: {new}.",
                    file=part.origin,
                    name=truth.name,
                    new=listed(new, most=5),
                )
            )
        known = ~truth.missing
        labels = recode(truth.values[known], list(class_codes.values()))
        rows = [_by_leaf(tree, tree.apply(table, n_jobs=1)[known], labels) for tree in trees]
        notes = [*table.notes, *notes_from(part.origin, trees[0].notes_on(table))]
        found = [_merged([*found, Landings(rows, len(table) - len(labels), notes)])]
    return found[0]


def _by_leaf(tree: Tree, leaves: NDArray[np.int32], labels: NDArray[np.int32]) -> NDArray[np.int64]:
    cells = leaves * np.intp(len(tree.classes)) + labels
    return np.bincount(cells, minlength=tree.counts.size).reshape(tree.counts.shape)


def _merged(landings: list[Landings]) -> Landings:
    return Landings(
        [np.sum(rows, axis=0) for rows in zip(*(each.rows for each in landings), strict=True)],
        sum(each.dropped_rows for each in landings),
        first_notes(note for each in landings for note in each.notes),
    )
