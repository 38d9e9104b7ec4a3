"""`compare`: what does readability cost? The tree beside other models, on the same folds."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.grow import Recipe
from ramita.messages import Note, _, multilingual, option
from ramita.metrics import Answers
from ramita.options.study import ONLY_FOR_LEARN
from ramita.study.judging import fixed_notes
from ramita.study.memory import MemoryBackend, MemoryDataset
from ramita.study.request import request_of
from ramita.study.result import Comparison
from ramita.study.settling import settle
from ramita.validation.differences import Contender, is_clearly_behind, merit
from ramita.validation.experiment import Progress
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
    for name in ONLY_FOR_LEARN:
        if getattr(request.study, name) is not None:
            raise RamitaError(_("{name} is only for {use}.", name=option(name), use="learn"))
    backend = MemoryBackend(data, request)
    job = settle(request, backend.profile, backend.find_groups)
    problem, recipe = job.problem, job.recipe
    dataset, notes = _sampled(backend.select(problem, job.columns), recipe.random_state)
    experiment, in_a_fold = dataset.experiment(recipe, together=False)
    scoring, rivals = experiment.scoring, Rivals(dataset.sample, problem, recipe)
    trees = {name: dataset.fit(each).tree for name, each in _recipes(recipe).items()}

    def try_fold(train: Rows, test: Rows) -> list[Answers]:
        baseline, *others = rivals.answers(train, test)
        folds = (dataset.try_fold(each, [], train, test) for each in _recipes(in_a_fold).values())
        ours = (answers_of(fold.trees[0], fold.held_out[0], fold.training[0]) for fold in folds)
        return [baseline, *ours, *others]

    answers = experiment.over_folds(try_fold, progress)
    contenders = {}
    for at, name in enumerate(("baseline", *trees, *RIVALS)):
        repeats = [[fold[at] for fold in repeat] for repeat in answers]
        final = answers_of(trees[name], *dataset.tally([trees[name]])) if name in trees else None
        contenders[name] = Contender(scoring.of_folds(repeats, final), repeats)
    models = {name: each.evaluation for name, each in contenders.items()}
    metric = problem.aim.ranking_metric
    best = max(("tree", *models), key=lambda name: merit(models[name], metric))

    def is_behind(one: str, other: str) -> bool:
        is_there = one in models and other in models
        return is_there and is_clearly_behind(contenders[one], contenders[other], scoring, metric)

    ahead: Literal["tree", "expert"] | None = None
    if is_behind("expert", "tree"):
        ahead = "tree"
    elif is_behind("tree", "expert"):
        ahead = "expert"
    unfixed = replace(request, tree=replace(request.tree, start=None, first=None))
    tree = replace(trees["tree"], provenance=unfixed.provenance(backend.profile))
    if (expert := trees.get("expert")) is not None:
        expert = replace(expert, provenance=request.provenance(backend.profile))
    notes += [*tree.notes, *fixed_notes(expert or tree), *dataset.fold_notes(experiment)]
    return Comparison(
        data=job.summary,
        scheme=experiment.plan.scheme,
        models=models,
        tree=tree,
        aim=problem.aim.headline,
        metric=metric,
        best=best,
        clearly_behind=is_behind("tree", best),
        notes=(*job.summary.notes, *notes),
        prepare_worksheets=dataset.worksheets(tree),
        expert=expert,
        ahead=ahead,
    )


def _recipes(recipe: Recipe) -> dict[str, Recipe]:
    if recipe.start is None and recipe.first is None:
        return {"tree": recipe}
    return {"tree": replace(recipe, start=None, first=None), "expert": recipe}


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
