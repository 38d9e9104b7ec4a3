"""Cheap columns before dear ones.

Growth goes by gain over cost, as in EG2 (Núñez, 1991). Pruning and the choice of size then charge
for what a row pays on average, beside the usual penalty on leaves.
"""

from dataclasses import replace

import numpy as np

from ramita.grow import tuning
from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.pruning import leaves_at
from ramita.problem.weights import Floats
from ramita.tree.constraints import path_costs


def gain_factors(costs: Floats | None, exponent: float) -> tuple[float, ...]:
    """1 for a free column, as for one that has been paid for."""
    if costs is None or not costs.any() or not exponent:
        return ()
    cheapest = costs[costs > 0].min()
    return tuple(np.maximum((cheapest / (cheapest + costs)) ** exponent, 1e-100).tolist())


def with_costs(growth: Growth, costs: Floats, objective: Objective) -> Growth:
    paid = path_costs(growth.shape, costs) * growth.rows / growth.rows[0]
    # What the main questions gain, over what they cost, turns money into risk.
    risk = growth.risk(objective)
    main = leaves_at(growth.shape, risk, np.array([tuning.MAIN_QUESTION_PRICE]))[0]
    gain = max(1 - float(risk[main & (growth.rows > 0)].sum()), 0)
    spent = max(float(paid[main].sum()), float(costs.max()), 1e-300)
    return replace(growth, paid=paid, risk_per_cost=tuning.COST_SHARE * gain / spent)
