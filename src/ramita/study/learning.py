"""`learn`: the tree for a table, and how the whole way of learning does on unseen rows."""

from dataclasses import replace
from typing import Any

from ramita.explain.rates import Segments, positive_of, segments
from ramita.grow import Recipe
from ramita.messages import Note, multilingual
from ramita.problem.profile import TableProfile
from ramita.study.alternatives import find_alternatives
from ramita.study.attempt import Attempt, attempt
from ramita.study.backend import Dataset, backend_for
from ramita.study.request import Request, request_of
from ramita.study.result import Study
from ramita.study.settling import Job, settle
from ramita.study.stability import stability_of
from ramita.tree import Tree
from ramita.validation import Validation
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
        chosen = attempt(dataset, job.recipe, request.provenance(backend.profile))
    return study_of(chosen, dataset, job, request, backend.profile, on_test=test is not None)


def study_of(
    chosen: Attempt,
    dataset: Dataset,
    job: Job,
    request: Request,
    profile: TableProfile,
    *,
    on_test: bool = False,
) -> Study:
    alternatives, notes = find_alternatives(dataset, job.recipe, chosen, request, profile)
    return Study(
        data=job.summary,
        tree=chosen.tree,
        validation=_with_notes(chosen.validation, notes),
        prepare_worksheets=dataset.worksheets(chosen.tree),
        segments=_segments(chosen, on_test=on_test),
        stability=stability_of(chosen.held_out),
        alternatives=tuple(alternatives),
        plain_mean_cost=_plain_mean_cost(dataset, job.recipe, chosen.tree),
    )


def _with_notes(validation: Validation, notes: list[Note]) -> Validation:
    return replace(validation, warnings=(*validation.warnings, *notes)) if notes else validation


def _segments(chosen: Attempt, *, on_test: bool) -> Segments | None:
    if positive_of(chosen.tree) is None:
        return None
    tally = chosen.held_out.repeats[0][0].held_out[0] if on_test else chosen.training
    return segments(chosen.tree, tally, held_out=on_test)


def _plain_mean_cost(dataset: Dataset, recipe: Recipe, tree: Tree) -> float | None:
    if not recipe.column_costs:
        return None
    plain = dataset.fit(replace(recipe, column_costs=None)).tree
    return replace(plain, constraints=tree.constraints).mean_cost
