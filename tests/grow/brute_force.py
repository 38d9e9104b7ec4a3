"""The plain twin of the kernel's search: try every question, and keep the best.

A row is `(cells, label, weight)`. A cell is a number, a text, or None.
"""

import math
from collections import Counter
from itertools import combinations, pairwise


def cost(branch, criterion):
    """Weight times impurity."""
    weights = Counter()
    for _cells, label, weight in branch:
        weights[label] += weight
    total = sum(weights.values())
    if criterion == "gini":
        return total - sum(weight**2 for weight in weights.values()) / total
    if criterion == "purity":
        return total - max(weights.values())
    return -sum(weight * math.log2(weight / total) for weight in weights.values())


def weight_of(rows):
    return sum(row[2] for row in rows)


def score(branches, criterion):
    """The gain, then what breaks its ties."""
    rows = [row for branch in branches for row in branch]
    total = weight_of(rows)

    def gain(by):
        return (cost(rows, by) - sum(cost(branch, by) for branch in branches)) / total

    return gain(criterion), gain("gini") if criterion == "purity" else 0


def beats(one, other):
    for mine, theirs in zip(one, other, strict=True):
        if abs(mine - theirs) > 1e-11:
            return mine > theirs
    return False


def questions(rows, column, multiway):
    """Each question's threshold (None for categories) and branches, in the order that wins ties."""
    missing = [row for row in rows if row[0][column] is None]
    known = [row for row in rows if row[0][column] is not None]
    values = sorted({row[0][column] for row in known})
    if values and not isinstance(values[0], str):
        ways = [
            ((low + high) / 2, [{v for v in values if v <= low}, {v for v in values if v > low}])
            for low, high in pairwise(values)
        ]
    elif multiway:
        ways = [(None, [{value} for value in values])] if len(values) > 1 else []
    else:
        subsets = (set(s) for n in range(1, len(values)) for s in combinations(values[1:], n))
        ways = [(None, [subset, set(values) - subset]) for subset in subsets]
    for threshold, groups in ways:
        branches = [[row for row in known if row[0][column] in group] for group in groups]
        for host in range(len(groups) if missing else 1):
            yield threshold, [b + missing * (at == host) for at, b in enumerate(branches)]
    if missing and known:
        yield (None if isinstance(values[0], str) else math.inf), [known, missing]


def best_question(rows, criterion, multiway=False, min_rows=1, min_weight=0):
    """(score, column, threshold), or None if the limits allow no question."""
    side = min(25, weight_of(rows) / (10 * len({row[1] for row in rows})))
    by_column = {}
    for column in range(len(rows[0][0])):
        for threshold, branches in questions(rows, column, multiway):
            least = max(min_weight, side * (criterion == "gain_ratio" and threshold is not None))
            if any(len(b) < min_rows or weight_of(b) < least for b in branches):
                continue
            candidate = score(branches, criterion)
            if column not in by_column or beats(candidate, by_column[column][0]):
                by_column[column] = candidate, column, threshold, branches
    mean = sum(found[0][0] for found in by_column.values()) / max(len(by_column), 1)
    best, best_merit = None, None
    for candidate, column, threshold, branches in by_column.values():
        merit = candidate
        if criterion == "gain_ratio":
            shares = [weight_of(branch) / weight_of(rows) for branch in branches]
            ratio = candidate[0] / -sum(share * math.log2(share) for share in shares)
            merit = (ratio if candidate[0] >= mean - 1e-13 else -1, 0)
        if best is None or beats(merit, best_merit):
            best, best_merit = (candidate, column, threshold), merit
    return best
