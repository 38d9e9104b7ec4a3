"""What the answers cost. A negative cost is a gain."""

import numpy as np

from ramita.messages import _
from ramita.metrics.figures.counts import Counts, Evidence
from ramita.metrics.figures.estimate import amount
from ramita.metrics.figures.intervals import Interval, padded_mean
from ramita.metrics.figures.metric import Metric
from ramita.metrics.rows.checks import Floats


def _total(counts: Counts) -> Floats:
    assert counts.spent is not None
    return np.asarray(counts.spent.sum(axis=-1))


def _interval(evidence: Evidence, rows: float = 1) -> Interval:
    """Of what so many rows cost."""
    costs, cells = evidence.costs, evidence.cells
    assert costs is not None
    is_right = np.eye(len(costs), dtype=bool)
    right, wrong = ([each.mean(), np.mean(each**2)] for each in (costs[is_right], costs[~is_right]))
    sums = cells.power_sums(costs[cells.actual, cells.predicted])
    mean, margin = padded_mean(evidence.total, sums, evidence.worth, right, wrong)
    return rows * (mean - margin), rows * (mean + margin)


def _limits(evidence: Evidence, rows: float) -> Interval:
    assert evidence.costs is not None
    return rows * float(evidence.costs.min()), rows * float(evidence.costs.max())


COST = Metric(
    key="cost",
    name=lambda: _("cost per row"),
    meaning=lambda label: _("What the errors cost, on average for each row. Less is better."),
    formula=lambda counts: _total(counts) / counts.total,
    interval=_interval,
    arithmetic=lambda evidence: _(
        "cost per row = cost / rows = {cost} / {rows}",
        cost=amount(_total(evidence)),
        rows=amount(evidence.total),
    ),
    needs="costs",
    direction=-1,
    limits=lambda evidence: _limits(evidence, 1),
)

TOTAL_COST = Metric(
    key="total_cost",
    name=lambda: _("total cost"),
    meaning=lambda label: _("What all the errors cost together. Less is better."),
    formula=_total,
    interval=lambda evidence: _interval(evidence, float(evidence.total)),
    arithmetic=lambda evidence: None,
    needs="costs",
    direction=-1,
    format="amount",
    limits=lambda evidence: _limits(evidence, float(evidence.total)),
)

METRICS = COST, TOTAL_COST
