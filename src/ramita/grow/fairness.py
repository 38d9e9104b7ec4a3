"""Charges that stop a column from winning by luck.

The best of many questions looks good even on noise: by about half the logarithm of their number
for thresholds, and by a fixed amount for each category. The default takes that off each gain.
"""

import math
from dataclasses import replace

from ramita.grow.rules import Rules
from ramita.problem.weights import Floats
from ramita.tree import impurity

# In nats. A category of one row can always be put on its own side, for a gain of up to ln 2 = 0.69:
# the last two together must exceed that.
_PER_LOG_THRESHOLD = 0.5
_PER_CATEGORY = 0.5
_PER_LONE_CATEGORY = 0.3
# Up to here a tree grows on past questions that don't pay their charge, in case better ones follow.
_ROWS_GROWN_IN_FULL = 20_000


def with_charges(rules: Rules, totals: Floats, rows: int) -> Rules:
    """`rules` with the charges, for so many `rows` whose classes weigh `totals`."""
    scale = 1.0
    if rules.criterion in ("gini", "purity"):
        nats = float(impurity(totals, "entropy")) * math.log(2)
        scale = float(impurity(totals, rules.criterion)) / (nats or 1)
    in_full = rules.min_gain == 0 and rows <= _ROWS_GROWN_IN_FULL
    return replace(
        rules,
        threshold_charge=_PER_LOG_THRESHOLD * scale,
        category_charge=_PER_CATEGORY * scale,
        lone_charge=_PER_LONE_CATEGORY * scale,
        row_weight=float(totals.sum()) / rows,
        min_gain=-math.inf if in_full else rules.min_gain,
    )
