"""The slow, plain twin of the searches: every tree is tried, and every shape is walked by hand."""

from fractions import Fraction
from functools import cache
from itertools import pairwise, product

import numpy as np

from ramita.tree.shape import QuestionKind


def rows_of(problem):
    return tuple(range(len(problem.labels)) if problem.rows is None else map(int, problem.rows))


def weight_of(problem, rows):
    return len(rows) if problem.weights is None else problem.weights[list(rows)].sum()


@cache
def typed(number):
    return Fraction(str(number))


def leaf_loss(problem, rows):
    """Exact, with the cost of the leaf."""
    rows = list(rows)
    weights = None if problem.weights is None else problem.weights[rows]
    totals = [
        Fraction(t) for t in np.bincount(problem.labels[rows], weights, problem.classes).tolist()
    ]
    if problem.loss is None:
        return sum(totals) - max(totals) + typed(problem.leaf_cost)
    losses = (
        sum(t * typed(c) for t, c in zip(totals, costs, strict=True)) for costs in problem.loss.T
    )
    return min(losses) + typed(problem.leaf_cost)


def allowed(problem, parts):
    return sum(map(len, parts)) >= problem.min_samples_split and all(
        len(part) >= problem.min_samples_leaf
        and weight_of(problem, part) >= problem.min_weight_leaf
        for part in parts
    )


def divisions(problem, column, rows):
    """Every way in which a question on the column can divide the rows."""
    is_missing = column.missing
    missing = tuple(row for row in rows if is_missing[row])
    known = tuple(row for row in rows if not is_missing[row])
    values = sorted(set(column.values[list(known)]))
    groups = [tuple(row for row in known if column.values[row] == value) for value in values]
    if column.kind != "categorical":
        plain = [[sum(groups[:i], ()), sum(groups[i:], ())] for i in range(1, len(groups))]
    elif problem.multiway:
        plain = [groups] if len(groups) > 1 else []
    else:
        plain = [
            [
                sum((g for g, s in zip(groups, (0, *sides), strict=True) if s == side), ())
                for side in (0, 1)
            ]
            for sides in product((0, 1), repeat=max(0, len(groups) - 1))
            if any(sides)
        ]
    for parts in plain:
        for host in range(len(parts) if missing else 1):
            yield [tuple(sorted(part + missing * (i == host))) for i, part in enumerate(parts)]
    yield [known, missing]


def shares(leaves, parts):
    if leaves is None:
        return [(None,) * parts]
    return [s for s in product(range(1, leaves - parts + 2), repeat=parts) if sum(s) == leaves]


def exhaustive(problem, depth):
    """The least (loss, leaves, questions asked) of any tree."""
    leaf = cache(lambda rows: (leaf_loss(problem, rows), 1, 0))

    @cache
    def options(rows):
        every = (parts for column in problem.columns for parts in divisions(problem, column, rows))
        return [parts for parts in every if allowed(problem, parts)]

    @cache
    def best(rows, depth, leaves):
        found = leaf(rows)
        for parts in options(rows) if depth else ():
            for share in shares(leaves, len(parts)):
                below = [
                    best(part, depth - 1, most) for part, most in zip(parts, share, strict=True)
                ]
                found = min(found, tuple(map(sum, zip((0, 0, len(rows)), *below, strict=True))))
        return found

    return best(rows_of(problem), depth, problem.max_leaves)


def check_numeric(shape, node, values):
    """The branch of each value, having checked that the threshold lies midway."""
    threshold = np.inf
    if shape.kind[node] == QuestionKind.THRESHOLD:
        threshold = shape.threshold[node]
        low, high = next(pair for pair in pairwise(np.unique(values)) if pair[1] > threshold)
        assert low <= threshold
        assert np.isclose(threshold, (low + high) / 2)
    return values > threshold


def check_categorical(shape, node, codes):
    """The branch of each code, having checked that the question lists just those."""
    span = slice(*shape.category_start[node : node + 2])
    assert list(shape.category[span]) == sorted(set(codes))
    return shape.category_branch[span][np.searchsorted(shape.category[span], codes)]


def measure(problem, shape, depth=None):
    """(loss, leaves, questions asked) of a shape, having checked that it keeps every rule."""

    def walk(node, rows, level):
        assert depth is None or level <= depth
        if shape.is_leaf[node]:
            return leaf_loss(problem, rows), 1, 0
        column = problem.columns[shape.column[node]]
        missing = column.missing[rows]
        assert missing.any() == (shape.missing_branch[node] >= 0)
        check = check_categorical if column.kind == "categorical" else check_numeric
        branches = np.full(len(rows), shape.missing_branch[node])
        branches[~missing] = check(shape, node, column.values[rows[~missing]])
        children = np.flatnonzero(shape.parent == node)
        parts = [rows[branches == branch] for branch in range(len(children))]
        assert sum(map(len, parts)) == len(rows)
        assert allowed(problem, parts)
        if problem.multiway and column.kind == "categorical":
            assert (
                len(parts) == len(set(column.values[rows[~missing]]))
                or not branches[~missing].any()
            )
        assert shape.heavier_branch[node] == np.argmax([weight_of(problem, part) for part in parts])
        below = [walk(child, part, level + 1) for child, part in zip(children, parts, strict=True)]
        return tuple(map(sum, zip((0, 0, len(rows)), *below, strict=True)))

    measures = walk(0, np.array(rows_of(problem)), 0)
    assert problem.max_leaves is None or measures[1] <= problem.max_leaves
    return measures
