"""Penalties that stop a column from winning by luck, in the manner of C4.5's (Quinlan, 1996).

The best of many questions looks good even on noise: by about half the logarithm of their number
for thresholds, and by a fixed amount for each category. The default takes that off each gain.
"""

import math
from dataclasses import replace

from ramita.grow import tuning
from ramita.grow.rules import Rules
from ramita.problem.weights import Floats
from ramita.tree import impurity


def with_penalties(rules: Rules, totals: Floats, rows: int) -> Rules:
    """`rules` with the penalties, for so many `rows` whose classes weigh `totals`."""
    scale = 1.0
    if rules.criterion in ("gini", "purity"):
        nats = float(impurity(totals, "entropy")) * math.log(2)
        scale = float(impurity(totals, rules.criterion)) / (nats or 1)
    in_full = rules.min_gain == 0 and rows <= tuning.ROWS_GROWN_IN_FULL
    return replace(
        rules,
        threshold_charge=tuning.PER_LOG_THRESHOLD * scale,
        category_charge=tuning.PER_CATEGORY * scale,
        lone_charge=tuning.PER_LONE_CATEGORY * scale,
        row_weight=float(totals.sum()) / rows,
        min_gain=-math.inf if in_full else rules.min_gain,
    )
