"""New rows, reduced to counts that add up, so that a table may come whole or in parts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ramita.metrics import check_group_count
from ramita.metrics.columns import as_groups
from ramita.options import StudyOptions
from ramita.problem import Sample, Target
from ramita.problem.sample import sample_of
from ramita.problem.weights import Floats
from ramita.table import Column, Label, Table, match_column
from ramita.tree import Tally, Tree
from ramita.tree.record import Histogram

NEW_CLASS, NO_OUTCOME = -2, -1
"""A tally of new rows has the tree's classes, and then these two."""
_LABELS_NAMED = 5


@dataclass(frozen=True, eq=False)
class NewCounts:
    tally: Tally
    by_group: Mapping[str, Tally]
    bins: tuple[Floats, ...]
    """The weight in each bin of each of `histograms_for(tree)`."""
    new_labels: frozenset[Label]
    """The outcomes that the tree never saw."""
    unseen: Mapping[str, tuple[str, ...]]
    """By column, the first few in alphabetical order of the labels that the tree doesn't list."""

    def __add__(self, other: Self) -> Self:
        groups = dict(self.by_group)
        for group, tally in other.by_group.items():
            groups[group] = groups[group] + tally if group in groups else tally
        bins = tuple(ours + theirs for ours, theirs in zip(self.bins, other.bins, strict=True))
        unseen = {name: _first(ours + other.unseen[name]) for name, ours in self.unseen.items()}
        new_labels = self.new_labels | other.new_labels
        return type(self)(self.tally + other.tally, groups, bins, new_labels, unseen)


def histograms_for(tree: Tree) -> tuple[Histogram, ...]:
    """With no record there are no shares, but new labels and missing values can be counted."""
    if tree.record is not None:
        return tree.record.histograms
    return tuple(Histogram(spec.name, categories=spec.categories) for spec in tree.used_columns)


def learnt_amounts(tree: Tree) -> dict[str, str]:
    """The columns of weights and counts that it was learnt with. New rows that have them use them,
    or like would not be compared with like."""
    options = tree.provenance.options if tree.provenance else {}
    return {role: str(options[role]) for role in ("weight", "count") if role in options}


def count_rows(tree: Tree, amounts: StudyOptions, by: str | None, table: Table) -> NewCounts:
    outcomes, new_labels = _outcomes(tree, table)
    own = {role: name for role, name in learnt_amounts(tree).items() if name in table}
    amounts = StudyOptions(
        weight=amounts.weight or own.get("weight"), count=amounts.count or own.get("count")
    )
    sample, _dropped = sample_of(table, outcomes, amounts)
    if not tree.named and tree.target in table and len(table.columns) > len(tree.columns):
        sample = replace(sample, table=sample.table.drop(tree.target))
    columns = {column.name: column for column in tree.line_up(sample.table).values()}
    bins = tuple(
        np.bincount(each.bins_of(columns[each.column]), sample.weights, each.n_bins).astype(float)
        for each in histograms_for(tree)
    )
    groups = {} if by is None else _by_group(tree, sample, by)
    unseen = {
        spec.name: _first(map(str, columns[spec.name].categories[len(spec.categories) :]))
        for spec in tree.used_columns
    }
    return NewCounts(sample.tally(tree), groups, bins, new_labels, unseen)


def _first(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(labels))[:_LABELS_NAMED])


def _outcomes(tree: Tree, table: Table) -> tuple[Column, frozenset[Label]]:
    known = len(tree.classes)
    codes, new_labels = np.full(len(table), known + 1, np.int32), frozenset[Label]()
    offered = {spec.name for spec in tree.columns}
    if name := match_column([each for each in table.names if each not in offered], tree.target):
        labels = Target.of_tree(tree).classes_in(table[name])
        codes = np.where(labels.missing, codes, np.minimum(labels.values, known))
        new_labels = frozenset(labels.categories[known:])
    return Column(tree.target, "categorical", codes, tuple(range(known + 2))), new_labels


def _by_group(tree: Tree, sample: Sample, by: str) -> dict[str, Tally]:
    groups = as_groups(sample.table[by])
    codes = np.unique(groups.values).tolist()
    check_group_count(len(codes), groups.name)
    return {
        str(groups.categories[code]): sample.take(np.flatnonzero(groups.values == code)).tally(tree)
        for code in codes
    }
