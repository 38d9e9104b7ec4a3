"""One recipe followed on one dataset: its tree, judged, and ready to be saved."""

from dataclasses import dataclass, replace

from ramita.grow import Fit, Recipe
from ramita.study.backend import Dataset
from ramita.study.judging import sizes_to_show, validation_of
from ramita.study.recording import record_of
from ramita.tree import Provenance, Tally, Tree
from ramita.validation import Validation
from ramita.validation.held_out import HeldOut


@dataclass(frozen=True, eq=False)
class Attempt:
    tree: Tree
    validation: Validation
    training: Tally
    held_out: HeldOut


def attempt(dataset: Dataset, recipe: Recipe, provenance: Provenance) -> Attempt:
    return attempt_from(dataset.fit(recipe), dataset, recipe, provenance)


def attempt_from(fit: Fit, dataset: Dataset, recipe: Recipe, provenance: Provenance) -> Attempt:
    """With the figures of the other sizes that the same growth holds."""
    sizes = sizes_to_show(fit)
    return judged(dataset, recipe, provenance, [fit.tree, *fit.at_sizes(sizes)], sizes)


def judged(
    dataset: Dataset, recipe: Recipe, provenance: Provenance, trees: list[Tree], sizes: list[int]
) -> Attempt:
    """`trees` are the one that `recipe` gave, then one for each of `sizes`."""
    trees = [replace(trees[0], provenance=provenance), *trees[1:]]
    training, held_out = dataset.tally(trees), dataset.hold_out(recipe, trees, sizes)
    some_rows = dataset.some_rows()
    validation = validation_of(dataset.problem, trees, training, held_out, sizes, some_rows)
    validation = replace(validation, trace_learning=dataset.learning_curve(recipe))
    record = record_of(trees[0], validation, some_rows)
    tree = replace(trees[0], record=record)
    return Attempt(tree, validation, training[0], held_out)
