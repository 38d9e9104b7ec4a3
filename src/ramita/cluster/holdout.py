"""Where the rows of a separate test table go, in each of some trees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import add
from typing import Self

import numpy as np

from ramita.cluster.amounts import Amounts
from ramita.cluster.summing import summed
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.messages import Note, _, listed
from ramita.options import StudyOptions
from ramita.problem import Target
from ramita.problem.sample import about_test_table, dropped_notes, options_for_test
from ramita.read.parts.part import Part, first_notes, notes_from
from ramita.read.parts.schema import TableSchema
from ramita.read.typed import matching_specs
from ramita.table import Table
from ramita.tree import Tally, Tree
from ramita.validation import Scheme
from ramita.validation.held_out import FoldTallies, HeldOut


@dataclass(frozen=True, eq=False)
class _Tallies:
    by_tree: list[Tally]
    dropped_rows: int
    notes: list[Note]

    def __add__(self, other: Self) -> Self:
        by_tree = list(map(add, self.by_tree, other.by_tree))
        notes = first_notes([*self.notes, *other.notes])
        return type(self)(by_tree, self.dropped_rows + other.dropped_rows, notes)


@dataclass(frozen=True, eq=False)
class HeldOutTable:
    table: DistributedTable
    schema: TableSchema
    target: Target
    options: StudyOptions

    @classmethod
    def open(cls, table: DistributedTable, target: Target, options: StudyOptions) -> Self:
        """`table` is read by the specs of the columns learnt from, and the target's."""
        found = {spec.name for spec in matching_specs(table.names, table.reading).values()}
        if lacking := [spec.name for spec in table.reading.specs if spec.name not in found]:
            raise RamitaError(
                _(
                    "The test table has no column “{name}”. It needs the same columns.",
                    name=lacking[0],
                )
            )
        own, notes = options_for_test(table.names, options)
        schema = table.schema([own.weight, own.count])
        return cls(table, replace(schema, notes=(*notes, *schema.notes)), target, own)

    def held_out(self, trees: Sequence[Tree]) -> HeldOut:
        name = self.target.name
        tally = partial(_tallies, trees, self.target, self.options)
        found, notes = summed(self.table, self.schema, tally)
        if not found.by_tree[0].rows.any():
            raise RamitaError(_("The test table has no rows with a “{name}”.", name=name))
        notes += [*found.notes, *dropped_notes(found.dropped_rows, name)]
        notes = about_test_table(notes)
        return HeldOut([[FoldTallies(trees, [], found.by_tree)]], Scheme(), notes)


def _tallies(
    trees: Sequence[Tree], target: Target, options: StudyOptions, part: Part, table: Table
) -> _Tallies:
    labels, classes = target.classes_in(table[target.name]), len(target.classes)
    if new := labels.categories[classes:]:
        raise RamitaError(
            _(
                "In {file}, “{name}” has labels that the tree never saw: {new}.",
                file=part.origin,
                name=labels.name,
                new=listed(new, most=5),
            )
        )
    amounts, by_tree = Amounts.of(part, table, target.name, options), []
    for tree in trees:
        where = tree.apply(table, n_jobs=1)[amounts.kept], labels.values[amounts.kept], classes
        rows, *weights = (tree.shape.totals(*where, each) for each in amounts.addends)
        by_tree.append(Tally(rows.astype(np.int64), *weights))
    return _Tallies(by_tree, amounts.dropped, notes_from(part.origin, trees[0].notes_on(table)))
