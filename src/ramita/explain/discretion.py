"""A category with a handful of rows, in a column of many, may point to a person.

The default tree pools such categories. Any other tree's report must still not list them.
"""

from dataclasses import replace
from typing import assert_never

import numpy as np

from ramita.grow import tuning
from ramita.messages import ngettext
from ramita.table import Column, Label
from ramita.tree import IsMissing, Question, Subset, Threshold


def rare_categories(column: Column) -> frozenset[Label]:
    if len(column.categories) <= tuning.MANY_CATEGORIES or column.ordered:
        return frozenset()
    rows = np.bincount(column.values[~column.missing], minlength=len(column.categories))
    return frozenset(
        column.categories[at] for at in np.flatnonzero(rows < tuning.FEWEST_IN_A_CATEGORY)
    )


def without_spelling(question: Question, rare: frozenset[Label]) -> Question:
    """For display alone: in each branch, the `rare` categories are only counted."""
    match question:
        case Subset():
            return replace(question, groups=tuple(_counted(g, rare) for g in question.groups))
        case Threshold() | IsMissing():
            return question
        case _:
            assert_never(question)


def _counted(group: tuple[Label, ...], rare: frozenset[Label]) -> tuple[Label, ...]:
    common = tuple(label for label in group if label not in rare)
    if len(common) == len(group):
        return group
    return *common, ngettext("{n:,} rare value", "{n:,} rare values", len(group) - len(common))
