"""`learn`: the tree for a table, and how the whole way of learning does on unseen rows."""

from dataclasses import replace
from typing import Any

from ramita.explain.rates import positive_of, segments
from ramita.messages import multilingual
from ramita.study.backend import backend_for
from ramita.study.judging import sizes_to_show, validation_of
from ramita.study.recording import record_of
from ramita.study.request import request_of
from ramita.study.result import Study
from ramita.study.settling import settle
from ramita.validation.experiment import Progress


@multilingual
def learn(
    data: Any,
    target: str,
    *,
    test: Any = None,
    workers: int | None = None,
    scheduler: str | None = None,
    lang: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Study:
    """Learn the smallest tree that predicts `target` well, and judge it on unseen rows.

    data, test   a path, a dataframe or a Table; with `test`, it is judged on that, not by folds
    workers      for a glob, a folder or a Dask dataframe: how many local Dask workers to start
    scheduler    or else the address of a Dask cluster
    lang         "en" or "es", for errors and for printing the study; by default, the locale's
    progress     called with the steps done and their total
    options      the flags of `ramita learn`, with `_` for `-`: those about the table, such as
                 `ignore`, `weight` or `group`; those of `TreeClassifier`, such as `positive`,
                 `leaves` or `costs`; and those of `read_table`, such as `sheet` or `decimal`

    >>> print(learn("penguins.csv", target="species", max_leaf_nodes=4))  # doctest: +SKIP
    """
    request = request_of(target, options)
    with backend_for(data, request, workers, scheduler, progress) as backend:
        job = settle(request, backend.profile, backend.find_groups)
        dataset = backend.select(job.problem, job.columns, test)
        fit = dataset.fit(job.recipe)
        sizes = sizes_to_show(fit)
        trees = [fit.tree, *fit.at_sizes(sizes)]
        training, held_out = dataset.tally(trees), dataset.hold_out(job.recipe, trees, sizes)
        some_rows = dataset.some_rows()
    validation = validation_of(job.problem, trees, training, held_out, sizes, some_rows)
    validation = replace(validation, trace_learning=dataset.learning_curve(job.recipe))
    tree = replace(
        fit.tree,
        provenance=request.provenance(backend.profile),
        record=record_of(fit.tree, validation, some_rows),
    )
    on_test = None if test is None else held_out.repeats[0][0].held_out[0]
    by_leaf = None
    if positive_of(tree) is not None:
        by_leaf = segments(tree, on_test or training[0], held_out=on_test is not None)
    return Study(job.summary, tree, validation, dataset.worksheets(tree), by_leaf)
