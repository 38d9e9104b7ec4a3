"""`check`, on a table in memory or on a cluster."""

from dataclasses import fields, replace
from functools import partial
from os import PathLike
from typing import Any

from ramita.cluster import is_for_cluster, require_dask
from ramita.errors import RamitaError
from ramita.files import FilePath
from ramita.messages import _, multilingual
from ramita.options import StudyOptions
from ramita.problem import Target
from ramita.read import ReadOptions
from ramita.study.checking.counts import count_rows, learnt_amounts
from ramita.study.checking.result import Check
from ramita.study.checking.then_and_now import check_of
from ramita.study.request import refuse_unknown
from ramita.study.tables import table_of
from ramita.table import ColumnSpec
from ramita.tree import Tree, load
from ramita.validation.experiment import Progress


@multilingual
def check(
    tree: Tree | FilePath,
    data: Any,
    *,
    weight: str | None = None,
    count: str | None = None,
    by: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    lang: str | None = None,
    progress: Progress | None = None,
    **reading: Any,
) -> Check:
    """Compare new rows with those that a tree learnt from and, if they have the target's column,
    its figures on them with those that it had.

    tree           a Tree, or the path of a saved one
    data           a path, a dataframe or a Table; for a cluster, as in `learn`
    weight, count  the columns of sampling weights, and of how many equal rows each stands for
    by             a column, for the figures of each of its groups
    reading        the options of `read_table`, such as `sheet` or `decimal`

    >>> check(ramita.load("model.json"), "march.csv").status  # doctest: +SKIP
    'holds'
    """
    model = load(tree) if isinstance(tree, str | PathLike) else tree
    if not isinstance(model, Tree):
        raise RamitaError(_("check needs a tree: study.tree, classifier.tree_ or a saved model."))
    refuse_unknown(reading, {each.name for each in fields(ReadOptions)})
    extra = [name for name in (weight, count, by) if name is not None]
    options = _reading_for(model, ReadOptions(**reading).with_amounts(weight, count), extra)
    counter = partial(count_rows, model, StudyOptions(weight=weight, count=count), by)
    if not is_for_cluster(data, workers, scheduler):
        table = table_of(data, options)
        return replace(check_of(model, counter(table), table.notes, by), table=table)
    require_dask()
    from ramita.cluster.connection import connect
    from ramita.cluster.summing import sum_over_parts

    with connect(workers, scheduler, progress) as cluster:
        cluster.passes_left = 3
        counts, notes = sum_over_parts(cluster, data, options, extra, counter)
    return check_of(model, counts, notes, by)


def _reading_for(tree: Tree, reading: ReadOptions, extra: list[str]) -> ReadOptions:
    """The columns that the tree doesn't ask about may hold anything, or be absent."""
    needed = {*(spec.name for spec in tree.used_columns), *extra}
    unused = tuple(spec.name for spec in tree.columns if spec.name not in needed)
    offered = {spec.name for spec in tree.columns}
    amounts = [
        ColumnSpec(name, "numeric") for name in learnt_amounts(tree).values() if name not in offered
    ]
    specs = (*tree.columns, Target.of_tree(tree).spec, *amounts)
    return replace(reading, specs=specs, unused=unused)
