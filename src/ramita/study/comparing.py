"""`compare`: what does readability cost? The tree beside other models, on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.folds import Rows
from ramita.messages import Note, _, multilingual
from ramita.metrics import Answers, Evaluation
from ramita.study.memory import MemoryBackend, MemoryDataset
from ramita.study.request import request_of
from ramita.study.result import Comparison
from ramita.study.settling import settle
from ramita.validation.experiment import Progress, Scoring
from ramita.validation.held_out import answers_of

MOST_ROWS = 50_000
"""A larger table is sampled: the neighbours and the forest would take hours."""


@multilingual
def compare(
    data: Any,
    target: str,
    *,
    lang: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Ramita's tree beside the commonest class, nearest neighbours, logistic regression, a forest.

    The arguments are those of `learn`.
    """
    from ramita.study.rivals import RIVALS, Rivals  # Here, since `learn` needs no scikit-learn.

    request = request_of(target, options)
    backend = MemoryBackend(data, request)
    job = settle(request, backend.profile, backend.find_groups)
    problem, recipe = job.problem, job.recipe
    dataset, notes = _sampled(backend.select(problem, job.columns), recipe.random_state)
    tree = replace(dataset.fit(recipe).tree, provenance=request.provenance(backend.profile))
    experiment, in_a_fold = dataset.experiment(recipe, together=False)
    scoring, rivals = experiment.scoring, Rivals(dataset.sample, problem, recipe)

    def try_fold(train: Rows, test: Rows) -> list[Answers]:
        baseline, *others = rivals.answers(train, test)
        fold = dataset.try_fold(in_a_fold, [], train, test)
        return [baseline, answers_of(fold.trees[0], fold.held_out[0], fold.training[0]), *others]

    answers = experiment.over_folds(try_fold, progress)
    names = ("baseline", "tree", *RIVALS)
    final = answers_of(tree, *dataset.tally([tree]))
    finals = [final if name == "tree" else None for name in names]
    models = dict(zip(names, scoring.of_each(answers, finals), strict=True))
    metric = problem.aim.ranking_metric
    best = max(("tree", *names), key=lambda name: _merit(models[name], metric))
    by_fold = [dict(zip(names, fold, strict=True)) for repeat in answers for fold in repeat]
    plan = experiment.plan
    behind = _outside_interval(models["tree"], models[best], metric) and _loses_across_folds(
        by_fold, best, scoring, metric, plan.scheme.folds
    )
    return Comparison(
        data=job.summary,
        scheme=plan.scheme,
        models=models,
        tree=tree,
        aim=problem.aim.headline,
        metric=metric,
        best=best,
        clearly_behind=behind,
        notes=(*job.summary.notes, *notes, *tree.notes, *dataset.fold_notes(experiment)),
        prepare_worksheets=dataset.worksheets(tree),
    )


def _sampled(data: MemoryDataset, seed: int | None) -> tuple[MemoryDataset, list[Note]]:
    rows = len(data.sample)
    if rows <= MOST_ROWS:
        return data, []
    sample = np.sort(np.random.default_rng(seed).choice(rows, MOST_ROWS, replace=False))
    message = _(
        "The models are compared on {some:,} of the {rows:,} rows, chosen at random.",
        some=MOST_ROWS,
        rows=rows,
    )
    return data.take(sample), [Note("sampled_rows", message)]


def _merit(evaluation: Evaluation, metric: str) -> float:
    """The metric, signed so that more is better."""
    value = evaluation.metrics[metric].value
    return -np.inf if value is None else -value if metric == "cost" else value


def _outside_interval(tree: Evaluation, best: Evaluation, metric: str) -> bool:
    ours, theirs = tree.metrics[metric], best.metrics[metric].value
    if ours.low is None or ours.high is None or theirs is None:
        return False
    return not ours.low <= theirs <= ours.high


def _loses_across_folds(
    by_fold: Sequence[Mapping[str, Answers]], best: str, scoring: Scoring, metric: str, folds: int
) -> bool:
    """Nadeau and Bengio's corrected t-test on the folds' differences, one-sided at 5%."""
    from scipy.special import stdtrit

    merits = np.array(
        [[_merit(scoring.of(fold[name]), metric) for name in (best, "tree")] for fold in by_fold]
    )
    gaps = -np.diff(merits[np.isfinite(merits).all(axis=1)]).ravel()
    if len(gaps) < 2:
        return False
    error = np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / max(folds - 1, 1)))
    return bool(gaps.mean() > stdtrit(len(gaps) - 1, 0.95) * error)
