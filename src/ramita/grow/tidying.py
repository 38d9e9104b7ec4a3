"""Looks for a smaller tree that does the chosen one's work.

Greedy growth often asks a question in several branches that it could have asked once, above them.
A lookahead search mends that. It gets only the columns that the tree already asks about: among all
of them it would mostly find luck.
"""

from dataclasses import replace

import numpy as np

from ramita.grow.growth import Growth
from ramita.grow.pruning import leaves_at
from ramita.grow.search import lookahead
from ramita.grow.task import Task
from ramita.tree import Shape


def tidied(task: Task, lesson: Task, growth: Growth, price: float) -> Growth:
    """`growth`, or a tree that does better at `price` per leaf on the rows of `lesson`: those of
    `task` itself, or a teacher's."""
    if len(growth.shape) <= 3:
        return growth
    objective, price = task.objective, max(price, 0)
    leaf_cost = price * float(objective.risk(growth.totals, growth.guide)[0])
    shape = _rearranged(lesson, growth.shape, leaf_cost)
    rival = task.growth(shape, task.rows, guide=lesson.totals(shape, lesson.rows))
    # The search let a teacher's rows decide each leaf's class, which only real rows may.
    rival = rival.cut_at(leaves_at(shape, rival.risk(objective), np.array([price]))[0])

    def cost(tree: Growth) -> float:
        return round(float((tree.risk(objective) + price)[tree.shape.is_leaf].sum()), 9)

    return rival if len(rival.shape) > 1 and cost(rival) < cost(growth) else growth


def _rearranged(lesson: Task, shape: Shape, leaf_cost: float) -> Shape:
    used = np.unique(shape.column[~shape.is_leaf])
    limits = replace(
        lesson.rules,
        max_depth=int(shape.depths.max()),
        max_leaves=int(shape.is_leaf.sum()),
    )
    problem = replace(
        lesson.search_task(limits, lesson.rows, lesson.threads),
        columns=[lesson.table.columns[at] for at in used],
        leaf_cost=leaf_cost,
    )
    among_used = np.where(shape.is_leaf, -1, np.searchsorted(used, shape.column))
    found = lookahead(problem, replace(shape, column=among_used.astype(np.int32))).shape
    return replace(found, column=np.where(found.is_leaf, -1, used[found.column]))
